"""How soon a room confirms a move, storing included, when each student moves once a second.

python -m benchmarks.room [SECONDS]

The room runs in a process of its own, on the loopback, with the teacher's board open. Its file is
in the current folder, since a temporary one may never reach a disk.
"""

import asyncio
import json
import multiprocessing
import random
import resource
import secrets
import sys
import tempfile
import time
from contextlib import redirect_stdout, suppress
from statistics import quantiles

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClosedError, websocket_connect

import sirtommy_widget as st
from sirtommy_widget._classroom.room.view import ViewConnection

FILES = ("", "/page.js", "/page.css", "/widget.js", "/widget.css")


def teach(pipe, is_busy):
    with tempfile.TemporaryDirectory(dir=".") as folder, redirect_stdout(None):
        room = st.Room(f"{folder}/benchmark.room", host="127.0.0.1")
        room.play(deals=range(1, 6))
        ViewConnection(room._host, room._lesson.current.id, json.dumps).open()
        pipe.send(room.url)
        while not pipe.poll(0 if is_busy else 1):
            sum(number * number for number in range(3_000_000 * is_busy))
        room.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pipe.send(peak / (1e6 if sys.platform == "darwin" else 1e3))


class Student:
    async def join(self, url):
        self.socket, self.seq = await websocket_connect(f"ws{url[4:]}/socket"), 0
        self.send(type="hello", secret=secrets.token_hex(16))
        self.send(type="join", name=secrets.token_hex(8))
        self.task = None
        while not self.task:
            await self.hear()
        return self

    def send(self, **message):
        return self.socket.write_message(json.dumps(message))

    async def hear(self):
        self.task = json.loads(await self.socket.read_message()).get("task")

    async def act(self, **action):
        self.seq += 1
        actions = [{"seq": self.seq, "epoch": self.task["state"]["epoch"], **action}]
        self.send(
            type="act", activity=self.task["activity"], batch={"client": "", "actions": actions}
        )
        while self.task["state"]["acknowledged"].get("") != self.seq:
            await self.hear()
        assert not self.task["state"]["refusal"]

    async def move(self):
        if moves := self.task["state"]["moves"]:
            await self.act(type="move", move=random.choice(moves)["move"])
        else:
            await self.act(type="undo")

    async def play(self, seconds):
        start, waits = time.perf_counter() + random.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            await self.move()
            waits.append(1000 * (time.perf_counter() - start - second))  # from when it was due
        return waits


async def ask_for_hints(url):
    student = await Student().join(url)
    while True:
        await student.move()
        await student.act(type="hint")
        await asyncio.sleep(0.06)  # just within the limit


async def flood(url):
    student = await Student().join(url)
    while True:
        student.socket = await websocket_connect(f"ws{url[4:]}/socket")
        with suppress(WebSocketClosedError):
            await student.send(type="hello", secret="f" * 32)
            while True:
                await student.send(type="ping")
                await asyncio.sleep(0)


async def guess(url):
    while True:
        await AsyncHTTPClient().fetch(f"{url[:-9]}{secrets.token_hex(4)}", raise_error=False)


def pester(url):
    async def all_at_once():
        await asyncio.gather(ask_for_hints(url), flood(url), guess(url))

    asyncio.run(all_at_once())


async def lesson(url, students, seconds):
    headers = {"Accept-Encoding": "gzip"}
    fetch = AsyncHTTPClient().fetch
    files = [await fetch(url + name, headers=headers, decompress_response=False) for name in FILES]
    seated = [await Student().join(url) for _ in range(students)]
    waits = await asyncio.gather(*(student.play(seconds) for student in seated))
    return sum(len(file.body) for file in files), [wait for each in waits for wait in each]


def measure(students, seconds, target, *, is_busy=False, is_pestered=False):
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    processes.Process(target=teach, args=(theirs, is_busy), daemon=True).start()
    url = ours.recv()
    pest = processes.Process(target=pester, args=(url,), daemon=True)
    if is_pestered:
        pest.start()
    size, waits = asyncio.run(lesson(url, students, seconds))
    if is_pestered:
        assert pest.is_alive()
        pest.terminate()
    ours.send("stop")
    cuts = quantiles(waits, n=20)
    beside = ", a busy cell" * is_busy + ", a flood, wrong codes and hints" * is_pestered
    print(
        f"{students} students{beside}: median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms "
        f"(target {target}); {ours.recv():.0f} MB; first page {size / 1000:.0f} KB"
    )


if __name__ == "__main__":
    seconds = int(sys.argv[1]) if sys.argv[1:] else 30
    measure(40, seconds, 50)
    measure(300, seconds, 250)
    measure(40, seconds, 250, is_busy=True)
    measure(40, seconds, 50, is_pestered=True)

"""How soon a room confirms a move, storing included, when each student moves once a second.

python -m benchmarks.room [SECONDS]

The room runs in a process of its own, on the loopback, with the teacher's board open. Its file is
in the current folder, since a temporary one may never reach a disk.
"""

import asyncio
import json
import multiprocessing
import random
import re
import resource
import secrets
import sys
import tempfile
import time
from contextlib import redirect_stdout
from statistics import quantiles
from urllib.parse import urlsplit

from tornado.httpclient import AsyncHTTPClient

import sirtommy_widget as st
from sirtommy_widget._hosts.room.view import DeskConnection

FILES = ("", "/page.js", "/page.css", "/widget.js", "/widget.css")
BROWSERS_HEADERS = (
    "Content-Type: application/json\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate\r\n"
    f"Accept-Language: en-GB\r\nConnection: keep-alive\r\nUser-Agent: {'x' * 120}\r\n"
)


def teach(pipe, is_busy):
    with tempfile.TemporaryDirectory(dir=".") as folder, redirect_stdout(None):
        room = st.Room(f"{folder}/benchmark.room", host="127.0.0.1")
        room.play(deals=range(1, 6))
        DeskConnection(room._host, json.dumps).open()
        pipe.send(room.url)
        pipe.recv()
        started = time.process_time()
        while not pipe.poll(0 if is_busy else 1):
            sum(number * number for number in range(3_000_000 * is_busy))
        used = time.process_time() - started
        room.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    pipe.send((used, peak / (1e6 if sys.platform == "darwin" else 1e3)))


class Student:
    """It speaks HTTP by hand, since a client library would take more time than the room."""

    def __init__(self, url):
        self.address, self.secret = urlsplit(url), secrets.token_hex(16)
        self.seq, self.seen, self.task, self.writer = 0, None, None, None

    async def join(self):
        await self.send(type="join", name=secrets.token_hex(8))
        return self

    async def send(self, **message):
        _, host, path, *_ = self.address
        if not self.writer:
            self.reader, self.writer = await asyncio.open_connection(*host.split(":"))
        body = json.dumps({**message, "secret": self.secret, "seen": self.seen})
        head = f"POST {path}/messages HTTP/1.1\r\nHost: {host}\r\n{BROWSERS_HEADERS}"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        if head.startswith(b"HTTP/1.1 200"):
            size = int(re.search(rb"Content-Length: (\d+)", head)[1])
            screen = json.loads(await self.reader.readexactly(size))
            self.seen, self.task = screen["version"], screen.get("task")
        if b"Connection: close" in head:
            self.writer = self.writer.close()

    async def act(self, **action):
        self.seq += 1
        actions = [{"seq": self.seq, "epoch": self.task["state"]["epoch"], **action}]
        batch = {"client": "", "actions": actions}
        await self.send(type="act", activity=self.task["activity"], batch=batch)
        assert self.task["state"]["acknowledged"][""] == self.seq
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
    student = await Student(url).join()
    while True:
        await student.move()
        await student.act(type="hint")
        await asyncio.sleep(0.06)  # just within the limit


async def flood(url):
    student = await Student(url).join()
    while True:
        try:
            await student.send(type="ping")
        except (ConnectionError, asyncio.IncompleteReadError):
            student.writer = student.writer.close()


async def guess(url):
    while True:
        await AsyncHTTPClient().fetch(f"{url[:-9]}{secrets.token_hex(4)}", raise_error=False)


def pester(url):
    async def all_at_once():
        await asyncio.gather(ask_for_hints(url), flood(url), guess(url))

    asyncio.run(all_at_once())


async def lesson(url, students, seconds, pipe):
    headers = {"Accept-Encoding": "gzip"}
    fetch = AsyncHTTPClient().fetch
    files = [await fetch(url + name, headers=headers, decompress_response=False) for name in FILES]
    seated = [await Student(url).join() for _ in range(students)]
    pipe.send("seated")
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
    size, waits = asyncio.run(lesson(url, students, seconds, ours))
    if is_pestered:
        assert pest.is_alive()
        pest.terminate()
    ours.send("stop")
    used, memory = ours.recv()
    cuts = quantiles(waits, n=20)
    beside = ", a busy cell" * is_busy + ", a flood, wrong codes and hints" * is_pestered
    print(
        f"{students} students{beside}: median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms "
        f"(target {target}); {used / seconds:.0%} of a core; {memory:.0f} MB; "
        f"first page {size / 1000:.0f} KB"
    )


if __name__ == "__main__":
    seconds = int(sys.argv[1]) if sys.argv[1:] else 30
    measure(40, seconds, 50)
    measure(300, seconds, 100)
    measure(40, seconds, 250, is_busy=True)
    measure(40, seconds, 50, is_pestered=True)

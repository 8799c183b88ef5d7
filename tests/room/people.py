"""A student's page and a teacher's view, without a browser."""

import http.client
import json
import secrets
import time
from contextlib import closing
from urllib.parse import urlsplit

from sirtommy_widget._hosts.room.view import DeskConnection

PATIENCE = 60
JUNK = [None, True, -1, 0, 1, 2, 3, 2**70, 0.5, float("nan"), "", "en", "draw", "place 1", "\ud800"]
JUNK += ["<img src=x>", "=1+1", "9" * 150, "1/0", "\x00", [], [[]], {}, {"do": "shuffle"}]


def spoiled(value, dice):
    """The value with a few of its parts left out or replaced."""
    if dice.random() < 0.04:
        return dice.choice(JUNK)
    if isinstance(value, dict):
        return {key: spoiled(each, dice) for key, each in value.items() if dice.random() > 0.01}
    return [spoiled(each, dice) for each in value] if isinstance(value, list) else value


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def post(url, body, **headers):
    """The status and the text of the room's answer."""
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
        connection.request("POST", f"{address.path}/messages", body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


class Student:
    """`heard` has every screen that the room ever sent."""

    def __init__(self, url, name=None, secret=None):
        self.url, self.secret = url, secret or secrets.token_hex(16)
        self.heard, self.seq = [], 0
        self.connect()
        if name:
            self.join(name)

    def connect(self):
        """Open the page, or load it again."""
        self.screen = {}
        return self.hear()

    def send(self, **message):
        sender = {"secret": self.secret, "seen": self.screen.get("version")}
        status, text = post(self.url, json.dumps(message | sender))
        if status >= 400:
            raise ConnectionError(status)
        if text:
            self.heard.append(text)
            self.screen = json.loads(text)
        return self.screen

    def hear(self):
        return self.send(type="ping")

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (condition(self.screen) or condition(self.hear())):
            assert time.monotonic() < deadline
            time.sleep(0.03)
        return self.screen

    def reaches(self, stage):
        return self.wait(lambda screen: screen["stage"] == stage)

    def join(self, name):
        return self.send(type="join", name=name)

    def follow(self, room):
        """Wait for the activity that the teacher has set."""
        activity = room._room.current.name
        self.wait(lambda screen: (screen.get("task") or {}).get("activity") == activity)
        return self

    @property
    def state(self):
        return self.screen["task"]["state"]

    def act(self, type, **fields):
        self.seq += 1
        self.last = {"seq": self.seq, "epoch": self.state["epoch"], "type": type, **fields}
        self.send_batch(self.last)
        self.wait(lambda _: self.state["acknowledged"].get("page") == self.seq)
        return self.state

    def send_batch(self, *actions):
        batch = {"client": "page", "actions": actions}
        return self.send(type="act", activity=self.screen["task"]["activity"], batch=batch)

    def answer(self, given, part=0, language="en"):
        return self.act("answer", part=self.state["parts"][part], given=given, language=language)[
            "blocks"
        ][part]

    def shuffle(self, times, part=0):
        self.act(
            "experiment", part=self.state["parts"][part], action={"do": "shuffle", "value": times}
        )
        self.wait(lambda _: not self.state["blocks"][part]["state"]["pending"])

    def move(self):
        return self.act("move", move=self.state["moves"][0]["move"])

    def vote(self, move):
        self.send_batch({"round": self.screen["task"]["ballot"]["round"], "move": move})
        self.wait(lambda screen: screen["task"]["ballot"]["chosen"] == move)


class Teacher:
    """The desk."""

    def __init__(self, room):
        self.seen, self.seq = [], 0
        self.connection = DeskConnection(room._host, self.seen.append)
        self.connection.open()

    def click(self, type, **fields):
        self.seq += 1
        action = {"seq": self.seq, "epoch": 0, "type": type, **fields}
        self.connection.receive({"client": "lab", "actions": [action]})
        return self.seen[-1]

    @property
    def desk(self):
        return self.look()["desk"]

    def press(self, type="next"):
        return self.click(type, stamp=self.desk["stamp"])

    def look(self, names=False):
        return self.click("names", on=names)

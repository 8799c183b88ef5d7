"""A student's page and a teacher's view, without a browser."""

import json
import secrets
import time

import websocket

from sirtommy_widget._classroom.room.view import ViewConnection

PATIENCE = 60


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


class Student:
    """`heard` has every message that the room ever sent."""

    def __init__(self, url, name=None, secret=None):
        self.url, self.secret = url, secret or secrets.token_hex(16)
        self.heard, self.seq = [], 0
        self.connect()
        if name:
            self.join(name)

    def connect(self):
        address = self.url.replace("http", "ws", 1) + "/socket"
        self.socket = websocket.create_connection(address, PATIENCE, http_no_proxy=["*"])
        self.send(type="hello", secret=self.secret)
        return self.hear()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def hear(self):
        text = self.socket.recv()
        if not text:
            raise ConnectionError
        self.heard.append(text)
        self.screen = json.loads(text)
        return self.screen

    def wait(self, condition):
        while not condition(self.screen):
            self.hear()
        return self.screen

    def reaches(self, stage):
        return self.wait(lambda screen: screen["stage"] == stage)

    def is_hung_up_on(self):
        try:
            while True:
                self.hear()
        except (ConnectionError, websocket.WebSocketConnectionClosedException):
            return True

    def join(self, name):
        self.send(type="join", name=name)
        self.hear()
        return self.wait(lambda screen: screen["stage"] != "door" or screen["says"])

    def follow(self, room):
        """Wait for the activity that the teacher has set."""
        activity = room._lesson.current.id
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
        self.send(type="act", activity=self.screen["task"]["activity"], batch=batch)

    def answer(self, given, part=0):
        return self.act("answer", part=part, given=given, language="en")["blocks"][part]

    def shuffle(self, times, part=0):
        self.act("experiment", part=part, action={"do": "shuffle", "value": times})
        self.wait(lambda _: not self.state["blocks"][part]["state"]["pending"])

    def move(self):
        return self.act("move", move=self.state["moves"][0]["move"])

    def vote(self, move):
        self.send_batch({"round": self.screen["task"]["ballot"]["round"], "move": move})
        self.wait(lambda screen: screen["task"]["ballot"]["chosen"] == move)


class Teacher:
    """The view of the room's present activity, or else its lobby."""

    def __init__(self, room):
        self.seen, self.seq = [], 0
        current = room._lesson.current
        self.connection = ViewConnection(room._host, current and current.id, self.seen.append)
        self.connection.open()

    def click(self, type, **fields):
        self.seq += 1
        action = {"seq": self.seq, "epoch": 0, "type": type, **fields}
        self.connection.receive({"client": "lab", "actions": [action]})
        return self.seen[-1]

    def look(self, names=False):
        return self.click("names", on=names)

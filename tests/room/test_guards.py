import gzip
import http.client
import json
import random
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import ifaddr
import pytest
import websocket

import sirtommy_widget as st
from sirtommy_widget._classroom.room import address, gate, limits, phone
from tests.room.people import PATIENCE, Student, Teacher


def get(room, path, method="GET"):
    connection = http.client.HTTPConnection(urlsplit(room.url).netloc, timeout=PATIENCE)
    path = path.format(code=room.url.rpartition("/")[2])
    connection.request(method, path, headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    return response.status, response.read()


def test_it_serves_its_few_files_only_to_those_with_the_code_and_they_are_small(room, caplog):
    names = ("", "/page.js", "/page.css", "/widget.js", "/widget.css")
    files = [get(room, "/{code}" + name) for name in names]
    assert {status for status, _ in files} == {200}
    assert sum(len(body) for _, body in files) < 150_000
    assert b"page.js" in gzip.decompress(files[0][1])
    assert get(room, "/" + room.url[-9:].upper().replace("-", ""))[0] == 200
    others = ("/", "/2222-2222", "/2222-2222/page.js", "/{code}/../9B.room", "/{code}/cards.json")
    assert {get(room, path)[0] for path in others} == {404}
    assert (get(room, "/{code}", "POST")[0], caplog.records) == (405, [])


def test_a_socket_needs_the_code_and_our_own_origin(open_room):
    room = open_room(url="https://example.org/9b/")
    code, own = room.url.removeprefix("https://example.org/9b/"), room._lesson.fact("port")

    def opens(code, origin):
        with suppress(websocket.WebSocketBadStatusException):
            url = f"ws://127.0.0.1:{own}/{code}/socket"
            websocket.create_connection(url, origin=origin, http_no_proxy=["*"]).close()
            return True
        return False

    origins = [f"http://127.0.0.1:{own}", "https://example.org", "https://example.com", "null"]
    assert [opens(code, origin) for origin in origins] == [True, True, False, False]
    assert not opens("2222-2222", origins[0])


def test_wrong_codes_and_idle_connections_lock_nobody_out(room, monkeypatch):
    monkeypatch.setattr(gate, "MOST_CONNECTIONS", 10)
    anna = Student(room.url, "Anna")
    assert {get(room, f"/wrong-{number}")[0] for number in range(50)} == {404}
    with ExitStack() as idle:
        where = ("127.0.0.1", urlsplit(room.url).port)
        sockets = [idle.enter_context(socket.create_connection(where)) for _ in range(30)]
        assert Student(room.url, "Bo").screen["stage"] == "seated"
        assert sockets[0].recv(1) == b""
        anna.send(type="ping")
        assert anna.hear()["name"] == "Anna"


@pytest.mark.parametrize(
    "abuse",
    [
        lambda student: student.send(type="ping", pad="x" * limits.LONGEST_MESSAGE),
        lambda student: [student.send(type="ping") for _ in range(2000)],
        lambda student: [student.socket.pong(b"x" * 100) for _ in range(2000)],
        lambda student: student.send_batch(*[{}] * (limits.MOST_ACTIONS + 1)),
        lambda student: student.send(type="lock", on=True),
    ],
)
def test_whoever_passes_a_limit_is_hung_up_on_alone(room, abuse):
    room.play(deals=[1])
    anna, bo = Student(room.url, "Anna"), Student(room.url, "Bo")
    with suppress(ConnectionError):
        abuse(bo)
    assert bo.is_hung_up_on()
    assert (anna.move()["refusal"], room.locked) == (None, False)


def test_a_move_does_not_wait_for_a_classmates_hint(room, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def think(*_):
        thinking.set()
        done.wait()

    monkeypatch.setattr("sirtommy_widget._link.table.coach.Coach.give_hint", think)
    room.play(deals=[1])
    anna, bo = Student(room.url, "Anna"), Student(room.url, "Bo")
    bo.send_batch({"seq": 1, "epoch": bo.state["epoch"], "type": "hint"})
    try:
        assert thinking.wait(PATIENCE)
        assert anna.move()["card"]
    finally:
        done.set()


def test_the_default_address_is_the_likeliest_of_the_machines(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert address.own_addresses() == ["10.0.0.7", "172.17.0.1"]
    link = address.link_to("0.0.0.0", 8123, address.Wishes("0.0.0.0", None, None), "code")
    assert (link.url, link.other_hosts) == ("http://10.0.0.7:8123/code", ["172.17.0.1"])


def test_with_no_network_it_says_that_only_this_computer_can_join(tmp_path):
    room = st.Room(tmp_path / "9B.room")
    assert room.url.startswith("http://127.0.0.1:")
    assert Teacher(room).look()["isLocal"]


def test_a_port_that_is_taken_is_named(room, open_room):
    port, url = urlsplit(room.url).port, room.url
    room.close()
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(ValueError, match=f"port {port}"):
            open_room(port=port)
        with pytest.warns(UserWarning, match="link has changed"):
            assert open_room().url != url


def test_colab_is_refused_with_a_pointer_to_the_site(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "google.colab", object())
    with pytest.raises(ValueError, match="the site"):
        st.Room(tmp_path / "9B.room", host="127.0.0.1")
    assert not [*tmp_path.iterdir()]


JUNK = [None, True, -1, 0, 1, 2, 3, 2**70, 0.5, float("nan"), "", "en", "draw", "place 1", "\ud800"]
JUNK += ["<img src=x>", "=1+1", "9" * 150, "1/0", "\x00", [], [[]], {}, {"do": "shuffle"}]
FIELDS = {
    "answer": {"part": 0, "given": "3", "language": "en"},
    "experiment": {"part": 1, "action": {"do": "shuffle", "value": 1}},
    "solution": {"part": 0},
    "move": {"move": "draw"},
    "tap": {"pile": 1},
    "seek": {"at": 0},
    "set": {"name": "auto_draw", "value": False},
    "go_to_deal": {"deal": "1"},
    "sign": {"name": "Eve", "copies": []},
    "vote": {"round": 3, "move": "place 1"},
    "undo": {},
}


def spoiled(value, dice):
    """The value with a few of its parts left out or replaced."""
    if dice.random() < 0.04:
        return dice.choice(JUNK)
    if isinstance(value, dict):
        return {key: spoiled(each, dice) for key, each in value.items() if dice.random() > 0.01}
    return [spoiled(each, dice) for each in value] if isinstance(value, list) else value


@pytest.mark.long
def test_no_message_breaks_the_room_or_touches_a_classmate(room, monkeypatch, caplog):
    monkeypatch.setattr(limits.Allowance, "spend", lambda *_: True)
    dice, question = random.Random(20), st.Question("Secret?", 987654)
    sheet = st.Worksheet("All", [question, st.Experiment(lambda ranks: ranks[0]), st.Game(5)])
    room.ask(question)
    Student(room.url, "Anna Lee").answer("987654")
    screens = []
    page = phone.Phone(room._lesson, screens.append, lambda: None)

    def hear(message):
        room._host._server.submit(page.hear, json.dumps(message)).result()

    def batch(seq, depth=0):
        state = (screens[-1].get("task") or {}).get("state", {})
        kind, fields = dice.choice(list(FIELDS.items()))
        if not depth and dice.random() < 0.1:
            kind, fields = "table", {"part": 2, "batch": batch(seq, 1)}
        action = {"seq": seq, "epoch": state.get("epoch", 0), "type": kind, **fields}
        return {"client": "page", "actions": [action]}

    hear({"type": "hello", "secret": "e" * 32})
    for junk in JUNK:
        hear({"type": "find", "typed": junk})
        hear({"type": "join", "name": junk})
    for begin in (
        lambda: room.ask(question),
        lambda: room.give(sheet),
        lambda: room.play([1], hints=False),
        lambda: room.vote(st.Game(7)),
    ):
        begin()
        for seq in range(1, 200):
            message = {"type": "act", "activity": room._lesson.current.id, "batch": batch(seq)}
            hear(spoiled(message, dice))
        assert Teacher(room).look(names=True)["shown"]
    assert len(screens) > 500
    assert not any(secret in json.dumps(screens) for secret in ("987654", "Anna"))
    assert [each.right for each in room.work.answers if each.name == "Anna Lee"] == [True]
    assert caplog.records == []

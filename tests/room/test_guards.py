import gzip
import http.client
import json
import random
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import ifaddr
import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.room import address, gate
from tests.room.people import JUNK, PATIENCE, Student, Teacher, post, spoiled

PING = json.dumps({"type": "ping", "secret": "e" * 32})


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


def test_a_message_needs_the_code_and_our_own_origin(open_room):
    room = open_room(url="https://example.org/9b/")
    code = room.url.removeprefix("https://example.org/9b/")
    own = f"http://127.0.0.1:{room._room.fact('port')}"
    origins = [own, "https://example.org", "https://example.com", "null"]
    assert [post(f"{own}/{code}", PING, Origin=it)[0] for it in origins] == [200, 200, 403, 403]
    assert post(f"{own}/2222-2222", PING)[0] == 404


def test_only_a_seated_student_keeps_a_connection_and_a_wrong_code_ends_it(room):
    anna, (_, host, path, *_) = Student(room.url, "Anna"), urlsplit(room.url)

    def answers(*requests):
        """How many of them one connection is answered, whatever the headers say."""
        count = 0
        with socket.create_connection(host.split(":")) as line, suppress(ConnectionError):
            for where, secret in requests:
                body = json.dumps({"type": "ping", "secret": secret})
                head = f"POST {where}/messages HTTP/1.1\r\nHost: {host}\r\n"
                line.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
                with closing(http.client.HTTPResponse(line)) as response:
                    response.begin()
                    response.read()
                count += 1
        return count

    seated, stranger, guess = (path, anna.secret), (path, "e" * 32), ("/2222-2222", anna.secret)
    assert answers(seated, seated, guess, seated) == 3
    assert answers(stranger, stranger) == 1


def test_a_page_that_has_the_latest_screen_is_sent_nothing(room):
    room.play(deals=[1])
    anna = Student(room.url, "Anna")
    count = len(anna.heard)
    anna.hear()
    assert len(anna.heard) == count


def test_a_crowd_at_the_door_pushes_out_no_knock_and_the_silent_go_offline(room, monkeypatch):
    monkeypatch.setattr("sirtommy_widget._hosts.room.open_room.MOST_AT_THE_DOOR", 3)
    Student(room.url, "Anna")
    number = Student(room.url, "Anna").screen["number"]
    for _ in range(10):
        Student(room.url)
    teacher = Teacher(room)
    assert ([it["number"] for it in teacher.desk["knocks"]], len(room._room.phones)) == (
        [number],
        4,
    )
    monkeypatch.setattr("sirtommy_widget._hosts.room.open_room._SILENT_SECONDS", 0)
    room._host.call(room._room._forget_the_silent)
    assert [each["online"] for each in teacher.look()["people"]] == [False]


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_crowd_cannot_use_up_the_files_that_the_system_allows(tmp_path):
    script = f"""
import resource, sirtommy_widget as st
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 128))
st.Room({str(tmp_path / "9B.room")!r}, host="127.0.0.1")
input()
"""
    log = tmp_path / "errors"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [sys.executable, "-c", script], stdin=-1, stdout=-1, stderr=errors, text=True
        ) as room,
        ExitStack() as idle,
    ):
        idle.callback(room.kill)
        url = room.stdout.readline().split()[-1]
        for _ in range(150):
            idle.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))
        assert Student(url, "Anna").screen["stage"] == "seated"
    assert "Too many open files" not in log.read_text()


def test_wrong_codes_and_idle_connections_lock_nobody_out(open_room, monkeypatch):
    monkeypatch.setattr(gate, "MOST_CONNECTIONS", 10)
    room = open_room()
    anna = Student(room.url, "Anna")
    assert {get(room, f"/wrong-{number}")[0] for number in range(50)} == {404}
    with ExitStack() as idle:
        where = ("127.0.0.1", urlsplit(room.url).port)
        sockets = [idle.enter_context(socket.create_connection(where)) for _ in range(30)]
        assert Student(room.url, "Bo").screen["stage"] == "seated"
        sockets[0].setblocking(False)
        assert sockets[0].recv(1) == b""
        assert anna.hear()["name"] == "Anna"


@pytest.mark.parametrize(
    "abuse",
    [
        lambda student: student.send(type="ping", pad="x" * gate.LONGEST_MESSAGE),
        lambda student: [student.send_batch(*[{}] * 20) for _ in range(2000)],
        lambda student: student.send_batch(*[{}] * (gate.MOST_ACTIONS + 1)),
        lambda student: student.send(type="lock", on=True),
    ],
)
def test_whoever_passes_a_limit_is_refused_alone(room, abuse):
    room.play(deals=[1])
    anna, bo = Student(room.url, "Anna"), Student(room.url, "Bo")
    with pytest.raises(ConnectionError):
        abuse(bo)
    assert (anna.move()["refusal"], room.locked) == (None, False)


def test_a_move_does_not_wait_for_a_classmates_hint(room, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    def think(*_):
        thinking.set()
        done.wait()

    monkeypatch.setattr("sirtommy_widget._views.table.coach.Coach.give_hint", think)
    room.play(deals=[1])
    anna, bo = Student(room.url, "Anna"), Student(room.url, "Bo")
    with ThreadPoolExecutor() as pool:
        pool.submit(bo.act, "hint")
        try:
            assert thinking.wait(PATIENCE)
            assert anna.move()["card"]
        finally:
            done.set()


@pytest.fixture
def adapters(monkeypatch):
    """Gives the machine some addresses, of which only those in `connected` can be bound."""

    def install(found, connected):
        def bind(_, where):
            if where[0] not in connected:
                raise OSError("The requested address is not valid in its context")

        listed = [ifaddr.Adapter(it, it, [ifaddr.IP(ip, 24, it)]) for it, ip in found.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(socket.socket, "bind", bind)

    return install


def test_the_default_address_is_the_likeliest_of_the_machines(adapters):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters(found, found.values())
    assert address.own_addresses() == ["10.0.0.7", "172.17.0.1"]
    link = address.link_to("0.0.0.0", 8123, address.Wishes("0.0.0.0", None, None), "code")
    assert (link.url, link.other_hosts) == ("http://10.0.0.7:8123/code", ["172.17.0.1"])


def test_an_unplugged_adapter_is_passed_over_and_the_laptops_hotspot_comes_first(adapters):
    found = {"Ethernet": "10.1.1.5", "Wi-Fi": "10.0.0.7", "Virtual Adapter": "192.168.137.1"}
    adapters(found, ["10.0.0.7", "192.168.137.1"])
    assert address.own_addresses() == ["192.168.137.1", "10.0.0.7"]


def test_with_no_network_it_says_that_only_this_computer_can_join(tmp_path):
    room = st.Room(tmp_path / "9B.room")
    assert room.url.startswith("http://127.0.0.1:")
    assert Teacher(room).desk["isLocal"]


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


FIRST_CARD = st.Experiment(lambda ranks: ranks[0])
FIELDS = {
    "answer": {"part": "secret", "given": "3", "language": "en"},
    "experiment": {"part": FIRST_CARD.id, "action": {"do": "shuffle", "value": 1}},
    "solution": {"part": "secret"},
    "move": {"move": "draw"},
    "seek": {"at": 0},
    "set": {"name": "auto_draw", "value": False},
    "go_to_deal": {"deal": "1"},
    "sign": {"name": "Eve", "copies": []},
    "vote": {"round": 3, "move": "place 1"},
    "undo": {},
    "next": {"stamp": 0},
    "close": {},
}


@pytest.mark.long
def test_no_message_breaks_the_room_or_touches_a_classmate(room, monkeypatch, caplog):
    monkeypatch.setattr(gate.Allowance, "spend", lambda *_: True)
    dice, question = random.Random(20), st.Question("Secret?", 987654, id="secret")
    sheet = st.Worksheet("All", [question, FIRST_CARD, st.Game(5)])
    room.ask(question)
    Student(room.url, "Anna Lee").answer("987654")
    eve, screens = Student(room.url), []

    def hear(message):
        whole = message | {"secret": eve.secret} if isinstance(message, dict) else message
        status, text = post(room.url, json.dumps(whole))
        assert status in (200, 400)
        screens.append(json.loads(text) if status == 200 else eve.connect())

    def batch(seq, depth=0):
        state = (screens[-1].get("task") or {}).get("state", {})
        kind, fields = dice.choice(list(FIELDS.items()))
        if not depth and dice.random() < 0.1:
            kind, fields = "table", {"part": "table-1", "batch": batch(seq, 1)}
        action = {"seq": seq, "epoch": state.get("epoch", 0), "type": kind, **fields}
        return {"client": "page", "actions": [action]}

    for junk in JUNK:
        hear({"type": "find", "typed": junk})
        hear({"type": "join", "name": junk})
    for begin in (
        lambda: room.ask(question),
        lambda: room.give(sheet),
        lambda: room.teach(sheet),
        lambda: room.play([1], hints=False),
        lambda: room.vote(st.Game(7)),
    ):
        begin()
        hear({"type": "ping"})
        for seq in range(1, 150):
            message = {"type": "act", "activity": room._room.current.name, "batch": batch(seq)}
            hear(spoiled(message, dice))
        assert Teacher(room).look(names=True)["shown"]
    assert len(screens) > 500
    assert not any(secret in json.dumps(screens) for secret in ("987654", "Anna"))
    assert [each.right for each in room.work.answers if each.name == "Anna Lee"] == [True]
    assert caplog.records == []

import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
import websocket

import sirtommy_widget as st
from sirtommy_widget._classroom.room.store import Store
from tests.room.people import PATIENCE, Student, Teacher, until
from tests.support import ROOT

SCRIPT = """
import sys, sirtommy_widget as st
room = st.Room(sys.argv[1], host="127.0.0.1")
room.play(deals=[1])
print(flush=True)
input()
"""


def test_a_killed_script_leaves_one_file_with_the_same_link_and_every_move(tmp_path, open_room):
    command = [sys.executable, "-c", SCRIPT, tmp_path / "9B.room"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, cwd=ROOT) as script:
        url = script.stdout.readline().split()[-1]
        script.stdout.readline()
        with pytest.raises(ValueError, match="open in another"):
            open_room()
        anna = Student(url, "Anna")
        anna.move()
        before = anna.move()
        script.kill()
    room = st.Room(shutil.copy(tmp_path / "9B.room", tmp_path / "copy.room"), host="127.0.0.1")
    assert (room.url, anna.connect()["name"]) == (url, "Anna")
    anna.send_batch(anna.last)  # as a page does that never heard the answer
    assert anna.hear()["task"]["state"]["piles"] == before["piles"]
    assert (anna.move()["refusal"], anna.state["at"] > before["at"]) == (None, True)


def test_only_a_teachers_own_experiment_waits_for_its_cell(room, open_room):
    own = st.Experiment(lambda ranks: ranks[0])
    room.run(own)
    anna = Student(room.url, "Anna")
    anna.shuffle(10)
    room.close()
    room = open_room()
    assert (anna.connect()["task"], Teacher(room).look()["needsCell"]) == (None, True)
    room.run(own)
    assert anna.follow(room).state["blocks"][0]["state"]["picture"]["shuffles"] == 10

    room.give(sheet := st.worksheet(1))
    room.close()
    room = open_room()
    anna.connect()
    anna.shuffle(1, [isinstance(part, st.Experiment) for part in sheet.parts].index(True))
    assert (anna.state["refusal"], Teacher(room).look()["needsCell"]) == (None, False)


def test_nothing_is_acknowledged_while_the_disk_has_not_got_it(room, monkeypatch):
    room.play(deals=[1])
    anna, write = Student(room.url, "Anna"), Store.write
    reached, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(Store, "write", lambda *a: (reached.set(), go_on.wait(), write(*a)))
    anna.send_batch({"seq": 1, "epoch": anna.state["epoch"], "type": "move", "move": "draw"})
    try:
        assert reached.wait(PATIENCE)
        anna.send(type="ping")
        anna.socket.settimeout(0.2)
        with pytest.raises(websocket.WebSocketTimeoutException):
            anna.hear()
    finally:
        go_on.set()
    anna.socket.settimeout(PATIENCE)
    assert anna.hear()["task"]["state"]["acknowledged"] == {"page": 1}


def test_a_full_disk_stops_the_room_and_loses_nothing_that_was_acknowledged(open_room, capsys):
    room, seated = open_room(), []
    room._lesson.saver._store._db.execute("PRAGMA max_page_count = 1")  # no more than it has
    teacher = Teacher(room)
    while (student := Student(room.url, f"{len(seated):0>90}")).screen["stage"] == "seated":
        seated.append(student)
    assert student.screen["stage"] == seated[0].reaches("stopped")["stage"]
    assert until(lambda: teacher.seen[-1]["ended"])["key"] == "room.unsaved"
    with pytest.raises(st.SirTommyError, match="disk is full"):
        room.play(deals=[1])
    assert len(open_room().students) == len(seated)
    assert "disk is full" in capsys.readouterr().err


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda path: path.write_text("Anna Lee\nBo Smith\n"), "not a room"),
        (lambda path: path.write_text("x"), "not a room"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a room"),
        (lambda path: execute(path, "PRAGMA user_version = 2"), "newer release"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: execute(path, "UPDATE entries SET json = '{'"), "damaged"),
        (lambda path: execute(path, "INSERT INTO entries VALUES ('seat', '1', '[]')"), "damaged"),
    ],
)
def test_a_file_that_is_no_room_is_refused_and_left_alone(tmp_path, open_room, spoil, says):
    open_room().close()
    spoil(path := tmp_path / "9B.room")
    before = path.read_bytes()
    with pytest.raises(ValueError, match=says):
        open_room()
    assert (path.read_bytes(), [*tmp_path.iterdir()]) == (before, [path])


def test_a_file_of_version_1_opens_whole(tmp_path, open_room):
    with closing(sqlite3.connect(tmp_path / "9B.room")) as db:
        db.executescript((ROOT / "tests/fixtures/room-v1.sql").read_text(encoding="utf-8"))
    room = open_room()
    anna = Student(room.url, secret="a" * 32)
    assert (anna.screen["name"], anna.screen["task"]["ballot"]["chosen"]) == ("Анна", "place 1")
    work = room.work
    assert [(each.typed, each.right) for each in work.answers] == [("12", False), ("25%", True)]
    assert [(each.deal, len(each.game().moves)) for each in work.unfinished] == [(1, 3)]
    room.run(st.Experiment(lambda ranks: ranks[0]))
    assert Teacher(room).look()["shown"]["picture"]["shuffles"] == 10

import itertools
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.room import host
from sirtommy_widget._work.marking.store import Store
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
    assert anna.state["piles"] == before["piles"]
    assert (anna.move()["refusal"], anna.state["at"] > before["at"]) == (None, True)


def test_only_a_teachers_own_experiment_waits_for_its_cell(room, open_room):
    own = st.Experiment(lambda ranks: ranks[0])
    room.run(own)
    anna = Student(room.url, "Anna")
    anna.shuffle(10)
    room.close()
    room = open_room()
    assert (anna.connect()["task"], Teacher(room).desk["needsCell"]) == (None, True)
    room.run(own)
    assert anna.follow(room).state["blocks"][0]["state"]["picture"]["shuffles"] == 10

    room.give(sheet := st.worksheet(1))
    room.close()
    room = open_room()
    anna.connect()
    anna.shuffle(1, [isinstance(part, st.Experiment) for part in sheet.parts].index(True))
    assert (anna.state["refusal"], Teacher(room).desk["needsCell"]) == (None, False)


def test_nothing_is_acknowledged_while_the_disk_has_not_got_it(room, monkeypatch):
    room.play(deals=[1])
    anna, write = Student(room.url, "Anna"), Store.write
    reached, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(Store, "write", lambda *a: (reached.set(), go_on.wait(), write(*a)))
    draw = {"seq": 1, "epoch": anna.state["epoch"], "type": "move", "move": "draw"}
    with ThreadPoolExecutor() as pool:
        try:
            moving = pool.submit(anna.send_batch, draw)
            assert reached.wait(PATIENCE)
            assert not wait([moving, pool.submit(anna.hear)], timeout=0.2).done
        finally:
            go_on.set()
    assert moving.result()["task"]["state"]["acknowledged"] == {"page": 1}


def test_each_write_waits_for_the_disk_itself(open_room, monkeypatch):
    connect, opened = sqlite3.connect, []
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: opened.append(connect(*a, **k)) or opened[-1]
    )
    Student(open_room().url, "Anna")
    (db,) = opened
    assert db.execute("PRAGMA synchronous").fetchone()[0] >= 2  # FULL
    assert db.execute("PRAGMA journal_mode").fetchone()[0] not in ("off", "memory")


def test_answering_before_an_experiments_cell_is_run_again_keeps_the_shuffles(room, open_room):
    sheet = st.Worksheet("Own", [st.Experiment(lambda ranks: ranks[0]), st.Question("Suits?", 4)])
    room.give(sheet)
    anna = Student(room.url, "Anna")
    anna.shuffle(100)
    room.close()
    room = open_room()
    anna.answer("4", part=1)
    room.give(sheet)
    assert anna.hear()["task"]["state"]["blocks"][0]["state"]["picture"]["shuffles"] == 100


def test_moves_on_a_worksheets_table_wait_out_a_restart(room, open_room):
    room.give(st.Worksheet("Game", [st.Game(7)]))
    anna, numbers = Student(room.url, "Anna"), itertools.count(1)

    def play(*moves):
        epoch = anna.state["blocks"][0]["state"]["epoch"]
        actions = [{"seq": next(numbers), "epoch": epoch, "type": "move", **it} for it in moves]
        state = anna.act("table", part="table-1", batch={"client": "table", "actions": actions})
        return state["blocks"][0]["state"]

    play({"move": "draw"})
    play({"move": "place 0"})
    room.close()
    open_room()
    table = play({"move": "place 1", "card": anna.state["blocks"][0]["state"]["card"]})
    assert (table["refusal"], [len(pile) for pile in table["piles"]]) == (None, [1, 1, 0, 0])


@pytest.mark.long
def test_copying_the_file_does_not_let_another_kernel_in(room, tmp_path):
    shutil.copytree(tmp_path, tmp_path / "backup", ignore=shutil.ignore_patterns("backup"))
    command = [sys.executable, "-c", SCRIPT, tmp_path / "9B.room"]
    other = subprocess.run(command, input="\n", capture_output=True, text=True, cwd=ROOT)
    assert "open in another" in other.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows protects an open file itself")
@pytest.mark.parametrize("goes_on", [True, False])
@pytest.mark.parametrize(
    ("meddle", "set_aside"),
    [
        (lambda path, old: path.unlink(), 0),
        (lambda path, old: Path(shutil.copy(path, old)).replace(path), 0),
        (lambda path, old: Path(old).replace(path), 1),
        (lambda path, old: shutil.copy(old, path), 1),
        (lambda path, old: path.write_text("Notes"), 1),
    ],
)
def test_a_file_that_is_replaced_or_deleted_is_put_back_whole(
    room, open_room, tmp_path, meddle, set_aside, goes_on
):
    room.ask(st.Question("Suits?", 4))
    old = shutil.copy(path := tmp_path / "9B.room", tmp_path / "old")
    Student(room.url, "Anna").answer("4")
    meddle(path, old)
    if goes_on:
        Student(room.url, "Bo").answer("5")
        path = shutil.copy(path, tmp_path / "as-a-crash-leaves-it.room")
    room.close()
    answers = st.Room(path, host="127.0.0.1").work.answers
    assert [each.typed for each in answers] == ["4", "5"][: 1 + goes_on]
    assert len([*tmp_path.glob("9B-replaced-*.room")]) == set_aside


@pytest.mark.skipif(sys.platform == "win32", reason="Windows protects an open file itself")
def test_deleting_the_file_and_running_the_cell_again_starts_afresh(room, open_room, tmp_path):
    Student(room.url, "Anna")
    (tmp_path / "9B.room").unlink()
    assert open_room().students == []


def test_a_full_disk_stops_the_room_and_loses_nothing_that_was_acknowledged(
    open_room, capsys, monkeypatch
):
    monkeypatch.setattr(host, "_FAREWELL_SECONDS", PATIENCE)
    room, seated = open_room(), []
    room._room.saver._store._db.execute("PRAGMA max_page_count = 1")  # no more than it has
    teacher = Teacher(room)
    while (student := Student(room.url, f"{len(seated):0>90}")).screen["stage"] == "seated":
        seated.append(student)
    assert student.screen["stage"] == seated[0].hear()["stage"] == "stopped"
    monkeypatch.setattr(host, "_FAREWELL_SECONDS", 0)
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
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer release"),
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

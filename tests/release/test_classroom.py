"""A class's work from an earlier release opens whole, with the marks that it had."""

import hashlib
import json
import sqlite3
from contextlib import closing
from functools import cache

import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.room import host
from sirtommy_widget._players.coach.puzzles import puzzle_themes
from sirtommy_widget._work.released import shipped
from sirtommy_widget._work.worksheet import with_parts
from tests.classroom.test_pages import Tab
from tests.room.people import Student
from tests.support import ROOT
from tests.widget.test_sheet import Student as Browser

FOLDER = ROOT / "tests/fixtures/c9b8392"
worksheet = cache(st.worksheet)


def stored(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


FACTS = stored("facts")


def own(text="Count."):
    twice = st.Question(
        "What is twice {n}?", lambda n: 2 * n, vary={"n": range(1, 50)}, solution="Double it."
    )
    which = st.Question("Which is likelier?", "A heart", choices=["A king", "A heart"])
    ace = st.Experiment(lambda ranks: ranks[0] == 1, title="An ace?")
    return st.Worksheet("Own", [text, twice, which, ace, st.puzzle(1), st.Game(2)])


def marks(work):
    return [[it.question, it.typed, it.right, it.first_right, it.tries] for it in work.answers]


def released_numbers(sheet):
    """Today's numbers of the questions that were released, in the order that they had."""
    ids = [question.id for question in sheet.questions]
    places = next((it["places"] for it in shipped() if it["id"] == sheet.id), None)
    return [ids.index(id) + 1 for id in places if id in ids] if places else range(1, len(ids) + 1)


def released_marks(work, sheet):
    by_number = {number: rest for number, *rest in marks(work)}
    assert by_number.keys() <= set(released_numbers(sheet))
    return [by_number[number] for number in released_numbers(sheet) if number in by_number]


@pytest.mark.parametrize("sample", stored("lines"), ids=lambda it: str(it["worksheet"]))
def test_a_line_for_a_shipped_worksheet_keeps_its_marks(sample):
    st.set_language(sample["worksheet"]["language"])
    work = st.collect(sample["line"], worksheet=(sheet := worksheet(**sample["worksheet"])))
    assert released_marks(work, sheet) == [it[1:] for it in sample["marks"]]
    assert (work.problems, work.games) == ([], sample["games"])
    counts = (count for _, count in work._marks.experiments())
    assert sum(shuffles for each in counts for _, shuffles, _ in each) == sample["shuffles"]
    assert work._marks.score(work.answers[0].name)[1] == sample["marked"]


def test_it_does_so_after_that_worksheet_is_reworded_reordered_and_added_to():
    sample = next(
        it for it in stored("lines") if it["worksheet"] == {"number": 3, "language": "en"}
    )
    today = with_parts(worksheet(3), lambda part: "Other words." if hasattr(part, "html") else part)
    parts = [part for part in today.parts[::-1] if "puzzle" not in str(getattr(part, "id", ""))]
    later = st.Worksheet("Trees", [st.Question("New?", 1), *parts], id=today.id)
    work = st.collect(sample["line"], worksheet=later)
    assert released_marks(work, later) == [it[1:] for it in sample["marks"]]
    assert work._marks.score("Anna Lee")[1] == sample["marked"]


def test_a_line_for_a_teachers_own_worksheet_is_marked_and_a_mended_copy_can_take_it(tmp_path):
    line, expected = FACTS["own"]["line"], FACTS["own"]["marks"]
    assert marks(st.collect(line, worksheet=own())) == expected
    work = st.collect(line, worksheet=own("Count them."))
    assert (
        work.answers,
        "same_worksheet('Lines from an earlier release', 'Own')" in repr(work),
    ) == ([], True)
    work.gradebook.same_worksheet("Lines from an earlier release", "Own")
    assert (marks(work), work.wins) == (expected, 1)

    moved = st.Worksheet("Own", ["First.", *own().parts])
    book = st.Gradebook(tmp_path / "9B.room").collect(line, worksheet=moved)
    with pytest.raises(ValueError, match="other places"):
        book.same_worksheet("Lines from an earlier release", "Own")
    book.collect(line, worksheet=own()).collect(line, worksheet=moved)
    assert (marks(book), book.problems) == (expected, [])


@pytest.mark.parametrize("sample", stored("links"))
def test_a_link_marks_its_lines(sample):
    tab = Tab("en" if len(sample["marks"]) < 5 else "ru")
    tab.mark(sample["link"], sample["line"])
    work = tab.work
    assert ([it[1:] for it in marks(work)], work.games) == (
        [it[1:] for it in sample["marks"]],
        sample["games"],
    )


@pytest.mark.parametrize("sample", stored("storage"), ids=lambda it: it["worksheet"])
def test_work_in_a_browser_goes_on(sample):
    sheet = own() if sample["worksheet"] == "own" else worksheet(3, language="ru")
    entry, drafts = sample["entries"].values()
    state = Browser(sheet, copies=entry["copies"]).state
    blocks = [it for it in state["blocks"] if it["kind"] == "question"]
    blocks = [blocks[number - 1] for number in released_numbers(sheet)]
    assert [[it["typed"] for it in blocks], [it["isOpen"] for it in blocks]] == [
        sample["typed"],
        sample["open"],
    ]
    assert state["formerId"] == entry["sheet"]
    assert [
        state["blocks"][state["parts"].index(state["moved"][at])]["number"] for at in drafts
    ] == [2]
    assert len(st.collect(state["line"], worksheet=sheet).answers) == len(blocks)


@pytest.mark.long
def test_a_rooms_file_opens_whole_and_its_cells_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "_FAREWELL_SECONDS", 0)
    with closing(sqlite3.connect(path := tmp_path / "9B.room")) as db:
        db.executescript((FOLDER / "room.sql").read_text(encoding="utf-8"))
    assert len(st.Gradebook(path).answers) == len(FACTS["room"]["answers"])
    with st.Room(path, host="127.0.0.1") as room:
        work = room.work
        assert [
            [it.name, *mark] for it, mark in zip(work.answers, marks(work), strict=True)
        ] == FACTS["room"]["answers"]
        games = [[it.name, it.deal, it.status, it.score] for it in work.finished + work.unfinished]
        assert (games, room.students) == (FACTS["room"]["games"], ["Anna Lee", "Bo Smith"])
        anna = Student(room.url, secret="a" * 32)
        room.give(own("Count them."))
        blocks = anna.follow(room).hear()["task"]["state"]["blocks"]
        assert (blocks[1]["mark"], blocks[3]["state"]["picture"]["shuffles"]) == ("right", 10)
        room.give(worksheet(3))
        blocks = anna.follow(room).state["blocks"]
        assert (blocks[1]["typed"], blocks[4]["state"]["picture"]["shuffles"]) == (2, 100)
        assert len(room.work.answers) == len(work.answers)


def test_every_puzzles_seed_theme_and_order_of_choices_is_as_it_was():
    known, puzzles = (
        FACTS["puzzles"],
        [st.puzzle(seed) for seed in range(FACTS["puzzles"]["count"])],
    )
    rows = [
        [
            str(it.best),
            it.theme,
            it.level,
            [*map(str, it.game.legal_moves)],
            [*map(str, it.game.deck)],
        ]
        for it in puzzles
    ]
    assert hashlib.sha256(json.dumps(rows).encode()).hexdigest() == known["sha256"]
    assert (st.puzzle(len(puzzles)).id, puzzle_themes()) == (puzzles[0].id, known["themes"])
    assert [list(it.variants[0].choices) for it in puzzles[1:4]] == known["choices"]


def test_a_line_a_browsers_work_and_a_file_with_ids_open(tmp_path):
    folder = FOLDER.with_name("classroom-v2")
    facts = json.loads((folder / "facts.json").read_bytes())
    for line in (facts["line"], Browser(own(), copies=[facts["copy"]]).state["line"]):
        work = st.collect(line, worksheet=own())
        assert (marks(work), "10 shuffles" in repr(work)) == (facts["marks"], True)
    with closing(sqlite3.connect(path := tmp_path / "9B.room")) as db:
        db.executescript((folder / "class.sql").read_text(encoding="utf-8"))
    found = st.Gradebook(path).answers
    rows = [[it.name, it.worksheet, it.question, it.typed, it.points, it.comment] for it in found]
    assert rows == facts["answers"]

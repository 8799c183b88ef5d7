"""A gradebook's screen, spoken to as a browser does."""

import base64
import io
import json
import random
import zipfile
from contextlib import closing
from fractions import Fraction

import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget._views.gradebook.connection import GradebookConnection
from sirtommy_widget._work.marking.gradebook import keeper_of
from sirtommy_widget._work.marking.store import Store
from sirtommy_widget._work.worksheet import translated
from tests.room.people import Student
from tests.widget.client import Page

ACE = st.Question("An ace?", "0.077", points=2)
WHY = st.Question("Why?", written=True, points=2)


class Screen(Page):
    def __init__(self, book):
        super().__init__()
        self.book = book
        self.connection = GradebookConnection(book, lambda it: self.shown.append(as_json(it)))
        self.connection.open()

    @property
    def contents(self):
        return self.state["contents"]

    @property
    def cause(self):
        return self.state["refusal"]["says"]["params"]["cause"]

    def on(self, number, kind, **fields):
        question = self.contents["questions"][number - 1]["id"]
        self.ask(kind, piece=self.contents["opened"], question=question, **fields)

    def groups(self, number=1):
        groups = self.contents["questions"][number - 1]["groups"]
        return {" ".join(it["typed"] for it in group["spellings"]): group for group in groups}

    def give(self, typed, points, comment="", number=1):
        targets = self.groups(number)[typed]["targets"]
        self.on(number, "mark", targets=targets, points=points, comment=comment)

    def type_in(self, name, points, comment="", number=1):
        (id,) = (it["id"] for it in self.contents["students"] if it["name"] == name)
        self.on(number, "mark", targets=[[id, ""]], points=points, comment=comment)

    def points(self):
        return {it.name: it.points for it in self.book.answers}

    def download(self, what):
        self.ask("download", what=what)
        return base64.b64decode(self.state["reply"]["file"][1])


def as_json(data):
    return json.loads(json.dumps(data))


def lines_of(sheet, **answers):
    return [sheet.hand_in(name, [typed]) for name, typed in answers.items()]


@pytest.fixture
def marking(tmp_path):
    def opened(question, roster=None, **answers):
        sheet = st.Worksheet("Deck", [question])
        book = st.Gradebook(tmp_path / "9B.room", roster=roster)
        screen = Screen(book.collect(lines_of(sheet, **answers), worksheet=sheet))
        screen.sheet = sheet
        return screen

    return opened


def test_one_decision_serves_a_group_and_whoever_types_the_same_later(marking, tmp_path):
    screen = marking(ACE, Ann="0.077", Bo="1/13", Cy="4/52", Di="1/4")
    assert list(screen.groups()) == ["1/13 4/52", "1/4", "0.077"]
    screen.give("1/13 4/52", 1.5, "Write a decimal.")
    screen.ask("collect", text=" ".join(lines_of(screen.sheet, Ed="4/52", Flo="2/26")), files=[])
    screen = Screen(st.Gradebook(tmp_path / "9B.room"))
    assert screen.points() == {"Ann": 2, "Bo": 1.5, "Cy": 1.5, "Di": 0, "Ed": 1.5, "Flo": None}
    assert b"Write a decimal." in zipfile.ZipFile(io.BytesIO(screen.download("feedback"))).read(
        "Ed.html"
    )
    screen.give("1/13 4/52", None)
    assert screen.contents["questions"][0]["waiting"] == 4


def test_a_students_own_mark_stands_above_their_groups(marking):
    screen = marking(ACE, Bo="1/13", Cy="1/13", Di="1/13")
    screen.type_in("Bo", 0)
    shared = next(it for it in screen.contents["questions"][0]["groups"] if it["given"] is None)
    screen.on(1, "mark", targets=shared["targets"], points=1, comment="")
    screen.book.mark("Cy", "Deck", comment="See me.")
    assert screen.points() == {"Bo": 0, "Cy": 1, "Di": 1}


def test_a_mark_for_one_variants_answer_reaches_no_other_variant(marking):
    question = st.Question("Twice {n}?", lambda n: 2 * n, vary={"n": range(1, 50)})
    ann, bo = (question.for_student(name).answer for name in ("Ann", "Bo"))
    screen = marking(question, Ann=ann, Bo=ann, Cy=question.for_student("Cy").answer)
    assert ann != bo
    assert screen.groups()[str(ann)]["spellings"][0]["right"] == str(bo)
    screen.give(str(ann), 0.5)
    assert screen.points() == {"Ann": 1, "Bo": 0.5, "Cy": 1}


def test_marks_from_paper_are_typed_in_and_bad_ones_change_nothing(marking):
    screen = marking(ACE, roster=["Ann", "Bo"])
    screen.type_in("Ann", 1.5)
    for bad in (3, -1, "x", True, float("nan"), 10**400):
        screen.type_in("Ann", bad)
        assert "number from 0 to 2, so" in screen.cause
    assert [it["points"] for it in screen.contents["pieces"][0]["totals"]] == [1.5, None]
    screen.type_in("Ann", None)
    assert screen.book.missing == ["Ann", "Bo"]


def test_a_corrected_key_outlasts_the_old_copy_until_that_copys_own_key_changes(marking, tmp_path):
    def copy(key, text="How many picture cards?"):
        return st.Worksheet("Deck", [st.Question(text, key, points=3)])

    def right(sheet):
        book = st.Gradebook(tmp_path / "9B.room").collect([], worksheet=sheet)
        return [it.typed for it in book.answers if it.right]

    screen = marking(copy(16).questions[0], Ann=12, Bo=16, Cy=13)
    screen.on(1, "key", key="1/0")
    assert "cannot be the answer" in screen.cause
    screen.on(1, "key", key="12")
    assert screen.points() == {"Ann": 3, "Bo": 0, "Cy": 0}
    screen.on(1, "key", key=None)
    assert screen.points() == {"Ann": 0, "Bo": 3, "Cy": 0}
    screen.on(1, "key", key="12")
    reworded = "How many picture cards are there?"
    assert right(copy(16)) == right(copy(16, reworded)) == ["12"]
    assert right(copy(13, reworded)) == ["13"]
    assert right(copy(16, reworded)) == ["16"]


def test_a_corrected_button_holds_in_both_languages(tmp_path):
    versions = {
        "en": st.Worksheet("Deck", [st.Question("Which?", "Ace", choices=["Ace", "Heart"])]),
        "ru": st.Worksheet("Колода", [st.Question("Что?", "Туз", choices=["Туз", "Черва"])]),
    }
    english, russian = (translated(versions, code) for code in versions)
    book = st.Gradebook(tmp_path / "9B.room")
    screen = Screen(book.collect(russian.hand_in("Аня", ["Черва"]), worksheet=russian))
    screen.on(1, "key", key=1)
    assert [it.right for it in book.collect([], worksheet=english).answers] == [True]


def test_a_question_with_variants_keeps_its_key(marking):
    screen = marking(st.Question("Twice {n}?", lambda n: 2 * n, vary={"n": [1, 2]}), Ann=7)
    screen.on(1, "key", key="7")
    assert ("one right answer" in screen.cause, screen.points()) == (True, {"Ann": 0})


def test_an_unknown_name_is_joined_taken_back_or_put_on_the_roster(marking):
    screen = marking(ACE, roster=["Emma Brown", "Bo"], **{"Ema Brown": "0.077"})
    (unknown,), emma = screen.contents["unknown"], screen.contents["students"][0]["id"]
    assert unknown["near"] == ["Emma Brown"]
    screen.ask("identify", student=unknown["id"], whose=emma)
    assert (screen.points(), screen.contents["unknown"]) == ({"Emma Brown": 2}, [])
    screen.ask("identify", student=screen.contents["joined"][0][0], whose="")
    assert screen.contents["unknown"] == [unknown]
    screen.ask("identify", student=unknown["id"], whose=unknown["id"])
    assert (screen.points(), screen.contents["unknown"]) == ({"Ema Brown": 2}, [])


def test_an_answer_to_an_offer_can_be_taken_back(marking):
    screen = marking(st.Question("How many suits?", 4), Ann=13)
    screen.book.collect([], worksheet=st.Worksheet("Deck", [st.Question("How many suts?", 13)]))
    screen.ask("refresh")
    (offer,) = screen.contents["offers"]
    screen.ask("decide", offer=offer["id"], same=True)
    assert (screen.points(), screen.state["canUndo"]) == ({"Ann": 1}, True)
    screen.ask("undo")
    assert (screen.points(), screen.contents["offers"]) == ({"Ann": None}, [offer])


def test_files_go_in_and_come_out_with_no_code_and_text_is_never_a_path(marking, tmp_path):
    screen = marking(ACE)
    ann, bo = lines_of(screen.sheet, Ann="0.077", Bo="1/13")
    (tmp_path / "lines.txt").write_text(ann)
    screen.ask("collect", text=str(tmp_path / "lines.txt"), files=[])
    assert screen.cause.startswith("No hand-in line was found")
    files = [["../a.txt", base64.b64encode(line.encode()).decode()] for line in (ann, bo)]
    screen.ask("collect", text="", files=files)
    assert screen.state["reply"]["says"] == "2 hand-ins were added."
    screen.ask("roster", text="Name,ID\nAnn,7\nBo,8\nCy,9", files=[])
    assert screen.download("csv").decode("utf-8-sig").split()[1] == '"Ann","7",2'
    assert "Deck" in openpyxl.load_workbook(io.BytesIO(screen.download("workbook"))).sheetnames
    assert b"How each question went" in screen.download("report")
    screen.ask("refresh")
    assert screen.state["reply"] is None


def test_a_file_that_another_program_holds_is_said_to_be_so(marking, tmp_path):
    screen = marking(ACE, Ann="1/13")
    with closing(Store(tmp_path / "9B.room")) as store:
        store.write({("fact", "port"): "1"})
        screen.ask("refresh")
        assert (screen.contents, "9B.room" in screen.state["trouble"]) == (None, True)
    screen.ask("refresh")
    assert list(screen.groups()) == ["1/13"]


@pytest.mark.long
def test_it_follows_a_room_and_projects_a_written_answer_without_its_name(tmp_path):
    said = "Все четыре масти одного размера. " * 29 + "Вот."
    with closing(st.Room(tmp_path / "9B.room", host="127.0.0.1")) as room:
        room.give(st.Worksheet("Deck", [WHY]))
        screen, anna = Screen(room.gradebook), Student(room.url, "Anna")
        anna.answer(said)
        screen.ask("refresh")
        screen.give(said, 2)
        screen.on(1, "project", text=said)
        projected = keeper_of(screen.book).read().facts["projected"]
        assert (screen.state["isLive"], screen.points()) == (True, {"Anna": 2})
        assert (projected["text"], [*projected]) == (said, ["activity", "question", "text"])
        anna.answer("It is luck.")
        screen.on(1, "project", text=None)
        assert (screen.points(), screen.contents["projected"]) == ({"Anna": None}, None)


def test_a_written_question_has_no_key_and_takes_a_thousand_characters(marking):
    assert marking(WHY, Ann="a" * 1000).book.answers[0].typed == "a" * 1000
    assert (WHY.check("1/0, or so").kind, WHY.check("a" * 1001).kind) == ("noted", "unread")
    with pytest.raises(st.SirTommyError, match="solution"):
        st.Question("Why?", "Luck", written=True)


def test_a_written_question_takes_new_points_and_its_marks_keep_their_share(marking):
    screen = marking(WHY, Ann="Luck.")
    screen.give("Luck.", 1)
    edited = st.Worksheet("Deck", [st.Question("Why?", written=True, points=10)])
    assert screen.book.collect([], worksheet=edited).answers[0].points == 5


def test_a_gradebook_is_a_screen_in_a_notebook_and_a_report_in_text(marking):
    book = marking(ACE, Ann="0.077").book
    data, _ = book._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "2/2" in data["text/plain"]


@pytest.mark.long
def test_any_action_is_carried_out_or_refused(marking):
    screen, chance = marking(ACE, roster=["Ann", "Bo"], Ann="1/13", Cy="1"), random.Random(1)
    piece, question = screen.contents["opened"], screen.contents["questions"][0]["id"]
    values = [None, True, -1, 1, 0.5, "", "1", "2", "3", "\ud800", "csv", {}, [], [1], [["1", ""]]]
    values += [[["a" * 300, "YQ=="]], [["a", "é"]], [["", "a"]], piece, f"{piece} {question}"]
    fields = ("targets", "points", "comment", "key", "text", "files", "offer", "same", "student")
    kinds = ("mark", "key", "project", "decide", "undo", "identify", "collect", "roster", "open")
    for _ in range(250):
        given = {name: chance.choice(values) for name in (*fields, "whose")}
        screen.ask(chance.choice(kinds), piece=piece, question=question, **given)
        assert screen.contents


@pytest.mark.long
def test_thirty_students_on_ten_questions_take_fewer_than_thirty_decisions(tmp_path):
    """No two written answers are alike. They are ticked in three heaps, by their points."""
    varied = st.Question("After {n}?", lambda n: Fraction(4, 52 - n), vary={"n": range(3, 25)})
    spread = {
        st.Question("Suits?", 4): "4 4 4 4 4 4 2 13",
        ACE: "1/13 1/13 4/52 0.077 0.077 7.7% 1/52 1/4",
        st.Question("A heart?", "25%"): "25% 25% 25% 25 25 1/4 13/51 13%",
        st.Question("Likelier?", "Heart", choices=["Ace", "Heart"]): "Heart Heart Ace",
        varied: "4/52 1/48 0.1 4/49",
        st.Question("Two aces?", "1/221"): "1/221 1/221 4/52*3/51 0.0045 0.005 1/169 0.45%",
        st.Question("Its name?", "suit"): "suit suit suit suite suits rank",
        st.Question("Pictures?", 12): "12 12 12 16 3",
        st.Question("A red king?", "1/26"): "1/26 1/26 2/52 0.04 0.038 1/13",
    }
    sheet, chance = st.Worksheet("Deck", [*spread, WHY]), random.Random(1)
    lines = [
        sheet.hand_in(f"Student {n}", [*(chance.choice(it.split()) for it in spread.values()), n])
        for n in range(30)
    ]
    screen = Screen(st.Gradebook(tmp_path / "9B.room").collect(lines, worksheet=sheet))
    waiting = sum(it["waiting"] for it in screen.contents["questions"])
    for number in range(1, 10):
        for group in screen.contents["questions"][number - 1]["groups"]:
            if group["checked"] is None:
                screen.on(number, "mark", targets=group["targets"], points=1, comment="")
    written = [group["targets"][0] for group in screen.groups(10).values()]
    for points in range(3):
        screen.on(10, "mark", targets=written[points::3], points=points, comment="")
    assert waiting > 60
    assert screen.state["changes"] < 30
    assert None not in [it.points for it in screen.book.answers]


@pytest.mark.long
def test_homework_on_a_worksheet_that_was_never_taught_is_marked_or_said_not_to_be(tmp_path):
    school, own = st.worksheet(2), st.Worksheet("Own", [ACE])
    answers = ["16" if question.id == "2.2" else None for question in school.questions]
    screen = Screen(st.Gradebook(tmp_path / "9B.room"))
    text = f"{school.hand_in('Anna', answers)}\n{own.hand_in('Bo', ['0.077'])}"
    screen.ask("collect", text=text, files=[])
    assert screen.points() == {"Anna": 1}
    assert "course's own key" in screen.state["reply"]["says"]
    assert "“Own” is kept, but is not marked" in screen.state["reply"]["says"]
    screen.connection._copies = lambda: [own]
    screen.ask("collect", text=text, files=[])
    assert screen.points() == {"Anna": 1, "Bo": 2}

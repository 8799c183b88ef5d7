import asyncio
import inspect
import json
import random
from typing import get_args, get_type_hints

import pytest

import sirtommy_widget as st
from sirtommy_widget._views.sheet.connection import HANDLERS, SheetConnection
from sirtommy_widget._views.sheet.protocol import Action
from sirtommy_widget._work.work import Tries, Try, Work
from sirtommy_widget._work.worksheet import ids_of, without_answers
from tests.support import read_work
from tests.widget.client import Page

DEAL = 918273645
NUMBER, CHOICE, VARIED, EXPERIMENT, TABLE = range(1, 6)


def first_is_an_ace(ranks):
    return ranks[0] == 1


def worksheet(table=None):
    return st.Worksheet(
        "Aces",
        [
            "Some <b>text</b>.",
            st.Question("The chance of two aces?", "1/221", nudge="NUDGE", solution="SOLUTION"),
            st.Question("Which is first?", choices=["An ace", "A king"], answer="A king"),
            st.Question("What is twice {n}?", lambda n: 2 * n, vary={"n": range(10, 99)}),
            st.Experiment(first_is_an_ace, exact=1 / 13),
            table or st.SirTommy(deal=DEAL, auto_draw=False, auto_build=False),
        ],
    )


SHEET = worksheet()
IDS = ids_of(SHEET)


class Student(Page):
    def __init__(self, sheet=SHEET, name="Anna Lee", copies=(), **options):
        super().__init__()
        self.connection = SheetConnection(sheet, publish=self.shown.append, **options)
        self.connection.open()
        if self.state["asksName"] and name:
            self.ask("sign", name=name, copies=list(copies))

    @property
    def copy(self):
        return json.loads(json.dumps(self.state["keeping"]["copy"]))

    def block(self, part):
        return self.state["blocks"][part]

    def answer(self, part, given):
        self.ask("answer", part=self.state["parts"][part], given=given, language="en")
        return self.block(part)

    def shuffle(self, times):
        self.ask("experiment", part=IDS[EXPERIMENT], action={"do": "shuffle", "value": times})

    def at_table(self, *actions):
        for action in actions:
            action = {"type": "move", "move": action} if isinstance(action, str) else action
            epoch = self.block(TABLE)["state"]["epoch"]
            inner = [{"seq": self.seq + 1, "epoch": epoch, **action}]
            self.ask("table", part=IDS[TABLE], batch={"client": self.name, "actions": inner})
        return self.block(TABLE)["state"]


def in_a_room(**options):
    return Student(secret=True, work=Work("Anna Lee"), **options)


def test_each_action_has_a_handler_that_takes_just_its_fields():
    declared = {
        get_args(get_type_hints(action)["type"])[0]: action.__required_keys__ - {"type"}
        for action in get_args(Action)
    }
    taken = {
        name: inspect.signature(it).parameters.keys() - {"self"} for name, it in HANDLERS.items()
    }
    assert taken == declared


def test_nothing_is_shown_or_taken_before_the_name():
    student = Student(name=None)
    student.ask("answer", part=IDS[NUMBER], given="1", language="en")
    assert (student.state["blocks"], student.refusal) == ([], "assignment.name_first")


@pytest.mark.parametrize(
    ("typed", "marked"),
    [
        (["1/221 or so"], ("1/221 or so", None, None, 1)),
        (["1/2", "1/221 or so"], ("1/221 or so", None, False, 2)),
        (["1/221 or so", "1/221"], ("1/221", True, True, 1)),
        (["1/2", "a half", "1/2"], ("1/2", False, False, 1)),
        (["1/2", ""], ("1/2", False, False, 1)),
    ],
)
def test_what_was_asked_for_again_costs_no_try_and_waits_if_it_is_left(typed, marked):
    student = Student()
    for text in typed:
        student.answer(NUMBER, text)
    (it,) = st.collect(student.state["line"], worksheet=SHEET).answers
    assert (it.typed, it.right, it.first_right, it.tries) == marked


@pytest.mark.parametrize("is_mended_first", [True, False])
def test_a_slip_outlasts_a_reload_and_never_displaces_its_mending(is_mended_first):
    student = Student()
    student.answer(NUMBER, "1/221 or so")
    slipped = student.copy, student.state["line"]
    again = Student(copies=[student.copy])
    block = again.block(NUMBER)
    assert (block["typed"], block["mark"], block["isAnswered"]) == ("1/221 or so", "unread", False)
    again.answer(NUMBER, "1/221")
    both = [(again.copy, again.state["line"]), slipped][:: 1 if is_mended_first else -1]
    copies, lines = zip(*both, strict=True)
    assert Student(copies=copies).block(NUMBER)["mark"] == "right"
    work = st.collect(list(lines), worksheet=SHEET)
    assert ([it.right for it in work.answers], list(work.problems)) == ([True], [])


def test_the_answer_and_the_solution_come_only_when_earned():
    student = Student()
    assert "&lt;b&gt;" in student.block(0)["html"]
    assert "NUDGE" not in json.dumps(student.shown)
    assert student.answer(NUMBER, "1/")["mark"] == "unread"
    block = student.answer(NUMBER, "1/169")
    assert (block["mark"], block["nudge"], block["tries"]) == ("wrong", "NUDGE", 1)
    student.ask("solution", part=IDS[NUMBER])
    assert student.refusal == "sheet.closed"
    student.answer(NUMBER, "1/2")
    assert not any(word in json.dumps(student.shown) for word in ("1/221", "SOLUTION"))
    student.ask("solution", part=IDS[NUMBER])
    assert "SOLUTION" in student.block(NUMBER)["solution"]

    later = Student(copies=[student.copy])
    assert later.answer(NUMBER, "1/221")["typed"] == "1/2"


def test_the_line_holds_all_the_work_and_a_new_kernel_goes_on_from_the_copy():
    student = Student()
    student.answer(NUMBER, "0.7")
    student.answer(NUMBER, "4/52 * 3/51")
    student.answer(CHOICE, 1)
    student.shuffle(100)
    student.at_table("draw", "place 2")
    work = read_work(student.state["line"])
    tries = Tries(Try("0.7", None, "en"), Try("4/52 * 3/51", None, "en"), 2)
    assert work.answers[IDS[NUMBER]] == tries
    assert work.counts[IDS[EXPERIMENT]][0][1] == 100
    assert list(map(str, st.Game.from_record(*work.records).moves)) == ["draw", "place 2"]

    later = Student(worksheet(st.SirTommy()), copies=[student.copy])
    assert later.state["line"] == student.state["line"]
    assert later.block(TABLE)["state"]["piles"] == student.block(TABLE)["state"]["piles"]


def test_two_tabs_lose_nothing():
    one, other = Student(), Student()
    one.answer(NUMBER, "1/2")
    one.at_table("draw")
    one.shuffle(10)
    other.answer(CHOICE, 0)
    other.at_table("draw", "place 0")
    other.shuffle(1)
    one.ask("merge", copies=[other.copy])
    other.ask("merge", copies=[one.copy])
    work = one.connection.work
    assert work == other.connection.work
    assert (work.answers.keys(), work.counts[IDS[EXPERIMENT]][0][1]) == ({*IDS[1:3]}, 10)
    assert one.block(TABLE)["state"]["at"] == 2


def test_work_in_a_browser_follows_an_edit_and_another_worksheet_of_that_title_leaves_it_alone():
    student = Student()
    student.answer(CHOICE, 1)
    student.at_table("draw")
    edited = st.Worksheet("Aces", ["New.", st.Question("New?", 1), *SHEET.parts[::-1]])
    other = Student(st.Worksheet("aces", [st.Question("Other?", 2)]), copies=[student.copy])
    other.answer(0, "2")
    assert (len(read_work(other.state["line"]).answers), other.state["id"]) == (
        1,
        student.state["id"],
    )
    later = Student(edited, copies=[other.copy])
    assert (later.block(5)["mark"], later.block(2)["state"]["at"]) == ("right", 1)
    assert [it.question for it in st.collect(later.state["line"], worksheet=edited).answers] == [3]


def test_a_copy_that_cannot_be_read_is_not_said_to_be_taken_in():
    newer = {
        "writer": "w",
        "revision": 3,
        "solved": [],
        "work": {"version": 99, "name": "Anna Lee"},
    }
    student = Student(copies=[newer, None])
    assert (student.state["name"], student.state["keeping"]["absorbed"]) == ("Anna Lee", {})


def test_a_corrected_name_keeps_the_questions_that_were_answered():
    student = Student(name="Ana Le")
    right = SHEET.questions[2].for_student("Ana Le").answer
    assert right != SHEET.questions[2].for_student("Anna Lee").answer
    student.answer(VARIED, str(right))
    student.ask("correct_name", name="Anna Lee", taken=[])
    assert Student(copies=[student.copy]).block(VARIED)["mark"] == "right"


def test_an_answer_never_goes_to_the_next_student():
    student = Student()
    late = student.batch({"type": "answer", "part": IDS[CHOICE], "given": 0, "language": "en"})
    student.ask("sign", name="Boris", copies=[])
    student.deliver({**late, "client": "another tab"})
    assert (student.refusal, student.state["line"]) == ("sheet.other_student", None)


def test_a_copy_with_no_answers_only_notes_them():
    block = Student(without_answers(SHEET)).answer(NUMBER, "1/221")
    assert (block["mark"], block["isPrediction"], block["isOpen"]) == ("noted", False, True)


def test_a_game_is_handed_in_as_it_first_ended():
    student = Student()
    moves = st.Game(DEAL).finish(st.strategies.closest).moves
    student.at_table(*map(str, moves))
    line = student.state["line"]
    assert student.at_table({"type": "restart"}, "draw")["at"] == 1
    assert student.state["line"] == line
    assert student.at_table({"type": "new_deal"})["deal"] == str(DEAL)


def test_a_covered_answer_tells_nothing_until_it_is_revealed():
    def seen(given):
        student = in_a_room()
        student.connection.cover(True)
        return student, student.answer(NUMBER, given) | {"typed": None}

    (student, wrong), (_, right), (_, percent) = seen("1/2"), seen("1/221"), seen("0.45")
    assert wrong == right == percent
    assert seen("8%")[1]["says"]["key"] == "answer.noted_one_digit" != wrong["says"]["key"]
    student.ask("experiment", part=IDS[EXPERIMENT], action={"do": "uncover", "value": 1})
    assert not student.block(EXPERIMENT)["state"]["picture"]["is_uncovered"]
    student.connection.reveal()
    block = student.answer(NUMBER, "1/221")
    assert (block["typed"], block["mark"], block["answer"][:5]) == ("1/2", "wrong", "1/221")


def test_no_message_draws_a_secret_out_of_a_room_or_breaks_it():
    student, dice = in_a_room(), random.Random(2)
    inner = [{"seq": 1, "epoch": 1, "type": kind} for kind in ("record", "peek")]
    odd = [None, True, -1, 1.5, "", "1/2", "0.3", "x" * 9999, "\ud800", [], {}, [[]]]
    values = {
        "part": [*IDS, IDS[NUMBER], "99", 1],
        "language": ["en", "ru"],
        "action": [{"do": "shuffle", "value": 1}, {"do": [], "value": {}}],
        "batch": [{"client": str(at), "actions": [it]} for at, it in enumerate(inner)],
    }
    student.at_table("draw")
    student.answer(NUMBER, "0.1")
    student.answer(NUMBER, "0.2")
    for _ in range(500):
        action = dice.choice(get_args(Action))
        fields = {
            name: dice.choice(values.get(name, odd) if dice.random() < 0.8 else odd)
            for name in sorted(action.__required_keys__ - {"type"})
        }
        student.ask(get_args(get_type_hints(action)["type"])[0], **fields)
    told = json.dumps(student.shown, ensure_ascii=False).encode()
    assert not any(word.encode() in told for word in ("1/221", "SOLUTION", "STMY", str(DEAL)))
    assert student.state["name"] == "Anna Lee"


def test_work_that_cannot_be_stored_is_not_acknowledged():
    def full_disk(work):
        if work.answers:
            raise OSError("full")

    student = in_a_room(on_work=full_disk)
    with pytest.raises(OSError, match="full"):
        student.answer(CHOICE, 0)
    assert student.state["acknowledged"] == {}


def test_long_shuffles_finish_in_the_background_and_are_stored():
    async def shuffled():
        stored = []
        student = in_a_room(on_work=stored.append)
        for _ in range(3):
            student.shuffle(1000)
        assert student.block(EXPERIMENT)["state"]["pending"]
        while student.block(EXPERIMENT)["state"]["pending"]:
            await asyncio.sleep(0.01)
        return stored[-1].counts[IDS[EXPERIMENT]][0][1]

    assert asyncio.run(asyncio.wait_for(shuffled(), 60)) == 3000


def test_a_lone_question_is_shown_with_no_name_and_no_line():
    question = SHEET.questions[1]
    student = Student(question)
    assert student.answer(0, 1)["mark"] == "right"
    assert (student.state["title"], student.state["line"]) == (None, None)
    data, _ = question._repr_mimebundle_()
    assert data["text/plain"] == "Which is first?"
    assert "application/vnd.jupyter.widget-view+json" in data


def test_a_doubt_that_the_student_can_settle_costs_no_try_and_any_other_is_saved():
    student = Student(st.Question("How much?", "0.077", nudge="NUDGE"))
    asked = student.answer(0, "7.7")
    assert (asked["mark"], asked["tries"]) == ("unread", 0)
    saved = student.answer(0, "1/13")
    assert (saved["mark"], saved["tries"], saved["nudge"]) == ("noted", 1, None)
    student.connection.reveal()
    assert student.block(0)["says"]["key"] == "sheet.was_doubtful"


@pytest.mark.parametrize("keywords", [{}, {"unit": "%"}, {"decimals": 1}, {"form": "simplest"}])
def test_while_answers_are_covered_nothing_that_is_said_depends_on_the_key(keywords):
    def shown(key):
        student = in_a_room(sheet=st.Question("How much?", key, **keywords))
        student.connection.cover(on=True)
        typed = ("25", "25%", "1/4", "1:4", "1,326", "1.326", "0.1(6)", "four", "0.3", "4:0")
        return [student.answer(0, each) for each in typed]

    assert shown("1/4") == shown(25) == shown(1326) == shown("1/6") == shown("0.26")

"""The Python behind the site's plain pages: links, setting work, and marking it."""

import base64
import json
import re
import zlib
from html import unescape
from typing import get_args, get_type_hints, is_typeddict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._core.words import catalogue
from sirtommy_widget._hosts.pages.tasks import read_link, write_link
from sirtommy_widget._hosts.pages.worker import Worker
from sirtommy_widget._views.site.protocol import Calls
from sirtommy_widget._work.marking.classwork import Classwork
from sirtommy_widget._work.marking.gradebook import keeper_of
from tests.support import ROOT

LINKS = ROOT / "tests/fixtures/links-v1.json"
QUIZ = {
    "kind": "questions",
    "title": "Quiz <b>",
    "text": "",
    "language": "en",
    "check": False,
    "questions": [
        {"text": "What is the chance of an ace?", "answer": "4/52", "tolerance": ""},
        {"text": "Which is likelier?", "choices": ["An ace", "A heart"], "answer": "A heart"},
        {"text": "How many cards until an ace?"},
    ],
}
OFF_BY_FIVE = {"text": "What is the chance of a heart?", "answer": "25%", "tolerance": "5"}
DEALS = {"kind": "deals", "title": "Games", "undo": False, "hints": False, "odds": False}


class Tab:
    """Speaks to a worker as a page does."""

    def __init__(self, language="en"):
        self.language, self.seq, self.state = language, 0, None
        self.worker = Worker(lambda _, data: setattr(self, "state", json.loads(data)))

    def ask(self, method, /, **params):
        request = {"method": method, "params": params, "language": self.language}
        answer = json.loads(self.worker.answer(json.dumps(request)))
        assert "fault" not in answer, answer["fault"]
        return answer.get("refusal", answer.get("result"))

    def send(self, **action):
        self.seq += 1
        numbered = {"seq": self.seq, "epoch": self.state["epoch"], **action}
        self.ask("receive", batch={"client": "a", "actions": [numbered]})

    def set_work(self, form):
        links = self.ask("set_work", form=form, home="/")
        return links["students"].partition("#")[2], links["marking"].partition("#")[2]

    def mark(self, task, lines="", files=()):
        """Gives the refusal, if there is one, and else what the screen shows."""
        if self.state is None:
            self.ask("open_book", file=None)
        if refusal := self.ask("choose", task=task):
            return refusal
        self.send(type="collect", text=lines, files=list(files))
        assert self.state["refusal"] is None
        return self.state["contents"]

    @property
    def book(self):
        return self.worker._screen._gradebook

    @property
    def work(self):
        return Classwork(self.book, keeper_of(self.book).read)


def as_file(name, text):
    return [name, base64.b64encode(text.encode()).decode()]


def student(link, name, *answers):
    tab = Tab()
    tab.ask("open", task=link, language="en")
    tab.send(type="sign", name=name, copies=[])
    for part, answer in zip(filter(None, tab.state["parts"]), answers, strict=False):
        tab.send(type="answer", part=part, given=answer, language="en")
    return tab.state


def test_a_link_with_no_answers_is_marked_by_the_teachers_own():
    teacher = Tab()
    students, marking = teacher.set_work(QUIZ)
    inside = zlib.decompress(base64.urlsafe_b64decode(students[2:] + "==")).decode()
    assert ("4/52" in inside, "answer" in inside, inside.count("A heart")) == (False, False, 1)
    ann, bo = student(students, "Ann Lee", "7.7%", 1), student(students, "Bo <i>", "1/4", 1, "9")
    assert {block["mark"] for block in bo["blocks"]} == {"noted"}

    assert "holds no answers" in teacher.mark(students, ann["line"])
    export = as_file("form.csv", f"Time,Your line\n2026-10-01 10:00,{bo['line']}\n")
    teacher.mark(marking, ann["line"], [export])
    teacher.send(type="roster", text="", files=[as_file("7b.txt", "Ann Lee\nCy Ray")])
    assert teacher.book.missing == ["Cy Ray"]
    marks = [(a.name, a.question, a.right) for a in teacher.book.answers]
    assert sorted(marks, key=str) == [
        ("Ann Lee", 1, True),
        ("Ann Lee", 2, True),
        ("Bo <i>", 1, False),
        ("Bo <i>", 2, True),
        ("Bo <i>", 3, None),
    ]


def test_the_mark_page_saves_the_file_that_a_gradebook_opens_and_opens_it_again(tmp_path):
    teacher = Tab()
    students, marking = teacher.set_work(QUIZ | {"questions": [{"text": "Why?", "written": True}]})
    shown = teacher.mark(marking, student(students, "Ann", "They are alike.")["line"])
    (question,) = shown["questions"]
    on = {"piece": shown["opened"], "question": question["id"], "comment": ""}
    teacher.send(type="mark", **on, targets=question["groups"][0]["targets"], points=0.5)
    name, data = teacher.ask("save_book")
    (tmp_path / name).write_bytes(base64.b64decode(data))
    book = st.Gradebook(tmp_path / name, roster=["Ann", "Bo"])
    assert (name, teacher.state["changes"], book.answers[0].points) == ("My class.room", 2, 0.5)

    refusal = teacher.ask("open_book", file=as_file("notes.txt", "Not a class's file. " * 9))
    assert "notes.txt" in refusal
    assert "/" not in refusal
    assert teacher.book.answers == book.answers
    data = base64.b64encode((tmp_path / name).read_bytes()).decode()
    teacher.ask("open_book", file=["9B.room", data])
    assert (teacher.state["title"], teacher.state["changes"]) == ("9B", 0)
    assert (teacher.book.answers, teacher.book.missing) == (book.answers, ["Bo"])


def test_work_on_paper_needs_no_lines():
    teacher = Tab()
    assert [it["title"] for it in teacher.mark(teacher.set_work(QUIZ)[1])["pieces"]] == ["Quiz <b>"]


def test_a_self_checking_link_says_what_is_right():
    students, _ = Tab().set_work(QUIZ | {"check": True})
    blocks = student(students, "Ann", "1/13", 0)["blocks"]
    assert [block["mark"] for block in blocks] == ["right", "wrong", None]


@pytest.mark.long
def test_no_link_makes_the_end_test_check_itself():
    students, _ = Tab().set_work({"kind": "test", "language": "en", "check": True})
    tab = Tab()
    tab.ask("open", task=students, language="en")
    tab.send(type="sign", name="Ann", copies=[])
    tab.send(type="answer", part="t.1", given="1/2", language="en")
    assert tab.state["blocks"][1]["mark"] == "noted"


def test_a_unit_a_rounding_and_lowest_terms_reach_the_student_and_the_marks():
    questions = [
        {"text": "A?", "answer": "100/13", "unit": "%", "tolerance": ""},
        {"text": "B?", "answer": "1/13", "unit": " ", "decimals": 1},
        {"text": "C?", "answer": "1/13", "form": "simplest"},
    ]
    teacher = Tab()
    students, marking = teacher.set_work(QUIZ | {"questions": questions})
    assert read_link(students)["questions"] == [
        {"text": "A?", "unit": "%"},
        {"text": "B?", "decimals": 1},
        {"text": "C?", "form": "simplest"},
    ]
    ann = student(students, "Ann", "7.7", "0.1", "1/13")
    bo = student(students, "Bo", "0.5", "0.2", "1/14")
    teacher.mark(marking, f"{ann['line']} {bo['line']}")
    marks = [answer.right for answer in teacher.book.answers]
    assert marks == [True] * 3 + [False] * 3


@pytest.mark.parametrize("typed", ["99%", "25%"])
def test_a_saved_link_whose_tolerance_reads_two_ways_opens_and_leaves_the_mark_open(typed):
    teacher, saved = Tab(), write_link(QUIZ | {"questions": [OFF_BY_FIVE]})
    students = teacher.ask("links_in", link=saved, home="/")["students"].partition("#")[2]
    shown = teacher.mark(saved, student(students, "Ann", typed)["line"])
    assert shown["questions"][0]["waiting"] == 1
    assert [answer.right for answer in teacher.book.answers] == [None]


def test_set_deals_have_their_difficulty_and_settings_and_alone_count():
    tab = Tab()
    students, marking = tab.set_work(DEALS | {"count": 3, "difficulty": "easy"})
    tab.ask("open", task=students, language="ru")
    deals = [int(each["deal"]) for each in tab.state["assignment"]["deals"]]
    games = [st.Game(deal).finish(st.strategies.closest) for deal in [*deals, 10**9]]
    assert [game.status for game in games[:3]] == ["won"] * 3
    chosen = [tab.state["settings"][name] for name in ("undo", "hints", "language")]
    assert (chosen, tab.state["odds"]) == ([False, False, "ru"], None)
    (note,) = Tab().mark(marking, st.hand_in("Ann", games))["notes"]
    assert "not one of the deals that were set" in note


def test_the_same_form_makes_the_same_links_and_its_seed_alone_changes_the_deals():
    form = DEALS | {"count": 2, "difficulty": "easy", "seed": 7}
    assert Tab().set_work(form) == Tab("ru").set_work(form)
    first, longer, other = (
        set(read_link(Tab().set_work(form | change)[0])["deals"])
        for change in ({}, {"title": "Mended", "undo": True, "count": 3}, {"seed": 8})
    )
    assert first < longer
    assert not first & other


def test_the_worker_takes_and_gives_what_the_protocol_says():
    for method, call in get_type_hints(Calls).items():
        params, result = get_args(call)
        expected = get_type_hints(params) if is_typeddict(params) else {}
        hints = get_type_hints(getattr(Worker, method))
        assert hints == expected | {"return": result or type(None)}, method


@pytest.mark.parametrize("kept", json.loads(LINKS.read_text(encoding="utf-8")))
def test_every_released_link_opens_and_marks_its_line(kept):
    tab = Tab()
    assert tab.ask("open", task=kept["students"], language="en") == kept["title"]
    teacher = Tab()
    assert "Анна" in teacher.mark(kept["marking"], kept["line"])["students"][0]["name"]
    work = teacher.work
    assert (work.problems, work.games) == ([], kept["games"])
    assert [answer.right for answer in work.answers] == kept["right"]


def test_a_link_that_is_cut_or_changed_is_refused():
    link = write_link(QUIZ)
    changed = [link[:at] + "AB"[link[at] == "A"] + link[at + 1 :] for at in range(len(link) - 1)]
    bomb = "1." + base64.urlsafe_b64encode(zlib.compress(b'{"a":1}' + b" " * 10**6)).decode()
    for bad in [*(link[:at] for at in range(len(link) - 1)), *changed, bomb]:
        try:
            assert read_link(bad) == QUIZ  # a few bits are only padding
        except st.SirTommyError as error:
            assert error.key == "site.bad_link"  # noqa: PT017
    assert read_link(f"{link}).") == QUIZ
    assert "newer version" in Tab().ask("open", task=f"2{link[1:]}", language="en")


FIELDS = ["text", "answer", "choices", "tolerance", "unit", "decimals", "form"]
ANYTHING = hs.recursive(
    hs.none() | hs.booleans() | hs.integers() | hs.floats() | hs.text(max_size=5),
    lambda inner: hs.lists(inner, max_size=3) | hs.dictionaries(hs.sampled_from(FIELDS), inner),
    max_leaves=5,
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(hs.data())
@pytest.mark.long
def test_a_link_with_any_data_in_it_opens_or_says_why_not(data):
    own = {"kind": "own", "file": "../../os", "name": "path", "check": True}
    task = data.draw(hs.sampled_from([QUIZ, DEALS | {"deals": [1]}, own]))
    link = write_link(task | {data.draw(hs.sampled_from(sorted(task))): data.draw(ANYTHING)})
    assert isinstance(Tab().ask("open", task=link, language="en"), str)


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script> <https://a.example> &amp; {n}",
        "P(A)*P(B)*P(C) is 4*3*2, `x` and _y_ \\* [a](b) ![c](d)",
        "# one\n- two\n3. three\n> four\n===\n|a|b|\n|-|-|",
    ],
)
def test_typed_text_shows_as_it_was_typed(typed):
    link = write_link(QUIZ | {"text": typed, "questions": [{"text": typed}]})
    for block in student(link, "Ann")["blocks"]:
        assert set(re.findall(r"<(\w+)", block["html"])) <= {"p", "br"}
        assert unescape(re.sub("<.*?>", "", block["html"])).strip() == typed


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"title": " "}, "Give the work a title"),
        ({"questions": [{"text": "A?"}, {"text": "B?", "answer": "1/0"}]}, "Question 2: '1/0'"),
        ({"questions": [{"text": "A?"}, OFF_BY_FIVE]}, "Question 2: The answer is a percentage"),
        ({"questions": [{"text": "A?", "answer": "40", "tolerance": "10%"}]}, "0.1 or 4"),
        ({"questions": [{"text": "A?", "answer": "1/4", "tolerance": "1"}]}, "every chance"),
        ({"questions": [{"text": "A?", "choices": ["a"], "answer": "a"}]}, "one on each line"),
        ({"text": " ".join(str(n**7) for n in range(900))}, "too much for one link"),
    ],
)
def test_a_faulty_form_is_refused_in_words_without_code(change, says):
    assert says in Tab().ask("set_work", form=QUIZ | change, home="/")
    assert "tolerance must" in catalogue("en")["asking"]["tolerance"]  # a notebook's is as it was


def test_each_message_without_code_stands_for_one_with_its_parameters():
    words = catalogue("en")
    twins = [(name[:-8], key) for name in words if name.endswith("_on_page") for key in words[name]]
    assert twins
    for name, key in twins:
        twin, usual = (re.findall(r"\{(\w+)", words[n][key]) for n in (f"{name}_on_page", name))
        assert set(twin) <= set(usual), key

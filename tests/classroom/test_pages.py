"""The Python behind the site's plain pages: links, setting work, and marking it."""

import base64
import io
import json
import re
import zipfile
import zlib
from html import unescape

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._base.words import catalogue
from sirtommy_widget._classroom.pages.links import read_link, write_link
from sirtommy_widget._classroom.pages.worker import Worker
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

    def mark(self, task, lines="", files=(), roster=""):
        return self.ask("mark", task=task, lines=lines, files=files, roster=roster)


def as_file(name, text):
    return [name, base64.b64encode(text.encode()).decode()]


def student(link, name, *answers):
    tab = Tab()
    tab.ask("open", task=link, language="en")
    tab.send(type="sign", name=name, copies=[])
    for part, answer in enumerate(answers):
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
    report = teacher.mark(marking, ann["line"], [export], as_file("7b.txt", "Ann Lee\nCy Ray"))
    assert "Cy Ray" in report
    assert "<i>" not in report
    marks = [(a.name, a.question, a.right) for a in teacher.worker._marked._class.answers]
    assert sorted(marks, key=str) == [
        ("Ann Lee", 1, True),
        ("Ann Lee", 2, True),
        ("Bo <i>", 1, False),
        ("Bo <i>", 2, True),
        ("Bo <i>", 3, None),
    ]
    book = openpyxl.load_workbook(io.BytesIO(base64.b64decode(teacher.ask("gradebook")[1])))
    assert {"Ann Lee", "Bo <i>", "Cy Ray"} <= {row[0] for row in book.active.values}
    pages = zipfile.ZipFile(io.BytesIO(base64.b64decode(teacher.ask("feedback")[1])))
    assert sorted(pages.namelist()) == ["Ann Lee.html", "Bo _i_.html"]


def test_a_self_checking_link_says_what_is_right():
    students, _ = Tab().set_work(QUIZ | {"check": True})
    blocks = student(students, "Ann", "1/13", 0)["blocks"]
    assert [block["mark"] for block in blocks] == ["right", "wrong", None]


def test_set_deals_have_their_difficulty_and_settings_and_alone_count():
    tab = Tab()
    students, marking = tab.set_work(DEALS | {"count": 3, "difficulty": "easy"})
    tab.ask("open", task=students, language="ru")
    deals = [int(each["deal"]) for each in tab.state["assignment"]["deals"]]
    games = [st.Game(deal).finish(st.strategies.closest) for deal in [*deals, 10**9]]
    assert [game.status for game in games[:3]] == ["won"] * 3
    chosen = [tab.state["settings"][name] for name in ("undo", "hints", "language")]
    assert (chosen, tab.state["odds"]) == ([False, False, "ru"], None)
    assert "not one of the deals that were set" in tab.mark(marking, st.hand_in("Ann", games))


@pytest.mark.parametrize("kept", json.loads(LINKS.read_text(encoding="utf-8")))
def test_every_released_link_opens_and_marks_its_line(kept):
    tab = Tab()
    assert tab.ask("open", task=kept["students"], language="en") == kept["title"]
    assert "Анна" in tab.mark(kept["marking"], kept["line"])
    work = tab.worker._marked._class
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


ANYTHING = hs.recursive(
    hs.none() | hs.booleans() | hs.integers() | hs.floats() | hs.text(max_size=5),
    lambda inner: (
        hs.lists(inner, max_size=3)
        | hs.dictionaries(hs.sampled_from(["text", "answer", "choices", "tolerance"]), inner)
    ),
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
        ({"questions": [{"text": "What is the chance of a heart?", "answer": "25"}]}, "sign %"),
        ({"questions": [{"text": "A?", "choices": ["a"], "answer": "a"}]}, "one on each line"),
        ({"text": " ".join(str(n**7) for n in range(900))}, "too much for one link"),
    ],
)
def test_a_faulty_form_is_refused_in_words_without_code(change, says):
    assert says in Tab().ask("set_work", form=QUIZ | change, home="/")
    assert "chance=False" in catalogue("en")["asking"]["not_a_chance"]  # a notebook's is as it was


def test_each_message_without_code_stands_for_one_with_its_parameters():
    words = catalogue("en")
    twins = [(name[:-8], key) for name in words if name.endswith("_on_page") for key in words[name]]
    assert twins
    for name, key in twins:
        twin, usual = (re.findall(r"\{(\w+)", words[n][key]) for n in (f"{name}_on_page", name))
        assert set(twin) <= set(usual), key

"""A worksheet, from its parts to the teacher's gradebook."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._work.plain_data import from_data, to_data
from sirtommy_widget._work.question import variant_for
from sirtommy_widget._work.released import old_digest
from sirtommy_widget._work.work import Try, work_from, write_work
from sirtommy_widget._work.worksheet import (
    id_of,
    ids_of,
    translated,
    try_at,
    with_answer,
    without_answers,
    work_on,
)
from sirtommy_widget.strategies import closest
from tests.support import ROOT, read_work

STORED = json.loads((ROOT / "tests/fixtures/worksheet-v1.json").read_text("utf-8"))
ACE = st.Experiment(lambda ranks: ranks[0] == 1, title="An ace?")
WON = st.Game(2).finish(closest)


def made(twice="What is twice {n}?", choices=("Ace", "King"), *, answers=True, text="Shuffle."):
    return st.Worksheet(
        "Aces",
        [
            text,
            st.Question(twice, (lambda n: 2 * n) if answers else None, vary={"n": range(1, 200)}),
            st.Question("Which?", choices[1] if answers else None, choices=choices),
            st.Question("How many?"),
            ACE,
            st.Game(2),
        ],
    )


SHEET = made()


def new_work(name, **fields):
    return replace(work_on(SHEET, name), **fields)


def with_try(work, at, given, sheet=SHEET, language="en"):
    variant = variant_for(sheet.parts[at], work.drawing_name)
    given = given if isinstance(given, str) else variant.choices[given]
    return with_answer(work, ids_of(sheet)[at], variant, try_at(variant, given, language))


def twice(name):
    return SHEET.questions[0].for_student(name).answer


def marks(work):
    return [(it.name, it.question, it.typed, it.right) for it in work.answers]


def test_what_was_stored_opens():
    sheet = from_data(STORED["worksheet"])
    assert read_work(STORED["line"]) == replace(work_from(STORED["work"]), sheet=STORED["id"])
    assert old_digest(sheet) == STORED["id"]
    work = st.collect(STORED["line"], worksheet=sheet)
    assert [(it.right, it.tries) for it in work.answers] == [(1, 2), (1, 1), (0, 1), (None, 1)]
    assert (work.wins, work.problems) == (1, [])


@settings(max_examples=40)
@given(
    hs.lists(hs.tuples(hs.text(max_size=9), hs.text(max_size=200), hs.none() | hs.integers(0, 11)))
)
def test_any_work_comes_back_from_its_line(tries):
    work = new_work("Анна Ли", games={"table-1": [WON.record()]})
    for part, typed, button in tries:
        work = work.with_try(part, Try(typed, button, "ru", "a1"))
    assert read_work(write_work(work)) == work


def test_a_copy_without_answers_is_marked_by_the_teachers():
    copies = (
        made(answers=False),
        without_answers(SHEET),
        from_data(to_data(without_answers(SHEET))),
    )
    for copy in copies:
        assert {it.answer for question in copy.questions for it in question.variants} == {None}
        lines = [
            copy.hand_in("lee anna", [twice("Anna Lee"), "king", 13], WON),
            copy.hand_in("Bo", [twice("Anna Lee"), None, None]),
        ]
        work = st.collect(lines, worksheet=SHEET, roster=["Anna Maria Lee", "Bo", "Cy"])
        assert marks(work) == [
            ("Anna Maria Lee", 1, str(twice("Anna Lee")), True),
            ("Anna Maria Lee", 2, "King", True),
            ("Anna Maria Lee", 3, "13", None),
            ("Bo", 1, str(twice("Anna Lee")), False),
        ]
        assert (work.wins, work.problems, work.missing) == (1, [], ["Cy"])


def test_plain_data_keeps_every_verdict():
    long = Fraction(12, 13) ** 120
    asked = st.Question("{{A}}?", long, wrong={0.5: "{{B}}"}, tolerance=1e-6, solution="So.")
    sheet = st.Worksheet("T", [asked, st.Question("So?", False), st.Question("Suit?", "Hearts")])
    again = from_data(json.loads(json.dumps(to_data(sheet))))
    assert id_of(again) == id_of(sheet)
    for typed in ("0.000068", "1/2", "no", "hearts"):
        assert [it.check(typed) for it in again.questions] == [
            it.check(typed) for it in sheet.questions
        ]


def test_answers_are_never_passed_over_in_silence():
    work = st.collect(SHEET.hand_in("Bo", [1, None, None], WON))
    assert (work.wins, "worksheet=" in work.problems[0].cause) == (1, True)
    assert "only games" in st.collect(st.hand_in("Bo", WON), worksheet=SHEET).problems[0].cause


def test_a_table_with_deals_sets_them():
    sheet = st.Worksheet("Play", [st.SirTommy(deals=[2, 3])])
    work = st.collect(sheet.hand_in("Bo", [], [WON, st.Game(9).finish(closest)]), worksheet=sheet)
    assert ([it.deal for it in work.finished], len(work.problems)) == ([2], 1)
    assert "Not handed in: Deal 3" in repr(work)


def test_a_class_may_mix_languages():
    versions = {"en": SHEET, "ru": made("Удвойте {n}.", ("Туз", "Король"))}
    russian = translated(versions, "ru")
    work = with_try(new_work("Оля"), 1, f"{twice('Оля')},000", russian, "ru")
    work = with_try(work, 2, 1, russian, "ru")
    work = st.collect(write_work(work), worksheet=translated(versions, "en"))
    assert [(it.typed, it.right) for it in work.answers] == [
        (f"{twice('Оля')},000", True),
        ("King", True),
    ]
    with pytest.raises(ValueError, match="same parts"):
        translated({"en": SHEET, "ru": made(choices=("Туз", "Король", "Дама"))})


def test_the_same_answer_twice_is_one_try_and_a_corrected_name_keeps_its_variants():
    work = new_work("Ana Lee")
    for typed in ("0", "0", str(twice("Ana Lee"))):
        work = with_try(work, 1, typed)
    assert twice("Ana Lee") != twice("Anna Lee")
    marked = st.collect(write_work(work.renamed("Anna Lee")), worksheet=SHEET)
    (answer,) = marked.answers
    assert (answer.right, answer.first, answer.first_right, answer.tries) == (True, "0", False, 2)
    assert "variants of that name: Ana Lee → Anna Lee" in repr(marked)


@pytest.mark.parametrize(
    ("name", "roster", "students"),
    [
        ("Maya Jones", None, ["Maya Jones"]),
        ("Maya Jones", ["Jones Maya"], ["Jones Maya"]),
        ("Maya Jones", ["Maya", "Maya Jones"], ["Maya", "Maya Jones"]),
        ("Bo Smith", None, ["maya", "Bo Smith"]),
    ],
)
def test_a_corrected_name_is_one_student_but_takes_no_classmates_work(name, roster, students):
    begun = with_try(new_work("maya"), 2, 0)
    lines = [write_work(work) for work in (begun, with_try(begun.renamed(name), 2, 1))]
    work = st.collect(lines, worksheet=SHEET, roster=roster)
    assert ([it.name for it in work.answers], work.answers[-1].right) == (students, True)


def test_work_that_goes_on_replaces_its_beginning_but_a_fresh_try_does_not():
    begun = with_try(new_work("Bo", counts={ACE.id: ACE.run(10)}), 2, 0)
    whole = replace(with_try(begun, 2, 1), counts={ACE.id: ACE.run(30)})
    for order in permutations(write_work(work) for work in (begun, whole, whole)):
        work = st.collect(order, worksheet=SHEET)
        assert (marks(work), work.problems) == ([("Bo", 2, "King", True)], [])
        assert "30 shuffles" in repr(work)
    first, second = (SHEET.hand_in("Bo", [None, choice, None]) for choice in ("Ace", "King"))
    work = st.collect(
        f"Time,Line\n2026-09-30 15:00,{second}\n2026-09-30 14:00,{first}", worksheet=SHEET
    )
    assert (marks(work), [it.row for it in work.problems]) == ([("Bo", 2, "Ace", False)], [2])


@pytest.mark.parametrize("counts", [[[0, 10, [[True, 11]]]], [[0, "10"]], 7])
def test_counts_that_do_not_fit_are_a_problem(counts):
    work = st.collect(write_work(new_work("Bo", counts={ACE.id: counts})), worksheet=SHEET)
    assert (work.answers, len(work.problems)) == ([], 1)


@pytest.fixture
def classwork():
    typed = {"Al": "1/2", "Bo": "50%", "Cy": "=1+1", "Di": "<script>x</script>", "Ed": "1 or 2"}
    lines = []
    for at, (name, answer) in enumerate(typed.items()):
        work = new_work(name, counts={ACE.id: [[0, 10, [[True, 1], [False, 9]]]]})
        work = with_try(with_try(with_try(work, 1, answer), 2, at % 2), 3, f"={at}0")
        lines.append(write_work(replace(work, games={"": [WON.record()] * (at == 0)})))
    return st.collect(lines, worksheet=SHEET)


def test_the_report_and_the_plot_pool_the_class(classwork):
    report = repr(classwork)
    for said in ("“1/2” × 2", "“Ace” × 3", "0 to 40, with the median 20", "Ed, question 1: 1 or 2"):
        assert said in report
    assert "<script" not in classwork._repr_html_()
    _, experiment, wins = classwork.plot().axes
    assert "50 shuffles" in report
    assert "An ace?" in experiment.get_title("left")
    assert "won 1 of 1" in wins.get_title("left")


def test_the_gradebook_has_a_column_for_each_question_and_no_formula(classwork, tmp_path):
    classwork.to_excel(tmp_path / "marks.xlsx")
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    head, *rows = book["Marks"].values
    assert head[3:6] == ("Question 1", "Question 2", "Question 3 (not marked)")
    assert [rows[1][:6], rows[4][:6]] == [
        ("Bo", 1, 1, 0, 1, "=10"),
        ("Ed", 0, 0, "1 or 2", 0, "=40"),
    ]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_a_feedback_page_has_the_students_own_variant(classwork, tmp_path):
    page = classwork.feedback(tmp_path)[3].read_text("utf-8")
    assert SHEET.questions[0].for_student("Di").text in page
    assert f"Right answer:</b> {twice('Di')}<" in page
    assert "&lt;script&gt;x" in page


def test_markdown_runs_nothing_and_stars_multiply():
    (text,) = st.Worksheet("T", ["**a** <img src=x> [b](javascript:c) 4*3*2 `5*6`"]).parts
    assert text.html.startswith("<p><strong>a</strong> &lt;img src=x&gt; [b]")
    assert text.html.endswith("4*3*2 <code>5*6</code></p>\n")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: st.Worksheet("T", "text"), "a list of 1 to 200"),
        (lambda: st.Worksheet("T", ["a"] * 201), "a list of 1 to 200"),
        (lambda: st.Worksheet("T", [7]), "7 cannot be part"),
        (lambda: SHEET.hand_in("Bo", [1]), "this worksheet has 3"),
        (lambda: SHEET.hand_in("Bo", ["1" * 201, None, None]), "up to 200"),
        (lambda: st.collect("STMY", worksheet=1), "must be a Worksheet"),
        (lambda: from_data({"version": 3}), "newer"),
        (lambda: from_data({"version": 1, "title": "T", "parts": [{"code": "1"}]}), "damaged"),
    ],
)
def test_what_is_not_a_worksheet_or_its_answers_is_refused(call, says):
    with pytest.raises(st.SirTommyError, match=says):
        call()

import json
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as hs

import sirtommy_widget as st
from tests.support import ROOT

TWO_ACES = st.Question(
    "What is the chance of two aces?",
    "1/221",
    wrong={"1/169": "Put back?"},
    nudge="Multiply.",
    chance=True,
)
NO_ACE = st.Question(
    "What is the chance of no ace among the first {n} cards?",
    answer=lambda n: Fraction(comb(48, n), comb(52, n)),
    vary={"n": range(1, 23)},
    wrong={lambda n: Fraction(12, 13) ** n: "All {n} are different cards."},
)


@pytest.mark.parametrize(
    ("kind", "answers"),
    [
        ("right", ["4/52 * 3/51", "0,0045", "0.45 %", "4,5e-3", 1 / 221, np.float32(0.0045)]),
        ("right", [Fraction(1, 221), "0.0769 * 0.0588", 1 - 0.9955]),
        ("rough", ["0.005", "0.004", "0.0046", "0.5%", "0.08 * 0.06"]),
        ("wrong", ["0", "0.0", "0.1", "0.0047", "1/222", "1/169", "1"]),
        ("percent", ["0.45"]),
        ("impossible", ["7", "-0.1", "120%"]),
        ("empty", ["", " \u200b", None]),
        ("unread", ["dunno", True]),
        ("ambiguous", ["1:221"]),
    ],
)
def test_an_answer_is_told_what_kind_it_is(kind, answers):
    assert [TWO_ACES.check(typed).kind for typed in answers] == [kind] * len(answers)
    assert {bool(TWO_ACES.check(typed)) for typed in answers} == {kind == "right"}


@given(
    hs.fractions(Fraction(1, 10**12), Fraction(9, 10), max_denominator=10**13), hs.integers(1, 8)
)
def test_a_rounded_answer_is_right_and_one_a_fifth_off_never_is(answer, decimals):
    question = st.Question("How much?", answer)
    assert question.check(f"{float(answer):.{decimals}e}")
    assert not question.check(f"{float(answer) * 1.2:.{decimals}e}")
    assert not question.check("0")


def test_a_whole_number_must_be_exact_and_only_a_chance_has_bounds():
    aces, mean = st.Question("How many aces?", 4), st.Question("How many on average?", "4/13")
    assert [aces.check(it).kind for it in ("4.0", "4.1", "5")] == ["right", "wrong", "wrong"]
    assert mean.check("2").kind == "wrong"
    assert st.Question("How long?", "53/5").check("11").kind == "rough"
    assert st.Question("What is the chance of it?", 0.996).check("100%").kind == "rough"
    assert "cannot be 7" in st.Question("Туз?", "1/4", chance=True).check("7").text


def test_nudges_and_tolerance():
    assert "Put back?" in TWO_ACES.check("0.59%").text
    assert "Multiply." in TWO_ACES.check("1/17").text
    assert "All 9 are" in NO_ACE.variants[8].check("(12/13)^9").text
    assert NO_ACE.variants[0].check("12/13")
    near = st.Question("How often?", "1/13", tolerance=0.008, wrong={"4/51": "Why 51?"})
    assert [bool(near.check(it)) for it in ("0.078", "4/51")] == [True, False]
    rate = st.Question("How often?", 0.23, tolerance=0.02)
    assert [bool(rate.check(it)) for it in ("21%", "1/4", "0.2501", "0.209")] == [1, 1, 0, 0]


def test_choices_words_and_predictions():
    first = st.Question(
        "Which?", "Neither", choices=["An ace", "Neither"], wrong={"An ace": "Why?"}
    )
    assert [first.check(it).kind for it in (" neither.", "an ace", "2")] == [
        "right",
        "wrong",
        "unread",
    ]
    assert "Why?" in first.check("An ace").text
    assert [bool(st.Question("So?", False).check(it)) for it in ("Нет", False, "yes")] == [1, 1, 0]
    assert st.Question("Which suit?", "Чёрная").check("черная")
    guess = st.Question("What is the chance of a win?", chance=True)
    assert [guess.check(it).right for it in ("30%", "tiny")] == [None, None]
    assert not any(guess.check(it).is_a_try for it in ("30", "1/", "1:3"))


def test_a_name_keeps_its_variant_for_ever():
    stored = json.loads((ROOT / "tests/fixtures/worksheet-v1.json").read_text("utf-8"))["variants"]
    question = st.Question("{n} {m}", vary={"n": range(1000), "m": range(7)})
    assert {name: question.for_student(name).text for name in stored} == stored
    for name in ("Anna Lee", "LEE,  anna", " Ánna\u00a0Lee\u200b"):
        drawn = int(sha256(b"n:anna lee").hexdigest(), 16) % 1000
        assert question.for_student(name).values["n"] == drawn


def test_variants_are_spread_evenly():
    counts = Counter(NO_ACE.for_student(f"Student {n}").text for n in range(2200))
    assert len(counts) == 22
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 46.8  # χ², at 0.1%


@pytest.mark.parametrize(
    ("text", "keywords", "says"),
    [
        ("{n}?", {"answer": lambda n: 1 / (n - 5), "vary": {"n": range(9)}}, "n=5.*ZeroDivision"),
        ("{n}?", {"answer": lambda n: n / 4, "chance": True, "vary": {"n": range(9)}}, "n=5"),
        ("{n}?", {"answer": lambda m: m, "vary": {"n": [1]}}, "names in vary"),
        ("{n}?", {"answer": lambda n: None if n else 1, "vary": {"n": [0, 1]}}, "n=1"),
        ("How many?", {"answer": lambda n: n, "vary": {"n": [1, 2]}}, "read the same"),
        ("{n}?", {"answer": 1}, "Give its values in vary"),
        ("{n}?", {"vary": {"n": {"a", "b"}}}, "a list or a range"),
        ("{n}?", {"vary": {"n": []}}, "a list or a range"),
        ("{n}?", {"vary": {"n": range(10**12)}}, "up to 10,000"),
        ("Which?", {"answer": "C", "choices": ["A", "B"]}, "not one of the choices"),
        ("Which?", {"choices": ["A", "A"]}, "different answers"),
        ("How?", {"answer": float("nan")}, "cannot be an answer"),
        ("How?", {"answer": "1,326"}, "1326 or 1.326"),
        ("How?", {"answer": 0.5, "wrong": {"1/2": "No."}}, "is the right answer"),
        ("How?", {"answer": 1, "tolerance": -1}, "not negative"),
        ("How?", {"tolerance": 1}, "need an answer"),
        ("How?", {"game": 7}, "must be a game"),
        (" ", {}, "is empty"),
    ],
)
def test_a_faulty_question_is_refused_when_it_is_made(text, keywords, says):
    with pytest.raises(st.SirTommyError, match=says):
        st.Question(text, **keywords)


def test_braces_that_name_nothing_stay():
    question = st.Question("{1, 2} {{A}} {p:.0%}", vary={"p": [0.25]})
    assert question.for_student("Bo").text == "{1, 2} {A} 25%"


def test_a_colon_divides_unless_it_may_be_odds_and_a_word_is_named_as_the_slip():
    mean, share = (st.Question("How much?", it).for_student("Bo") for it in (11, "1/4"))
    assert (mean.check("55:5").kind, share.check("1:4").kind) == ("right", "ambiguous")
    assert "no word after it" in mean.check("11 cards").text


def test_a_formula_in_braces_is_refused_and_not_shown_to_students():
    with pytest.raises(ValueError, match=r"\{52-n\} in solution is a formula"):
        st.Question("Take {n}.", 1, vary={"n": [2]}, solution="{52-n} are left.")


def test_a_formula_keeps_its_braces_and_gets_the_varied_values():
    text = r"Of {n}: $\frac{k}{n} \bar{A} q^{n-k} x^{y^{2}}$, for ${k}-${n}."
    asked = st.Question(text, 1, vary={"n": [52], "k": [13]}).for_student("Bo").text
    assert asked == r"Of 52: $\frac{13}{52} \bar{A} q^{n-k} x^{y^{2}}$, for $13-$52."


def test_a_button_and_a_nudge_show_formulas_and_no_other_markup():
    from sirtommy_widget._core.report import with_formulas

    html = with_formulas("1. <b> *$5 or $10* $x^2$")
    assert html.startswith("1. &lt;b&gt; *$5 or $10* <math")

"""What students type is read as they meant it, or they are told why it cannot be."""

import operator
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

from sirtommy_widget._work.arithmetic import Ambiguous, Unreadable, read_number

SPELLINGS = {
    "1/4": [
        *("0,25", ".25", "25 %", "25%.", " 1 / 4 ", "¼", "1÷4", "= 0.25", "≈0,25", "２５％"),
        *("1 in 4", "1 out of 4", "1 из 4", "13/52 = 1/4 = 25%", "50% × 50%", "2^-2", "2⁻²"),
        *("(1/2)²", "0.5**2", "2,5E-1", "1 − 3/4", "sqrt(1/16)", "“0.25”", "\u200b0.25\u00a0"),
    ],
    "1/221": ["4/52 * 3/51", "4/52·3/51", "4/52 х 3/51", "(4/52)(3/51)", "C(4,2)/С(52; 2)"],
    "9/2000": ["4,5e-3", "4.5*10^-3", "0,45%"],
    "1/3": ["0,(3)", "33 1/3 %", "1/3 = 0.33", "2!/3!"],
    "1/6": ["1/2/3"],
    "53/13": ["4 1/13"],
    "3/2": ["1½", "1,50"],
    "2598960": ["2,598,960", "2 598 960", "2\u202f598\u202f960"],
    "-4": ["-2^2", "–4"],
    "512": ["2^3^2"],
    "143/1000": ["0,143"],
    "1923/25000": ["7,692%"],
}


@pytest.mark.parametrize("value", SPELLINGS)
@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_usual_spelling_is_read(value, language):
    read = {typed: read_number(typed, language).value for typed in SPELLINGS[value]}
    assert read == dict.fromkeys(read, Fraction(value))


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("1,326", "1326 or 1.326"),
        ("1:4", "odds"),
        ("1/2(3)", "what you divide by"),
        ("1 200/300", r"1 \+ 200/300 or 1200/300"),
        ("1/4 = 0.4", "not equal"),
    ],
)
def test_two_meanings_are_named_and_neither_is_picked(typed, says):
    with pytest.raises(Ambiguous, match=says):
        read_number(typed, "en")


def test_a_comma_before_three_digits_has_one_meaning_in_russian():
    assert read_number("4,077", "ru").value == Fraction("4.077")


@pytest.mark.parametrize(
    ("says", "answers"),
    [
        (
            "one number",
            ["4 2", "1,2,3", "1..2", "1/", "ten", "10 cards", "2(", "nan", "1 3/2", "5!!"],
        ),
        ("one number", ["__import__('os')", "(-1)!", "2^0.3", True, float("inf"), [1], "0x"]),
        ("bracket", ["(1/2", "1/2)"]),
        ("by zero", ["1/0", "1/(2-2)", "0^-1", "1 1/0"]),
        ("too large", ["9^9^9", "1e999999999", "9999!", "(99!)!", "(" * 99 + "1", "C(99999,5000)"]),
        ("200 characters", ["1" * 201]),
    ],
)
def test_what_is_not_one_number_is_refused_with_its_cause(says, answers):
    for typed in answers:
        with pytest.raises(Unreadable, match=says):
            read_number(typed, "en")


SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@settings(max_examples=150)
@given(
    hs.lists(hs.tuples(hs.sampled_from(list(SIGNS)), hs.integers(1, 99), hs.booleans()), max_size=9)
)
def test_a_calculation_comes_to_what_python_makes_of_it(steps):
    typed, python = "7", "Fraction(7)"
    for sign, number, is_bracketed in steps:
        if is_bracketed:
            typed, python = f"({typed})", f"({python})"
        typed, python = f"{typed} {sign}{number},5", f"{python} {sign} Fraction('{number}.5')"
    assert read_number(typed, "en").value == eval(python)


@settings(max_examples=400)
@given(hs.text("0123456789 .,/*^!%()-+e=√c;²½٣") | hs.text())
def test_any_text_is_a_number_or_a_refusal(typed):
    with suppress(Unreadable):
        assert read_number(typed, "en").slack >= 0

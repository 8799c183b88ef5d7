"""A question with its numbers filled in, as one student gets it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Context
from fractions import Fraction
from typing import Any, TypeAlias

from .._base.names import folded, tidy_name
from .._base.words import LANGUAGES, Message, catalogue, current_language
from .._game.game import Game
from .arithmetic import LONGEST_ANSWER, Ambiguous, Number, Unreadable, read_number
from .checking import Verdict, impossible, judged, lacks_its_sign, verdict, wrong

Meaning: TypeAlias = Fraction | bool | str  # a number, a yes or a no, a choice or a word
Given: TypeAlias = str | int  # what was typed, or which button was pressed, counted from 0

YES_OR_NO = (True, False)


@dataclass(frozen=True)
class Variant:
    """One student's question: its `text`, its `answer`, and the `values` that were filled in.

    It has the question's `choices`, `nudge`, `solution` and `game` too.

    >>> st.Question("What is {n} + 1?", lambda n: n + 1, vary={"n": [4]}).for_student("Bo")
    Variant(text='What is 4 + 1?', answer=5)
    """

    text: str
    answer: Any
    values: Mapping[str, Any] = field(repr=False)
    choices: tuple[str | bool, ...] = field(repr=False)
    nudge: str = field(repr=False)
    solution: str = field(repr=False)
    game: Game | None = field(repr=False, compare=False)
    right: Meaning | None = field(repr=False)
    wrong: Mapping[Meaning, str] = field(repr=False)
    tolerance: Fraction = field(repr=False)
    is_chance: bool = field(repr=False)

    def check(self, typed: object, language: str | None = None) -> Verdict:
        """Say whether an answer is right. A wrong one gets a nudge.

        Args:
            typed: Text such as "0,25", "25 %" or "4/52 * 3/51", a number, or one of the choices.
            language: The student's, by default the current one. In English "1,326" may mean two
                numbers, and in Russian only one.

        >>> st.Question("What is the chance of a heart?", "1/4").for_student("Bo").check("25 %")
        ✓ Right.
        """
        if typed is None or (isinstance(typed, str) and not tidy_name(typed[:1000])):
            return verdict("empty")
        try:
            read = self._read(typed, language or current_language())
        except Unreadable as error:
            return verdict("ambiguous" if isinstance(error, Ambiguous) else "unread", error.message)
        if isinstance(read, Number):
            return self._check_number(read, typed)
        if self.right is None:
            return verdict("noted")
        return verdict("right") if read == self.right else wrong(self.wrong.get(read, self.nudge))

    def _check_number(self, number: Number, typed: object) -> Verdict:
        if isinstance(self.right, Fraction):
            usual = {it: nudge for it, nudge in self.wrong.items() if isinstance(it, Fraction)}
            if (found := judged(number, self.right, self.tolerance, usual)) is not None:
                return found
            if "%" not in str(typed) and self.is_chance and lacks_its_sign(number, self.right):
                return verdict("percent", Message("answer.percent", value=str(typed).strip()))
            if str(typed).rstrip().endswith("%") and number.value * 100 == self.right > 1:
                return verdict("ambiguous", Message("answer.no_percent"))
        if self.is_chance and not 0 <= number.value <= 1:
            if self.right is None:  # it is not marked, so it is asked for again
                return verdict("ambiguous", Message("answer.no_chance", value=str(typed).strip()))
            return impossible(typed)
        return verdict("noted") if self.right is None else wrong(self.nudge)

    def _read(self, typed: object, language: str) -> Number | bool | str:
        if isinstance(typed, str) and len(typed) > LONGEST_ANSWER and typed not in self.choices:
            raise Unreadable("answer.too_long", most=LONGEST_ANSWER)
        if self.choices:
            return chosen(typed, self.choices)
        if isinstance(self.right, str):
            return as_word(typed)
        may_be_odds = self.is_chance or (self.right is not None and 0 < self.right < 1)
        divides = isinstance(typed, str) and not may_be_odds
        try:
            return read_number(str(typed).replace(":", "/") if divides else typed, language)
        except Unreadable as error:
            has_words = error.key == "answer.unread" and re.search(r"[^\W\d]", str(typed))
            if self.right is None and has_words:  # a prediction may be in words
                return as_word(typed)
            if has_words and re.fullmatch(r"[\d.,/]+ [^\W\d]{2,}\.?", str(typed).strip()):
                raise Unreadable("answer.with_a_word") from None
            raise


def meaning_of(variant: Variant, typed: str, language: str) -> Meaning | None:
    """What an answer comes to, so that "1/4" and "25%" are counted together. None if unread."""
    read = _reading(variant, typed, language)
    return read.value if isinstance(read, Number) else read


def _reading(variant: Variant, typed: str, language: str) -> Number | bool | str | None:
    try:
        return variant._read(typed, language)  # noqa: SLF001
    except Unreadable:
        return None


def buttons(variant: Variant, language: str) -> list[str]:
    """The words on its buttons. With none, it has a box to type in."""
    return [label(choice, language) for choice in variant.choices]


def text_of(variant: Variant, given: Given, language: str) -> str:
    return given if isinstance(given, str) else buttons(variant, language)[given]


def shown_answer(variant: Variant, language: str) -> str | None:
    """The right answer as a student would write it, such as "1/221 ≈ 0.004525"."""
    right = variant.right
    if right is None:
        return None
    if not isinstance(right, Fraction):
        return label(right if variant.choices else variant.answer, language)
    shown = shown_number(right, language, is_exact=not variant.tolerance)
    is_a_decimal = variant.is_chance and right % 1 and "≈" not in shown and not variant.tolerance
    return f"{right} = {shown}" if is_a_decimal else shown


def has_one_digit(variant: Variant, typed: str, language: str) -> bool:
    """Whether it would be too rough if it was rounded. This tells nothing of the right answer."""
    read = _reading(variant, typed, language)
    return isinstance(read, Number) and not read.has_two_digits


def shown_number(value: Fraction, language: str, *, is_exact: bool = True) -> str:
    if value.denominator == 1:
        return str(value)
    digits = Context(prec=len(str(abs(int(value)))) + 3)
    rounded = digits.divide(value.numerator, value.denominator)
    decimal = f"{rounded:g}".replace(".", catalogue(language)["number"]["point"])
    if Fraction(rounded) == value:
        return decimal
    return f"{value} ≈ {decimal}" if is_exact and value.denominator < 10**6 else f"≈ {decimal}"


def label(choice: Meaning, language: str) -> str:
    if isinstance(choice, bool):
        return Message("answer.yes" if choice else "answer.no").worded(language)
    return str(choice)


def as_word(typed: object) -> str:
    return folded(str(typed)).strip(" .!'\"«»“”")


def chosen(typed: object, choices: tuple[str | bool, ...]) -> str | bool:
    word = as_word(typed)
    if choices == YES_OR_NO:
        for choice in YES_OR_NO:
            if word in {as_word(choice), *(as_word(label(choice, each)) for each in LANGUAGES)}:
                return choice
        raise Unreadable("answer.yes_or_no")
    alike: list[str | bool] = [choice for choice in choices if choice == str(typed)]
    alike = alike or [choice for choice in choices if as_word(choice) == word]
    if len(alike) != 1:
        raise Unreadable("answer.no_such_choice", choices=[f"“{choice}”" for choice in choices])
    return alike[0]

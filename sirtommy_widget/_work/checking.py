"""The one checker of answers, and a variant: a question with one student's numbers filled in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Context
from difflib import SequenceMatcher
from fractions import Fraction
from math import floor
from typing import Any, Literal, NamedTuple, TypeAlias

from .._core.game import Game
from .._core.names import folded, tidy_name
from .._core.report import Report, Reported
from .._core.words import LANGUAGES, Message, catalogue, current_language
from .arithmetic import (
    LONGEST_ANSWER,
    Ambiguous,
    Number,
    Unreadable,
    one_in_about,
    other_readings,
    read_number,
    without_groups,
    without_label,
)

Kind: TypeAlias = Literal[
    "right",
    "wrong",
    "doubtful",
    "rough",
    "impossible",
    "noted",
    "empty",
    "unread",
    "ambiguous",
    "percent",
]

LONGEST_WRITTEN = 1000

_ASKED_AGAIN = ("empty", "unread", "ambiguous", "percent")


@dataclass(frozen=True, repr=False)
class Verdict(Reported):
    """What an answer is told. It is true if the answer is `right`, and `text` is what it says.

    `right` is None for a prediction, and for any answer that only a teacher can mark. `kind` is:

    - "right", "wrong", or "impossible" (no chance can be that);
    - "doubtful" (right by one reading and wrong by another), or "rough" (too few digits);
    - "noted" (a prediction, or a written answer);
    - "empty", "unread", "ambiguous" or "percent" (the sign is missing), which cost no try.

    >>> st.Question("What is the chance of an ace?", answer="1/13").check("0.08").kind
    'rough'
    """

    right: bool | None
    text: str
    kind: Kind = "wrong"
    message: Message | None = field(default=None, compare=False)  # the text, in no language yet

    @property
    def is_a_try(self) -> bool:
        """Whether it was understood. A slip of the keys costs no try."""
        return self.kind not in _ASKED_AGAIN

    def __bool__(self) -> bool:
        return bool(self.right)

    def _report(self) -> Report:
        return Report(self.text)


def verdict(kind: Kind, message: Message | None = None) -> Verdict:
    message = message or Message(f"answer.{kind}")
    right = {"right": True, "wrong": False, "impossible": False}.get(kind)
    return Verdict(right, str(message), kind, message)


def wrong(nudge: str) -> Verdict:
    return verdict("wrong", Message("answer.nudged", nudge=nudge) if nudge else None)


class Key(NamedTuple):
    """The right number, and what its author said about it."""

    value: Fraction
    slack: Fraction  # how far off it may be, if its author rounded it
    tolerance: Fraction
    usual: Mapping[Fraction, str]  # the usual wrong answers, with their nudges


def judged(typed: Number, key: Key) -> Verdict | None:
    """Judge a number. The result is None for a wrong one that has no nudge of its own."""
    typed = _without_noise(typed, key.value)
    value, miss = typed.value, abs(typed.value - key.value)
    if not typed.slack and value in key.usual:  # This exact value came from a wrong method.
        return wrong(key.usual[value])
    if miss <= key.tolerance + (_noise(key.value) if typed.slack or key.slack else 0):
        return verdict("right")
    nearest = sorted(key.usual, key=lambda number: abs(number - value))
    nudges = [key.usual[number] for number in nearest if _stands_for(typed, number, key.tolerance)]
    if value and _stands_for(typed, key.value) and not (typed.is_worked_out and nudges):
        is_certainty = value == 1 > key.value
        has_drifted = typed.is_worked_out and 100 * miss > abs(key.value)
        is_rough = is_certainty or has_drifted or not typed.has_two_digits or value in key.usual
        return verdict("rough" if is_rough else "right")
    if nudges:
        return wrong(nudges[0])
    return verdict("doubtful") if _may_be_behind(value, key) else _nearly(typed, key.value)


def judged_to_places(typed: Number, key: Key, decimals: int) -> Verdict | None:
    """Judge a number for a question that says how to round."""
    value = rounded(typed.value, decimals)
    if value == rounded(key.value, decimals) or abs(value - key.value) <= key.tolerance:
        return verdict("right")
    for number, nudge in key.usual.items():
        if value == rounded(number, decimals):
            return wrong(nudge)
    is_key_rougher = 2 * key.slack * 10**decimals > 1
    return verdict("doubtful") if is_key_rougher and _may_be_behind(value, key) else None


def may_be_right(reading: Number, key: Key) -> bool:
    """Whether a less usual reading of an answer comes near enough to raise a doubt."""
    miss = abs(reading.value - key.value)
    if 4 * miss > abs(key.value) and miss > key.tolerance:
        return False
    found = judged(reading, key)
    return found is not None and found.right is not False


def rounded(value: Fraction, decimals: int) -> Fraction:
    """A half goes up, as at school."""
    size = Fraction(floor(abs(value) * 10**decimals + Fraction(1, 2)), 10**decimals)
    return size if value > 0 else -size


def is_rounded(typed: Number, decimals: int) -> bool:
    noise = _noise(typed.value) / 10**4 if typed.slack else 0
    return abs(typed.value - rounded(typed.value, decimals)) <= noise


def resembles(word: str, key: str) -> bool:
    """Whether it may be the key with a slip, a word more or less, or in another alphabet."""
    typed, meant = ({it.isascii() for it in text if it.isalpha()} for text in (word, key))
    if typed.isdisjoint(meant):
        return True
    fewer, more = sorted((set(re.findall(r"\w+", it)) for it in (word, key)), key=len)
    return set() < fewer <= more or SequenceMatcher(None, word, key).ratio() >= 0.7


def _may_be_behind(value: Fraction, key: Key) -> bool:
    """Whether the key may be this value, rounded or cut short by its author."""
    if key.tolerance or not key.slack:
        return False
    beyond = (value - key.value) * (-1 if key.value < 0 else 1)
    may_be_cut = abs(key.value) >= 20 * key.slack
    return -key.slack <= beyond < (2 if may_be_cut else 1) * key.slack


def _nearly(typed: Number, right: Fraction) -> Verdict | None:
    """The last digit is cut off or is one out, where the answer has more digits than were typed."""
    miss, is_whole = abs(typed.value - right), typed.value.denominator == 1
    step = 2 * typed.slack or Fraction(is_whole and not typed.is_worked_out)
    if not (step and (right / step).denominator > 1 and miss < step and 4 * miss <= abs(right)):
        return None
    if typed.slack:
        return replace(verdict("rough"), right=False)
    return verdict("rough") if 2 * miss <= step else None


def _stands_for(typed: Number, number: Fraction, tolerance: Fraction = Fraction(0)) -> bool:
    noise = _noise(number) if typed.slack else 0
    return abs(typed.value - number) <= max(typed.slack, tolerance) + noise


def _noise(number: Fraction) -> Fraction:
    """The error that floats may cause. It is too small to hide a slip in a large count."""
    return min(abs(number) / 10**9, Fraction(1, 10**6)) + abs(number) / 10**14


def _without_noise(typed: Number, right: Fraction) -> Number:
    """0.07299999999999995, which is Python's 1 - 0.927, stands for 0.073."""
    if typed.is_worked_out or not typed.slack:
        return typed
    decimals = 10
    while 0 < abs(right) * 10**decimals < 10**6:
        decimals += 1
    if 2 * typed.slack * 10**decimals >= 1:
        return typed
    value = round(typed.value, decimals)
    decimals = next(n for n in range(decimals + 1) if round(value, n) == value)
    return typed._replace(value=value, slack=Fraction(bool(decimals), 2 * 10**decimals))


Meaning: TypeAlias = Fraction | bool | str  # a number, a yes or a no, a choice or a word
Given: TypeAlias = str | int  # what was typed, or which button was pressed, counted from 0

YES_OR_NO = (True, False)

_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑–—−", "-"))


@dataclass(frozen=True)
class Variant:
    """One student's question: its `text`, its `answer`, and the `values` that were filled in.

    It has the question's `choices`, `nudge`, `solution`, `game`, `unit`, `decimals` and `form`.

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
    chance: bool | None = field(repr=False)
    unit: str = field(repr=False)
    decimals: int | None = field(repr=False)
    form: str | None = field(repr=False)
    # A number's "answer" and "tolerance" as their author wrote them: "25%" says more than 1/4.
    written: Mapping[str, str] = field(repr=False, compare=False)
    slack: Fraction = field(repr=False)  # how far off the answer may be, if its author rounded it
    flaw: Message | None = field(repr=False, compare=False)  # why its key can be read two ways
    is_written: bool = field(default=False, repr=False)  # It takes a few sentences.
    is_board: bool = field(default=False, repr=False)  # Its answer is a counting board's cells.
    # An answer names its variant by this digest of the values. An older file's variants have none.
    key: str | None = field(default="", repr=False, compare=False)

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
        if self.is_written and len(str(typed)) > LONGEST_WRITTEN:
            return verdict("unread", Message("answer.too_long", most=LONGEST_WRITTEN))
        if self.is_written:
            return verdict("noted")
        language = language or current_language()
        try:
            read = self._read(typed, language)
        except Unreadable as error:
            return verdict("ambiguous" if isinstance(error, Ambiguous) else "unread", error.message)
        if isinstance(read, Number):
            return self._check_number(read, without_label(str(typed)), language)
        if self.right is None:
            return verdict("noted")
        if read == self.right:
            return verdict("right")
        if not (self.choices or self.is_board or read in self.wrong):
            if re.fullmatch(r"[-\d .,/%]+", str(read)):
                return verdict("ambiguous", Message("answer.in_words"))
            if resembles(str(read), str(self.right)):
                return verdict("doubtful")
        return wrong(self.wrong.get(read, self.nudge))

    def _check_number(self, number: Number, typed: str, language: str) -> Verdict:
        lacks_rounding = self.decimals is not None and not is_rounded(number, self.decimals)
        if lacks_rounding or (self.form and not number.is_simplest):
            return verdict("ambiguous", instruction(self))
        most = 100 if self.unit == "%" else 1
        is_impossible = self.chance and not 0 <= number.value <= most
        if not isinstance(self.right, Fraction):
            if is_impossible and not self.unit:  # it is not marked, so it is asked for again
                return verdict("ambiguous", Message("answer.no_chance", value=typed))
            return verdict("noted")
        if self.flaw:
            return verdict("doubtful")
        usual = {it: nudge for it, nudge in self.wrong.items() if isinstance(it, Fraction)}
        key, places = Key(self.right, self.slack, self.tolerance, usual), self.decimals
        found = judged(number, key) if places is None else judged_to_places(number, key, places)
        if found is not None and (found.right is not False or number.value in usual):
            return found
        for reading, told in self._other_readings(number, typed, language):
            if may_be_right(reading, key):
                return told
        if found is None and is_impossible:
            return verdict("impossible", Message("answer.impossible", value=typed, most=most))
        return wrong(self.nudge) if found is None else found

    def _other_readings(
        self, number: Number, typed: str, language: str
    ) -> Iterator[tuple[Number, Verdict]]:
        """What else may have been meant, each with what the student is told if that is right."""
        for other in other_readings(typed, self.unit):
            if other.value != number.value:
                both = [shown_number(it.value, language) for it in (number, other)]
                prompt = Message("answer.two_readings", value=typed, readings=both)
                yield other, verdict("ambiguous", prompt)
        if about := one_in_about(typed, number):
            yield about, verdict("doubtful")
        if re.fullmatch(r"50 ?[/-] ?50", typed):  # People say so for even chances.
            yield Number(Fraction(1, 2)), verdict("doubtful")
        if typed.endswith("!") and isinstance(it := _reading(self, typed[:-1], language), Number):
            yield it, verdict("doubtful")
        is_a_share = self.chance or "%" in self.written["answer"]
        if self.unit == "%":
            if not number.has_per_cent and number.value < 1:
                yield number.times(100), verdict("ambiguous", Message("answer.in_per_cent"))
        elif number.has_per_cent:
            if not is_a_share:
                yield number.times(100), verdict("ambiguous", Message("answer.no_percent"))
        elif is_a_share or self._may_be_a_chance:
            yield number.per_cent(), verdict("percent", Message("answer.percent", value=typed))
        elif self.chance is None and not self.unit and 0 < number.value < 1:
            yield number.times(100), verdict("doubtful")  # the key may be a percentage

    @property
    def _may_be_a_chance(self) -> bool:
        if self.chance is not None or self.unit:
            return bool(self.chance)
        return isinstance(self.right, Fraction) and 0 < self.right < 1

    def _read(self, typed: object, language: str) -> Number | bool | str:
        if self.is_written or self.is_board:
            return as_word(typed)
        if isinstance(typed, str) and len(typed) > LONGEST_ANSWER and typed not in self.choices:
            raise Unreadable("answer.too_long", most=LONGEST_ANSWER)
        if self.choices:
            return chosen(typed, self.choices)
        if isinstance(self.right, str):
            return as_word(typed)
        text = without_label(typed) if isinstance(typed, str) else typed
        if isinstance(text, str) and not self._may_be_a_chance:  # or else a colon may mean odds
            text = text.replace(":", "/")
            right = self.right if isinstance(self.right, Fraction) else Fraction(0)
            if language == "en" and right.denominator == 1 and right > 999:
                text = without_groups(text, ",")  # nobody offers 1.326 for a large count
        try:
            return read_number(text, language, self.unit)
        except Unreadable as error:
            has_words = error.key == "answer.unread" and re.search(r"[^\W\d]", str(typed))
            if self.right is None and has_words:  # a prediction may be in words
                return as_word(typed)
            if has_words and re.fullmatch(r"[\d.,/]+ [^\W\d]{2,}\.?", str(typed).strip()):
                raise Unreadable("answer.with_a_word") from None
            raise


def instruction(variant: Variant) -> Message | None:
    """How the answer must be written, if its author said."""
    if variant.decimals:
        return Message("answer.round", count=variant.decimals)
    if variant.decimals == 0:
        return Message("answer.round_to_whole")
    return Message("answer.simplest") if variant.form else None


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
    unit = variant.unit
    if variant.flaw:
        return variant.written["answer"]
    if variant.form:
        shown = str(right)
    elif variant.decimals is not None:
        digits = Context(prec=2000).divide(*rounded(right, variant.decimals).as_integer_ratio())
        shown = f"{digits:.{variant.decimals}f}".replace(
            ".", catalogue(language)["number"]["point"]
        )
    elif variant.slack and "%" in variant.written["answer"] and not unit:
        shown, unit = shown_number(100 * right, language), "%"
    else:
        is_exact = not (variant.tolerance or variant.slack)
        shown = shown_number(right, language, is_exact=is_exact)
        if is_exact and 0 < right < 1 and "≈" not in shown:
            shown = f"{right} = {shown}"
    # Any other unit is left out, since a word's ending would have to agree with the number.
    return f"{shown}%" if unit == "%" else shown


def has_one_digit(variant: Variant, typed: str, language: str) -> bool:
    """Whether it has only one significant digit. This tells nothing of the right answer."""
    read = _reading(variant, typed, language)
    return isinstance(read, Number) and not (read.has_two_digits or instruction(variant))


def shown_number(value: Fraction, language: str, *, is_exact: bool = True) -> str:
    if value.denominator == 1:
        return str(value)
    digits = Context(prec=len(str(abs(int(value)))) + 3)
    near = digits.divide(value.numerator, value.denominator)
    decimal = f"{near:g}".replace(".", catalogue(language)["number"]["point"])
    if Fraction(near) == value:
        return decimal
    return f"{value} ≈ {decimal}" if is_exact and value.denominator < 10**6 else f"≈ {decimal}"


def label(choice: Meaning, language: str) -> str:
    if isinstance(choice, bool):
        return Message("answer.yes" if choice else "answer.no").worded(language)
    return str(choice)


def as_word(typed: object) -> str:
    return folded(str(typed)).translate(_PLAIN_MARKS).strip(" .!'\"«»“”")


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

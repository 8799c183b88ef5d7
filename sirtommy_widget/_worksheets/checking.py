"""The one checker: what an answer is told, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from .._base.words import Message
from .._display.report import Report, Reported
from .arithmetic import Number

Kind: TypeAlias = Literal[
    "right", "wrong", "rough", "percent", "impossible", "noted", "empty", "unread", "ambiguous"
]

_NOISE = Fraction(1, 10**9)  # what a float's arithmetic may leave, as a share of the answer


@dataclass(frozen=True, repr=False)
class Verdict(Reported):
    """What an answer is told. It is true if the answer is `right`, and `text` is what it says.

    A prediction is neither right nor wrong, so its `right` is None. `kind` is "right", "wrong",
    "rough", "percent" (the sign is missing), "impossible" (no chance can be that), "noted" (a
    prediction), "empty", "unread" or "ambiguous".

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
        return self.kind not in ("empty", "unread", "ambiguous")

    def __bool__(self) -> bool:
        return bool(self.right)

    def _report(self) -> Report:
        return Report(self.text)


def verdict(kind: Kind, message: Message | None = None) -> Verdict:
    message = message or Message(f"answer.{kind}")
    return Verdict(None if kind == "noted" else kind == "right", str(message), kind, message)


def wrong(nudge: str) -> Verdict:
    return verdict("wrong", Message("answer.nudged", nudge=nudge) if nudge else None)


def impossible(typed: object) -> Verdict:
    return verdict("impossible", Message("answer.impossible", value=str(typed).strip()))


def judged(
    typed: Number, right: Fraction, tolerance: Fraction, usual: Mapping[Fraction, str]
) -> Verdict | None:
    """None for a wrong answer about which there is nothing to say."""
    typed = _without_noise(typed, right)
    value, slack = typed.value, typed.slack
    if not slack and value in usual:  # no experiment gives this: it was reasoned
        return wrong(usual[value])
    miss = abs(value - right)
    if miss <= tolerance + _NOISE * abs(right):
        return verdict("right")
    nearest = sorted(usual, key=lambda number: abs(number - value))
    nudges = [usual[number] for number in nearest if _stands_for(typed, number, tolerance)]
    if _stands_for(typed, right) and value:
        is_certainty = value == 1 > right
        has_drifted = typed.is_worked_out and 100 * miss > abs(right)
        is_enough = typed.has_two_digits and not (nudges or is_certainty or has_drifted)
        if is_enough or not (typed.is_worked_out and nudges):
            return verdict("right" if is_enough else "rough")
    if nudges:
        return wrong(nudges[0])
    # The last digit is cut off or is one out, where the answer has more digits than were typed.
    step = 2 * slack if slack else Fraction(value.denominator == 1 and not typed.is_worked_out)
    if step and (right / step).denominator > 1 and miss < step and 4 * miss <= abs(right):
        return verdict("rough") if slack or 2 * miss <= step else None
    return None


def lacks_its_sign(typed: Number, chance: Fraction) -> bool:
    """Whether it is this chance as a percentage, typed without the sign."""
    slack = typed.slack or Fraction(typed.value > 1, 2)
    return chance > 0 and abs(typed.value - 100 * chance) <= slack + 100 * _NOISE * chance


def _stands_for(typed: Number, number: Fraction, tolerance: Fraction = Fraction(0)) -> bool:
    return abs(typed.value - number) <= max(typed.slack, tolerance) + _NOISE * abs(number)


def _without_noise(typed: Number, right: Fraction) -> Number:
    """0.07299999999999995, which is Python's 1 - 0.927, stands for 0.073."""
    decimals = 10
    while 0 < abs(right) * 10**decimals < 10**6:
        decimals += 1
    if typed.is_worked_out or not 0 < 2 * typed.slack * 10**decimals < 1:
        return typed
    value = round(typed.value, decimals)
    decimals = next(n for n in range(decimals + 1) if round(value, n) == value)
    return Number(value, Fraction(bool(decimals), 2 * 10**decimals))

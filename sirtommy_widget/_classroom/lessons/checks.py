"""Says whether an exercise's answer is right. `_assets/checks.toml` holds what it knows."""

import re
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib.resources import files
from numbers import Rational, Real
from typing import Any, NamedTuple

from ..._base.errors import BadInput, quoted
from ..._base.words import in_language, say
from ..._display.report import Report, Reported

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{0,60})?|\.\d{1,60})")
_YES_OR_NO = {"yes": True, "да": True, "true": True, "no": False, "нет": False, "false": False}
_FLOAT_NOISE = Fraction(1, 10**9)
_MOST_DECIMALS = 10  # any more are what a float's arithmetic left, as in 1 - 0.927


@dataclass(frozen=True, repr=False)
class Verdict(Reported):
    """What `check` returns. It is true if the answer is `right`, and `text` is what it says.

    >>> st.check("1.2", "1/169").right
    False
    """

    right: bool
    text: str

    def __bool__(self) -> bool:
        return self.right

    def _report(self) -> Report:
        return Report(self.text)


class _Typed(NamedTuple):
    value: Fraction
    slack: Fraction  # half of the last digit, if it may have been rounded

    def stands_for(self, number: Fraction) -> bool:
        return abs(self.value - number) <= self.slack + _FLOAT_NOISE

    @property
    def is_rough(self) -> bool:
        """Whether it has fewer than two significant digits."""
        return abs(self.value) < 20 * self.slack


def check(exercise: str | float, answer: object = ..., *more: object) -> Verdict:
    """Say whether the answer to a lesson's exercise is right. A wrong one gets a nudge.

    Args:
        exercise: Its number, such as "1.2" for the second exercise of lesson 1.
        answer: A number, or text such as "1/4", "0.25", "25%" or "yes". A decimal may be rounded to
            two significant digits or more.
        more: There should be none. `0,25` outside quotes arrives as two numbers, and is explained.

    >>> st.check("1.2", "0.45%")
    ✓ Right.
    >>> st.check("1.2", 1 / 169)
    ✗ Not yet. Once the first ace is out, how many aces and how many cards are left?
    """
    known = _exercises().get(str(exercise).strip())
    if known is None:
        raise BadInput("check.unknown", value=quoted(exercise), last=max(_exercises()))
    if answer is ...:
        return Verdict(right=False, text=say("check.empty"))
    if more:
        return Verdict(right=False, text=say("check.comma"))
    if isinstance(known["right"], bool):
        said = _YES_OR_NO.get(str(answer).casefold().strip().strip(" .!'\"«»“”"))
        if said is None:
            return Verdict(right=False, text=say("check.yes_or_no"))
        return _right() if said == known["right"] else _wrong(in_language(known))
    return _judged(answer, known)


def _judged(answer: object, known: dict[str, Any]) -> Verdict:
    if isinstance(answer, str) and re.fullmatch(r"\s*[1-9]\d?,000\s*", answer):
        answer = answer.replace(",", "")  # elsewhere a comma is the Russian decimal point
    typed, right = _read(answer), Fraction(known["right"])
    if typed is None:
        return Verdict(right=False, text=say("check.unread", value=quoted(answer)))
    usual = [
        wrong for wrong in known.get("wrong", []) if typed.stands_for(Fraction(wrong["value"]))
    ]
    is_exact = abs(typed.value - right) <= _FLOAT_NOISE
    is_rounded = typed.stands_for(right)
    if is_exact or (is_rounded and not (typed.is_rough or usual)):
        return _right()
    if is_rounded:
        return Verdict(right=False, text=say("check.rough"))
    if usual:
        return _wrong(in_language(usual[0]))
    if abs(typed.value - right) <= 2 * typed.slack:  # cut short, and not rounded
        return Verdict(right=False, text=say("check.rough"))
    if 0 < right <= 1 and abs(typed.value - 100 * right) <= Fraction(1, 2):
        return Verdict(right=False, text=say("check.percent"))
    return _wrong(in_language(known))


def _right() -> Verdict:
    return Verdict(right=True, text=say("check.right"))


def _wrong(nudge: str) -> Verdict:
    return Verdict(right=False, text=say("check.wrong", nudge=nudge))


def _read(answer: object) -> _Typed | None:
    if isinstance(answer, bool):
        return None
    if isinstance(answer, Rational):
        return _Typed(Fraction(int(answer.numerator), int(answer.denominator)), Fraction(0))
    if isinstance(answer, Real | Decimal):
        answer = f"{Decimal(str(answer)):f}".removesuffix(".0")[:60]
    if not isinstance(answer, str):
        return None
    if mixed := re.fullmatch(r"\s*(\d{1,9}) +(\d{1,9}/[1-9]\d{0,9})\s*", answer):
        return _Typed(int(mixed[1]) + Fraction(mixed[2]), Fraction(0))
    if re.search(r"\d\s+(?!\d{3}\b)\d", answer):  # "1 000" is one number, and "4 2" is two
        return None
    text = "".join(answer.split()).replace(",", ".").replace("−", "-")
    scale = 100 if text.endswith("%") else 1
    top, *bottom = parts = text.removesuffix("%").split("/")
    if len(bottom) > 1 or not all(map(_NUMBER.fullmatch, parts)):
        return None
    if bottom:
        divisor = Fraction(bottom[0]) * scale
        return _Typed(Fraction(top) / divisor, Fraction(0)) if divisor else None
    if len(top.partition(".")[2]) > _MOST_DECIMALS:
        top = f"{Decimal(top):.{_MOST_DECIMALS}f}".rstrip("0")
    digits = len(top.partition(".")[2])
    slack = Fraction(1, 2 * 10**digits * scale) if digits or scale > 1 else Fraction(0)
    return _Typed(Fraction(top) / scale, slack)


@cache
def _exercises() -> dict[str, dict[str, Any]]:
    source = files("sirtommy_widget") / "_assets" / "checks.toml"
    return tomllib.loads(source.read_text(encoding="utf-8"))

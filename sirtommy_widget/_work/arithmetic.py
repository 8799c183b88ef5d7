"""Reads the number or the calculation that a student typed. Nothing is ever run as Python."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import comb, factorial, gcd, isqrt
from numbers import Rational, Real
from typing import NamedTuple

from .._core.errors import BadInput
from .._core.names import tidy_name
from .._core.words import LANGUAGES, catalogue

LONGEST_ANSWER = 200

_MOST_BITS = 4000  # of a numerator or a denominator: 52! has 226
_DEEPEST = 20
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∙•∗xх", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | {"[": "(", "]": ")", "≈": "=", "~": "=", "с": "c", "е": "e", "٫": ".", "٪": "%"}
)
_STANDARD_FORM = re.compile(
    r"(?<![\d.,/^√])(\d+(?:[.,]\d+)?)\*10\^(\()?([-+]?\d+)(?(2)\))(?![\d.,^!])"
)
_LABELS = re.compile(r"(?i)^(?: ?(?![cс] ?\(|sqrt)[^\W\d][\w ]*(?:\([^()]*\) ?)?[:=≈])+ ?")
_SPACED_DECIMALS = re.compile(r"[.,]\d{3}(?: \d{3})* \d{1,3}(?![\d/])")
_TOKEN = re.compile(
    r" ?(?:c ?\( ?(?P<of>\d+) ?[,;] ?(?P<taken>\d+) ?\)"
    r"|(?P<recurring>\d+[.,]\d*\(\d+\))"
    r"|(?P<mixed>\d+ \d+ ?/ ?\d+)(?![\d.,^!]| \d)"
    r"|(?P<digits>[1-9]\d{0,2}(?: \d{3})+(?!\d)(?:[.,]\d+)?|[\d.,]*\d[.,]?)"
    r"(?:e(?P<power>[-+]?\d+))?"
    r"|(?P<sign>[-+*/^!%()√]))"
)


class Number(NamedTuple):
    value: Fraction
    slack: Fraction = Fraction(0)  # how far off it may be, if its decimals were rounded
    is_worked_out: bool = False  # from several numbers
    is_simplest: bool = False  # a whole number, or a fraction in lowest terms
    has_per_cent: bool = False

    @property
    def has_two_digits(self) -> bool:
        """Whether it has two significant digits. An exact number always counts as having them."""
        return abs(self.value) >= 20 * self.slack

    def times(self, factor: Fraction | int) -> "Number":
        return self._replace(value=self.value * factor, slack=self.slack * factor)

    def per_cent(self) -> "Number":
        """This number read as a percentage. A whole percentage may have been rounded."""
        is_whole = not (self.slack or self.is_worked_out) and self.value.denominator == 1
        return (self._replace(slack=Fraction(1, 2)) if is_whole else self).times(Fraction(1, 100))


class Unreadable(BadInput):
    """It is not one number."""


class Ambiguous(Unreadable):
    """It may be either of two numbers."""


def read_number(typed: object, language: str, unit: str = "") -> Number:
    """Python's numbers are taken too. The unit may be typed or left out.

    The language says what "1,326" and "0.1(6)" usually mean.
    """
    if isinstance(typed, Rational) and not isinstance(typed, bool):
        value = _limited(Fraction(int(typed.numerator), int(typed.denominator)))
        number = Number(value, is_simplest=True)
    elif isinstance(typed, Real | Decimal):
        number = _read_text(str(typed).removesuffix(".0"), language)
    elif not isinstance(typed, str):
        raise Unreadable("answer.unread")
    elif len(typed) > LONGEST_ANSWER:
        raise Unreadable("answer.too_long", most=LONGEST_ANSWER)
    else:
        number = _read_text(_without_unit(typed, unit), language)
    if unit == "%":
        return (number if number.has_per_cent else number.per_cent()).times(100)
    return number


@lru_cache(maxsize=4096)
def other_readings(typed: str, unit: str = "") -> tuple[Number, ...]:
    """What the text means to people who write thousands, decimals or recurring digits otherwise."""
    with_a_point = re.sub(r"(?<=\d)·(?=\d)", ".", typed) if typed.count("·") == 1 else typed
    over_standard_form = re.sub(r"/ ?([\d.,]+ ?[*×xх·] ?10[^\d/][^/]*)$", r"/(\1)", typed)
    texts = typed, with_a_point, over_standard_form, without_groups(typed, ".,")
    readings = []
    for text in dict.fromkeys(texts):
        for language in LANGUAGES:
            with suppress(Unreadable):
                readings.append(read_number(text, language, unit))
    return tuple(readings)


def one_in_about(typed: str, number: Number) -> Number | None:
    """In "1 in 650,000", unlike in a fraction, the second number may have been rounded."""
    is_one_in = re.search(rf"1 (?:{_in_any_language('out_of')}) \d", typed.lower())
    if not is_one_in or number.slack or number.value.numerator != 1:
        return None
    digits = str(number.value.denominator)
    step = 10 ** (len(digits) - len(digits.rstrip("0")))
    return Number(number.value, number.value**2 * step / 2)


def without_label(typed: str) -> str:
    """Pupils are taught to begin with "P(A) =" or "Answer:"."""
    return _LABELS.sub("", tidy_name(typed)) or typed


def without_groups(typed: str, marks: str) -> str:
    """Remove each of these marks wherever it could be separating thousands."""
    grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+(?![\d.,]*\d)"
    return re.sub(grouped, lambda found: re.sub("[.,]", "", found[0]), typed)


@lru_cache(maxsize=4096)  # A class types the same few answers.
def _read_text(typed: str, language: str) -> Number:
    text = _plain(typed)
    if ":" in text and re.fullmatch(r"[\d .,:()*/+-]+", text):
        raise Ambiguous("answer.colon")
    written = [side.strip() for side in text.lstrip("= ").split("=")]
    sides = [_Parser(side, language).whole() for side in written]
    best = min(sides, key=lambda side: side.slack)
    if any(abs(side.value - best.value) > 2 * side.slack for side in sides):
        raise Ambiguous("answer.unequal")
    return best._replace(is_simplest=_is_simplest(written[-1]), has_per_cent="%" in text)


def _without_unit(typed: str, unit: str) -> str:
    """A word may have another ending, as in "1 card" for "cards"."""
    text, unit = tidy_name(typed).casefold(), unit.casefold()
    if unit in ("", "%"):
        return text
    if word := re.search(r"([^\W\d]+)\.?$", text):
        stem = max(3, len(unit) - 2, len(word[1]) - 2)
        if word[1][:stem] == unit[:stem]:
            return text[: word.start()]
    return re.sub(rf"(?<![^\W\d]){re.escape(unit)}(?![^\W\d])", "", text)


def _plain(typed: str) -> str:
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", tidy_name(typed))
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("'\"«»“”‘’")
    text = re.sub(_in_any_language("per_cent"), "%", text)
    text = text.translate(_SIGNS).replace("**", "^").replace("sqrt", "√")
    text = re.sub(r"(?<=[\d%)])\.$", "", re.sub(r" ?([*/^]) ?", r"\1", text))
    text = _SPACED_DECIMALS.sub(lambda found: found[0].replace(" ", ""), text)
    text = _STANDARD_FORM.sub(r"\1e\3", text)
    return re.sub(rf"(?<=\d) (?:{_in_any_language('out_of')}) (?=\d)", "/", text)


def _in_any_language(pattern: str) -> str:
    return "|".join(catalogue(language)["answer"][pattern] for language in LANGUAGES)


def _is_simplest(text: str) -> bool:
    found = re.fullmatch(r"-? ?(?:(?:\d+ )?(\d+)/(\d+)|\d+(?:[ ,]\d{3})*) ?%?", text)
    if not found or not found[1]:
        return bool(found) and not re.search(r"(?<!\d)0,", text)
    return gcd(int(found[1]), int(found[2])) == 1 < int(found[2])


class _Parser:
    def __init__(self, text: str, language: str) -> None:
        self._is_english = catalogue(language)["number"]["thousands"] == ","
        self._tokens: list[Number | str] = []
        self._depth = 0
        # "1/2 %" is half of one per cent.
        self._is_percentage = bool(re.fullmatch(r"[\d ]+/ ?\d+ ?%", text))
        text, at = text.rstrip("% ") if self._is_percentage else text, 0
        while at < len(text):
            found = _TOKEN.match(text, at)
            if not found:
                raise Unreadable("answer.unread")
            if self._is_a_product(found["recurring"]):
                text = text[:at] + text[at:].replace("(", "*(", 1)
                continue
            at = found.end()
            self._tokens.append(found["sign"] or self._number(found, text[at:]))

    def whole(self) -> Number:
        number = self._sum()
        if self._tokens:
            raise Unreadable("answer.brackets" if self._tokens[0] == ")" else "answer.unread")
        return number.times(Fraction(1, 100)) if self._is_percentage else number

    def _is_a_product(self, recurring: str | None) -> bool:
        """English schools write 0.25(20) for a product, and Russian ones for recurring digits."""
        return self._is_english and bool(recurring and re.search(r"\d\(", recurring))

    def _number(self, found: re.Match[str], rest: str) -> Number:
        if found["of"]:
            return Number(_limited(Fraction(comb(_small(found["of"]), _small(found["taken"])))))
        if found["recurring"]:
            whole, fixed, period, _ = re.split(r"[.,()]", found["recurring"])
            tail = Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(fixed))
            return Number(Fraction(f"{whole}.{fixed}") + tail)
        if found["mixed"]:
            return _mixed(found["mixed"])
        is_scaled = bool(found["power"]) or rest.lstrip().startswith("%")
        digits = self._with_a_point(found["digits"].replace(" ", ""), is_scaled=is_scaled)
        scale = Fraction(10) ** _small(found["power"] or 0)
        decimals = len(digits.partition(".")[2])
        slack = scale / (2 * 10**decimals) if decimals or scale < 1 else Fraction(0)
        return Number(_limited(Fraction(digits) * scale), slack)

    def _with_a_point(self, digits: str, *, is_scaled: bool) -> str:
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
            if is_scaled or not self._is_english:
                return digits.replace(",", ".")
            if not digits.endswith("000"):
                readings = [digits.replace(",", mark) for mark in ("", ".")]
                raise Ambiguous("answer.two_readings", value=digits, readings=readings)
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
            return digits.replace(",", "")
        if not re.fullmatch(r"\d*[.,]?\d+", digits):
            raise Unreadable("answer.unread")
        return digits.replace(",", ".")

    def _next(self, *signs: str) -> str | None:
        if self._tokens and self._tokens[0] in signs:
            return str(self._tokens.pop(0))
        return None

    def _sum(self) -> Number:
        total = self._product()
        while sign := self._next("+", "-"):
            term = self._product()
            value = total.value + term.value if sign == "+" else total.value - term.value
            total = _worked_out(value, total.slack + term.slack)
        return total

    def _product(self) -> Number:
        total, sign = self._signed(), None
        while True:
            is_implied = self._tokens[:1] in (["("], ["√"])
            if is_implied and sign == "/":
                raise Ambiguous("answer.implied")
            if not (sign := "*" if is_implied else self._next("*", "/")):
                return total
            factor = self._signed() if sign == "*" else _raised(self._signed(), -1)
            slack = abs(total.value) * factor.slack + abs(factor.value) * total.slack
            total = _worked_out(total.value * factor.value, slack)

    def _signed(self) -> Number:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Unreadable("answer.too_large")
        if sign := self._next("+", "-", "√"):
            number = self._signed()
            if sign == "√":
                number = _root(number)
            elif sign == "-":
                number = number._replace(value=-number.value)
        else:
            number = self._term()
            if self._next("^"):
                power = self._signed().value
                number = _root(number) if 2 * power == 1 else _raised(number, _small(power))
        self._depth -= 1
        return number

    def _term(self) -> Number:
        number = self._tokens.pop(0) if self._tokens else ""
        if number == "(":
            number = self._sum()
            if not self._next(")"):
                raise Unreadable("answer.unread" if self._tokens else "answer.brackets")
        if isinstance(number, str):
            raise Unreadable("answer.unread")
        if self._next("!"):
            if number.value < 0:
                raise Unreadable("answer.unread")
            return _worked_out(Fraction(factorial(_small(number.value))), Fraction(0))
        return number.per_cent() if self._next("%") else number


def _mixed(text: str) -> Number:
    whole, top, bottom = re.findall(r"\d+", text)
    if not int(bottom):
        raise Unreadable("answer.by_zero")
    if len(top) == 3 and len(whole) <= 3:  # the space may set off thousands
        readings = [f"{whole} + {top}/{bottom}", f"{whole}{top}/{bottom}"]
        raise Ambiguous("answer.two_readings", value=text, readings=readings)
    if int(top) >= int(bottom):
        raise Unreadable("answer.unread")
    return Number(int(whole) + Fraction(int(top), int(bottom)))


def _raised(base: Number, power: int) -> Number:
    if not base.value:
        if power <= 0:
            raise Unreadable("answer.by_zero")
        return base
    if abs(power) * (_bits(base.value) - 1) > _MOST_BITS:
        raise Unreadable("answer.too_large")
    value = base.value**power
    return _worked_out(value, abs(power * value / base.value) * base.slack)


def _root(square: Number) -> Number:
    if square.value < 0:
        raise Unreadable("answer.unread")
    top, bottom = square.value.as_integer_ratio()
    value = Fraction(isqrt(top * bottom * 10**40), bottom * 10**20)
    cut_off = Fraction(value**2 != square.value, bottom * 10**20)
    return _worked_out(value, square.slack / (2 * value) + cut_off if value else value)


def _worked_out(value: Fraction, slack: Fraction) -> Number:
    return Number(_limited(value), slack, is_worked_out=True)


def _small(given: str | int | Fraction) -> int:
    """A whole number that can be a power, or have a factorial."""
    value = Fraction(given)
    if value.denominator != 1:
        raise Unreadable("answer.unread")
    if abs(value) > _MOST_BITS:
        raise Unreadable("answer.too_large")
    return int(value)


def _limited(value: Fraction) -> Fraction:
    if _bits(value) > _MOST_BITS:
        raise Unreadable("answer.too_large")
    return value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())

"""Makes every variant of a question from what its author wrote, and refuses a faulty one."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from itertools import islice, product
from math import prod
from numbers import Rational, Real
from typing import Any, NamedTuple

from .._core.errors import BadInput, SirTommyError, WrongType, quoted, whole_number
from .._core.game import Game
from .._core.words import Message, number
from .arithmetic import Number, Unreadable, read_number
from .checking import YES_OR_NO, Meaning, Variant, as_word, chosen, shown_number

MOST_VARIANTS, MOST_CHOICES, LONGEST_TEXT = 10_000, 12, 20_000
LONGEST_UNIT, MOST_DECIMALS, MOST_POINTS = 20, 12, 1000

_BLANK = re.compile(r"\{([^\W\d]\w*)(?::([^{}]{1,8}))?\}")
_DOUBLED_OR_BLANK = re.compile(rf"\{{({_BLANK.pattern})\}}|{_BLANK.pattern}")
_TEX = re.compile(r"(\$(?!\s)(?=[^$]*[\\^_])[^$]+(?<!\s)\$(?![\w{]))")
_FORMULA = re.compile(r"\{[\w ()]*[-+*/][-+*/\w ()]*\}")


class Draft(NamedTuple):
    """A question's arguments. Each may be a function of the values that vary."""

    text: Any
    answer: Any = None
    choices: Any = None
    tolerance: Any = None
    wrong: Any = None
    nudge: Any = None
    solution: Any = None
    game: Any = None
    chance: Any = None
    unit: Any = None
    decimals: Any = None
    form: Any = None
    written: Any = False


def checked_vary(vary: object) -> dict[str, list[Any]]:
    if not isinstance(vary, Mapping):
        raise WrongType("asking.vary", value=quoted(vary))
    listed = {}
    for name, values in vary.items():
        if not (isinstance(name, str) and name.isidentifier() and _is_a_list(values)):
            raise WrongType("asking.vary", value=quoted({name: values}))
        listed[name] = list(islice(values, MOST_VARIANTS + 1))
        if not listed[name]:
            raise BadInput("asking.vary", value=quoted({name: values}))
    if prod(map(len, listed.values())) > MOST_VARIANTS:
        raise BadInput("asking.many_variants", most=number(MOST_VARIANTS))
    return dict(sorted(listed.items()))


def variants_of(draft: Draft, vary: Mapping[str, list[Any]]) -> list[Variant]:
    """Make every variant, in the order of `itertools.product`."""
    variants, met = [], Counter[str]()
    for combination in product(*vary.values()):
        shown = re.sub(r" at 0x\w+", "", repr([*map(str, combination)]))
        met[shown] += 1  # Values that look the same are told apart by their order.
        key = sha256(ascii((shown, met[shown])).encode()).hexdigest()[:8] if vary else ""
        values = dict(zip(vary, combination, strict=True))
        try:
            variants.append(replace(_variant(draft, values), key=key))
        except SirTommyError as error:
            if not values:
                raise
            raise _in_variant(values, error) from error
    answers: dict[object, Variant] = {}
    for variant in variants:
        first = answers.setdefault(wording(variant), variant)
        if first.right != variant.right:
            both = [quoted(dict(each.values)) for each in (first, variant)]
            raise BadInput("asking.same_text", variants=both)
    return variants


def wording(variant: Variant) -> tuple[object, ...]:
    """All that a student is shown, and nothing that depends on the answer."""
    choices = () if variant.choices == YES_OR_NO else variant.choices
    return " ".join(variant.text.split()), choices, variant.game and tuple(variant.game.position)


def checked_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise WrongType("asking.not_text", name=name, value=quoted(text))
    if len(text) > LONGEST_TEXT:
        raise BadInput("asking.long_text", name=name, most=number(LONGEST_TEXT))
    if re.search("[\ud800-\udfff]", text):
        raise BadInput("asking.not_text", name=name, value=quoted(text))
    return inspect.cleandoc(text).strip()


def checked_id(id: object) -> str | None:
    if not (id is None or (isinstance(id, str) and re.fullmatch(r"\w[\w.-]{0,39}", id))):
        raise BadInput("asking.id", value=quoted(id))
    return id


def checked_points(points: Any) -> float:
    if isinstance(points, bool) or not (
        isinstance(points, Real) and 0 < float(points) <= MOST_POINTS
    ):
        raise BadInput("asking.points", value=quoted(points), most=MOST_POINTS)
    return int(float(points)) if float(points).is_integer() else float(points)


def as_literal(text: str) -> str:
    """Double the braces in a text, so that nothing in it is filled in."""
    return _BLANK.sub(r"{\g<0>}", text)


def _in_variant(values: Mapping[str, Any], error: SirTommyError) -> BadInput:
    named = [f"{name}={quoted(value)}" for name, value in values.items()]
    return BadInput("asking.in_variant", values=named, cause=error.message)


def _variant(draft: Draft, values: dict[str, Any]) -> Variant:
    given = Draft(*(_called(name, it, values) for name, it in draft._asdict().items()))
    text = _filled("text", given.text, values)
    if not text:
        raise BadInput("asking.empty", name="text")
    if not isinstance(given.game, Game | None):
        raise WrongType("asking.not_a_game", value=quoted(given.game))
    answer = given.answer
    if type(answer).__module__ == "numpy" and getattr(answer, "ndim", None) == 0:
        answer = answer.item()
    choices: tuple[str | bool, ...] = YES_OR_NO if isinstance(answer, bool) else ()
    if given.choices is not None:
        choices = _choices(given.choices, values)
    if answer is None and callable(draft.answer):
        raise BadInput("asking.returns_none")
    unit = _unit(given.unit, values)
    right = None if answer is None else _meaning("answer", answer, choices, values, unit)
    if right is None and (given.wrong or given.tolerance):
        raise BadInput("asking.no_answer")
    tolerance = _tolerance(given.tolerance, right, unit)
    written, slack = {}, Fraction(0)
    if isinstance(right, Fraction):
        written = {"answer": _written(answer, values)}
        if tolerance:
            written["tolerance"] = _written(given.tolerance, values)
        key = _number(written["answer"], unit)
        slack = Fraction(0) if key.is_worked_out else key.slack
    variant = Variant(
        text,
        answer,
        values,
        choices,
        _filled("nudge", "" if given.nudge is None else given.nudge, values),
        _filled("solution", "" if given.solution is None else given.solution, values),
        given.game and given.game.copy(),
        right,
        _usual(given.wrong, right, choices, values, unit),
        tolerance,
        given.chance,
        unit,
        None
        if given.decimals is None
        else whole_number("decimals", given.decimals, 0, MOST_DECIMALS),
        given.form,
        written,
        slack,
        flaw=None,
        is_written=given.written,
    )
    _check_settings(variant)
    return replace(variant, flaw=_flaw(variant))


def _called(name: str, given: object, values: Mapping[str, Any]) -> Any:
    """A function gets those of the values that it names."""
    if not callable(given):
        return given
    function: Callable[..., object] = given
    try:
        takes = inspect.signature(function).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in takes.values())
        return function(**{key: it for key, it in values.items() if takes_all or key in takes})
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadInput("asking.failed", name=name, cause=cause) from error


def _filled(name: str, text: object, values: Mapping[str, Any]) -> str:
    def fill(blank: re.Match[str]) -> str:
        if blank[1]:
            return blank[1]
        try:
            return format(values[blank[4]], blank[5] or "")
        except (KeyError, TypeError, ValueError):
            doubled = "{" + blank[0] + "}"
            raise BadInput("asking.blank", name=name, blank=blank[0], doubled=doubled) from None

    def fill_tex(blank: re.Match[str]) -> str:
        """Braces are TeX's own here, so they stay around a value and around anything else."""
        return "{" + str(values.get(blank[1], blank[1])) + "}"

    pieces = _TEX.split(checked_text(name, text))
    for formula in _FORMULA.findall("".join(pieces[::2])):
        if values.keys() & set(re.findall(r"\w+", formula)):
            raise BadInput("asking.formula", name=name, blank=formula)
    return "".join(
        re.sub(r"\{(\w+)\}", fill_tex, piece) if at % 2 else _DOUBLED_OR_BLANK.sub(fill, piece)
        for at, piece in enumerate(pieces)
    )


def _is_a_list(given: object) -> bool:
    """A set does not count, because its order differs from run to run."""
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Set | Mapping)


def _choices(given: Any, values: Mapping[str, Any]) -> tuple[str | bool, ...]:
    listed = list(islice(given, MOST_CHOICES + 1)) if _is_a_list(given) else []
    if len(listed) == 2 and listed[0] is True and listed[1] is False:
        return YES_OR_NO
    choices = tuple(_filled("choices", str(choice), values) for choice in listed)
    if not (2 <= len(set(choices)) == len(choices) <= MOST_CHOICES and all(choices)):
        raise BadInput("asking.choices", most=MOST_CHOICES, value=quoted(given))
    return choices


def _meaning(
    name: str, given: object, choices: tuple[str | bool, ...], values: Mapping[str, Any], unit: str
) -> Meaning:
    if isinstance(given, str):
        given = _filled(name, given, values)
    try:
        return chosen(given, choices) if choices else _number(given, unit).value
    except Unreadable as error:
        if choices:
            raise BadInput("asking.not_a_choice", name=name, value=quoted(given)) from None
        if isinstance(given, str) and as_word(given) and not re.search(r"\d", given):
            return as_word(given)
        cause = Message("asking.kinds") if error.key == "answer.unread" else error.message
        raise BadInput("asking.bad_answer", name=name, value=quoted(given), cause=cause) from None


def _number(given: object, unit: str) -> Number:
    """Read an author's number, in the same way in every language. A fraction may be very long."""
    if isinstance(given, str) and re.fullmatch(r"-?[0-9]{1,1300}(/[1-9][0-9]{0,1300})?", given):
        given = Fraction(given)
    return read_number(given, "en", unit)


def _written(given: object, values: Mapping[str, Any]) -> str:
    if isinstance(given, Rational):
        return str(Fraction(int(given.numerator), int(given.denominator)))
    return (
        _filled("answer", given, values)
        if isinstance(given, str)
        else str(given).removesuffix(".0")
    )


def _usual(
    given: object,
    right: Meaning | None,
    choices: tuple[str | bool, ...],
    values: Mapping[str, Any],
    unit: str,
) -> dict[Meaning, str]:
    if not isinstance(given, Mapping | None):
        raise WrongType("asking.wrong", value=quoted(given))
    usual = {}
    for answer, nudge in (given or {}).items():
        meaning = _meaning("wrong", _called("wrong", answer, values), choices, values, unit)
        if type(meaning) is not type(right):
            raise WrongType("asking.wrong", value=quoted(given))
        if meaning != right:
            usual[meaning] = _filled("wrong", _called("wrong", nudge, values), values)
        elif not values:  # in one variant of many, a wrong method may happen to be right
            raise BadInput("asking.wrong_is_right", value=quoted(answer))
    return usual


def _tolerance(given: object, right: Meaning | None, unit: str) -> Fraction:
    try:
        tolerance = _number(0 if given is None else given, unit).value
    except Unreadable:
        tolerance = Fraction(-1)
    if tolerance < 0 or (tolerance and not isinstance(right, Fraction)):
        raise BadInput("asking.tolerance", value=quoted(given))
    return tolerance


def _unit(given: object, values: Mapping[str, Any]) -> str:
    unit = " ".join(_filled("unit", "" if given is None else given, values).split())
    if len(unit) > LONGEST_UNIT or re.match(r"[-+*/^.,()=!\d]", unit):
        raise BadInput("asking.unit", most=LONGEST_UNIT, value=quoted(given))
    return unit


def _check_settings(variant: Variant) -> None:
    right, has_decimals = variant.right, variant.decimals is not None
    if not isinstance(variant.chance, bool | None):
        raise WrongType("settings.switch", name="chance", value=quoted(variant.chance))
    if not isinstance(variant.is_written, bool):
        raise WrongType("settings.switch", name="written", value=quoted(variant.is_written))
    is_a_number = variant.unit or has_decimals or variant.form or variant.chance
    if variant.is_written and (right is not None or variant.choices or is_a_number):
        raise BadInput("asking.written")
    if variant.form not in (None, "simplest"):
        raise BadInput("asking.form", value=quoted(variant.form))
    if (variant.unit or has_decimals or variant.form) and (
        variant.choices or isinstance(right, str)
    ):
        raise BadInput("asking.needs_a_number")
    if variant.form and (has_decimals or variant.tolerance):
        raise BadInput("asking.exact_form")
    if not isinstance(right, Fraction):
        return
    if has_decimals and "%" in variant.written["answer"] and variant.unit != "%":
        raise BadInput("asking.decimals_of_what")
    most = 100 if variant.unit == "%" else 1
    if variant.chance and not 0 <= right <= most:
        raise BadInput("asking.not_a_chance", value=variant.written["answer"], most=most)


def _flaw(variant: Variant) -> Message | None:
    """Why nothing can be marked by this key and tolerance, if that is so."""
    right, tolerance, unit = variant.right, variant.tolerance, variant.unit
    if not isinstance(right, Fraction):
        return None
    answer, margin = variant.written["answer"], variant.written.get("tolerance", "")
    if re.search(r"[.,]\d+\(\d+\)", answer):
        return Message("asking.two_way_answer", value=answer)
    if not tolerance:
        return None
    is_in_per_cent = "%" in answer or unit == "%"
    if "%" in margin and not (is_in_per_cent or variant.chance):
        both = (tolerance, tolerance * abs(right))
        readings = [shown_number(it, "en", is_exact=False).removeprefix("≈ ") for it in both]
        return Message("asking.two_way_tolerance", value=margin, readings=readings)
    # Nobody means 0.02 of a percentage point beside 25%, but 0.5 may well be half of one.
    if (
        "%" in answer
        and "%" not in margin + unit
        and tolerance >= min(abs(right) / 2, Fraction(1, 10))
    ):
        return Message("asking.tolerance_needs_sign", value=margin)
    most = 100 if unit == "%" else 1
    is_a_share = is_in_per_cent or (variant.chance is None and not unit and 0 < right < 1)
    if (variant.chance or is_a_share) and right - tolerance <= 0 and right + tolerance >= most:
        return Message("asking.wide_tolerance", value=margin)
    return None

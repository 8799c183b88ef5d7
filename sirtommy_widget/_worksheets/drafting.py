"""Makes every variant of a question from what its author wrote, and refuses a faulty one."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from .._base.errors import BadInput, SirTommyError, WrongType, quoted
from .._base.words import LANGUAGES, Message, catalogue, number
from .._game.game import Game
from .arithmetic import Unreadable, read_number
from .variant import YES_OR_NO, Meaning, Variant, as_word, chosen

MOST_VARIANTS, MOST_CHOICES, LONGEST_TEXT = 10_000, 12, 20_000

_BLANK = re.compile(r"\{([^\W\d]\w*)(?::([^{}]{1,8}))?\}")
_DOUBLED_OR_BLANK = re.compile(rf"\{{({_BLANK.pattern})\}}|{_BLANK.pattern}")
_FORMULA = re.compile(r"\{[\w ()]*[-+*/][-+*/\w ()]*\}")


class Draft(NamedTuple):
    """A question's arguments. Each may be a function of the values that vary."""

    text: Any
    answer: Any
    choices: Any
    tolerance: Any
    wrong: Any
    nudge: Any
    solution: Any
    game: Any
    chance: Any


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
    """In the order of `itertools.product`."""
    variants = []
    for combination in product(*vary.values()):
        values = dict(zip(vary, combination, strict=True))
        try:
            variants.append(_variant(draft, values))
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


def as_literal(text: str) -> str:
    """So that nothing in it is filled in."""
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
    right = None if answer is None else _meaning("answer", answer, choices, values)
    if right is None and (given.wrong or given.tolerance):
        raise BadInput("asking.no_answer")
    return Variant(
        text,
        answer,
        values,
        choices,
        _filled("nudge", "" if given.nudge is None else given.nudge, values),
        _filled("solution", "" if given.solution is None else given.solution, values),
        given.game and given.game.copy(),
        right,
        _usual(given.wrong, right, choices, values),
        _tolerance(given.tolerance, right),
        not choices and _is_chance(given.chance, text, right),
    )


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

    text = checked_text(name, text)
    for formula in _FORMULA.findall(text):
        if values.keys() & set(re.findall(r"\w+", formula)):
            raise BadInput("asking.formula", name=name, blank=formula)
    return _DOUBLED_OR_BLANK.sub(fill, text)


def _is_a_list(given: object) -> bool:
    """A set is none: its order differs from run to run."""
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
    name: str, given: object, choices: tuple[str | bool, ...], values: Mapping[str, Any]
) -> Meaning:
    if isinstance(given, str):
        given = _filled(name, given, values)
    try:
        return chosen(given, choices) if choices else _number(given)
    except Unreadable as error:
        if choices:
            raise BadInput("asking.not_a_choice", name=name, value=quoted(given)) from None
        if isinstance(given, str) and as_word(given) and not re.search(r"\d", given):
            return as_word(given)
        cause = Message("asking.kinds") if error.key == "answer.unread" else error.message
        raise BadInput("asking.bad_answer", name=name, value=quoted(given), cause=cause) from None


def _number(given: object) -> Fraction:
    """The same in every language, and a plain fraction may be longer than a student may type."""
    if isinstance(given, str) and re.fullmatch(r"-?[0-9]{1,1300}(/[1-9][0-9]{0,1300})?", given):
        given = Fraction(given)
    return read_number(given, "en").value


def _usual(
    given: object, right: Meaning | None, choices: tuple[str | bool, ...], values: Mapping[str, Any]
) -> dict[Meaning, str]:
    if not isinstance(given, Mapping | None):
        raise WrongType("asking.wrong", value=quoted(given))
    usual = {}
    for answer, nudge in (given or {}).items():
        meaning = _meaning("wrong", _called("wrong", answer, values), choices, values)
        if type(meaning) is not type(right):
            raise WrongType("asking.wrong", value=quoted(given))
        if meaning != right:
            usual[meaning] = _filled("wrong", _called("wrong", nudge, values), values)
        elif not values:  # in one variant of many, a wrong method may happen to be right
            raise BadInput("asking.wrong_is_right", value=quoted(answer))
    return usual


def _tolerance(given: object, right: Meaning | None) -> Fraction:
    try:
        tolerance = _number(0 if given is None else given)
    except Unreadable:
        tolerance = Fraction(-1)
    if tolerance < 0 or (tolerance and not isinstance(right, Fraction)):
        raise BadInput("asking.tolerance", value=quoted(given))
    return tolerance


def _is_chance(given: object, text: str, right: Meaning | None) -> bool:
    """Unless its author says, the wording tells."""
    if not isinstance(given, bool | None):
        raise WrongType("settings.switch", name="chance", value=quoted(given))
    if given is False or isinstance(right, str):
        return False
    is_asked = given or (_says("asks_for_chance", text) and not _says("in_per_cent", text))
    if right is None:
        return is_asked
    if is_asked and not 0 <= right <= 1:
        raise BadInput("asking.not_a_chance", value=quoted(right) if right % 1 else str(right))
    return is_asked or (0 < right < 1 and _says("names_a_chance", text))


def _says(pattern: str, text: str) -> bool:
    patterns = (catalogue(language)["asking"][pattern] for language in LANGUAGES)
    return bool(re.search("|".join(patterns), " ".join(text.split()), re.IGNORECASE))

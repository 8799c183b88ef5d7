"""What a question about a deck may answer, and which cards are shuffled for it. It needs no NumPy.

An outcome is a yes or no, a number, a category or a pair.
"""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Literal, TypeAlias, cast

from .._core.cards import Card
from .._core.deals import Layout
from .._core.errors import BadInput, WrongType, quoted
from .._core.game import Game, store_of
from .._core.position import Position
from .._core.rules import STANDARD, Rules, ordered_deck
from .._core.strategy import name_of

Single: TypeAlias = bool | int | float | str | Card
Outcome: TypeAlias = Single | tuple[Single, Single]
Kind: TypeAlias = Literal["truth", "number", "category", "pair"]

LONGEST_CATEGORY = 60
_LARGEST = 1e300  # so that a sum of them is still a float


def truth(event: object, answer: object) -> bool:
    if not _is_truth(answer):
        raise BadInput("question.not_a_truth", name=name_of(event), value=quoted(answer))
    return bool(answer)


def amount(quantity: object, answer: Any) -> float:
    is_number = isinstance(answer, int | float | Real) or _is_truth(answer)
    if not is_number or not math.isfinite(answer):
        raise BadInput("question.not_a_number", name=name_of(quantity), value=quoted(answer))
    return float(answer)


@dataclass(frozen=True, slots=True)
class Boxed:
    """A category or a pair, wrapped so that NumPy keeps it as one object."""

    outcome: Outcome


def amount_or_boxed(quantity: object, answer: object) -> float | Boxed:
    if isinstance(answer, int | float | Real) or _is_truth(answer):
        return amount(quantity, answer)
    return Boxed(outcome(quantity, answer))


def outcome(function: object, answer: object) -> Outcome:
    if (found := as_outcome(answer)) is None:
        raise BadInput(
            "question.not_an_outcome",
            name=name_of(function),
            value=quoted(answer),
            most=LONGEST_CATEGORY,
        )
    return found


def as_outcome(answer: object) -> Outcome | None:
    """The answer in Python's own plain types, or None if it is no outcome."""
    if isinstance(answer, tuple | list) and len(answer) == 2:
        first, second = map(_single, answer)
        return None if first is None or second is None else (first, second)
    return _single(answer)


def kind_of(outcomes: Collection[Outcome]) -> Kind | None:
    """Numbers among texts count as categories. None if pairs are mixed with anything else."""
    if any(isinstance(each, tuple) for each in outcomes):
        return "pair" if all(isinstance(each, tuple) for each in outcomes) else None
    if all(isinstance(each, bool) for each in outcomes):
        return "truth"
    return "number" if all(isinstance(each, int | float) for each in outcomes) else "category"


def natural_order(each: Outcome) -> tuple[object, ...]:
    """Yes before no, numbers and cards rising, and "6–10" before "11–20"."""
    match each:
        case tuple():
            return 4, *map(natural_order, each)
        case bool():
            return 0, not each
        case Card():
            return 2, each
        case str():
            return 3, re.sub(r"\d+", lambda digits: digits[0].zfill(20), each.casefold()), each
    return 1, each


def _is_truth(answer: object) -> bool:
    return type(answer).__name__ in ("bool", "bool_")  # NumPy's too, without loading it


def _single(answer: object) -> Single | None:
    if _is_truth(answer):
        return bool(answer)
    if isinstance(answer, str):
        return str(answer) if len(answer) <= LONGEST_CATEGORY else None
    if isinstance(answer, Real) and -_LARGEST < cast(float, answer) < _LARGEST:
        value = float(answer)
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    return answer if isinstance(answer, Card) else None


def layout_to_reshuffle(start: object, rules: Rules) -> Layout | None:
    """The layout of `start=`, with its stock put in the deck's order."""
    if start is None:
        return None
    if not isinstance(start, Game | Position):
        raise WrongType("experiment.not_a_start", value=quoted(start))
    game = start if isinstance(start, Game) else Game.from_position(start)
    if rules not in (STANDARD, game.rules):
        raise BadInput("experiment.other_rules", rules=repr(game.rules))
    layout = store_of(game).history.layout
    unseen = tuple(card for card in ordered_deck(game.rules) if card in layout.stock)
    return replace(layout, stock=unseen)

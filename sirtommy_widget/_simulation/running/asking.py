"""A student's own question about the deck, made ready to be asked of batches of deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Literal, TypeAlias

import numpy as np

from ..._base.errors import BadInput, quoted
from ..._base.words import say
from ..._game.strategy import check_function, name_of
from .deals import Deals
from .randomness import Seeder

OfRanks: TypeAlias = Callable[[tuple[int, ...]], object]


@dataclass(frozen=True)
class Question:
    """Goes to the workers in a player's place. Its answer is NaN where `given` is false."""

    kind: Literal["event", "quantity"]
    function: OfRanks
    given: OfRanks | None = None
    answer_types: set[type] = field(default_factory=set)  # of those given in this process

    def __post_init__(self) -> None:
        check_function(self.function, self.kind, "ranks")
        if self.given is not None:
            check_function(self.given, "given", "ranks")

    @property
    def functions(self) -> tuple[object, ...]:
        return self.function, self.given

    @cached_property
    def _seeder(self) -> Seeder:
        return Seeder(*self.functions)

    def one_by_one(self, deals: Deals) -> Callable[[int], float]:
        decks, checked = deals.ranks().tolist(), _truth if self.kind == "event" else _amount

        def answer(index: int) -> float:
            ranks = tuple(decks[index])
            try:
                if self.given is not None and not _truth(self.given, self.given(ranks)):
                    return math.nan
                self.answer_types.add(type(value := self.function(ranks)))
                return checked(self.function, value)
            except Exception as error:
                deal = str(deals.numbers[index])
                error.add_note(say("question.happened", deal=deal, ranks=str(ranks)))
                raise

        return self._seeder.seeding(answer, deals.seed, deals.numbers)


def _truth(event: OfRanks, answer: object) -> bool:
    if not isinstance(answer, bool | np.bool_):
        raise BadInput("question.not_a_truth", name=name_of(event), value=quoted(answer))
    return bool(answer)


def _amount(quantity: OfRanks, answer: object) -> float:
    if not isinstance(answer, Real | np.bool_) or not math.isfinite(answer):
        raise BadInput("question.not_a_number", name=name_of(quantity), value=quoted(answer))
    return float(answer)

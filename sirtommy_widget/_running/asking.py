"""A student's own question about the deck, made ready to be asked of batches of deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import BadInput, quoted
from .._game.strategy import check_function, name_of
from .._language import say
from .deals import Deals
from .randomness import Seeder

OfRanks: TypeAlias = Callable[[tuple[int, ...]], object]


@dataclass(frozen=True)
class Question:
    """Goes to the workers in a player's place. Its answer is NaN where `given` is false."""

    kind: Literal["event", "quantity"]
    function: OfRanks
    given: OfRanks | None = None
    _seeder: Seeder = field(default_factory=Seeder)
    compiled = False

    def __post_init__(self) -> None:
        check_function(self.function, self.kind, "ranks")
        if self.given is not None:
            check_function(self.given, "given", "ranks")

    def scores(self, deals: Deals) -> NDArray[np.float64]:
        decks, ask = deals.ranks().tolist(), _truth if self.kind == "event" else _amount

        def answer(index: int) -> float:
            ranks = tuple(decks[index])
            try:
                is_counted = self.given is None or _truth(self.given, ranks)
                return ask(self.function, ranks) if is_counted else math.nan
            except Exception as error:
                deal = str(deals.numbers[index])
                error.add_note(say("question.happened", deal=deal, ranks=str(ranks)))
                raise

        return np.array(self._seeder.answers(answer, deals.seed, deals.numbers), np.float64)


def _truth(event: OfRanks, ranks: tuple[int, ...]) -> bool:
    answer = event(ranks)
    if not isinstance(answer, bool | np.bool_):
        raise BadInput("question.not_a_truth", name=name_of(event), value=quoted(answer))
    return bool(answer)


def _amount(quantity: OfRanks, ranks: tuple[int, ...]) -> float:
    answer = quantity(ranks)
    if not isinstance(answer, Real | np.bool_) or not math.isfinite(answer):
        raise BadInput("question.not_a_number", name=name_of(quantity), value=quoted(answer))
    return float(answer)

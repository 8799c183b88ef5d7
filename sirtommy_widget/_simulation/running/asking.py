"""A student's own question about the deck, made ready to be asked of batches of deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np

from ..._base.errors import BadInput, quoted
from ..._base.words import say
from ..._game.strategy import check_function, name_of
from ..._rules.layout import Cards
from .deals import Deals
from .decks import shuffled_ranks
from .outcomes import Outcome, note_if_suits_wanted, outcome, truth
from .randomness import Seeder

OfRanks: TypeAlias = Callable[[tuple[int, ...]], object]
OfDeck: TypeAlias = Callable[[tuple[Any, ...]], object]  # of ranks, or of cards


@dataclass(frozen=True, slots=True)
class NoNumber:
    """A category or a pair, wrapped so that NumPy keeps it as one object."""

    outcome: Outcome


@dataclass(frozen=True)
class Question:
    """Goes to the workers in a player's place. Its answer is NaN where `given` is false."""

    kind: Literal["event", "quantity", "outcome"]
    function: OfDeck
    given: OfDeck | None = None
    stock: Cards | None = None  # with it, the functions are given these cards instead of ranks
    answer_types: set[type] = field(default_factory=set)  # of those given in this process

    def __post_init__(self) -> None:
        argument = "ranks" if self.stock is None else "cards"
        check_function(self.function, "event" if self.kind == "event" else "quantity", argument)
        if self.given is not None:
            check_function(self.given, "given", argument)

    @property
    def functions(self) -> tuple[object, ...]:
        return self.function, self.given

    @cached_property
    def _seeder(self) -> Seeder:
        return Seeder(*self.functions)

    def one_by_one(self, deals: Deals) -> Callable[[int], Any]:
        decks, checked = self._decks(deals), _CHECKS[self.kind]

        def answer(index: int) -> object:
            deck = tuple(decks[index])
            try:
                if self.given is not None and not truth(self.given, self.given(deck)):
                    return math.nan
                self.answer_types.add(type(value := self.function(deck)))
                return checked(self.function, value)
            except Exception as error:
                key = "question.happened" if self.stock is None else "question.happened_cards"
                deal, shown = str(deals.numbers[index]), str(deck)
                error.add_note(say(key, deal=deal, ranks=shown, cards=shown))
                if self.kind != "quantity":
                    note_if_suits_wanted(error)
                raise

        return self._seeder.seeding(answer, deals.seed, deals.numbers)

    def _decks(self, deals: Deals) -> Any:
        if self.stock is None:
            return deals.ranks().tolist()
        if deals.lists_orders:  # of a stand-in deck, which has a rank for each card
            places = deals.ranks() - 1
        else:
            places = shuffled_ranks(deals.array(), np.arange(len(self.stock), dtype=np.int8))
        return np.array(self.stock, object)[places].tolist()


def _amount(quantity: object, answer: object) -> float:
    if not isinstance(answer, Real | np.bool_) or not math.isfinite(answer):
        raise BadInput("question.not_a_number", name=name_of(quantity), value=quoted(answer))
    return float(answer)


def _any_outcome(quantity: object, answer: object) -> float | NoNumber:
    if isinstance(answer, int | float | np.bool_ | Real):
        return _amount(quantity, answer)
    return NoNumber(outcome(quantity, answer))


_CHECKS: dict[str, Callable[[object, object], object]] = {
    "event": truth,
    "quantity": _amount,
    "outcome": _any_outcome,
}

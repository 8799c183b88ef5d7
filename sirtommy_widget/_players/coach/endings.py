"""Endings to count: a few different cards are hidden, and each order can be played out by itself.

Knowing the order would gain nothing in them, so a pile's chance is the share of the orders that it
wins. `tools/endings.py` found them. A seed names one by its place, so the lists must never change.
"""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import permutations
from typing import TypeAlias

from ..._core.game import Game, store_of
from ..._core.history import History
from ..._core.record import write_record
from ..._core.rules import PLACE
from .puzzles import LEVELS, STORE, StoredPuzzle

Order: TypeAlias = tuple[int, ...]  # the hidden ranks, as they will be turned

FEWEST_HIDDEN, MOST_HIDDEN = 2, 4


@dataclass(frozen=True)
class Ending:
    seed: int  # its place in its list
    foundations: list[int]
    piles: list[list[int]]
    card: int
    wins: list[str]  # for each pile, a 1 or a 0 for each of `orders`

    @cached_property
    def start(self) -> History:
        """The position in which a pile is to be chosen."""
        game = Game.from_position(self.foundations, self.piles, self.card, seed=self.seed)
        return store_of(game).history

    @cached_property
    def orders(self) -> list[Order]:
        """Every order of the hidden cards, sorted as in a dictionary."""
        return list(permutations(sorted(card.rank for card in self.start.start.stock)))

    def can_win(self, order: Order, pile: int) -> bool:
        return self.wins[pile][self.orders.index(order)] == "1"

    def orders_won(self, pile: int) -> list[Order]:
        return [order for order in self.orders if self.can_win(order, pile)]

    @property
    def chances(self) -> dict[int, Fraction]:
        return {pile: Fraction(won.count("1"), len(won)) for pile, won in enumerate(self.wins)}

    @property
    def best_pile(self) -> int:
        return max(self.chances, key=self.chances.__getitem__)

    def as_puzzle(self) -> StoredPuzzle:
        level = LEVELS[len(self.orders[0]) - FEWEST_HIDDEN]
        return StoredPuzzle(write_record(self.start), str(PLACE[self.best_pile]), "ending", level)


@cache
def all_endings(hidden: int) -> list[Ending]:
    lists = json.loads(STORE.with_name("endings.json").read_text(encoding="utf-8"))
    return [Ending(seed, *row) for seed, row in enumerate(lists[str(hidden)])]

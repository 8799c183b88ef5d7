"""Which deals an experiment plays."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import BadInput, WrongType, quoted, whole_number
from .._game.game import Game
from .._language import number, say
from .._rules.deals import LAST_DEAL, canonical_deal
from .._rules.rules import STANDARD, Rules, checked_rules
from .decks import dealt_ranks, distinct_orders, nth_orders

MOST_GAMES = 100_000_000
MOST_ORDERS = 10_000_000


@dataclass(frozen=True, eq=False)
class Deals:
    rules: Rules
    numbers: range | NDArray[np.uint64]
    counted: bool = False  # the numbers count the deck's distinct orders, and are not deals

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, part: slice) -> "Deals":
        return replace(self, numbers=self.numbers[part])

    @property
    def exact(self) -> bool:
        """Whether these are all the orders there are."""
        return self.counted and len(self) == distinct_orders(self.rules)

    def array(self) -> NDArray[np.uint64]:
        if not isinstance(self.numbers, range):
            return self.numbers
        numbers = np.arange(len(self), dtype=np.uint64)
        numbers += np.uint64(self.numbers.start)
        return numbers

    def ranks(self) -> NDArray[np.int8]:
        return (nth_orders if self.counted else dealt_ranks)(self.array(), self.rules)

    def game(self, deal: Any) -> Game:
        """A new game on one of these deals."""
        if not self.counted:
            return Game(deal, rules=self.rules)
        index = whole_number("deal", deal, 0, distinct_orders(self.rules) - 1)
        (deck,) = nth_orders(np.array([index], np.uint64), self.rules)
        return Game(deck=deck, rules=self.rules)

    def described(self, partial: bool = False) -> str:
        count = {"count": len(self), "shown": number(len(self))}
        first, last = str(self.numbers[0]), str(self.numbers[-1])
        if self.counted:
            text = say("results.all_orders" if self.exact else "results.some_orders", **count)
        elif len(self) == 1:
            text = say("table.deal", deal=first)
        elif isinstance(self.numbers, range):
            text = say("results.deal_block", first=first, last=last)
        else:
            listed = [*map(str, self.numbers[:8]), *["…"] * (len(self) > 8)]
            text = say("results.deal_list", deals=listed)
        text += "." if self.rules == STANDARD else f", {self.rules}."
        if not isinstance(self.numbers, range) and len(np.unique(self.numbers)) < len(self):
            text += " " + say("results.repeats")
        return f"{text} {say('results.partial')}" if partial else text


def choose_deals(games: object, first_deal: object, deals: Any, rules: object) -> Deals:
    """The deals that the arguments of `simulate` stand for."""
    rules = checked_rules(rules)
    if deals is None:
        return _block(whole_number("games", games, 1, MOST_GAMES), first_deal, rules)
    if isinstance(deals, str) and deals == "all":
        if distinct_orders(rules) > MOST_ORDERS:
            raise BadInput("experiment.too_many_orders", most=number(MOST_ORDERS))
        return Deals(rules, range(distinct_orders(rules)), counted=True)
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise WrongType("experiment.not_deals", value=quoted(deals))
    if isinstance(deals, range) and (not deals or deals.step == 1 or deals[MOST_GAMES:]):
        count = whole_number("len(deals)", len(deals[: MOST_GAMES + 1]), 1, MOST_GAMES)
        return _block(count, deals.start, rules)
    numbers = np.fromiter(map(_our_number, islice(deals, MOST_GAMES + 1)), np.uint64)
    whole_number("len(deals)", len(numbers), 1, MOST_GAMES)
    return Deals(rules, numbers)


def _block(games: int, first_deal: object, rules: Rules) -> Deals:
    if first_deal is None:  # the champion trained on deals from 2^63 up
        first_deal = 10**9 + secrets.randbelow(10**12)
    first = _our_number(first_deal)
    if first + games - 1 > LAST_DEAL:
        raise BadInput("experiment.past_last_deal", last=str(LAST_DEAL))
    return Deals(rules, range(first, first + games))


def _our_number(deal: object) -> int:
    found = canonical_deal(deal)
    if not isinstance(found, int):
        raise BadInput("experiment.pysol", deal=found)
    return found

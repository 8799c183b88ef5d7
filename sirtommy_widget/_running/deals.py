"""Which deals an experiment plays."""

import secrets
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import BadInput, WrongType, quoted, whole_number
from .._game.game import Game
from .._language import number, say
from .._rules.deals import LAST_DEAL, canonical_deal
from .._rules.rules import STANDARD, Rules, checked_rules
from .._statistics import Coverage, Share
from .decks import dealt_ranks, distinct_orders, nth_orders

SomeDeals: TypeAlias = Iterable[SupportsIndex | str] | Literal["all"]

MOST_GAMES = 100_000_000
MOST_ORDERS = 10_000_000
_DEALS_LISTED = 8


@dataclass(frozen=True, eq=False)
class Deals:
    rules: Rules
    numbers: range | NDArray[np.uint64]
    _: KW_ONLY
    lists_orders: bool = False  # the numbers are places among the deck's orders, and not deals

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, part: slice) -> "Deals":
        return replace(self, numbers=self.numbers[part])

    @property
    def coverage(self) -> Coverage:
        if not self.lists_orders:
            return "sample"
        return "every order" if len(self) == distinct_orders(self.rules) else "first orders"

    def share_won(self, scores: NDArray[np.int16]) -> Share:
        """The wins among scores that were made on these deals, or on some of them."""
        return Share(int(np.count_nonzero(scores == self.rules.cards)), len(scores), self.coverage)

    def array(self) -> NDArray[np.uint64]:
        if not isinstance(self.numbers, range):
            return self.numbers
        numbers = np.arange(len(self), dtype=np.uint64)
        numbers += np.uint64(self.numbers.start)
        return numbers

    def ranks(self) -> NDArray[np.int8]:
        return (nth_orders if self.lists_orders else dealt_ranks)(self.array(), self.rules)

    def game(self, deal: object) -> Game:
        """A new game on one of these deals."""
        if not self.lists_orders:
            return Game(canonical_deal(deal), rules=self.rules)
        index = whole_number("deal", deal, 0, distinct_orders(self.rules) - 1)
        (deck,) = nth_orders(np.array([index], np.uint64), self.rules)
        return Game(deck=deck, rules=self.rules)

    def described(self, *, partial: bool = False) -> str:
        sentences = [self._named() + ("." if self.rules == STANDARD else f", {self.rules}.")]
        if not isinstance(self.numbers, range) and len(np.unique(self.numbers)) < len(self):
            sentences.append(say("results.repeats"))
        if partial:
            sentences.append(say("results.partial"))
        return " ".join(sentences)

    def _named(self) -> str:
        first, last = str(self.numbers[0]), str(self.numbers[-1])
        if self.coverage == "every order":
            return say("results.all_orders", shown=number(len(self)))
        if self.coverage == "first orders":
            return say("results.some_orders", shown=number(len(self)))
        if len(self) == 1:
            return say("table.deal", deal=first)
        if isinstance(self.numbers, range):
            return say("results.deal_block", first=first, last=last)
        listed = [str(deal) for deal in self.numbers[:_DEALS_LISTED]]
        if len(self) > _DEALS_LISTED:
            listed.append("…")
        return say("results.deal_list", deals=listed)


def choose_deals(games: object, first_deal: object, deals: object, rules: object) -> Deals:
    """The deals that the arguments of `simulate` stand for."""
    rules = checked_rules(rules)
    if deals is None:
        return _block(whole_number("games", games, 1, MOST_GAMES), first_deal, rules)
    if isinstance(deals, str) and deals == "all":
        if distinct_orders(rules) > MOST_ORDERS:
            raise BadInput("experiment.too_many_orders", most=number(MOST_ORDERS))
        return Deals(rules, range(distinct_orders(rules)), lists_orders=True)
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

"""Which deals an experiment plays."""

import random
import secrets
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from typing import Literal, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BadInput, WrongType, as_int, quoted, warn, whole_number
from ..._base.statistics import Coverage, Share
from ..._base.words import number, say
from ..._game.game import Game, game_of
from ..._game.history import History
from ..._game.strategy import Strategy
from ..._rules.deals import LAST_DEAL, canonical_deal, shuffled
from ..._rules.layout import Layout
from ..._rules.position import Position, opening_position, stock_orders
from ..._rules.rules import STANDARD, Rules, checked_rules, ordered_deck
from .decks import nth_orders, ordered_stock, shuffled_ranks
from .randomness import seeded
from .stocks import layout_to_reshuffle

SomeDeals: TypeAlias = Iterable[SupportsIndex | str] | Literal["all"]

USUAL_GAMES = 1000
MOST_GAMES = 100_000_000
MOST_ORDERS = 10_000_000
_DEALS_LISTED = 8


@dataclass(frozen=True, eq=False)
class Deals:
    rules: Rules
    numbers: range | NDArray[np.uint64]
    _: KW_ONLY
    lists_orders: bool = False  # the numbers are places among the deck's orders, and not deals
    start: Layout | None = None  # its stock is in the deck's order, and a deal reshuffles that
    seed: int = 0  # of the random numbers that the games are given

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, part: slice) -> "Deals":
        return replace(self, numbers=self.numbers[part])

    def index(self, deal: object) -> int | None:
        """Where a deal stands among these."""
        key = canonical_deal(deal)
        if not isinstance(key, int):
            return None
        if isinstance(self.numbers, range):
            return self.numbers.index(key) if key in self.numbers else None
        return next(map(int, np.flatnonzero(self.numbers == np.uint64(key))), None)

    def spread(self, count: int) -> "Deals":
        """So many of these deals, from the first to the last."""
        places = np.unique(np.linspace(0, len(self) - 1, count).round().astype(int))
        return replace(self, numbers=np.array([self.numbers[at] for at in places], np.uint64))

    @property
    def position(self) -> Position:
        """Where every game starts."""
        return self.start.position if self.start else opening_position(self.rules)

    @property
    def coverage(self) -> Coverage:
        if not self.lists_orders:
            return "sample"
        return "every order" if len(self) == stock_orders(self.position) else "first orders"

    def share_won(self, scores: NDArray[np.int16]) -> Share:
        """The wins among scores that were made on these deals, or on some of them."""
        return Share(int(np.count_nonzero(scores == self.rules.cards)), len(scores), self.coverage)

    def array(self) -> NDArray[np.uint64]:
        if not isinstance(self.numbers, range):
            return self.numbers
        numbers = np.arange(len(self), dtype=np.uint64)
        numbers += np.uint64(self.numbers.start)
        return numbers

    def ranks(self, *, compiled: bool = False) -> NDArray[np.int8]:
        """Each deal's stock."""
        if self.lists_orders:
            return nth_orders(self.array(), self.position)
        ordered = ordered_stock(self.position)
        if not compiled:
            return shuffled_ranks(self.array(), ordered)
        from ..compiler.loop import compiled_shuffle

        return compiled_shuffle(len(ordered))(self.array(), ordered)

    def game(self, deal: object) -> Game:
        """A new game on one of these deals."""
        if not (self.lists_orders or self.start):
            return Game(canonical_deal(deal), rules=self.rules)
        start = self.start or Layout.face_down(ordered_deck(self.rules), self.rules)
        if self.lists_orders:
            index = whole_number("deal", deal, 0, stock_orders(self.position) - 1)
            (ranks,) = nth_orders(np.array([index], np.uint64), self.position)
            places = ranks.argsort(kind="stable").argsort()
            stock = tuple(start.stock[place] for place in places)
        else:
            stock = shuffled(start.stock, _our_number(deal))
        return game_of(History(self.rules, None, replace(start, stock=stock)))

    def played(self, deal: object, strategy: Strategy) -> Game:
        """One of these deals as the run played it, with the same random numbers."""
        game = self.game(deal)
        key = canonical_deal(deal)
        with seeded(self.seed, key if isinstance(key, int) else 0):
            return game.finish(strategy.function)

    def fresh(self, games: object) -> "Deals":
        """Other deals from the same start, with other random numbers."""
        return replace(choose_deals(games, None, None, self.rules), start=self.start)

    def described(self, *, partial: bool = False) -> str:
        sentences = [self._named() + ("." if self.rules == STANDARD else f", {self.rules}.")]
        if self.start:
            sentences.append(say("results.from_a_start"))
        if not isinstance(self.numbers, range) and len(np.unique(self.numbers)) < len(self):
            sentences.append(say("results.repeats"))  # only an old pickle can have them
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


def choose_deals(
    games: object,
    first_deal: object,
    deals: object,
    rules: object,
    start: object = None,
    seed: object = None,
    usual_games: int = USUAL_GAMES,
) -> Deals:
    """The deals that the arguments of `simulate` stand for."""
    rules = checked_rules(rules)
    layout = layout_to_reshuffle(start, rules)
    position = layout.position if layout else opening_position(rules)
    chosen = _numbered(games, first_deal, deals, position)
    seed = random.getrandbits(64) if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
    given = {"games": (games, usual_games), "first_deal": (first_deal, 1)}
    ignored = [name for name, (value, usual) in given.items() if as_int(value) != usual]
    if deals is not None and ignored:
        warn("experiment.ignored", names=ignored)
    return replace(chosen, start=layout, seed=seed)


def _numbered(games: object, first_deal: object, deals: object, start: Position) -> Deals:
    rules = start.rules
    if deals is None:
        return _block(whole_number("games", games, 1, MOST_GAMES), first_deal, rules)
    if isinstance(deals, str) and deals == "all":
        if stock_orders(start) > MOST_ORDERS:
            raise BadInput("experiment.too_many_orders", most=number(MOST_ORDERS))
        return Deals(rules, range(stock_orders(start)), lists_orders=True)
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise WrongType("experiment.not_deals", value=quoted(deals))
    if isinstance(deals, range) and (not deals or deals.step == 1 or deals[MOST_GAMES:]):
        count = whole_number("len(deals)", len(deals[: MOST_GAMES + 1]), 1, MOST_GAMES)
        return _block(count, deals.start, rules)
    numbers = np.fromiter(map(_our_number, islice(deals, MOST_GAMES + 1)), np.uint64)
    whole_number("len(deals)", len(numbers), 1, MOST_GAMES)
    _, firsts = np.unique(numbers, return_index=True)
    if len(firsts) < len(numbers):  # a deal would only give the same game again
        warn("experiment.repeats", listed=number(len(numbers)), different=number(len(firsts)))
    return Deals(rules, numbers[np.sort(firsts)])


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

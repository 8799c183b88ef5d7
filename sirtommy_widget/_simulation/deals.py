"""Which deals a run plays, with their decks and their random numbers.

Many decks are one array of ranks, with one row a deck, in the order dealt. A game's random numbers
depend only on the run's seed and the deal.
"""

import random
import secrets
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.deals import GOLDEN_GAMMA, LAST_DEAL, Cards, Layout, canonical_deal, mix, shuffled
from .._core.errors import BadInput, WrongType, as_int, quoted, warn, whole_number
from .._core.fingerprint import libraries_used
from .._core.game import Game, game_of
from .._core.history import History
from .._core.position import Position, opening_position, stock_orders
from .._core.rules import STANDARD, Rules, checked_rules, ordered_deck
from .._core.statistics import Coverage, Share
from .._core.strategy import Strategy
from .._core.words import number, say
from .outcomes import layout_to_reshuffle


def ordered_stock(position: Position) -> NDArray[np.int8]:
    return np.repeat(np.arange(len(position.unseen), dtype=np.int8), position.unseen)


def shuffled_ranks(deals: NDArray[np.uint64], ordered: NDArray[np.int8]) -> NDArray[np.int8]:
    """The shuffle of `_core.deals`, one swap at a time across all the deals."""
    decks = np.tile(ordered, (len(deals), 1))
    flat, rows = decks.reshape(-1), np.arange(len(deals)) * len(ordered)
    state: Any = deals.copy()
    for i in range(len(ordered) - 1, 0, -1):
        state += np.uint64(GOLDEN_GAMMA)
        others = rows + (mix(state) % np.uint64(i + 1)).astype(np.intp)
        taken = flat[others]
        flat[others] = decks[:, i]
        decks[:, i] = taken
    return decks


def nth_orders(indexes: NDArray[np.uint64], position: Position) -> NDArray[np.int8]:
    """The stock's distinct orders with these places in dictionary order."""
    decks = np.empty((len(indexes), position.stock_size), np.int8)
    rows, rest = np.arange(len(indexes)), indexes.astype(np.int64)
    left = np.tile(position.unseen[1:], (len(indexes), 1))
    orders = np.full(len(indexes), stock_orders(position))
    for place in range(position.stock_size):
        starting_with = orders[:, None] * left // (position.stock_size - place)
        up_to = starting_with.cumsum(axis=1)
        chosen = (up_to <= rest[:, None]).sum(axis=1)
        orders = starting_with[rows, chosen]
        rest -= up_to[rows, chosen] - orders
        left[rows, chosen] -= 1
        decks[:, place] = chosen + 1
    return decks


Answer = TypeVar("Answer")

generators_lock = threading.RLock()  # all threads share the generators

_RULES_AND_STRATEGY = ("cards", "deals", "lookahead", "position", "rules", "strategy")
_NEVER_RANDOM = (
    *("builtins", "collections", "functools", "itertools", "math", "operator"),
    *(f"sirtommy_widget._core.{name}" for name in _RULES_AND_STRATEGY),
    "sirtommy_widget.strategies",
)


_LEAST_FRESH, _FRESH_CHOICES = 10**9, 10**12  # The champion trained on deals from 2^63 up.


class _Generator(NamedTuple):
    seed: Callable[[int], object]
    state: Callable[[], Any]
    restore: Callable[[Any], object]


def _seed_numpy(key: int) -> None:
    # Without the fifth word, NumPy's numbers would be the very same as `random`'s.
    np.random.seed([*(key >> shift & 0xFFFFFFFF for shift in (0, 32, 64, 96)), 1])


_GENERATORS = {
    "random": _Generator(random.seed, random.getstate, random.setstate),
    "numpy": _Generator(_seed_numpy, np.random.get_state, np.random.set_state),
}


@contextmanager
def seeded(seed: int, deal: SupportsIndex) -> Iterator[None]:
    """The caller's own generators are as they were when the block ends."""
    with generators_lock:
        before = [(generator, generator.state()) for generator in _GENERATORS.values()]
        try:
            for generator in _GENERATORS.values():
                generator.seed(seed << 64 | int(deal))
            yield
        finally:
            for generator, state in before:
                generator.restore(state)


class Seeder:
    """Seeds only the generators that the given functions could call, or all if none is given.

    Seeding takes as long as a short game, so it is skipped where it can be.
    """

    def __init__(self, *functions: object) -> None:
        reached = map(_generators_behind, libraries_used(functions))
        self._used = set().union(*reached) if functions else set(_GENERATORS)

    def seeding(
        self, answer: Callable[[int], Answer], seed: int, deals: range | NDArray[np.uint64]
    ) -> Callable[[int], Answer]:
        """`answer(index)`, with that deal's random numbers. Call it within `seeded`."""
        seeders = [_GENERATORS[name].seed for name in self._used]

        def seeded_answer(index: int) -> Answer:
            for reseed in seeders:
                reseed(seed << 64 | int(deals[index]))
            return answer(index)

        return seeded_answer if seeders else answer

    def answers(
        self, answer: Callable[[int], Answer], seed: int, deals: range | NDArray[np.uint64]
    ) -> list[Answer]:
        with seeded(seed, deals[0]):
            return list(map(self.seeding(answer, seed, deals), range(len(deals))))


def _generators_behind(module: str) -> set[str]:
    if any(f"{module}.".startswith(f"{each}.") for each in _NEVER_RANDOM):
        return set()
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names or package == "sirtommy_widget":
        return {"random"}
    return {"numpy"} if package == "numpy" else set(_GENERATORS)


def shared_generator(name: str) -> object:
    """The object behind `random.choice`, or behind `numpy.random.choice`."""
    function: Any = (random if name == "random" else np.random).choice
    return function.__self__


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
    start: Layout | None = None  # Each deal reshuffles its stock, which is in the deck's order.
    seed: int = 0  # of the random numbers that the games are given

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, part: slice) -> "Deals":
        return replace(self, numbers=self.numbers[part])

    def index(self, deal: object) -> int | None:
        """The place of a deal among these, or None if it is not one of them."""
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
        from .compiler.loop import compiled_shuffle

        return compiled_shuffle(len(ordered))(self.array(), ordered)

    def shuffles_of(self, stock: Cards) -> Any:
        """Each deal's order of these cards, as a list."""
        if self.lists_orders:  # They are the orders of a stand-in deck with a rank for each card.
            places = self.ranks() - 1
        else:
            places = shuffled_ranks(self.array(), np.arange(len(stock), dtype=np.int8))
        return np.array(stock, object)[places].tolist()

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

    def following(self, games: int) -> "Deals":
        """Like `fresh`, but this run's seed decides the deals and their random numbers."""
        picker = random.Random(self.seed)
        block = _block(games, _LEAST_FRESH + picker.randrange(_FRESH_CHOICES), self.rules)
        return replace(block, start=self.start, seed=picker.getrandbits(64))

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
    if first_deal is None:
        first_deal = _LEAST_FRESH + secrets.randbelow(_FRESH_CHOICES)
    first = _our_number(first_deal)
    if first + games - 1 > LAST_DEAL:
        raise BadInput("experiment.past_last_deal", last=str(LAST_DEAL))
    return Deals(rules, range(first, first + games))


def _our_number(deal: object) -> int:
    found = canonical_deal(deal)
    if not isinstance(found, int):
        raise BadInput("experiment.pysol", deal=found)
    return found

"""Exact odds, as `Fraction`s that show their working. Each function takes a game or a position."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import TYPE_CHECKING, Any

from ._analysis.judge import Judge, is_small, position_of, size_limit
from ._display.report import Report, Reported
from ._errors import BadInput, whole_number
from ._game.game import Game
from ._language import Message, number, percent, say
from ._rules.cards import Card, read_rank
from ._rules.position import Position, needed_ranks, stock_orders

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["next_fits", "wait", "wait_distribution", "win", "within"]


class _Answer(Reported, Fraction):
    """A `Fraction` that remembers the counts it came from: 8/42, and not only 4/21."""

    _top: int
    _bottom: int
    _working: Message | str
    _is_chance: bool

    def __new__(cls, top: int, bottom: int, working: Any = "", is_chance: bool = True) -> "_Answer":
        answer = super().__new__(cls, top, bottom)
        answer._top, answer._bottom = top, bottom
        answer._working, answer._is_chance = working, is_chance
        return answer

    @property
    def working(self) -> str:
        """How the answer was reached."""
        return str(self._working)

    def __str__(self) -> str:
        lowest = Fraction.__str__(self)
        forms = dict.fromkeys(
            [f"{self._top}/{self._bottom}" if self._bottom > 1 else lowest, lowest]
        )
        if self.denominator == 1:
            return " = ".join(forms)
        rounded = percent(float(self)) if self._is_chance else number(float(self), 2)
        exact = (self * (1000 if self._is_chance else 100)).denominator == 1
        return f"{' = '.join(forms)} {'=' if exact else '≈'} {rounded}"

    __repr__ = __str__

    def __format__(self, form: str) -> str:
        return format(float(self), form) if form else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Answer, (self._top, self._bottom, self._working, self._is_chance)

    def __copy__(self) -> "_Answer":
        return self

    def __deepcopy__(self, memo: Any) -> "_Answer":
        return self

    def _report(self) -> Report:
        return Report(str(self), notes=[self.working])


def next_fits(game: Game | Position) -> Fraction:
    """The chance that the next card fits the foundations as they stand."""
    position = position_of(game)
    if not position.stock_size:
        raise BadInput("odds.stock_empty")
    counts = {rank: position.unseen[rank] for rank in needed_ranks(position)}
    cards = [Message("odds.of_rank", count=n, rank=rank) for rank, n in counts.items() if n]
    fitting = sum(counts.values())
    key = "odds.fitting" if fitting else "odds.none_fitting"
    working = Message(key, fitting=fitting, count=position.stock_size, cards=cards)
    return _Answer(fitting, position.stock_size, working)


def within(game: Game | Position, rank: int | Card | str, cards: int) -> Fraction:
    """The chance that a rank shows among the next so many cards (or all, if there are fewer)."""
    rank, wanted, unseen = _supply(game, rank)
    cards = min(whole_number("cards", cards, 0, 1000), unseen)
    ways, misses = comb(unseen, cards), comb(unseen - wanted, cards)
    working = Message(
        "odds.within", rank=rank, wanted=wanted, unseen=unseen, others=unseen - wanted, cards=cards
    )
    return _Answer(ways - misses, ways, working)


def wait(game: Game | Position, rank: int | Card | str) -> Fraction:
    """The mean number of cards turned until a rank shows, that card included."""
    return wait_distribution(game, rank).mean


def wait_distribution(game: Game | Position, rank: int | Card | str) -> "_Wait":
    """A mapping from each length of the wait to its chance, with `mean`, `median` and `plot()`."""
    rank, wanted, unseen = _supply(game, rank)
    if not wanted:
        raise BadInput("odds.none_left", rank=rank)
    return _Wait(rank, wanted, unseen)


def win(game: Game | Position) -> Fraction:
    """The chance of winning with the best play that cannot see the stock.

    It takes endings with up to 4 cards face down, and small decks such as `Rules(2, 5, 2)`.
    """
    position = position_of(game)
    if not is_small(position):
        raise BadInput("odds.too_large", size=size_limit())
    orders = stock_orders(position)
    wins = int(Judge().exact_chance(position) * orders)
    return _Answer(wins, orders, Message("odds.win", wins=number(wins), orders=number(orders)))


class _Wait(Reported, Mapping[int, Fraction]):
    def __init__(self, rank: int, wanted: int, unseen: int) -> None:
        self._rank = rank
        # The wait ends at card n when the other wanted cards all lie after it.
        self._chances: dict[int, Fraction] = {
            n: _Answer(comb(unseen - n, wanted - 1), comb(unseen, wanted))
            for n in range(1, unseen - wanted + 2)
        }
        working = Message(
            "odds.wait", rank=rank, wanted=wanted, unseen=unseen, others=unseen - wanted
        )
        self.mean: Fraction = _Answer(unseen + 1, wanted + 1, working, is_chance=False)
        so_far = enumerate(accumulate(self.values()), 1)
        self.median = next(n for n, chance in so_far if 2 * chance >= 1)

    def __getitem__(self, cards: int) -> Fraction:
        return self._chances[cards]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def plot(self) -> "Figure":
        """The chance of each length of wait."""
        from ._display import charts

        figure, (axes,) = charts.figure()
        charts.bars(axes, list(self), list(map(float, self.values())), float(self.mean))
        charts.title(axes, say("odds.wait_title", rank=self._rank))
        axes.set(xlabel=say("odds.cards_turned"), ylabel=say("odds.chance"))
        return figure

    def _report(self) -> Report:
        summary = say("odds.wait_summary", most=len(self), median=self.median, mean=str(self.mean))
        return Report(say("odds.wait_title", rank=self._rank), notes=[summary])


def _supply(game: Game | Position, rank: object) -> tuple[int, int, int]:
    """The rank as a number, how many of it are unseen, and how many cards are unseen in all."""
    position = position_of(game)
    if isinstance(rank, Card):
        rank = rank.rank
    elif isinstance(rank, str):
        rank = read_rank(rank)
    rank = whole_number("rank", rank, 1, position.rules.ranks)
    return rank, position.unseen[rank], position.stock_size

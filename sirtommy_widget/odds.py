"""Exact odds, as `Fraction`s that show their working. Each function takes a game or a position."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import comb
from typing import TYPE_CHECKING, Any

from ._core.cards import Card, read_rank
from ._core.chart import Axis, Bars, Chart, Panel, mean_rule
from ._core.errors import BadInput, whole_number
from ._core.game import Game
from ._core.plotting import plotted
from ._core.position import Position, needed_ranks, stock_orders
from ._core.report import Report, Reported
from ._core.words import Message, number, percent, say
from ._players.champion.judge import exact_chance, is_small, position_of, size_limit

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["next_fits", "wait", "wait_distribution", "win", "within"]


class Odds(Reported, Fraction):
    """An exact answer. It is a `Fraction` that also remembers its counts and its `working`.

    >>> odds = st.odds.next_fits(st.Game(7))
    >>> odds.working
    '4 of the 52 unseen cards: four aces'
    >>> 1 - odds
    Fraction(12, 13)
    """

    _top: int
    _bottom: int
    _working: Message | str
    _is_chance: bool

    def __new__(
        cls, top: int, bottom: int, working: Message | str = "", *, is_chance: bool = True
    ) -> "Odds":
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
        return partial(Odds, is_chance=self._is_chance), (self._top, self._bottom, self._working)

    def __copy__(self) -> "Odds":
        return self

    def __deepcopy__(self, memo: object) -> "Odds":
        return self

    def _report(self) -> Report:
        return Report(str(self), notes=[self.working])


def next_fits(game: Game | Position) -> Odds:
    """The chance that the next card fits the foundations as they stand.

    Args:
        game: A `Game` or a `Position`.

    >>> st.odds.next_fits(st.Game(7))
    4/52 = 1/13 ≈ 7.7%
    """
    position = position_of(game)
    if not position.stock_size:
        raise BadInput("odds.stock_empty")
    counts = {rank: position.unseen[rank] for rank in needed_ranks(position)}
    cards = [Message("odds.of_rank", count=n, rank=rank) for rank, n in counts.items() if n]
    fitting = sum(counts.values())
    key = "odds.fitting" if fitting else "odds.none_fitting"
    working = Message(key, fitting=fitting, count=position.stock_size, cards=cards)
    return Odds(fitting, position.stock_size, working)


def within(game: Game | Position, rank: int | Card | str, cards: int) -> Odds:
    """The chance that a rank shows among the next few cards.

    Args:
        game: A `Game` or a `Position`.
        rank: A number from 1 to 13, a `Card`, or text such as "A".
        cards: How many cards are turned. If the stock has fewer, all of them are.

    >>> st.odds.within(st.Game(7), "A", 2)
    198/1326 = 33/221 ≈ 14.9%
    """
    rank, wanted, unseen = _supply(game, rank)
    cards = min(whole_number("cards", cards, 0, 1000), unseen)
    ways, misses = comb(unseen, cards), comb(unseen - wanted, cards)
    working = Message(
        "odds.within", rank=rank, wanted=wanted, unseen=unseen, others=unseen - wanted, cards=cards
    )
    return Odds(ways - misses, ways, working)


def wait(game: Game | Position, rank: int | Card | str) -> Odds:
    """The mean number of cards turned until a rank shows, that card included.

    Args:
        game: A `Game` or a `Position`.
        rank: A number from 1 to 13, a `Card`, or text such as "A".

    >>> st.odds.wait(st.Game(7), "A")
    53/5 = 10.60
    """
    return wait_distribution(game, rank).mean


def wait_distribution(game: Game | Position, rank: int | Card | str) -> "WaitDistribution":
    """The chance of each length of the wait for a rank.

    Args:
        game: A `Game` or a `Position`.
        rank: A number from 1 to 13, a `Card`, or text such as "A".

    >>> st.odds.wait_distribution(st.Game(7), "A").median
    9
    """
    rank, wanted, unseen = _supply(game, rank)
    if not wanted:
        raise BadInput("odds.none_left", rank=rank)
    return WaitDistribution(rank, wanted, unseen)


def win(game: Game | Position) -> Odds:
    """The chance of winning with the best play that cannot see the stock.

    It takes endings with up to 4 cards face down, and small decks such as `Rules(2, 5, 2)`.

    Args:
        game: A `Game` or a `Position`.

    >>> st.odds.win(st.Game(1, rules=st.Rules(piles=1, ranks=5, suits=1)))
    42/120 = 7/20 = 35.0%
    """
    position = position_of(game)
    if not is_small(position):
        raise BadInput("odds.too_large", size=size_limit())
    orders = stock_orders(position)
    wins = int(exact_chance(position) * orders)
    return Odds(wins, orders, Message("odds.win", wins=number(wins), orders=number(orders)))


class WaitDistribution(Reported, Mapping[int, Odds]):
    """A mapping from each length of a wait to its chance, with the `mean` and the `median`.

    >>> float(st.odds.wait_distribution(st.Game(7), "A")[1]) == 4 / 52
    True
    """

    def __init__(self, rank: int, wanted: int, unseen: int) -> None:
        self._rank = rank
        # The wait ends at card n when the other wanted cards all lie after it.
        self._chances: dict[int, Odds] = {
            n: Odds(comb(unseen - n, wanted - 1), comb(unseen, wanted))
            for n in range(1, unseen - wanted + 2)
        }
        working = Message(
            "odds.wait", rank=rank, wanted=wanted, unseen=unseen, others=unseen - wanted
        )
        self.mean = Odds(unseen + 1, wanted + 1, working, is_chance=False)
        so_far = enumerate(accumulate(self.values()), 1)
        self.median = next(n for n, chance in so_far if 2 * chance >= 1)

    def __getitem__(self, cards: int) -> Odds:
        return self._chances[cards]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def plot(self) -> "Figure":
        """Draw the chance of each length of the wait.

        >>> figure = st.odds.wait_distribution(st.Game(7), "A").plot()
        """
        return plotted(self._chart())

    def _chart(self) -> Chart:
        bars = Bars(list(self), [float(chance) for chance in self.values()])
        x, y = Axis(say("odds.cards_turned"), "whole"), Axis(say("odds.chance"), "percent")
        title = say("odds.wait_title", rank=self._rank)
        return Chart([Panel(title, x, y, [bars, mean_rule(float(self.mean))])])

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

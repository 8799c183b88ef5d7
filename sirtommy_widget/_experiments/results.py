"""How one strategy did."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._display.report import Report, Reported, data_frame, precision, shown_share
from .._errors import WrongType
from .._game.game import Game
from .._game.strategy import Strategy, name_of
from .._intervals import wilson
from .._language import number, say
from .._rules.rules import STANDARD, Rules
from .deals import Deals, choose_deals
from .questions import OfRanks
from .run import Manner, play_all
from .split import Split

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.figure import Figure


class Results(Reported):
    """A strategy's games.

    `scores` has the cards up in each game, and `partial` is true if the run was interrupted.
    """

    def __init__(self, strategy: Strategy, name: str, asked: Deals, scores: Any) -> None:
        self.name = name
        self.scores: NDArray[np.int16] = scores
        self.partial = len(scores) < len(asked)
        self._strategy = strategy
        self._deals = asked[: len(scores)]

    @property
    def games(self) -> int:
        """The number of games played."""
        return len(self.scores)

    @cached_property
    def deals(self) -> NDArray[np.uint64]:
        """Each game's deal; with `deals="all"`, its order's place in dictionary order."""
        return self._deals.array()

    @cached_property
    def won(self) -> NDArray[np.bool_]:
        """Whether each game was won."""
        return np.equal(self.scores, self._deals.rules.cards)

    @property
    def wins(self) -> int:
        """The number of games won."""
        return int(np.count_nonzero(self.won))

    @property
    def win_rate(self) -> float | Fraction:
        """The share of games won: an exact `Fraction` if every order was played."""
        return Fraction(self.wins, self.games) if self._deals.exact else self.wins / self.games

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval for the win rate, or None if the rate is exact."""
        return None if self._deals.counted else wilson(self.wins, self.games)

    @property
    def mean_score(self) -> float:
        """The mean number of cards up."""
        return float(self.scores.mean())

    def game(self, deal: int) -> Game:
        """A deal as the strategy plays it. Show it with `SirTommy`, or `restart()` it."""
        return self._deals.game(deal).finish(self._strategy)

    def by(self, quantity: OfRanks, bins: int | Iterable[float] | None = None) -> Split:
        """Split the games by a number `quantity(ranks)`, worked out from the deck's order.

        `bins` is how many equal bins, or the top of each: [5, 10] gives "up to 5", "over 5, up to
        10" and "over 10". Without it, each value is a bin.
        """
        return Split(self.name, self._deals, self.scores, quantity, bins)

    def to_frame(self) -> Any:
        """A pandas frame with a row a game: `deal`, `score` and `won`."""
        return data_frame({"deal": self.deals, "score": self.scores, "won": self.won})

    def plot(self) -> "Figure":
        """The running win rate in its interval, and how the scores are spread."""
        from .._display import charts

        figure, (running, spread) = charts.figure(2)
        charts.running_share(running, self.won, self._deals.counted)
        charts.title(running, say("plot.win_rate_of", name=self.name))
        scores, counts = np.unique(self.scores, return_counts=True)
        bars = charts.bars(spread, scores.tolist(), list(counts / self.games), self.mean_score)
        if self.wins:
            bars[-1].set(color=charts.GOLD, label=say("view.won"))
            spread.legend(frameon=False, loc="upper left")
        charts.title(spread, say("plot.scores"))
        spread.set(xlabel=say("results.cards_up"), ylabel=say("plot.share_of_games"))
        return figure

    def _report(self) -> Report:
        counts = {"wins": number(self.wins), "games": number(self.games), "count": self.games}
        rate = shown_share(self.wins, self.games, self.interval)
        mean = say(
            "results.mean_score", mean=number(self.mean_score, 1), cards=self._deals.rules.cards
        )
        return Report(
            say("results.won", name=self.name, rate=rate, **counts),
            notes=[
                *precision(self.interval, self._deals.exact, "results.exact_play"),
                mean,
                self._deals.described(self.partial),
            ],
        )


def simulate(
    strategy: Strategy,
    games: int = 1000,
    *,
    first_deal: int | None = 1,
    deals: Any = None,
    rules: Rules = STANDARD,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool | None = None,
    compiled: bool | None = None,
) -> Results:
    """Let a strategy play many deals: up to 100 million.

    It plays `games` deals from `first_deal` on (None picks fresh ones), or the numbers in
    `deals`, or with `deals="all"` every distinct order of a small deck.

    `jobs` is the number of cores (one by default, -1 for all), and `executor` any
    `concurrent.futures.Executor`. `compiled=True` compiles the strategy with Numba; built-in ones
    compile by themselves for long runs. None of these changes a result. An interrupt keeps the
    games played so far.
    """
    if isinstance(strategy, list | tuple | dict):
        raise WrongType("compare.is_for_several")
    chosen = choose_deals(games, first_deal, deals, rules)
    (scores,) = play_all([strategy], chosen, Manner(jobs, executor, progress, compiled))
    return Results(strategy, name_of(strategy), chosen, scores)

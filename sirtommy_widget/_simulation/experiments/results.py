"""How one strategy did."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BadInput
from ..._base.statistics import Share
from ..._base.words import number, say
from ..._display.chart import GOLD, Axis, Bars, Chart, Panel, Series, mean_rule
from ..._display.panels import running_share
from ..._display.plotting import plotted
from ..._display.report import Frame, Report, Reported, data_frame, precision, shown_share
from ..._game.game import Game
from ..._game.strategy import Strategy
from ..._rules.pickling import as_plain_data
from ..compiler.outcomes import outcome_of
from ..running.asking import OfRanks
from ..running.deals import Deals
from ..running.players import is_built_in, scores_in
from .split import Split, split_by

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(eq=False, repr=False, kw_only=True)
class Results(Reported):
    """What `simulate` returns: one strategy's games.

    `scores` has the cards up in each game. `partial` is true if the run was interrupted.

    >>> results = st.simulate(st.strategies.closest, deals=[2, 7])
    >>> results.scores.tolist(), results.wins, results.win_rate
    ([52, 35], 1, 0.5)
    """

    name: str
    scores: NDArray[np.int16]
    partial: bool
    _strategy: Strategy
    _deals: Deals
    _outcomes: NDArray[np.integer[Any]] | None = None  # without them, only scores can be checked

    __reduce_ex__ = as_plain_data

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
        return self._share.hits

    @property
    def win_rate(self) -> float | Fraction:
        """The share of games won: an exact `Fraction` if every order was played."""
        return self._share.rate

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval for the win rate, or None if the rate is exact."""
        return self._share.interval

    @property
    def mean_score(self) -> float:
        """The mean number of cards up."""
        return float(self.scores.mean())

    def game(self, deal: SupportsIndex) -> Game:
        """Open one deal as the strategy played it. Show it with `SirTommy`, or `restart()` it.

        The strategy plays the deal again. If it makes other moves this time, you get an error.

        Args:
            deal: One of the numbers in `deals`.

        >>> st.simulate(st.strategies.closest, 10).game(7).score
        35
        """
        game, index = self._deals.played(deal, self._strategy), self._deals.index(deal)
        if index is not None and not self._is_counted(game, index):
            raise BadInput("results.strategy_changed", name=self.name, deal=str(deal))
        return game

    def by(self, quantity: OfRanks, bins: int | Iterable[float] | None = None) -> Split:
        """Split the games into groups by something about the deck.

        Args:
            quantity: A function from the deck's ranks, in the order dealt, to a number.
            bins: How many equal groups to make, or the top of each: [5, 10] gives "up to 5",
                "over 5, up to 10" and "over 10". By default each value is a group.

        >>> results = st.simulate(st.strategies.closest, 1000)
        >>> [group.label for group in results.by(lambda ranks: ranks[0], [6]).groups]
        ['1–6', '7–13']
        """
        return split_by(quantity, bins, self.name, self._deals, self.scores, partial=self.partial)

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each game.

        >>> list(st.simulate(st.strategies.closest, 10).to_frame().columns)
        ['deal', 'score', 'won']
        """
        return data_frame({"deal": self.deals, "score": self.scores, "won": self.won})

    def plot(self) -> "Figure":
        """Draw how the win rate settles, and how the scores are spread.

        >>> figure = st.simulate(st.strategies.closest).plot()
        """
        return plotted(self._chart())

    def _is_counted(self, game: Game, index: int) -> bool:
        if self._outcomes is None:
            return game.score == int(self.scores[index])
        return outcome_of(game.score, game.moves, self._strategy) == int(self._outcomes[index])

    @property
    def _share(self) -> Share:
        return self._deals.share_won(self.scores)

    def _chart(self) -> Chart:
        title, label = say("plot.win_rate_of", name=self.name), say("compare.rate")
        running = running_share(title, label, self.won, self._deals.coverage)
        lost, counts = np.unique(self.scores[~self.won], return_counts=True)
        series: list[Series] = [Bars(lost.tolist(), (counts / self.games).tolist())]
        if self.wins:
            cards, share = self._deals.rules.cards, float(self.win_rate)
            series.append(Bars([cards], [share], label=say("view.won"), colour=GOLD))
        x, y = Axis(say("results.cards_up"), "whole"), Axis(say("plot.share_of_games"), "percent")
        spread = Panel(say("plot.scores"), x, y, [*series, mean_rule(self.mean_score)])
        return Chart([running, spread], width=9.5)

    def _report(self) -> Report:
        counts = {"wins": number(self.wins), "games": number(self.games), "count": self.games}
        mean, cards = number(self.mean_score, 1), self._deals.rules.cards
        return Report(
            say("results.won", name=self.name, rate=shown_share(self._share), **counts),
            notes=[
                *precision(self._share, "results.exact_play"),
                say("results.mean_score", mean=mean, cards=cards),
                self._deals.described(partial=self.partial),
            ],
        )


def results_of(
    strategy: Strategy, name: str, asked: Deals, outcomes: NDArray[np.integer[Any]]
) -> Results:
    """There are fewer outcomes than deals if the run was interrupted."""
    return Results(
        name=name,
        scores=scores_in(outcomes),
        partial=len(outcomes) < len(asked),
        _strategy=strategy,
        _deals=asked[: len(outcomes)],
        _outcomes=None if is_built_in(strategy) else outcomes,
    )

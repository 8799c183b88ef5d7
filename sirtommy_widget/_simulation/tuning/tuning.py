"""What a search for a strategy's numbers found."""

from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ..._base.statistics import Share
from ..._base.words import number, percent, say
from ..._display.chart import GOLD, GREY, RED, Axis, Chart, Line, Panel, Points, Rule, Series
from ..._display.plotting import plotted
from ..._display.report import Report, Reported, share_with_range
from ..._game.strategy import StrategyFunction
from ..._rules.pickling import as_plain_data
from ..experiments.results import Results
from ..running.deals import Deals

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_PANELS = 3  # for single keywords. With more of them, no one shows a pattern by itself.


class Candidate(NamedTuple):
    numbers: dict[str, float]
    wins: int
    share_up: float  # of all the cards in all its games

    @property
    def merit(self) -> float:
        """Cards only break ties, which guides a search that has won nothing yet."""
        return self.wins + self.share_up / 2


@dataclass(eq=False, repr=False, kw_only=True)
class Tuning(Reported):
    """What `tune` returns. `results` has the winner's games on fresh deals.

    `partial` is true if the search was interrupted.

    >>> def one_pile(position, pile=0):
    ...     return pile
    >>> tuning = st.tune(one_pile, {"pile": range(4)}, 5, candidates=3, compiled=False)
    >>> tuning.best, tuning.strategy(st.Game(7).position)
    ({'pile': 0}, 0)
    """

    results: Results
    partial: bool
    _tried: list[Candidate]
    _deals: Deals

    __reduce_ex__ = as_plain_data

    @property
    def best(self) -> dict[str, float]:
        """The numbers that won most on the tuning deals."""
        return dict(self._winner.numbers)

    @property
    def strategy(self) -> StrategyFunction:
        """The strategy with those numbers filled in."""
        return self.results._strategy.function  # noqa: SLF001

    @property
    def flattery(self) -> float:
        """The winner's win rate on the tuning deals, less its win rate on fresh ones."""
        return self._rate(self._winner) - float(self.results.win_rate)

    def plot(self) -> "Figure":
        """Draw each candidate's win rate, in order and, for up to three keywords, by their values.

        >>> tuning = st.tune(lambda p, pile: pile, {"pile": range(4)}, 5, compiled=False)
        >>> figure = tuning.plot()
        """
        return plotted(self._chart())

    @property
    def _winner(self) -> Candidate:
        return max(self._tried, key=lambda each: each.merit)

    def _rate(self, candidate: Candidate) -> float:
        return candidate.wins / len(self._deals)

    def _chart(self) -> Chart:
        order, rates = range(1, len(self._tried) + 1), list(map(self._rate, self._tried))
        fresh, y = float(self.results.win_rate), Axis(say("compare.rate"), "percent")
        series: list[Series] = [
            Points(order, rates, colour=GREY),
            Line(order, list(accumulate(rates, max)), in_steps=True, label=say("tuning.so_far")),
            Rule("y", fresh, label=say("tuning.on_fresh", rate=percent(fresh)), colour=RED),
        ]
        x = Axis(say("tuning.candidate"), "whole")
        panels = [Panel(say("tuning.search"), x, y, series, legend="below")]
        for name, best in self.best.items() if len(self.best) <= _MOST_PANELS else ():
            every = Points([each.numbers[name] for each in self._tried], rates, colour=GREY)
            winner = Points([best], [max(rates)], "star", colour=GOLD)
            panels.append(Panel(f"{name} = {best}", Axis(name), y, [every, winner]))
        return Chart(panels, width=max(7, 3.4 * len(panels)))

    def _report(self) -> Report:
        games, fresh = len(self._deals), Share(self.results.wins, self.results.games, "sample")
        way = "flattered" if self.flattery > 0 else "not_flattered"
        notes = [
            say(
                "tuning.gain",
                candidates=number(len(self._tried)),
                games=number(games),
                first=percent(self._rate(self._tried[0])),
                best=percent(self._rate(self._winner)),
            ),
            say(f"tuning.{way}", points=number(100 * abs(self.flattery), 1)),
        ]
        if self.partial:
            notes.append(say("results.partial"))
        lead = say(
            "tuning.lead",
            name=self.results.name,
            rate=share_with_range(fresh),
            games=number(self.results.games),
        )
        return Report(lead, notes=notes)

"""A tournament's result, and its plot of the entries against the built-in strategies."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..._core import chart
from ..._core.chart import Chart, Rule, win_rates
from ..._core.plotting import plotted
from ..._core.report import Frame, Report, Reported, data_frame, share_with_range
from ..._core.statistics import Share, mcnemar, wilson
from ..._core.strategy import resolved
from ..._core.words import number, percent, say
from ..._simulation.comparison import CLEAR_BELOW
from ..._simulation.deals import Deals
from ..._simulation.players import Player, scores_in
from ...strategies import closest, patient, random

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CHAMPIONS_WIN_RATE = 0.954  # it is too slow to play for a plot; docs/figures.md has the measurement

_RUNGS = {random: chart.GREY, closest: chart.BLUE, patient: chart.VIOLET}
_MOST_DEALS, _ROWS_IN_A_COLUMN, _LONGEST_NAME = 5000, 20, 24


def ladder_chart(shares: dict[str, Share], places: list[int], deals: Deals) -> Chart:
    """Past twenty entries it has two columns, so that it keeps a projector's shape."""
    shares, deals, rules = shares or {"—": Share(0, len(deals))}, deals[:_MOST_DEALS], []
    for strategy, colour in _RUNGS.items():
        outcomes = Player(resolved(strategy), deals, compiled=False).outcomes(deals)
        rate = float(deals.share_won(scores_in(outcomes)).rate)
        rules.append(Rule("x", rate, label=f"{strategy.__name__} {percent(rate)}", colour=colour))
    reach = 1.22 * max(
        0.05,
        *(rule.value for rule in rules),
        *((share.interval or (0, 1))[1] for share in shares.values()),
    )
    label = f"champion ≈{percent(CHAMPIONS_WIN_RATE, 0)}" + (
        " →" if reach < CHAMPIONS_WIN_RATE else ""
    )
    rules.append(Rule("x", CHAMPIONS_WIN_RATE, label=label, colour=chart.GOLD))

    placed = zip(places or [1], shares, strict=True)
    names = [f"{at}. {chart.shortened(name, _LONGEST_NAME)}" for at, name in placed]
    rows = len(names) if len(names) <= _ROWS_IN_A_COLUMN else (len(names) + 1) // 2
    panels = []
    for first in range(0, len(names), rows):
        part = slice(first, first + rows)
        title = "" if first else say("plot.rates")
        panel = win_rates(title, say("tournament.entry"), names[part], list(shares.values())[part])
        marks = [replace(rule, label="") for rule in rules] if first else rules
        x, y = replace(panel.x, limits=(0, reach)), replace(panel.y, limits=(rows - 0.4, -0.6))
        panels.append(replace(panel, x=x, y=y, series=[*panel.series, *marks], legend="below"))
    return Chart(panels, width=12 if len(panels) > 1 else 8.5, height=1.9 + 0.24 * rows)


@dataclass(frozen=True)
class Place:
    """One entry's `wins`, with its `win_rate` and the 95% `interval` of that.

    `cards` is its total of cards up, and `mean_score` the mean. `tied_with_next` is true if these
    deals cannot tell whether it wins more often than the entry below it.

    >>> place = st.tournament({"Ann": st.strategies.closest}, 100).standings[0]
    >>> place.name, place.win_rate, place.tied_with_next
    ('Ann', 0.05, False)
    """

    name: str
    wins: int
    win_rate: float
    interval: tuple[float, float]
    cards: int
    mean_score: float
    tied_with_next: bool


@dataclass(frozen=True)
class Failure:
    """An entry or a cell that failed. `cause` says why, with the `deal` and the `line` if known.

    >>> st.tournament({"Bo": lambda position: 1 / 0}, 10).problems[0].deal
    1
    """

    name: str
    cause: str
    deal: int | None
    line: int | None


class Tournament(Reported):
    """What `tournament` returns.

    `standings` has a `Place` for each entry that finished, by wins and then by cards up. `problems`
    has a `Failure` for each of the others. `cell_errors` has one for each cell that failed in a
    notebook that still played. Every entry had the same `games` to play.

    >>> race = st.tournament({"Ann": st.strategies.closest, "Bo": st.strategies.patient}, 100)
    >>> [place.name for place in race.standings]
    ['Bo', 'Ann']
    """

    def __init__(
        self,
        scores: dict[str, NDArray[np.int16]],
        problems: list[Failure],
        cell_errors: list[Failure],
        deals: Deals,
        run_again: Callable[[Deals], "Tournament"],
        *,
        is_isolated: bool,
    ) -> None:
        self.problems, self.cell_errors, self.games = problems, cell_errors, len(deals)
        self._deals, self._run_again, self._is_isolated = deals, run_again, is_isolated
        won = {name: row == deals.rules.cards for name, row in scores.items()}
        ranked = sorted(scores, key=lambda name: (-won[name].sum(), -scores[name].sum(), name))
        self.standings: list[Place] = []
        for name, below in zip_longest(ranked, ranked[1:]):
            wins, cards = int(won[name].sum()), int(scores[name].sum(dtype=np.int64))
            is_tied = below is not None and _could_be_luck(won[name], won[below])
            interval = wilson(wins, self.games)
            self.standings.append(
                Place(name, wins, wins / self.games, interval, cards, cards / self.games, is_tied)
            )

    def retest(self, games: int | None = None) -> "Tournament":
        """Race those that finished again, on fresh deals. The winner was partly the luckiest.

        Args:
            games: How many deals to play. By default, as many as before.

        >>> st.tournament({"Ann": st.strategies.closest}, 10).retest(20).games
        20
        """
        return self._run_again(self._deals.fresh(self.games if games is None else games))

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each place.

        >>> st.tournament({"Ann": st.strategies.closest}, 100).to_frame().wins.tolist()
        [5]
        """
        return data_frame(
            list(map(asdict, self.standings)), columns=[each.name for each in fields(Place)]
        )

    def plot(self) -> "Figure":
        """Draw each entry's win rate, with the built-in strategies marked.

        >>> figure = st.tournament({"Ann": st.strategies.closest}, 100).plot()
        """
        return plotted(self._chart())

    def _numbers(self) -> list[int]:
        """Each entry's place. Equal results share one: 1, 1, 3."""
        results = [(place.wins, place.cards) for place in self.standings]
        return [results.index(result) + 1 for result in results]

    def _chart(self) -> Chart:
        shares = {place.name: Share(place.wins, self.games) for place in self.standings}
        return ladder_chart(shares, self._numbers(), self._deals)

    def _lead(self) -> str:
        if not self.standings:
            return say("tournament.nobody")
        if (count := self._numbers().count(1)) > 1:
            return say("tournament.shared", names=[each.name for each in self.standings[:count]])
        first, *others = self.standings
        if first.tied_with_next:
            return say("tournament.unclear", name=first.name, other=others[0].name)
        return say("tournament.winner", name=first.name)

    def _report(self) -> Report:
        head = ("tournament.entry", "compare.wins", "compare.rate", "compare.up", "tournament.gap")
        rows = [list(map(say, head))]
        for place, (at, below) in zip(self.standings, pairwise([*self._numbers(), 0]), strict=True):
            gap = "equal" if at == below else "tied" if place.tied_with_next else "clear"
            rate = share_with_range(Share(place.wins, self.games))
            counts = [number(place.wins), rate, number(place.mean_score, 1)]
            rows.append([f"{at}. {place.name}", *counts, say(f"tournament.{gap}") if below else ""])
        notes = [self._deals.described()]
        if len(self.standings) > 2:
            notes.append(say("compare.retest"))
        if not self._is_isolated:
            notes.append(say("tournament.no_processes"))
        for title, failures in (
            ("class.problems", self.problems),
            ("tournament.cell_errors", self.cell_errors),
        ):
            if failures:
                notes += [say(title), *(f"• {each.name}: {each.cause}" for each in failures)]
        return Report(self._lead(), rows if self.standings else [], notes, prose_columns=1)


def _could_be_luck(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> bool:
    return mcnemar(int((one & ~other).sum()), int((other & ~one).sum())) >= CLEAR_BELOW

"""How one strategy did, on all its deals or split by something about the deck."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .._core.chart import (
    GOLD,
    Axis,
    Bars,
    Chart,
    Panel,
    Series,
    mean_rule,
    running_share,
    win_rates,
)
from .._core.errors import BadInput, as_int, quoted, whole_number
from .._core.game import Game
from .._core.pickling import as_plain_data
from .._core.plotting import plotted
from .._core.report import (
    Frame,
    Report,
    Reported,
    data_frame,
    precision,
    share_with_range,
    shown_share,
)
from .._core.statistics import Share
from .._core.strategy import Strategy
from .._core.words import number, say
from .answers import decimals_for, label_of, whole_if_possible
from .asking import OfRanks, Query
from .batches import gather
from .compiler.program import outcome_of
from .deals import Deals
from .outcomes import amount
from .players import Asker, is_built_in, scores_in
from .runs import RunOptions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_GROUPS = 60


@dataclass(frozen=True)
class Group:
    """The games of a `Split` in which the quantity fell in one bin.

    It has their `label`, `games`, `wins`, `win_rate`, `interval` and `mean_score`.

    >>> group = st.simulate(st.strategies.closest, 100).by(lambda ranks: ranks[0] < 7).groups[1]
    >>> group.label, group.games
    ('True', 45)
    """

    label: str
    games: int
    wins: int
    win_rate: float | Fraction
    interval: tuple[float, float] | None
    mean_score: float


@dataclass(eq=False, repr=False, kw_only=True)
class Split(Reported):
    """What `Results.by` returns. `groups` has a `Group` for each bin that any game fell in.

    `partial` is true if the run, or the splitting, was interrupted.

    >>> len(st.simulate(st.strategies.closest, 1000).by(lambda ranks: ranks[0]).groups)
    13
    """

    groups: tuple[Group, ...]
    partial: bool = False
    _name: str
    _label: str
    _deals: Deals

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each group.

        >>> len(st.simulate(st.strategies.closest).by(lambda ranks: ranks[0], 2).to_frame())
        2
        """
        return data_frame([asdict(group) for group in self.groups])

    def plot(self) -> "Figure":
        """Draw each group's win rate, with its interval.

        >>> figure = st.simulate(st.strategies.closest).by(lambda ranks: ranks[0]).plot()
        """
        return plotted(self._chart())

    def _share(self, group: Group) -> Share:
        return Share(group.wins, group.games, self._deals.coverage)

    def _chart(self) -> Chart:
        title = say("plot.win_rate_of", name=self._name)
        labels = [group.label for group in self.groups]
        shares = [self._share(group) for group in self.groups]
        panel = win_rates(title, self._label, labels, shares)
        return Chart([panel], height=max(3, 1.4 + 0.4 * len(labels)))

    def _report(self) -> Report:
        head = map(say, ("question.games", "compare.wins", "compare.rate", "compare.up"))
        rows = [
            [
                group.label,
                number(group.games),
                number(group.wins),
                share_with_range(self._share(group)),
                number(group.mean_score, 1),
            ]
            for group in self.groups
        ]
        lead = say("plot.win_rate_of", name=self._name)
        return Report(
            lead, [[self._label, *head], *rows], [self._deals.described(partial=self.partial)]
        )


def split_by(
    quantity: OfRanks,
    bins: object,
    name: str,
    deals: Deals,
    scores: NDArray[np.int16],
    *,
    partial: bool,
) -> Split:
    types: set[type] = set()

    def noted_amount(function: object, answer: object) -> float:
        types.add(type(answer))
        return amount(function, answer)

    query = Query(quantity, cards=None, checked=noted_amount)
    query.check("quantity")
    (answers,) = gather([Asker(query)], deals, RunOptions(), np.float64)
    partial = partial or len(answers) < len(deals)
    deals, scores = deals[: len(answers)], scores[: len(answers)]
    values = whole_if_possible(answers)
    is_truth = types <= {bool, np.bool_}
    indexes = np.searchsorted(_upper_ends(values, bins), values)
    decimals = max(2, decimals_for(0, (float(values.min()), float(values.max()))))
    groups = []
    for index in np.unique(indexes):
        inside = indexes == index
        ends = sorted({values[inside].min(), values[inside].max()})
        label = "–".join(str(bool(end)) if is_truth else _shown(end, decimals) for end in ends)
        won, mean = deals.share_won(scores[inside]), float(scores[inside].mean())
        groups.append(Group(label, won.trials, won.hits, won.rate, won.interval, mean))
    return Split(
        groups=tuple(groups), partial=partial, _name=name, _label=label_of(quantity), _deals=deals
    )


def _upper_ends(values: NDArray[Any], bins: object) -> NDArray[Any]:
    if bins is None:
        distinct = np.unique(values)
        if len(distinct) > MOST_GROUPS:
            raise BadInput("question.needs_bins", found=number(len(distinct)))
        return distinct
    if as_int(bins) is not None:
        count = whole_number("bins", bins, 1, MOST_GROUPS)
        return np.linspace(values.min(), values.max(), count + 1)[1:]
    ends = np.array(list(bins) if isinstance(bins, Iterable) else [])
    if (
        ends.ndim != 1
        or ends.dtype.kind not in "iuf"
        or not 0 < len(ends) < MOST_GROUPS
        or not all(np.diff(ends) > 0)
    ):
        raise BadInput("question.bad_bins", value=quoted(bins), most=MOST_GROUPS)
    return ends


def _shown(value: np.number[Any], decimals: int) -> str:
    return number(float(value), 0 if isinstance(value, np.integer) else decimals)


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

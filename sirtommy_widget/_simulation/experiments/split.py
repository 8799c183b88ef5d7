"""A strategy's results, split by something about the deck."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BadInput, as_int, quoted, whole_number
from ..._base.statistics import Share
from ..._base.words import number, say
from ..._display.chart import Chart
from ..._display.panels import win_rates
from ..._display.plotting import plotted
from ..._display.report import Frame, Report, Reported, data_frame, share_with_range
from ..running.asking import OfRanks, Question
from ..running.batches import gather
from ..running.deals import Deals
from ..running.options import RunOptions
from .answers import label_of, whole_if_possible
from .means import decimals_for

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
    question = Question("quantity", quantity)
    (answers,) = gather([question], deals, RunOptions(), np.float64)
    partial = partial or len(answers) < len(deals)
    deals, scores = deals[: len(answers)], scores[: len(answers)]
    values = whole_if_possible(answers)
    is_truth = question.answer_types <= {bool, np.bool_}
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

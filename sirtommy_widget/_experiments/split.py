"""A strategy's results, split by something about the deck."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._display.report import Report, Reported, data_frame, share_with_range
from .._errors import BadInput, as_int, quoted, whole_number
from .._intervals import wilson
from .._language import number, say
from .deals import Deals
from .questions import OfRanks, Question, whole_if_possible
from .run import Manner, gather

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_GROUPS = 60


@dataclass(frozen=True)
class Group:
    """The games in which the quantity fell in one bin."""

    label: str
    games: int
    wins: int
    win_rate: float | Fraction
    interval: tuple[float, float] | None
    mean_score: float


class Split(Reported):
    """`groups` has the games, wins, win rate and mean score of each bin that any game fell in."""

    def __init__(self, name: str, deals: Deals, scores: Any, quantity: OfRanks, bins: Any) -> None:
        (answers,) = gather([Question(quantity, False)], deals, Manner(), np.float64)
        self._name, self._deals = name, deals[: len(answers)]
        values = whole_if_possible(answers)
        is_truth = isinstance(quantity(tuple(deals[:1].ranks()[0].tolist())), bool | np.bool_)
        indexes = np.searchsorted(_upper_ends(values, bins), values)
        groups = []
        for index in np.unique(indexes):
            inside = indexes == index
            ends = dict.fromkeys([values[inside].min(), values[inside].max()])
            label = "–".join(str(bool(end)) if is_truth else _shown(end) for end in ends)
            groups.append(self._group(label, scores[: len(values)][inside]))
        self.groups = tuple(groups)

    def _group(self, label: str, scores: NDArray[np.int16]) -> Group:
        games, wins = len(scores), int(np.count_nonzero(scores == self._deals.rules.cards))
        rate = Fraction(wins, games) if self._deals.exact else wins / games
        interval = None if self._deals.counted else wilson(wins, games)
        return Group(label, games, wins, rate, interval, float(scores.mean()))

    def to_frame(self) -> Any:
        """A pandas frame with a row a group."""
        return data_frame(list(map(asdict, self.groups)))

    def plot(self) -> "Figure":
        """Each group's win rate, with its interval."""
        from .._display import charts

        figure, (axes,) = charts.figure(height=1.2 + 0.4 * len(self.groups))
        charts.win_rates(axes, [group.label for group in self.groups], self.groups)
        charts.title(axes, say("plot.win_rate_of", name=self._name))
        return figure

    def _report(self) -> Report:
        head = ["question.value", "question.games", "compare.wins", "compare.rate", "compare.up"]
        rows = [
            [
                g.label,
                number(g.games),
                number(g.wins),
                share_with_range(g.wins, g.games, g.interval),
                number(g.mean_score, 1),
            ]
            for g in self.groups
        ]
        lead = say("plot.win_rate_of", name=self._name)
        return Report(lead, [list(map(say, head)), *rows], [self._deals.described()])


def _upper_ends(values: NDArray[Any], bins: Any) -> NDArray[Any]:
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


def _shown(value: Any) -> str:
    return number(float(value), 0 if isinstance(value, np.integer) else 2)

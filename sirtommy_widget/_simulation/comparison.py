"""Several strategies on the same deals, and the difference between any two."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from .._core.chart import Axis, Chart, Ranking, ranking, win_rates
from .._core.deals import Layout
from .._core.errors import BadInput, quoted
from .._core.game import Game, store_of
from .._core.pickling import as_plain_data
from .._core.plotting import plotted
from .._core.report import (
    Frame,
    Report,
    Reported,
    data_frame,
    number_range,
    share_with_range,
    shown_share,
)
from .._core.statistics import Share, mcnemar, newcombe
from .._core.strategy import Strategy
from .._core.words import number, say
from .answers import interval_of_mean
from .batches import play_all
from .deals import Deals
from .results import Results, results_of
from .runs import RunOptions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CLEAR_BELOW = 0.05  # the p-value under which a gap is not put down to luck


@dataclass(frozen=True)
class Difference:
    """One strategy minus another, deal by deal.

    `win_rate` and `cards` are the gaps, and `interval` and `cards_interval` their 95% intervals.
    `gained` counts the deals that only the one won, and `lost` those that only the other won.
    An exact difference has no intervals and no `p_value`. `cards_interval` is also None if the
    gap was the same on every deal.

    >>> gap = st.compare([st.strategies.closest, st.strategies.patient], 100).differences["patient"]
    >>> gap.win_rate, gap.p_value < 0.05
    (0.18, True)
    """

    win_rate: float
    interval: tuple[float, float] | None
    p_value: float | None
    gained: int
    lost: int
    cards: float
    cards_interval: tuple[float, float] | None

    __reduce_ex__ = as_plain_data


def difference(one: Results, other: Results) -> Difference:
    both = int(np.count_nonzero(one.won & other.won))
    gained, lost, games = one.wins - both, other.wins - both, one.games
    gaps = one.scores - other.scores
    rate, cards = (gained - lost) / games, float(gaps.mean())
    if one.interval is None:
        return Difference(rate, None, None, gained, lost, cards, None)
    interval = newcombe(both, gained, lost, games - both - gained - lost)
    spread = interval_of_mean(gaps)
    return Difference(rate, interval, mcnemar(gained, lost), gained, lost, cards, spread)


DEALS_SEARCHED = 1000


@dataclass(eq=False, repr=False, kw_only=True)
class Comparison(Reported):
    """What `compare` returns.

    `results` maps each label to its `Results`, and so does `comparison[label]`. `differences` maps
    each label but the first to its `Difference` from the first.

    >>> comparison = st.compare([st.strategies.closest, st.strategies.patient], 100)
    >>> comparison["closest"].wins, comparison["patient"].wins
    (5, 23)
    """

    results: dict[Hashable, Results]
    differences: dict[Hashable, Difference]
    _options: RunOptions
    _is_retest: bool = False

    __reduce_ex__ = as_plain_data

    def __getitem__(self, label: Hashable) -> Results:
        if label not in self.results:
            labels = list(map(quoted, self.results))
            raise BadInput("compare.no_label", value=quoted(label), labels=labels)
        return self.results[label]

    @property
    def best(self) -> Hashable:
        """The label with the most wins, and then the most cards up."""
        return self._ranked()[0]

    @property
    def partial(self) -> bool:
        """Whether the run was interrupted."""
        return any(results.partial for results in self.results.values())

    def retest(self, games: int | None = None) -> "Comparison":
        """Compare again on fresh deals, since the best of many was partly the luckiest.

        Args:
            games: How many deals to play. By default, as many as before.

        >>> st.compare([st.strategies.random, st.strategies.patient], 10).retest(100).best
        'patient'
        """
        count = len(self._deals) if games is None else games
        fresh = self._deals.fresh(count)
        strategies = {label: each._strategy for label, each in self.results.items()}  # noqa: SLF001
        return replace(compared(strategies, fresh, self._options), _is_retest=True)

    def first_difference(self, *labels: Hashable) -> Game:
        """Find a game, stopped at the first position where two strategies choose differently.

        Two empty piles count as the same choice. The piles are numbered as the first one has them.

        Args:
            labels: The two strategies. By default they are the first two.

        >>> closest, least_buried = st.strategies.closest, st.strategies.least_buried
        >>> position = st.compare([closest, least_buried], 10).first_difference().position
        >>> closest(position) == least_buried(position)
        False
        """
        labels = labels or tuple(self.results)[:2]
        pair = [self[label] for label in labels]
        if len(pair) != 2:
            raise BadInput("compare.two_labels")
        unequal = pair[0].deals[pair[0].scores != pair[1].scores]
        for deal in [*self._deals.numbers[:DEALS_SEARCHED], *unequal[:1]]:
            one, other = (store_of(results.game(deal)).history for results in pair)
            for at in range(min(one.at, other.at)):
                if _outline(one.layout_at(at + 1)) != _outline(other.layout_at(at + 1)):
                    game = self._deals.game(deal)
                    for move in one.moves[:at]:
                        game.push(move)
                    return game
        raise BadInput("compare.never_part", one=str(labels[0]), other=str(labels[1]))

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each strategy.

        >>> st.compare([st.strategies.closest, st.strategies.patient], 100).to_frame().wins.tolist()
        [5, 23]
        """
        columns = ("games", "wins", "win_rate", "interval", "mean_score")
        rows = [{name: getattr(each, name) for name in columns} for each in self.results.values()]
        return data_frame(rows, index=list(self.results))

    def plot(self) -> "Figure":
        """Draw each strategy's win rate with its interval, and its mean cards up.

        >>> figure = st.compare([st.strategies.closest, st.strategies.king_pile]).plot()
        """
        return plotted(self._chart())

    @property
    def _deals(self) -> Deals:
        return next(iter(self.results.values()))._deals  # noqa: SLF001

    def _share(self, results: Results) -> Share:
        return self._deals.share_won(results.scores)

    def _ranked(self) -> list[Hashable]:
        return sorted(self.results, key=lambda label: (-self[label].wins, -self[label].mean_score))

    def _chart(self) -> Chart:
        results = list(self.results.values())
        title = say("plot.rates" if self._deals.coverage == "sample" else "plot.exact_rates")
        names = [each.name for each in results]
        wins = win_rates(title, say("compare.name"), names, [self._share(each) for each in results])
        means = [each.mean_score for each in results]
        bars = Ranking(means, [(mean, mean) for mean in means], [number(mean, 1) for mean in means])
        x = Axis(say("results.cards_up"))
        cards = ranking(say("plot.mean_scores"), x, say("compare.name"), names, bars)
        return Chart([wins, cards], width=9.5, height=1.4 + 0.45 * len(results))

    def _verdict(self) -> str:
        best, second = (self[label] for label in self._ranked()[:2])
        lead = difference(best, second)
        if np.array_equal(best.scores, second.scores):
            key = "same"
        elif lead.p_value is None:
            key = "exact" if lead.win_rate else "exact_tie"
        elif lead.p_value < CLEAR_BELOW:
            key = "clear"
        else:
            key = "cards_only" if lead.cards_interval and lead.cards_interval[0] > 0 else "unclear"
        return say(
            f"compare.{key}",
            best=best.name,
            other=second.name,
            rate=shown_share(self._share(best)),
            other_rate=shown_share(self._share(second)),
            cards=number(lead.cards, 1),
        )

    def _row(self, label: Hashable) -> list[str]:
        results, gap = self[label], self.differences.get(label)
        return [
            results.name,
            number(results.wins),
            share_with_range(self._share(results)),
            _gap(gap.win_rate, gap.interval, scale=100) if gap else "",
            number(results.mean_score, 1),
            _gap(gap.cards, gap.cards_interval, scale=1) if gap else "",
        ]

    def _report(self) -> Report:
        first = next(iter(self.results.values())).name
        columns = ("name", "wins", "rate", "gap", "up", "gap")
        rows = [[say(f"compare.{column}", first=first) for column in columns]]
        rows += [self._row(label) for label in self.results]
        notes = [self._deals.described(partial=self.partial)]
        if self._deals.coverage != "sample":
            return Report(self._verdict(), rows, notes)
        if len(self.results) > 2 and not self._is_retest:
            notes.append(say("compare.retest"))
        tests = [_test(self[label].name, first, gap) for label, gap in self.differences.items()]
        methods = [say("compare.methods"), *tests]
        return Report(self._verdict(), rows, notes, say("compare.how"), methods)


def compared(strategies: dict[Hashable, Strategy], asked: Deals, options: RunOptions) -> Comparison:
    rows = play_all(list(strategies.values()), asked, options)
    results = {
        label: results_of(strategy, _name(label), asked, outcomes)
        for (label, strategy), outcomes in zip(strategies.items(), rows, strict=True)
    }
    first, *others = results
    return Comparison(
        results=results,
        differences={label: difference(results[label], results[first]) for label in others},
        _options=options,
    )


def _outline(layout: Layout) -> object:
    """The same for layouts that differ only in the order of their piles."""
    position = layout.position
    return position.card, position.unseen, sorted(position.piles)


def _name(label: Hashable) -> str:
    return label if isinstance(label, str) else say("compare.labelled", label=str(label))


def _gap(value: float, interval: tuple[float, float] | None, scale: int) -> str:
    text = number(value * scale, 1, "+")
    if interval is None:
        return text
    return f"{text} ({number_range((interval[0] * scale, interval[1] * scale), 1, '+')})"


def _test(name: str, first: str, gap: Difference) -> str:
    assert gap.p_value is not None
    p = f"< {number(0.001, 3)}" if gap.p_value < 0.001 else f"= {number(gap.p_value, 3)}"
    gained, lost = number(gap.gained), number(gap.lost)
    return say("compare.split", name=name, first=first, gained=gained, lost=lost, p=p)

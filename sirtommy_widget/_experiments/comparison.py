"""Several strategies on the same deals."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._display.report import (
    Report,
    Reported,
    data_frame,
    number_range,
    share_with_range,
    shown_share,
)
from .._errors import BadInput, WrongType, quoted
from .._game.game import Game
from .._game.strategy import Strategy, name_of
from .._intervals import mcnemar, mean_interval, newcombe
from .._language import number, say
from .._rules.rules import STANDARD, Rules
from .deals import Deals, choose_deals
from .results import Results
from .run import Manner, play_all

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.figure import Figure

CLEAR_BELOW = 0.05
DEALS_SEARCHED = 1000


@dataclass(frozen=True)
class Difference:
    """One strategy minus another, deal by deal. An exact difference has no intervals or p-value.

    `gained` counts the deals that only the one won, and `lost` those that only the other won.
    """

    win_rate: float
    interval: tuple[float, float] | None
    p_value: float | None
    gained: int
    lost: int
    cards: float
    cards_interval: tuple[float, float] | None


def _difference(one: Results, other: Results) -> Difference:
    both = int(np.count_nonzero(one.won & other.won))
    gained, lost, games = one.wins - both, other.wins - both, one.games
    gaps = one.scores - other.scores
    rate, cards = (gained - lost) / games, float(gaps.mean())
    if one.interval is None:
        return Difference(rate, None, None, gained, lost, cards, None)
    interval = newcombe(both, gained, lost, games - both - gained - lost)
    spread = mean_interval(cards, float(gaps.std(ddof=1)), games) if games > 1 else None
    return Difference(rate, interval, mcnemar(gained, lost), gained, lost, cards, spread)


class Comparison(Reported):
    """`results` maps each label to its `Results`, and `differences` to its lead over the first."""

    def __init__(self, strategies: dict[Hashable, Strategy], deals: Deals, manner: Manner) -> None:
        rows = play_all(list(strategies.values()), deals, manner)
        self.results = {
            label: Results(strategy, _name(label), deals, scores)
            for (label, strategy), scores in zip(strategies.items(), rows, strict=True)
        }
        first, *others = self.results
        self.differences = {o: _difference(self.results[o], self.results[first]) for o in others}
        self.partial = self.results[first].partial
        self._strategies, self._manner, self._is_retest = strategies, manner, False
        self._deals = self.results[first]._deals

    def __getitem__(self, label: Hashable) -> Results:
        return self.results[self._known(label)]

    @property
    def best(self) -> Hashable:
        """The label with the most wins, and then the most cards up."""
        return self._ranked()[0]

    def retest(self, games: int | None = None) -> "Comparison":
        """Compare again on fresh deals: the best of many was partly the luckiest."""
        count = len(self._deals) if games is None else games
        fresh = choose_deals(count, None, None, self._deals.rules)
        again = Comparison(self._strategies, fresh, self._manner)
        again._is_retest = True
        return again

    def first_difference(self, *labels: Hashable) -> Game:
        """A game stopped where two strategies, by default the first two, first part."""
        pair = [self._known(label) for label in labels or list(self.results)[:2]]
        if len(pair) != 2:
            raise BadInput("compare.two_labels")
        unequal = np.flatnonzero(self[pair[0]].scores != self[pair[1]].scores)[:1]
        for deal in [*self._deals.numbers[:DEALS_SEARCHED], *self[pair[0]].deals[unequal]]:
            one, other = (self[label].game(deal) for label in pair)
            for count, (move, other_move) in enumerate(zip(one.moves, other.moves, strict=False)):
                if move != other_move:
                    game = self._deals.game(deal)
                    for shared in one.moves[:count]:
                        game.push(shared)
                    return game
        raise BadInput("compare.never_part", one=str(pair[0]), other=str(pair[1]))

    def to_frame(self) -> Any:
        """A pandas frame with a row a strategy."""
        columns = ("games", "wins", "win_rate", "interval", "mean_score")
        rows = [{name: getattr(r, name) for name in columns} for r in self.results.values()]
        return data_frame(rows, index=list(self.results))

    def plot(self) -> "Figure":
        """Each strategy's win rate, with its interval, and its mean cards up."""
        from .._display import charts

        results = list(self.results.values())
        figure, (wins, cards) = charts.figure(2, height=1.2 + 0.45 * len(results))
        charts.win_rates(wins, [result.name for result in results], results)
        means = [result.mean_score for result in results]
        charts.title(wins, say("plot.exact_rates" if self._deals.counted else "plot.rates"))
        captions = [number(mean, 1) for mean in means]
        charts.ranking(cards, [""] * len(results), means, [(m, m) for m in means], captions)
        charts.title(cards, say("plot.mean_scores"))
        return figure

    def _known(self, label: Hashable) -> Hashable:
        if label not in self.results:
            labels = list(map(quoted, self.results))
            raise BadInput("compare.no_label", value=quoted(label), labels=labels)
        return label

    def _ranked(self) -> list[Hashable]:
        return sorted(self.results, key=lambda label: (-self[label].wins, -self[label].mean_score))

    def _verdict(self) -> str:
        best, second = (self[label] for label in self._ranked()[:2])
        lead = _difference(best, second)
        if np.array_equal(best.scores, second.scores):
            key = "same"
        elif lead.p_value is None:
            key = "exact" if lead.win_rate else "exact_tie"
        elif lead.p_value < CLEAR_BELOW:
            key = "clear"
        else:
            key = "cards_only" if lead.cards_interval and lead.cards_interval[0] > 0 else "unclear"
        rate, other_rate = (shown_share(r.wins, r.games, r.interval) for r in (best, second))
        names = {"best": best.name, "other": second.name, "cards": number(lead.cards, 1)}
        return say(f"compare.{key}", rate=rate, other_rate=other_rate, **names)

    def _report(self) -> Report:
        first = next(iter(self.results.values())).name
        rows = [
            [say(f"compare.{c}", first=first) for c in ("name", "wins", "rate", "gap", "up", "gap")]
        ]
        folded = [say("compare.methods")]
        for label, result in self.results.items():
            rate = share_with_range(result.wins, result.games, result.interval)
            gap, wins_gap, cards_gap = self.differences.get(label), "", ""
            if gap:
                wins_gap = _gap(gap.win_rate, gap.interval, 100)
                cards_gap = _gap(gap.cards, gap.cards_interval, 1)
            if gap and gap.p_value is not None:
                p = (
                    f"< {number(0.001, 3)}"
                    if gap.p_value < 0.001
                    else f"= {number(gap.p_value, 3)}"
                )
                split = {"gained": number(gap.gained), "lost": number(gap.lost)}
                folded.append(say("compare.split", name=result.name, first=first, p=p, **split))
            mean = number(result.mean_score, 1)
            rows.append([result.name, number(result.wins), rate, wins_gap, mean, cards_gap])
        notes = [self._deals.described(self.partial)]
        if self._deals.counted:
            return Report(self._verdict(), rows, notes)
        notes += [say("compare.retest")] * (len(self.results) > 2 and not self._is_retest)
        return Report(self._verdict(), rows, notes, say("compare.how"), folded)


def _name(label: Hashable) -> str:
    return label if isinstance(label, str) else say("compare.labelled", label=str(label))


def _gap(value: float, interval: tuple[float, float] | None, scale: int) -> str:
    text = number(value * scale, 1, "+")
    if interval is None:
        return text
    return f"{text} ({number_range((interval[0] * scale, interval[1] * scale), 1, '+')})"


def compare(
    strategies: Iterable[Strategy] | Mapping[Any, Strategy],
    games: int = 1000,
    *,
    first_deal: int | None = 1,
    deals: Any = None,
    rules: Rules = STANDARD,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool | None = None,
    compiled: bool | None = None,
) -> Comparison:
    """Play a list of strategies, or a dict of labelled ones, on the same deals.

    The other arguments are those of `simulate`.
    """
    if isinstance(strategies, Mapping):
        labelled = dict(strategies)
    elif isinstance(strategies, Iterable) and not isinstance(strategies, str):
        labelled = {}
        for place, strategy in enumerate(strategies, 1):
            name = name_of(strategy)
            labelled[f"{name} #{place}" if name in labelled else name] = strategy
    else:
        raise WrongType("compare.needs_two")
    if len(labelled) < 2:
        raise BadInput("compare.needs_two")
    chosen = choose_deals(games, first_deal, deals, rules)
    return Comparison(labelled, chosen, Manner(jobs, executor, progress, compiled))

"""Searches by CMA-ES for the numbers with which a strategy wins most, and tests them on new deals.

To the optimiser, each keyword that it may change is a number from 0 to 1.
"""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._core.chart import GOLD, GREY, RED, Axis, Chart, Line, Panel, Points, Rule, Series
from .._core.errors import BadInput, WrongType, can_import, quoted, whole_number
from .._core.pickling import as_plain_data
from .._core.plotting import plotted
from .._core.report import Frame, Report, Reported, data_frame, progress_bar, share_with_range
from .._core.rules import STANDARD, Rules
from .._core.statistics import Share
from .._core.strategy import StrategyFunction, name_of, resolved
from .._core.words import number, percent, say
from .batches import gather, played_in_order
from .deals import MOST_GAMES, USUAL_GAMES, Deals, choose_deals
from .players import Player, scores_in
from .results import Results, results_of
from .runs import RunOptions, stoppable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DIGITS = 3  # of a range's width: more would be noise, and hard to copy


@dataclass(frozen=True)
class Range:
    values: range | tuple[float, float]
    default: float | None

    @property
    def start(self) -> float:
        """The place of the function's own value, or else the middle."""
        if self.default is None:
            return 0.5
        if isinstance(self.values, range):
            steps = (self.default - self.values.start) / self.values.step
            place = (steps + 0.5) / len(self.values)
        else:
            low, high = self.values
            place = (self.default - low) / (high - low)
        return min(max(place, 0.0), 1.0)

    def at(self, place: float) -> float:
        if isinstance(self.values, range):
            return self.values[min(int(place * len(self.values)), len(self.values) - 1)]
        low, high = self.values
        if place == self.start and self.default is not None and low <= self.default <= high:
            return self.default
        decimals = _DIGITS - math.floor(math.log10(high - low))
        return min(max(round(low + place * (high - low), decimals), low), high)


def checked_ranges(strategy: Callable[..., object], ranges: object) -> dict[str, Range]:
    if not callable(strategy):
        raise WrongType("strategy.not_a_function", name="tune", value=quoted(strategy))
    if not isinstance(ranges, Mapping) or not ranges:
        raise WrongType("tuning.not_ranges", value=quoted(ranges))
    parameters = list(inspect.signature(strategy).parameters.values())[1:]
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
    defaults = {
        each.name: each.default
        for each in parameters
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }
    checked = {}
    for keyword, values in ranges.items():
        if keyword not in defaults and not (takes_any and isinstance(keyword, str)):
            key = "tuning.no_such_keyword" if defaults else "tuning.no_keywords"
            raise BadInput(key, name=name_of(strategy), keyword=quoted(keyword), known=[*defaults])
        checked[keyword] = Range(_checked_values(keyword, values), _finite(defaults.get(keyword)))
    return checked


def _checked_values(keyword: str, values: object) -> range | tuple[float, float]:
    if isinstance(values, range) and values[1:] and not values[2**53 :]:
        return values
    if isinstance(values, tuple | list) and len(values) == 2:
        low, high = map(_finite, values)
        if low is not None and high is not None and 0 < high - low < math.inf:
            return low, high
    raise BadInput("tuning.not_a_range", keyword=keyword, value=quoted(values))


def _finite(value: Any) -> float | None:
    is_real: bool = isinstance(value, Real)
    return float(value) if is_real and abs(value) < 1e300 else None


_MOST_PANELS = 3  # With more keywords than this, a plot against just one shows no pattern.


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

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each candidate, in the order tried.

        It has a column for each keyword, and then the candidate's results on the tuning deals.

        >>> tuning = st.tune(lambda p, pile: pile, {"pile": range(4)}, 5, compiled=False)
        >>> list(tuning.to_frame().columns)
        ['pile', 'wins', 'win_rate', 'mean_score']
        """
        results = {
            "wins": [each.wins for each in self._tried],
            "win_rate": list(map(self._rate, self._tried)),
            "mean_score": [each.share_up * self._deals.rules.cards for each in self._tried],
        }
        keywords = {
            f"{name}_keyword" if name in results else name: [c.numbers[name] for c in self._tried]
            for name in self.best
        }
        order = range(1, len(self._tried) + 1)  # as in the plot
        return data_frame(keywords | results, index=order).rename_axis("candidate")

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
        if self._winner is self._tried[0]:
            notes[1] = say("tuning.no_gain")
        if self.partial:
            notes.append(say("results.partial"))
        lead = say(
            "tuning.lead",
            name=self.results.name,
            rate=share_with_range(fresh),
            games=number(self.results.games),
        )
        return Report(lead, notes=notes)


MOST_CANDIDATES = 100_000
FRESH_TIMES = 5  # the winner's test is this many times as long as a candidate's
FIRST_STEP = 0.25  # of each range


def tune(
    strategy: Callable[..., object],
    ranges: Mapping[str, tuple[float, float] | range],
    games: int = USUAL_GAMES,
    *,
    candidates: int = 100,
    first_deal: int | None = 1,
    rules: Rules = STANDARD,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    compiled: bool | None = None,
) -> Tuning:
    """Search for the keyword numbers with which a strategy wins most. An interrupt keeps the best.

    Args:
        strategy: A strategy that takes numbers by keyword. The search starts from their defaults.
        ranges: For each keyword, its lowest and highest value, or a `range` of whole numbers.
        games: How many deals each candidate plays. They all play the same ones.
        candidates: How many sets of numbers to try.
        first_deal, rules, jobs, executor, progress: As for `simulate`.
        seed: A number that fixes the search, the fresh deals and the random numbers in each game.
        compiled: By default the strategy is compiled if it can be. False plays it in plain Python.

    >>> def near(position, empty=1):
    ...     gaps = [abs((top or empty) - position.card) for top in position.tops]
    ...     return gaps.index(min(gaps))
    >>> tuning = st.tune(near, {"empty": (1, 13)}, 50, candidates=5, compiled=False)
    >>> list(tuning.best), tuning.results.games
    (['empty'], 250)
    """
    checked = checked_ranges(strategy, ranges)
    candidates = whole_number("candidates", candidates, 1, MOST_CANDIDATES)
    deals = choose_deals(games, first_deal, None, rules, seed=seed)
    if first_deal is None:
        deals = deals.following(len(deals))
    options = RunOptions(jobs=jobs, executor=executor, progress=progress, compiled=compiled)
    tried: list[Candidate] = []
    search, asked = _Search(strategy, deals, options), candidates * len(deals)
    with stoppable(candidates, lambda: len(tried), "tuning.interrupted"):
        try:
            with progress_bar(asked, wanted=progress, unit="tuning.unit") as advance:
                for generation in search.generations(checked, candidates, advance):
                    tried += generation
            tuning = search.tested(tried, min(FRESH_TIMES * len(deals), MOST_GAMES), options)
        except KeyboardInterrupt:
            if tried:  # the test is short and needs no new workers, so that Stop still stops soon
                here = replace(options, jobs=None, executor=None)
                tuning = replace(search.tested(tried, len(deals), here), partial=True)
            raise
    return tuning


class _Search:
    def __init__(self, function: Callable[..., object], deals: Deals, options: RunOptions) -> None:
        self._function, self._deals, self._options = function, deals, options
        self._compiles = can_import("numba") if options.compiled is None else options.compiled

    def generations(
        self, ranges: dict[str, Range], count: int, advance: Callable[[int], object]
    ) -> Iterator[list[Candidate]]:
        """The first generation has one candidate: the strategy's own defaults."""
        from cmaes import CMA

        def played(places: list[list[float]]) -> list[Candidate]:
            sets = [
                {name: ranges[name].at(at) for name, at in zip(ranges, place, strict=True)}
                for place in places
            ]
            return self._played(sets, advance)

        start = [each.start for each in ranges.values()]
        yield played([start])
        bounds = np.array([[0.0, 1.0]] * len(start))
        optimiser = CMA(np.array(start), FIRST_STEP, bounds, seed=self._deals.seed % 2**32)
        size = optimiser.population_size
        for done in range(1, count, size):
            places = [optimiser.ask() for _ in range(min(size, count - done))]
            generation = played([place.tolist() for place in places])
            yield generation
            if len(places) == size:
                losses = (-each.merit for each in generation)
                optimiser.tell(list(zip(places, losses, strict=True)))

    def tested(self, tried: list[Candidate], games: int, options: RunOptions) -> Tuning:
        best = max(tried, key=lambda each: each.merit)
        player, fresh = self._player(best.numbers), self._deals.following(games)
        (outcomes,) = gather([player], fresh, options, np.int32)
        results = results_of(player.strategy, player.strategy.name, fresh, outcomes)
        return Tuning(results=results, partial=results.partial, _tried=tried, _deals=self._deals)

    def _played(
        self, sets: list[dict[str, float]], advance: Callable[[int], object]
    ) -> list[Candidate]:
        players = list(map(self._player, sets))
        wins, cards = np.zeros((2, len(sets)), np.int64)
        with closing(played_in_order(players, self._deals, self._options)) as batches:
            for rows in batches:
                scores = scores_in(np.array(rows))
                wins += (scores == self._deals.rules.cards).sum(axis=1)
                cards += scores.sum(axis=1)
                advance(scores.size)
        shares = cards / (len(self._deals) * self._deals.rules.cards)
        return list(map(Candidate, sets, wins.tolist(), shares.tolist()))

    def _player(self, numbers: dict[str, float]) -> Player:
        strategy = resolved(partial(self._function, **numbers))
        is_demanded = bool(self._options.compiled)
        player = Player(
            strategy,
            self._deals,
            compiled=self._compiles,
            is_alone=is_demanded,
            progress=self._options.progress,
        )
        self._compiles = player.compiled  # one warning is enough
        return player

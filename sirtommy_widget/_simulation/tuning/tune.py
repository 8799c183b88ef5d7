"""The search, by CMA-ES, and the test of its winner on fresh deals."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np

from ..._base.errors import whole_number
from ..._base.extras import can_import
from ..._display.progress import progress_bar
from ..._game.strategy import resolved
from ..._rules.rules import STANDARD, Rules
from ..experiments.results import results_of
from ..running.batches import gather, played_in_order
from ..running.deals import MOST_GAMES, USUAL_GAMES, Deals, choose_deals
from ..running.interrupts import stoppable
from ..running.options import RunOptions
from ..running.players import Player, scores_in
from .ranges import Range, checked_ranges
from .tuning import Candidate, Tuning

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
        seed: A number that fixes the search, and the random numbers in each game.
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
        """The first is only the numbers that the strategy came with."""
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
        player, fresh = self._player(best.numbers), self._deals.fresh(games)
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
        player = Player(strategy, self._deals, compiled=self._compiles, is_alone=is_demanded)
        self._compiles = player.compiled  # one warning is enough
        return player

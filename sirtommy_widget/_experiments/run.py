"""Plays deals in short batches, so that a run shows progress and can be stopped at any time."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import WrongType, quoted
from .._game.strategy import Strategy, check_function
from .._language import say
from .deals import Deals
from .players import Player
from .workers import Played, Scorer, Workers, start_workers

BATCH_SECONDS = 0.1
LARGEST_BATCH = 50_000


@dataclass(frozen=True)
class Manner:
    """How to run. None of it changes a result."""

    jobs: int | None = None
    executor: Any = None
    progress: bool | None = None
    compiled: bool | None = None

    def __post_init__(self) -> None:
        for name in ("progress", "compiled"):
            if getattr(self, name) not in (None, True, False):
                raise WrongType("settings.switch", name=name, value=quoted(getattr(self, name)))


def play_all(strategies: Sequence[Strategy], deals: Deals, manner: Manner) -> NDArray[np.int16]:
    """A row of scores for each strategy."""
    for strategy in strategies:
        check_function(strategy)
    players = [Player(strategy, deals, manner.compiled) for strategy in strategies]
    return gather(players, deals, manner, np.int16)


def gather(players: Sequence[Scorer], deals: Deals, manner: Manner, kind: Any) -> NDArray[Any]:
    """A row for each player: for every deal or, if interrupted, for the first so many."""
    scores, done = np.empty((len(players), len(deals)), kind), 0
    try:
        with (
            start_workers(players, manner.jobs, manner.executor) as workers,
            progress_bar(len(deals), manner.progress) as bar,
            closing(_batches(workers, deals)) as batches,
        ):
            for rows in batches:
                size = len(rows[0])
                scores[:, done : done + size] = rows
                done += size
                bar.update(size)
    except KeyboardInterrupt:
        if not done:
            raise
    return scores[:, :done]


def _batches(workers: Workers, deals: Deals) -> Any:
    """Results in the deals' order, so that a partial run does not favour the quick games."""
    waiting: deque[Future[Played]] = deque()
    sent, size = 0, 1
    try:
        while waiting or sent < len(deals):
            while sent < len(deals) and len(waiting) < workers.busy_batches:
                waiting.append(workers.submit(deals[sent : sent + size]))
                sent += size
            rows, seconds = waiting[0].result()
            waiting.popleft()
            fitting = int(len(rows[0]) * BATCH_SECONDS / max(seconds, 1e-6))
            size = max(1, min(fitting, 8 * size, LARGEST_BATCH))
            yield rows
    finally:
        for future in waiting:
            future.cancel()


@contextmanager
def progress_bar(total: int, wanted: bool | None) -> Iterator[Any]:
    """Unless asked for, the bar appears only once a run has lasted a second."""
    from tqdm.auto import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # no watching thread

    unit, delay = say("results.unit"), 0 if wanted else 1
    options = {"unit_scale": total >= 100_000, "leave": False, "disable": wanted is False}
    with Bar(total=total, unit=unit, delay=delay, **options) as bar:
        yield bar

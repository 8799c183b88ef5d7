"""Plays deals in short batches, so that a run shows progress and can be stopped at any time."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BadInput, warn
from ..._base.words import number, say
from ..._display.progress import progress_bar
from ..._game.strategy import Strategy
from .deals import Deals
from .interrupts import refuse_if_stopped, stoppable
from .options import RunOptions
from .players import Player, is_built_in
from .workers import (
    CopyDiffers,
    Played,
    Scorer,
    Scores,
    Workers,
    memory_of,
    start_workers,
    this_process,
)

BATCH_SECONDS = 0.1
LARGEST_BATCH = 50_000
SLOW_SECONDS = 10


Number = TypeVar("Number", bound=np.number[Any])


def play_all(
    strategies: Sequence[Strategy], deals: Deals, options: RunOptions
) -> NDArray[np.integer[Any]]:
    """A row of outcomes for each strategy."""
    refuse_if_stopped()
    is_alone = len(strategies) == 1
    players = [
        Player(each, deals, compiled=options.compiled, is_alone=is_alone, progress=options.progress)
        for each in strategies
    ]

    def when_slow(seconds: float) -> None:
        if names := [each.strategy.name for each in players if each.would_gain_by_compiling(deals)]:
            print(say("compile.would_help", seconds=number(round(seconds)), names=names))

    tip = when_slow if options.compiled is None else None
    number_type: type[np.integer[Any]] = np.int16 if all(map(is_built_in, strategies)) else np.int32
    return gather(players, deals, options, number_type, tip)


def gather(
    players: Sequence[Scorer],
    deals: Deals,
    options: RunOptions,
    number_type: type[Number],
    when_slow: Callable[[float], None] | None = None,
) -> NDArray[Number]:
    """A row for each player: for every deal or, if interrupted, for the first so many."""
    scores, done = np.empty((len(players), len(deals)), number_type), 0
    with (
        stoppable(len(deals), lambda: done),
        progress_bar(len(deals), wanted=options.progress) as advance,
        closing(played_in_order(players, deals, options)) as batches,
    ):
        for rows in batches:
            if not done:
                began = perf_counter()  # workers take a while to start
            size = len(rows[0])
            if rows[0].dtype == object:  # `sample` has met a category
                scores = scores.astype(object, copy=False)
            scores[:, done : done + size] = rows
            done += size
            advance(size)
            if when_slow and (taken := perf_counter() - began) > 1:
                if taken * len(deals) / done > SLOW_SECONDS:
                    when_slow(taken * len(deals) / done)
                when_slow = None
    return scores[:, :done]


def played_in_order(
    players: Sequence[Scorer], deals: Deals, options: RunOptions
) -> Generator[list[Scores], None, None]:
    """Workers play until a function remembers something. Only the original can go on from there."""
    memory, done = None if options.executor is None else memory_of(players), 0
    with (
        suppress(CopyDiffers),
        start_workers(players, options.jobs, options.executor) as workers,
        closing(_batches(workers, deals)) as batches,
    ):
        for rows in batches:
            done += len(rows[0])
            yield rows
    if done < len(deals):
        if memory and memory != memory_of(players):  # threads were given the original itself
            raise BadInput("experiment.shared_memory")
        warn("experiment.one_process")
        yield from _batches(this_process(players), deals[done:])


def _batches(workers: Workers, deals: Deals) -> Generator[list[Scores], None, None]:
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

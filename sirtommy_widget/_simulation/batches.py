"""Plays deals in short batches, so that a run shows progress and can be stopped at any time.

A batch is played here, on threads, in new processes or on any executor.
"""

import io
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from time import perf_counter
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.errors import BadInput, WrongType, as_int, quoted, warn, whole_number
from .._core.fingerprint import fingerprint
from .._core.report import progress_bar
from .._core.strategy import Strategy
from .._core.words import choose_language, chosen_language, number, say
from .deals import Deals, generators_lock, seeded, shared_generator
from .players import Asker, Player, is_built_in
from .runs import RunOptions, refuse_if_stopped, stoppable

MOST_JOBS = 1024

Scorer: TypeAlias = Player | Asker
Scores: TypeAlias = NDArray[Any]  # a player's outcomes, or a query's answers
Played: TypeAlias = tuple[list[Scores], float]  # each player's scores, and the seconds they took


class CopyDiffers(Exception):
    """A worker's copy of a function is not as the run began, so its games cannot be counted."""


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Deals], "Future[Played]"]
    busy_batches: int  # how many to hand out at once


@contextmanager
def start_workers(
    players: Sequence[Scorer], jobs: int | None, executor: Executor | None
) -> Iterator[Workers]:
    """The workers that it starts stop when the block ends. A user's executor is left running."""
    count = job_count(jobs)
    if executor is not None:
        if not hasattr(executor, "submit"):
            raise WrongType("experiment.not_an_executor", value=quoted(executor))
        parcel = parcel_of((players, memory_of(players)))
        batches = 2 * (32 if jobs is None else count)
        yield Workers(lambda deals: executor.submit(_play_parcel, parcel, deals), batches)
    elif count == 1 or sys.platform == "emscripten":  # a browser has no threads or processes
        yield this_process(players)
    elif not _plain(players):
        with ThreadPoolExecutor(count) as threads:
            yield Workers(lambda deals: threads.submit(_play, players, deals), count + 1)
    else:
        parcel = parcel_of((players, memory_of(players)))
        with _processes(count) as processes:
            yield Workers(lambda deals: processes.submit(_play_parcel, parcel, deals), 2 * count)


def this_process(players: Sequence[Scorer]) -> Workers:
    return Workers(partial(_play_here, players), 1)


def memory_of(players: Sequence[Scorer]) -> bytes:
    """A digest that changes when a player remembers something. Compiled code never does."""
    return fingerprint([player.functions for player in _plain(players)])


def _plain(players: Sequence[Scorer]) -> list[Scorer]:
    return [each for each in players if not (isinstance(each, Player) and each.compiled)]


def job_count(jobs: object) -> int:
    """-1 is every core within a container's limit, which `os.cpu_count` does not see."""
    if as_int(jobs) != -1:
        return 1 if jobs is None else whole_number("jobs", jobs, 1, MOST_JOBS)
    if sys.platform == "emscripten":
        return 1
    from joblib import cpu_count

    return int(cpu_count())


@contextmanager
def _processes(count: int) -> Iterator[Executor]:
    from joblib.externals.loky import ProcessPoolExecutor

    # Jupyter interrupts the whole process group; only the parent should act on it.
    processes = ProcessPoolExecutor(
        count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield processes
    finally:
        processes.shutdown(kill_workers=True)


def _play(players: Sequence[Scorer], deals: Deals) -> Played:
    began, rows = perf_counter(), {}
    if plain := _plain(players):
        # They take turns at each deal, so that a memory they share never sees the batches' sizes.
        with seeded(deals.seed, deals.numbers[0]):
            turns = [player.one_by_one(deals) for player in plain]
            table = np.array([turn(index) for index in range(len(deals)) for turn in turns])
        rows = dict(zip(map(id, plain), table.reshape(len(deals), -1).T, strict=True))
    for player in players:
        if isinstance(player, Player) and player.compiled:
            rows[id(player)] = player.outcomes(deals)
    return [rows[id(player)] for player in players], perf_counter() - began


def _play_here(players: Sequence[Scorer], deals: Deals) -> "Future[Played]":
    future: Future[Played] = Future()
    future.set_result(_play(players, deals))
    return future


def parcel_of(contents: object) -> bytes:
    """Pickled by value, since a worker cannot import a notebook's functions."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):
        def reducer_override(self, value: object) -> object:
            for name in ("random", "numpy"):
                if value is shared_generator(name):  # reached by `from random import choice`
                    return shared_generator, (name,)
            return super().reducer_override(value)

    packer = Packer(parcel := io.BytesIO())
    try:
        packer.dump((contents, chosen_language(), os.urandom(8)))
    except (pickle.PicklingError, TypeError) as error:
        raise BadInput("experiment.cannot_send", cause=str(error)) from None
    return parcel.getvalue()


@lru_cache(maxsize=1)  # so that a worker compiles once a run, not once a batch
def _unpacked(parcel: bytes) -> tuple[Sequence[Scorer], bytes]:
    (players, memory), language, _run = pickle.loads(parcel)
    choose_language(language)
    return players, memory


def _play_parcel(parcel: bytes, deals: Deals) -> Played:
    """Play in a worker. The batch counts only if no player remembers anything in it."""
    players, memory = _unpacked(parcel)
    if not _plain(players):
        return _play(players, deals)
    with generators_lock:  # an executor's threads share one copy
        if memory_of(players) == memory:
            played = _play(players, deals)
            if memory_of(players) == memory:
                return played
    raise CopyDiffers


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
    """Workers play until a function remembers something, and this process plays the rest."""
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

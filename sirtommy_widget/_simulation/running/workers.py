"""Where batches of games are played: here, on threads, in new processes or on any executor."""

import io
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from time import perf_counter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BadInput, WrongType, as_int, quoted, whole_number
from ..._base.words import choose_language, chosen_language
from ..._game.fingerprint import fingerprint
from .asking import Question
from .deals import Deals
from .players import Player
from .randomness import generators_lock, seeded, shared_generator

MOST_JOBS = 1024

Scorer: TypeAlias = Player | Question
Scores: TypeAlias = NDArray[Any]  # a player's outcomes, or a question's answers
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
    """Those started here are gone when the block ends. A user's executor is left running."""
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
    """It changes when one of them remembers something. Compiled code cannot."""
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
    """A batch that begins and ends with the run's first memory is what one process would play."""
    players, memory = _unpacked(parcel)
    if not _plain(players):
        return _play(players, deals)
    with generators_lock:  # an executor's threads share one copy
        if memory_of(players) == memory:
            played = _play(players, deals)
            if memory_of(players) == memory:
                return played
    raise CopyDiffers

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
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import BadInput, WrongType, as_int, quoted, warn, whole_number
from .._language import choose_language, chosen_language
from .deals import Deals
from .randomness import is_generator, shared_generator

MOST_JOBS = 1024

Scores: TypeAlias = NDArray[np.int16] | NDArray[np.float64]
Played: TypeAlias = tuple[list[Scores], float]  # each player's scores, and the seconds they took


class Scorer(Protocol):
    """A strategy's player, or a question about the deck."""

    @property
    def compiled(self) -> bool: ...

    def scores(self, deals: Deals) -> Scores: ...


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
        parcel = parcel_of(players)
        batches = 2 * (32 if jobs is None else count)
        yield Workers(lambda deals: executor.submit(_play_parcel, parcel, deals), batches)
    elif count == 1 or sys.platform == "emscripten":  # a browser has no threads or processes
        yield Workers(partial(_play_here, players), 1)
    elif all(player.compiled for player in players):
        with ThreadPoolExecutor(count) as threads:
            yield Workers(lambda deals: threads.submit(_play, players, deals), count + 1)
    else:
        parcel = parcel_of(players)
        with _processes(count) as processes:
            yield Workers(lambda deals: processes.submit(_play_parcel, parcel, deals), 2 * count)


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
    began = perf_counter()
    return [player.scores(deals) for player in players], perf_counter() - began


def _play_here(players: Sequence[Scorer], deals: Deals) -> "Future[Played]":
    future: Future[Played] = Future()
    future.set_result(_play(players, deals))
    return future


def parcel_of(contents: object) -> bytes:
    """Pickled by value, since a worker cannot import a notebook's functions."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):
        copies_a_generator = False

        def reducer_override(self, value: object) -> object:
            for name in ("random", "numpy"):
                if value is shared_generator(name):  # reached by `from random import choice`
                    return shared_generator, (name,)
            self.copies_a_generator |= is_generator(value)
            return super().reducer_override(value)

    packer = Packer(parcel := io.BytesIO())
    try:
        packer.dump((contents, chosen_language(), os.urandom(8)))
    except (pickle.PicklingError, TypeError) as error:
        raise BadInput("experiment.cannot_send", cause=str(error)) from None
    if packer.copies_a_generator:
        warn("experiment.private_generator")
    return parcel.getvalue()


@lru_cache(maxsize=1)  # so that a worker compiles once a run, not once a batch
def _unpacked(parcel: bytes) -> Sequence[Scorer]:
    players, language, _run = pickle.loads(parcel)
    choose_language(language)
    return list(players)


def _play_parcel(parcel: bytes, deals: Deals) -> Played:
    return _play(_unpacked(parcel), deals)

"""Gives each game random numbers that depend only on the run's seed and the deal."""

import pickle
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

Answer = TypeVar("Answer")

_lock = threading.RLock()  # all threads share the generators


class _Generator(NamedTuple):
    seed: Callable[[int], object]
    state: Callable[[], Any]
    restore: Callable[[Any], object]


def _seed_numpy(key: int) -> None:
    # Without the fifth word, NumPy's numbers would be the very same as `random`'s.
    np.random.seed([*(key >> shift & 0xFFFFFFFF for shift in (0, 32, 64, 96)), 1])


_GENERATORS = {
    "random": _Generator(random.seed, random.getstate, random.setstate),
    "numpy": _Generator(_seed_numpy, np.random.get_state, np.random.set_state),
}


@contextmanager
def seeded(seed: int, deal: SupportsIndex) -> Iterator[None]:
    """The caller's own generators are as they were when the block ends."""
    with _lock:
        before = [(generator, generator.state()) for generator in _GENERATORS.values()]
        try:
            for generator in _GENERATORS.values():
                generator.seed(seed << 64 | int(deal))
            yield
        finally:
            for generator, state in before:
                generator.restore(state)


class Seeder:
    """Seeding takes as long as a short game, so only generators that are seen in use get it."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def answers(
        self, answer: Callable[[int], Answer], seed: int, deals: range | NDArray[np.uint64]
    ) -> list[Answer]:
        """`answer(index)` for each deal. A batch that first uses a generator is played again."""
        while True:
            with seeded(seed, deals[0]):
                idle = {name: _mark(name) for name in _GENERATORS.keys() - self._used}
                seeders = [_GENERATORS[name].seed for name in self._used]
                answers: list[Answer] = []
                try:
                    for index in range(len(deals)):
                        for reseed in seeders:
                            reseed(seed << 64 | int(deals[index]))
                        answers.append(answer(index))
                except Exception:
                    if not (self._woke(idle) and answers):
                        raise
                else:
                    if not (self._woke(idle) and len(deals) > 1):
                        return answers

    def _woke(self, idle: dict[str, bytes]) -> bool:
        woken = {name for name, mark in idle.items() if _mark(name) != mark}
        self._used |= woken
        return bool(woken)


def _mark(name: str) -> bytes:
    return pickle.dumps(_GENERATORS[name].state())


def shared_generator(name: str) -> object:
    """The object behind `random.choice`, or behind `numpy.random.choice`."""
    function: Any = (random if name == "random" else np.random).choice
    return function.__self__


def is_generator(value: object) -> bool:
    kinds = random.Random, np.random.Generator, np.random.RandomState
    return isinstance(value, kinds) and not isinstance(value, random.SystemRandom)

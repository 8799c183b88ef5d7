"""Gives each game random numbers that depend only on the run's seed and the deal."""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..._game.fingerprint import libraries_used

Answer = TypeVar("Answer")

generators_lock = threading.RLock()  # all threads share the generators

_NEVER_RANDOM = (
    *("builtins", "collections", "functools", "itertools", "math", "operator"),
    *("sirtommy_widget._game.strategy", "sirtommy_widget._rules", "sirtommy_widget.strategies"),
)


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
    with generators_lock:
        before = [(generator, generator.state()) for generator in _GENERATORS.values()]
        try:
            for generator in _GENERATORS.values():
                generator.seed(seed << 64 | int(deal))
            yield
        finally:
            for generator, state in before:
                generator.restore(state)


class Seeder:
    """Seeding takes as long as a short game, so only the generators within reach get it.

    Those are the ones that the given functions could call, or all if none is given.
    """

    def __init__(self, *functions: object) -> None:
        reached = map(_generators_behind, libraries_used(functions))
        self._used = set().union(*reached) if functions else set(_GENERATORS)

    def seeding(
        self, answer: Callable[[int], Answer], seed: int, deals: range | NDArray[np.uint64]
    ) -> Callable[[int], Answer]:
        """`answer(index)`, with that deal's random numbers. Call it within `seeded`."""
        seeders = [_GENERATORS[name].seed for name in self._used]

        def seeded_answer(index: int) -> Answer:
            for reseed in seeders:
                reseed(seed << 64 | int(deals[index]))
            return answer(index)

        return seeded_answer if seeders else answer

    def answers(
        self, answer: Callable[[int], Answer], seed: int, deals: range | NDArray[np.uint64]
    ) -> list[Answer]:
        with seeded(seed, deals[0]):
            return list(map(self.seeding(answer, seed, deals), range(len(deals))))


def _generators_behind(module: str) -> set[str]:
    if any(f"{module}.".startswith(f"{each}.") for each in _NEVER_RANDOM):
        return set()
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names or package == "sirtommy_widget":
        return {"random"}
    return {"numpy"} if package == "numpy" else set(_GENERATORS)


def shared_generator(name: str) -> object:
    """The object behind `random.choice`, or behind `numpy.random.choice`."""
    function: Any = (random if name == "random" else np.random).choice
    return function.__self__

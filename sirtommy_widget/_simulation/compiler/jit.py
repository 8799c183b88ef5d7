"""Compiles ordinary Python functions with Numba, and with them the champion's games. Imports Numba.

Machine code that holds nothing of the user's is compiled once, and kept on disk.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from ..._core.position import Position
from ..._core.report import progress_bar
from ..._core.strategy import names_used
from ..._players.champion.choice import play_decks
from ..._players.champion.network import champion_networks
from ..._players.champion.state import state_of


def jit(function: Callable[..., Any], **options: Any) -> Any:
    """A compiled copy of `function`. The original, and its module, are left as they were."""
    return jit_parts(function, **options)[0]


def jit_parts(function: Callable[..., Any], **options: Any) -> list[Any]:
    """Compiled copies of `function` and of all that it calls. Each compiles when first needed."""
    copies: dict[FunctionType, Any] = {}

    def compiled(value: Any) -> Any:
        if not isinstance(value, FunctionType) or value.__module__ == "random":
            return value
        value = value.__dict__.get("compiles_as", value)
        if value not in copies:
            namespace = dict(value.__globals__)
            cells = tuple(CellType() for _ in value.__closure__ or ())
            copy = FunctionType(value.__code__, namespace, None, value.__defaults__, cells)
            copy.__kwdefaults__ = value.__kwdefaults__
            copies[value] = numba.njit(copy, **options)  # stored first, for recursion
            for name in sorted(namespace.keys() & names_used(value.__code__)):
                namespace[name] = compiled(namespace[name])
            for cell, original in zip(cells, value.__closure__ or (), strict=True):
                cell.cell_contents = compiled(original.cell_contents)
        return copies[value]

    compiled(function)
    return list(copies.values())


def keep_on_disk(parts: list[Any], *more_facts: object) -> None:
    """Have Numba save the first part's machine code, and load it in later processes.

    Numba tells its own versions and processors apart, but it watches only that part's own file. So
    the name that it saves under gets a digest of every part. That is taken from memory, since an
    upgrade may have replaced the files under a running kernel.
    """
    facts = repr([*more_facts, *(fact for part in parts for fact in _facts(part))])
    parts[0].py_func.__qualname__ += "_" + hashlib.sha256(facts.encode()).hexdigest()[:16]
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        parts[0].enable_caching()


def facts_of_modules(modules: Iterable[ModuleType]) -> list[object]:
    """For code that Numba finds by types, and not by names. Call it as the modules are imported."""
    facts: list[object] = [numba.__version__]
    for module in modules:
        imported = {name: value for name, value in vars(module).items() if type(value) is int}
        facts += [inspect.getsource(module), imported]
    return facts


def _facts(part: Any) -> Iterator[object]:
    """All that goes into the machine code of a function with no closure."""
    function = part.py_func
    yield part.targetoptions, function.__defaults__, function.__kwdefaults__
    yield _instructions(function.__code__)
    for name in sorted(function.__globals__.keys() & names_used(function.__code__)):
        value = function.__globals__[name]
        if isinstance(value, ModuleType):
            yield value.__name__, getattr(value, "__version__", None)
        else:
            yield value.__name__ if callable(value) else pickle.dumps(value)


def _instructions(code: CodeType) -> object:
    constants = [_instructions(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.co_code, code.co_names, constants


def champions_loop(
    start: Position, progress: bool | None = None
) -> Callable[[NDArray[np.int8]], NDArray[np.int32]]:
    """From decks to scores. `progress` says whether compiling shows a bar, as for a run."""
    parts, state = _parts(), np.array(state_of(start), np.int8)

    def loop(decks: NDArray[np.int8]) -> NDArray[np.int32]:
        scores: NDArray[np.int16] = parts[0](
            champion_networks(), state, np.ascontiguousarray(decks)
        )
        return scores.astype(np.int32)

    if not parts[0].signatures:
        with compiling_shown(parts, progress, "compile.champion_unit"):
            load_or_compile(parts[0], lambda: loop(np.empty((0, 0), np.int8)))
    return loop


@contextmanager
def compiling_shown(parts: list[Any], progress: bool | None, unit: str) -> Iterator[None]:
    with (
        progress_bar(len(parts), wanted=progress, unit=unit) as advance,
        event.install_listener("numba:compile", _Counter(parts, advance)),
    ):
        yield


def load_or_compile(whole: Any, call: Callable[[], object]) -> None:
    """Make the first call. Trouble with the disk costs only time."""
    try:
        call()
    except Exception:  # a fault of the code itself comes again below
        if not whole.signatures:  # so it was the loading that failed, and not the saving
            try:
                whole.recompile()  # forgets the damaged file
            except OSError:
                whole._cache.disable()  # noqa: SLF001  Numba has no public way
            call()


@cache
def _parts() -> list[Any]:
    parts = jit_parts(play_decks, nogil=True, fastmath=True, error_model="numpy")
    keep_on_disk(parts)
    return parts


class _Counter(event.Listener):
    """Counts each of the parts when Numba has compiled it."""

    def __init__(self, parts: list[Any], advance: Callable[[int], object]) -> None:
        self._waiting, self._advance = set(parts), advance

    def on_start(self, _: Any) -> None:
        pass

    def on_end(self, ended: Any) -> None:
        part = ended.data["dispatcher"]
        self._advance(int(part in self._waiting))  # 0 keeps the clock going
        self._waiting.discard(part)

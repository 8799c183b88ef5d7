"""The champion's games in machine code, which is compiled once and kept on disk. Imports Numba."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numba.core import event
from numpy.typing import NDArray

from ..._champion.choice import play_decks
from ..._champion.network import champion_networks
from ..._champion.state import state_of
from ..._display.progress import progress_bar
from ..._rules.position import Position
from .jit import jit_parts, keep_on_disk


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
        with (
            progress_bar(len(parts), wanted=progress, unit="compile.champion_unit") as advance,
            event.install_listener("numba:compile", _Counter(parts, advance)),
        ):
            load_or_compile(parts[0], lambda: loop(np.empty((0, 0), np.int8)))
    return loop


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
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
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

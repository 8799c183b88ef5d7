"""Long work done in slices between the kernel's other jobs, with no thread."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from .._solver.solver import Work, completed
from .channel import running_loop

Result = TypeVar("Result")

_SLICE_SECONDS = 0.02


class Background(Generic[Result]):
    """`result` is None until the work is done. With no event loop it is done at once."""

    def __init__(self, work: Work[Result], on_done: Callable[[], None]) -> None:
        self.result: Result | None = None
        self._work, self._on_done, self._cancelled = work, on_done, False
        if loop := running_loop():
            self._continue_later = lambda: loop.call_later(0.005, self._continue)
            self._continue_later()
        else:
            self.result = completed(work)

    def cancel(self) -> None:
        self._cancelled = True

    def _continue(self) -> None:
        if self._cancelled:
            self._work.close()
            return
        until = time.monotonic() + _SLICE_SECONDS
        try:
            while time.monotonic() < until:
                next(self._work)
        except StopIteration as stop:
            self.result = stop.value
            self._on_done()
        else:
            self._continue_later()

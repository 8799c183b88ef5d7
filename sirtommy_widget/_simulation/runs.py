"""How a run is carried out, and how it is stopped.

An interrupted run keeps its games, but the loop around it ends.
"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from .._core.errors import WrongType, callers_frame, quoted, warn
from .._core.words import number, say


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The arguments of `simulate` that change how quickly a result comes, and never the result."""

    jobs: int | None = None
    executor: Executor | None = None
    progress: bool | None = None
    compiled: bool | None = None

    def __post_init__(self) -> None:
        for name in ("progress", "compiled"):
            if getattr(self, name) not in (None, True, False):
                raise WrongType("settings.switch", name=name, value=quoted(getattr(self, name)))


_stopped: object = None


@contextmanager
def stoppable(
    asked: int, count_done: Callable[[], int], warning: str = "experiment.interrupted"
) -> Iterator[None]:
    """An interrupt ends the block quietly, with a warning, if any deal has been played."""
    global _stopped
    refuse_if_stopped()
    try:
        yield
    except KeyboardInterrupt:
        if not count_done():
            raise
        _stopped = _cell()
        warn(warning, done=number(count_done()), asked=number(asked))


def refuse_if_stopped() -> None:
    global _stopped
    if _stopped == _cell():
        raise KeyboardInterrupt(say("experiment.stopped"))
    _stopped = None


def _cell() -> object:
    """A value that identifies the running cell or, outside IPython, the caller's line of code."""
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        return shell, shell.last_execution_result
    caller = callers_frame()
    return caller, caller.f_lasti


@contextmanager
def interrupts_kept() -> Iterator[None]:
    """LLVM calls back into Python, and an interrupt that lands there would be swallowed."""
    before, came = signal.getsignal(signal.SIGINT), threading.Event()
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield
        return

    def on_interrupt(kind: int, frame: FrameType | None) -> None:
        came.set()
        before(kind, frame)

    signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if came.is_set():
            raise KeyboardInterrupt from None

"""Runs one entry against the clock: in a new process or, where there are none, in this one."""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from threading import Event
from types import FrameType
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..._core.errors import BadInput
from ..._core.strategy import is_users_file
from ..._core.words import Message
from ..._simulation.batches import parcel_of
from ..._simulation.deals import Deals, seeded
from . import contestant
from .contestant import LOADING, EntryError, OutOfTime

IN_AN_ENTRY = "SIRTOMMY_IN_AN_ENTRY"  # set in the environment of an entry's process

_SECONDS_TO_START = 30
_ESCAPE = r"\\x[0-9a-f]{2}|\\u[0-9a-f]{4}|\\U[0-9a-f]{8}"  # how faulthandler writes other letters


class Heat(NamedTuple):
    scores: NDArray[np.int16]
    error: EntryError | None
    is_isolated: bool = True
    cell: str = ""  # the one in which it was stopped
    failed_cells: tuple[tuple[str, EntryError], ...] = ()

    def with_cells(self, folder: Path) -> "Heat":
        if not (folder / contestant.CELLS).exists():
            return self
        cell, failed = pickle.loads((folder / contestant.CELLS).read_bytes())
        return self._replace(cell=cell, failed_cells=(*failed.items(),))


def heat_in_a_process(entry: object, deals: Deals, seconds: float, stop: Event) -> Heat:
    scores = np.full(len(deals), LOADING, np.int16)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        try:
            (folder / contestant.JOB).write_bytes(parcel_of((entry, deals, seconds)))
        except BadInput as error:
            return Heat(scores, EntryError(error.message))
        np.save(folder / contestant.SCORES, scores)
        is_late = _run(folder, 2 * seconds + _SECONDS_TO_START, stop)  # its cells, then its games
        failure = _error_in(folder, is_late=is_late)
        return Heat(np.load(folder / contestant.SCORES), failure).with_cells(folder)


def _run(folder: Path, seconds: float, stop: Event) -> bool:
    """Run the entry's process in a folder of its own. Returns whether it had to be killed."""
    from matplotlib import get_cachedir

    (folder / "temp").mkdir()
    paths = os.pathsep.join(str(Path(path).resolve()) for path in sys.path)
    variables = {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    variables |= {IN_AN_ENTRY: "1", "TMPDIR": str(folder / "temp")}
    variables["MPLCONFIGDIR"] = get_cachedir()  # in a new home, it would list the fonts again
    process = subprocess.Popen(
        [sys.executable, "-c", f"from {contestant.__name__} import main; main()", folder],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=folder / "temp",
        env=os.environ | variables,
        start_new_session=IN_AN_ENTRY not in os.environ,  # an entry's own tournament ends with it
    )
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline and not stop.wait(0.02):
        pass
    is_late = process.poll() is None
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # with any process that it began
    process.kill()
    process.wait()
    return is_late


def _error_in(folder: Path, *, is_late: bool) -> EntryError | None:
    if (folder / contestant.ERROR).exists():
        return cast(EntryError | None, pickle.loads((folder / contestant.ERROR).read_bytes()))
    (folder / contestant.TRACEBACK).touch()
    traceback = (folder / contestant.TRACEBACK).read_text("ascii", "replace")
    is_slow = is_late or traceback.startswith("Timeout")
    says = Message("tournament.too_slow" if is_slow else "tournament.exited")
    for escaped, line in re.findall(r'File "(.*)", line (\d+)', traceback):
        file = re.sub(_ESCAPE, lambda found: chr(int(found[0][2:], 16)), escaped)
        if is_users_file(file):
            return EntryError(says, file, int(line))
    return EntryError(says)


def heat_here(entry: object, deals: Deals, seconds: float) -> Heat:
    """The clock is read at each step of the entry's own code, which slows it."""
    scores, deadline = np.full(len(deals), LOADING, np.int16), float("inf")

    def start_clock() -> None:
        nonlocal deadline
        deadline = time.monotonic() + seconds

    def on_step(frame: FrameType, event: str, _: object) -> Any:
        frame.f_trace_opcodes = True  # `while True: pass` never begins another line
        if event == "opcode" and time.monotonic() > deadline:
            raise OutOfTime
        return on_step

    before = sys.gettrace()
    sys.settrace(lambda frame, *_: on_step if is_users_file(frame.f_code.co_filename) else None)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name, seeded(0, 0):
            error = contestant.play(entry, deals, scores, Path(name), start_clock)
            return Heat(scores, error, is_isolated=False).with_cells(Path(name))
    finally:
        sys.settrace(before)

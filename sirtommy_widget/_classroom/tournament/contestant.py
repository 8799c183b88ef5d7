"""Plays one entry's games. `main` does so in a process of its own."""

import builtins
import faulthandler
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import BadInput, SirTommyError
from ..._base.words import Message, choose_language, chosen_language
from ..._game.strategy import failing_line, resolved
from ..._simulation.running.deals import Deals
from ..._simulation.running.plain_loop import deck_player
from ..._simulation.running.randomness import Seeder
from .students_code import StudentsCode

LOADING, PLAYING = -2, -1  # in place of the score of a game that is not over
MOST_MEMORY = 2 * 2**30
JOB, SCORES, STUMBLE, TRACEBACK = "job.pickle", "scores.npy", "stumble.pickle", "traceback.txt"
CELLS = "cells.pickle"  # the cell that is running, and those that have failed

_GAMES_AT_ONCE = 1000


class Stumble(NamedTuple):
    says: Message
    file: str = ""
    line: int | None = None


class OutOfTime(BaseException):
    """It is no `Exception`, so that an entry's own `except` does not catch it."""


def play(
    entry: Any,
    deals: Deals,
    scores: NDArray[np.int16],
    folder: Path,
    start_clock: Callable[[], None],
) -> Stumble | None:
    """Fills in `scores` and `CELLS` as it goes, so that they show where it was, however it ends."""
    failed: dict[str, Stumble] = {}
    language = chosen_language()

    def on_cell(cell: str, error: BaseException | None) -> None:
        if error:
            failed.setdefault(cell, _stumble(error))
        (folder / "draft").write_bytes(pickle.dumps((cell, failed)))
        (folder / "draft").replace(folder / CELLS)

    random.seed(deals.seed)  # not within `seeded`, whose lock a cell's threads would wait for
    np.random.seed(random.getrandbits(32))
    is_code = isinstance(entry, StudentsCode)
    try:
        with (
            _no_console(),
            entry.strategy(folder, start_clock, on_cell)
            if is_code
            else nullcontext(entry) as function,
        ):
            start_clock()
            play_deck, seeder = deck_player(resolved(function), deals.position), Seeder()
            for first in range(0, len(deals), _GAMES_AT_ONCE):
                part, row = deals[first : first + _GAMES_AT_ONCE], scores[first:]

                def score(index: int, decks: Any = part.ranks().tolist(), row: Any = row) -> None:  # noqa: B008
                    row[index] = PLAYING
                    row[index] = play_deck(decks[index], [])

                seeder.answers(score, deals.seed, part.numbers)
    except (Exception, SystemExit, OutOfTime) as error:
        return _stumble(error)
    finally:
        choose_language(language)
    return None


def _stumble(error: BaseException) -> Stumble:
    if isinstance(error, SirTommyError):
        says = error.message
    elif isinstance(error, OutOfTime | SystemExit):
        says = Message(
            "tournament.too_slow" if isinstance(error, OutOfTime) else "tournament.exited"
        )
    else:
        words = error.msg if isinstance(error, SyntaxError) else str(error)[:300]
        says = Message(
            "tournament.raised", error=f"{type(error).__name__}: {words}".removesuffix(": ")
        )
    if isinstance(error, SyntaxError):
        return Stumble(says, error.filename or "", error.lineno)
    frame = failing_line(error)
    return Stumble(says, frame.filename, frame.lineno) if frame else Stumble(says)


@contextmanager
def _no_console() -> Iterator[None]:
    def refuse(*_: object) -> str:
        raise BadInput("tournament.asked_for_input")

    usual, builtins.input = builtins.input, refuse
    try:
        with (
            Path(os.devnull).open("w", encoding="utf-8") as void,
            redirect_stdout(void),
            redirect_stderr(void),
        ):
            yield
    finally:
        builtins.input = usual


def main() -> None:
    folder = Path(sys.argv[1])
    with suppress(ImportError, ValueError, OSError):  # not every system has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    scores = np.load(folder / SCORES, mmap_mode="r+")
    with (folder / TRACEBACK).open("w") as traceback:
        try:
            (entry, deals, seconds), *_ = pickle.loads((folder / JOB).read_bytes())
        except Exception as error:
            stumble: Stumble | None = _stumble(error)
        else:
            faulthandler.enable(traceback)
            start_clock = partial(  # it needs no GIL
                faulthandler.dump_traceback_later, seconds, exit=True, file=traceback
            )
            stumble = play(entry, deals, np.asarray(scores), folder, start_clock)
    scores.flush()
    (folder / STUMBLE).write_bytes(pickle.dumps(stumble))
    os._exit(0)  # without waiting for any thread that the entry began

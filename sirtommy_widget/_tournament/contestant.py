"""Plays one entry's games. Run as a program, it does so in a process of its own."""

import builtins
import faulthandler
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._errors import BadInput, SirTommyError
from .._game.strategy import failing_line, resolved
from .._language import Message
from .._running.deals import Deals
from .._running.plain_loop import deck_player
from .._running.randomness import Seeder, seeded
from .notebook_code import blamed_line
from .students_code import StudentsCode

LOADING, PLAYING = -2, -1  # in place of the score of a game that is not over
MOST_MEMORY = 2 * 2**30
JOB, SCORES, STUMBLE, TRACEBACK = "job.pickle", "scores.npy", "stumble.pickle", "traceback.txt"

_GAMES_AT_ONCE = 1000


class Stumble(NamedTuple):
    says: Message
    file: str = ""
    line: int | None = None


class OutOfTime(BaseException):
    """It is no `Exception`, so that an entry's own `except` does not catch it."""


def play(entry: Any, deals: Deals, scores: NDArray[np.int16]) -> Stumble | None:
    """Fills in `scores` game by game, so that they show where it was, however it ends."""
    left_out: dict[str, str] = {}
    try:
        with _no_console():
            with seeded(deals.seed, 0):
                function: Any = (
                    entry.strategy(left_out) if isinstance(entry, StudentsCode) else entry
                )
            play_deck, seeder = deck_player(resolved(function), deals.position), Seeder()
            for first in range(0, len(deals), _GAMES_AT_ONCE):
                part, row = deals[first : first + _GAMES_AT_ONCE], scores[first:]

                def score(index: int, decks: Any = part.ranks().tolist(), row: Any = row) -> None:  # noqa: B008
                    row[index] = PLAYING
                    row[index] = play_deck(decks[index], [])

                seeder.answers(score, deals.seed, part.numbers)
    except (Exception, SystemExit, OutOfTime) as error:
        stumble = _stumble(error)
        if line := blamed_line(error, left_out):
            return stumble._replace(says=Message("tournament.left_out", line=line))
        return stumble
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


def main(folder: Path) -> None:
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
            faulthandler.dump_traceback_later(seconds, exit=True, file=traceback)  # needs no GIL
            stumble = play(entry, deals, np.asarray(scores))
    scores.flush()
    (folder / STUMBLE).write_bytes(pickle.dumps(stumble and tuple(stumble)))
    os._exit(0)  # without waiting for any thread that the entry began


if __name__ == "__main__":
    main(Path(sys.argv[1]))

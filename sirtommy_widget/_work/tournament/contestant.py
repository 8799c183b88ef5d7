"""Gets the `strategy` out of a student's script or notebook, and plays its games.

`main` does so in a process of its own.
"""

import builtins
import faulthandler
import json
import os
import pickle
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.errors import BadInput, SirTommyError
from ..._core.files import decode
from ..._core.strategy import failing_line, resolved
from ..._core.words import Message, choose_language, chosen_language
from ..._simulation.deals import Deals, Seeder
from ..._simulation.plain_loop import deck_player
from ..reading.files import File

_EXPORTED_CELL = re.compile(r"^# In\[[ \d]*\]:\s*?\n", re.MULTILINE)


@dataclass(frozen=True)
class StudentsCode:
    sources: dict[str, str]  # by the name that a traceback gives: the file's, or a cell's
    is_notebook: bool
    author: str
    path: PurePosixPath
    files: tuple[tuple[PurePosixPath, bytes], ...]  # those that it may import or read
    is_imported: bool

    @classmethod
    def of(
        cls, file: File, author: str, beside: dict[PurePosixPath, bytes], *, is_imported: bool
    ) -> "StudentsCode":
        text, path = decode(file.data).text, file.path
        if path.suffix.lower() == ".py":
            head, *cells = _EXPORTED_CELL.split(text)
            cells[:1] = [head + cell for cell in cells[:1]]
        else:
            try:
                every = json.loads(text)["cells"]
                cells = ["".join(cell["source"]) for cell in every if cell["cell_type"] == "code"]
            except (ValueError, LookupError, TypeError, RecursionError):
                raise BadInput("tournament.not_a_notebook") from None
            text = ""
        sources = {f"{path} [{n}]": cell for n, cell in enumerate(cells, 1)} or {str(path): text}
        return cls(sources, bool(cells), author, path, (*beside.items(),), is_imported)

    @contextmanager
    def strategy(
        self,
        folder: Path,
        on_start: Callable[[], None],
        on_cell: Callable[[str, BaseException | None], None],
    ) -> Iterator[object]:
        """Run all the code. `on_cell` is called as each cell begins, and again if it fails."""
        from .workplace import fresh_shell, workplace  # It loads IPython.

        with (
            workplace(folder, self.files, self.path),
            fresh_shell("__main__" if self.is_notebook else "student") as shell,
        ):
            shell.user_ns["__file__"] = str(Path(self.path.name).resolve())
            on_start()
            for name, source in self.sources.items():
                if self.is_notebook:
                    on_cell(name, None)
                for error in shell.errors_in(source, name):
                    if not (self.is_notebook and isinstance(error, Exception | SystemExit)):
                        raise error
                    on_cell(name, error)
            on_cell("", None)
            if "strategy" not in shell.user_ns:
                raise BadInput("tournament.no_strategy")
            yield shell.user_ns["strategy"]


LOADING, PLAYING = -2, -1  # in place of the score of a game that is not over
MOST_MEMORY = 2 * 2**30
JOB, SCORES, ERROR, TRACEBACK = "job.pickle", "scores.npy", "error.pickle", "traceback.txt"
CELLS = "cells.pickle"  # the cell that is running, and those that have failed

_GAMES_AT_ONCE = 1000


class EntryError(NamedTuple):
    """What stopped an entry, and where. It is plain data, so that it can leave its process."""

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
) -> EntryError | None:
    """Fills in `scores` and `CELLS` as it goes, so that they show where it was, however it ends."""
    failed: dict[str, EntryError] = {}
    language = chosen_language()

    def on_cell(cell: str, error: BaseException | None) -> None:
        if error:
            failed.setdefault(cell, _entry_error(error))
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
        return _entry_error(error)
    finally:
        choose_language(language)
    return None


def _entry_error(error: BaseException) -> EntryError:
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
        return EntryError(says, error.filename or "", error.lineno)
    frame = failing_line(error)
    return EntryError(says, frame.filename, frame.lineno) if frame else EntryError(says)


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
            failure: EntryError | None = _entry_error(error)
        else:
            faulthandler.enable(traceback)
            start_clock = partial(  # This timer fires even if the GIL is held.
                faulthandler.dump_traceback_later, seconds, exit=True, file=traceback
            )
            failure = play(entry, deals, np.asarray(scores), folder, start_clock)
    scores.flush()
    (folder / ERROR).write_bytes(pickle.dumps(failure))
    os._exit(0)  # without waiting for any thread that the entry began

"""Finds the entries among a class's files, races them, and reports those that fail."""

import linecache
import os
import re
import sys
from collections import Counter
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from pathlib import Path, PurePosixPath
from threading import Event

import numpy as np

from ..._core.errors import BadInput, WrongType, quoted
from ..._core.files import as_path
from ..._core.report import progress_bar
from ..._core.rules import STANDARD
from ..._core.strategy import StrategyFunction
from ..._core.words import say
from ..._simulation.batches import job_count
from ..._simulation.deals import Deals, choose_deals
from ..._simulation.runs import RunOptions, refuse_if_stopped
from ..reading.files import File, files_in
from ..reading.sources import owners, sent_name
from .contestant import PLAYING, EntryError, StudentsCode
from .heats import IN_AN_ENTRY, Heat, heat_here, heat_in_a_process
from .standings import Failure, Tournament

# A line of a script, or of a cell as a notebook's JSON writes it.
_IMPORT = re.compile(rb'(?:^|"|\\n)[ \t]*(?:import|from|%run) ([^\n\\"#]*)', re.MULTILINE)


def entries_at(path: Path) -> tuple[dict[str, object], list[Failure]]:
    files = files_in(path)
    code = [file for file in files if file.path.suffix.lower() in (".py", ".ipynb")]
    imported = _imported(code)
    # A folder that holds one program and its modules is named after the student.
    programs = Counter(file.path.parent for file in code if file.path not in imported)
    folders = {each for each, count in programs.items() if count == 1 and each.name}
    folders &= {folder for module in imported for folder in module.parents}

    def as_named(file: File) -> File:
        folder = next(filter(folders.__contains__, file.path.parents), None)
        return file._replace(path=folder / "entry.py") if folder else file

    names = owners([*map(as_named, files)], among=[*map(as_named, code)])
    authors = {
        file.path: name or file.path.with_suffix("").as_posix()
        for file, name in zip(files, names, strict=True)
    }
    counts = Counter(authors[file.path] for file in code)
    found: dict[str, object] = {}
    unread = []
    for file in files:
        author = authors[file.path]
        name = author if counts[author] < 2 else f"{author} ({sent_name(file)})"
        try:
            if file in code:
                own = (each for each in files if authors[each.path] == author)
                beside = {e.path: e.data for e in files if file.path.parent in e.path.parents}
                beside |= {each.path.with_name(sent_name(each)): each.data for each in own}
                entry = StudentsCode.of(file, author, beside, is_imported=file.path in imported)
                found[name if name not in found else str(file.path)] = entry
            elif not counts[author]:
                raise BadInput("tournament.not_code", file=file.path.name)
        except BadInput as error:
            unread.append(Failure(name, str(error), None, None))
    return found, unread


def _imported(code: list[File]) -> set[PurePosixPath]:
    """The files that are named, or whose package is, in an import by a file beside them."""
    imported = set()
    for file in code:
        lines = b" ".join(_IMPORT.findall(file.data)).decode(errors="replace")
        words, folder = set(re.findall(r"\w+", lines)), file.path.parent
        for other in code:
            if other is not file and folder in other.path.parents:
                module = other.path.with_name(sent_name(other)).relative_to(folder).with_suffix("")
                if module.parts[0] in words:
                    imported.add(other.path)
    return imported


MOST_ENTRIES, MOST_SECONDS = 1000, 86_400


def tournament(
    entries: Mapping[str, StrategyFunction] | str | PathLike[str],
    games: int = 1000,
    *,
    seconds: float = 60,
    progress: bool | None = None,
    first_deal: int | None = 1,
    seed: int | None = None,
    jobs: int | None = None,
) -> Tournament:
    """Race many strategies on the same deals. One that fails stops none of the others.

    This runs the entries' code with your own rights. It is no sandbox.

    Args:
        entries: A dict from names to strategies. Or a folder or zip of `.py` and `.ipynb` files,
            each named after its student and defining `strategy`.
        games: How many deals each entry plays.
        seconds: How long each entry may take to run its file, and again to play all its games.
        jobs: How many entries play at once.
        progress, first_deal, seed: As for `simulate`.

    >>> race = st.tournament({"Ann": st.strategies.closest, "Bo": lambda position: 9}, 100)
    >>> race.standings[0].wins, race.problems[0].name
    (5, 'Bo')
    """
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not 0 < seconds <= MOST_SECONDS
    ):
        raise BadInput("tournament.seconds", value=quoted(seconds))
    options = RunOptions(jobs=job_count(jobs), progress=progress)
    deals = choose_deals(games, first_deal, None, STANDARD, seed=seed)
    found, unread = _entries_in(entries)
    if not 0 < len(found) + len(unread) <= MOST_ENTRIES:
        raise BadInput("tournament.no_entries", most=MOST_ENTRIES)
    return Race(found, unread, float(seconds), options).run(deals)


def _entries_in(entries: object) -> tuple[dict[str, object], list[Failure]]:
    if isinstance(entries, Mapping):
        if len({*map(str, entries)}) == len(entries):
            return {str(name): function for name, function in entries.items()}, []
    elif isinstance(entries, str | PathLike):
        if IN_AN_ENTRY in os.environ:  # it could race itself, without end
            raise BadInput("tournament.nested")
        if not (path := as_path(entries)).exists():
            raise BadInput("tournament.nothing_there", value=quoted(str(path)))
        return entries_at(path)
    raise WrongType("tournament.not_entries", value=quoted(entries))


@dataclass(frozen=True)
class Race:
    entries: dict[str, object]
    failures: list[Failure]  # known before it starts
    seconds: float
    options: RunOptions

    def run(self, deals: Deals) -> Tournament:
        refuse_if_stopped()
        heats: dict[str, Heat] = {}
        with (
            progress_bar(
                len(self.entries), wanted=self.options.progress, unit="tournament.unit"
            ) as advance,
            closing(self._heats(deals)) as finished,
        ):
            for name, heat in zip(self.entries, finished, strict=True):
                heats[name] = heat
                advance(1)
        failures, cell_errors, scores, finishers = [*self.failures], [], {}, {}
        for name, (entry, heat) in self._without_helpers(heats).items():
            failed = [_failure(name, entry, each, cell) for cell, each in heat.failed_cells]
            if heat.error:
                heat.error.says.params["seconds"] = f"{self.seconds:g}"
                playing = np.flatnonzero(heat.scores == PLAYING)
                deal = int(deals.numbers[playing[0]]) if len(playing) else None
                failure = _failure(name, entry, heat.error, heat.cell, deal)
                cause = " • ".join(each.cause for each in (failure, *failed))
                failures.append(replace(failure, cause=cause))
            else:
                scores[name], finishers[name] = heat.scores, entry
                cell_errors += failed
        again = replace(self, entries=finishers, failures=failures)
        is_isolated = all(heat.is_isolated for heat in heats.values())
        return Tournament(scores, failures, cell_errors, deals, again.run, is_isolated=is_isolated)

    def _without_helpers(self, heats: dict[str, Heat]) -> dict[str, tuple[object, Heat]]:
        """Leave out each imported file, unless it has a strategy that no other of theirs has."""
        code = {name: e for name, e in self.entries.items() if isinstance(e, StudentsCode)}

        def is_helper(name: str) -> bool:
            error, scores = heats[name].error, heats[name].scores
            return (error and error.says.key) == "tournament.no_strategy" or any(
                error or np.array_equal(scores, heats[other].scores)
                for other, entry in code.items()
                if entry.author == code[name].author and not entry.is_imported
            )

        helpers = {name for name, entry in code.items() if entry.is_imported and is_helper(name)}
        counts = Counter(code[name].author for name in code.keys() - helpers)
        shown = {name: e.author for name, e in code.items() if counts[e.author] == 1}
        return {
            shown.get(name, name): (entry, heats[name])
            for name, entry in self.entries.items()
            if name not in helpers
        }

    def _heats(self, deals: Deals) -> Generator[Heat, None, None]:
        done, stop = 0, Event()
        if sys.platform != "emscripten":
            with ThreadPoolExecutor(self.options.jobs) as threads:
                try:
                    for heat in threads.map(
                        lambda entry: heat_in_a_process(entry, deals, self.seconds, stop),
                        self.entries.values(),
                    ):
                        yield heat
                        done += 1
                except OSError:
                    pass  # this system starts no processes
                finally:
                    stop.set()
                    threads.shutdown(cancel_futures=True)
        for entry in list(self.entries.values())[done:]:
            yield heat_here(entry, deals, self.seconds)


def _failure(
    name: str, entry: object, error: EntryError, cell: str, deal: int | None = None
) -> Failure:
    says, file, line = error
    sources = entry.sources if isinstance(entry, StudentsCode) else {}
    words = [str(says)]
    if deal is not None:
        words.append(say("tournament.on_deal", deal=str(deal)))
    if cell:
        number, own_line = [*sources].index(cell) + 1, line if file == cell else None
        lines = sources[cell].splitlines()[(own_line or 1) - 1 :]
        text = next(filter(None, map(str.strip, lines)), "")[:200]
        key = "tournament.in_cell_at" if own_line else "tournament.in_cell"
        words.append(say(key, cell=str(number), line=str(own_line), text=text))
    elif line:
        lines = sources[file].splitlines() if file in sources else linecache.getlines(file)
        text = "".join(lines[line - 1 : line]).strip()[:200]
        place = f"{line} ({file})" if file in sources else str(line)
        words.append(say("tournament.at_line", line=place, text=text).removesuffix(": "))
    return Failure(name, " ".join(words), deal, line)

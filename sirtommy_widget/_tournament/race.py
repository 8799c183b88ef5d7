"""The call that races the entries, and what it makes of those that fail."""

import linecache
import sys
from collections import Counter
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from pathlib import Path
from threading import Event

import numpy as np

from .._class_files.bundles import File, files_in
from .._errors import BadInput, WrongType, quoted
from .._files import as_path
from .._game.strategy import StrategyFunction
from .._language import Message, say
from .._rules.rules import STANDARD
from .._running.deals import Deals, choose_deals
from .._running.interrupts import refuse_if_stopped
from .._running.options import RunOptions
from .._running.progress import progress_bar
from .._running.workers import job_count
from .contestant import PLAYING, Stumble
from .heats import Heat, heat_here, heat_in_a_process
from .standings import Failure, Tournament
from .students_code import StudentsCode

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
        seconds: How long each entry may take over all of its games.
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
        return _entries_at(as_path(entries))
    raise WrongType("tournament.not_entries", value=quoted(entries))


def _author(file: File) -> str:
    return file.owner or file.path.with_suffix("").as_posix()


def _entries_at(path: Path) -> tuple[dict[str, object], list[Failure]]:
    if not path.exists():
        raise BadInput("tournament.nothing_there", value=quoted(str(path)))
    files = files_in(path)
    code = [file for file in files if file.path.suffix.lower() in (".py", ".ipynb")]
    counts = Counter(map(_author, code))
    found: dict[str, object] = {}
    unread = []
    for file in files:
        author = _author(file)
        name = author if counts[author] < 2 else f"{author} ({file.path.name})"
        try:
            if file in code:
                found[name if name not in found else str(file.path)] = StudentsCode.of(file)
            elif not counts[author]:
                raise BadInput("tournament.not_code", file=file.path.name)
        except BadInput as error:
            unread.append(Failure(name, str(error), None, None))
    return found, unread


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
        failures = [*self.failures]
        for name, heat in heats.items():
            if heat.stumble:
                failures.append(
                    self._failure(
                        name,
                        heat.stumble,
                        deals[int(np.argmax(heat.scores == PLAYING)) :]
                        if PLAYING in heat.scores
                        else None,
                    )
                )
        scores = {name: heat.scores for name, heat in heats.items() if not heat.stumble}
        again = replace(
            self, entries={name: self.entries[name] for name in scores}, failures=failures
        )
        is_isolated = all(heat.is_isolated for heat in heats.values())
        return Tournament(scores, failures, deals, again.run, is_isolated=is_isolated)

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

    def _failure(self, name: str, stumble: Stumble, rest: Deals | None) -> Failure:
        entry, (says, file, line) = self.entries[name], stumble
        words = [str(Message(says.key, **says.params | {"seconds": f"{self.seconds:g}"}))]
        deal = int(rest.numbers[0]) if rest else None
        if deal is not None:
            words.append(say("tournament.on_deal", deal=str(deal)))
        sources = entry.sources if isinstance(entry, StudentsCode) else {}
        if line:
            lines = sources[file].splitlines() if file in sources else linecache.getlines(file)
            text = "".join(lines[line - 1 : line]).strip()[:200]
            place = f"{line} ({file})" if file in sources else str(line)
            words.append(say("tournament.at_line", line=place, text=text).removesuffix(": "))
        return Failure(name, " ".join(words), deal, line)

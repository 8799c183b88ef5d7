"""The call that races the entries, and what it makes of those that fail."""

import linecache
import os
import sys
from collections import Counter
from collections.abc import Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from numbers import Real
from os import PathLike
from threading import Event

import numpy as np

from ..._base.errors import BadInput, WrongType, quoted
from ..._base.files import as_path
from ..._base.words import say
from ..._display.progress import progress_bar
from ..._game.strategy import StrategyFunction
from ..._rules.rules import STANDARD
from ..._simulation.running.deals import Deals, choose_deals
from ..._simulation.running.interrupts import refuse_if_stopped
from ..._simulation.running.options import RunOptions
from ..._simulation.running.workers import job_count
from .contestant import PLAYING, Stumble
from .entries import entries_at
from .heats import IN_AN_ENTRY, Heat, heat_here, heat_in_a_process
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
            if heat.stumble:
                heat.stumble.says.params["seconds"] = f"{self.seconds:g}"
                playing = np.flatnonzero(heat.scores == PLAYING)
                deal = int(deals.numbers[playing[0]]) if len(playing) else None
                failure = _failure(name, entry, heat.stumble, heat.cell, deal)
                cause = " • ".join(each.cause for each in (failure, *failed))
                failures.append(replace(failure, cause=cause))
            else:
                scores[name], finishers[name] = heat.scores, entry
                cell_errors += failed
        again = replace(self, entries=finishers, failures=failures)
        is_isolated = all(heat.is_isolated for heat in heats.values())
        return Tournament(scores, failures, cell_errors, deals, again.run, is_isolated=is_isolated)

    def _without_helpers(self, heats: dict[str, Heat]) -> dict[str, tuple[object, Heat]]:
        """An imported file is no entry, unless it has a strategy that its author's others lack."""
        code = {name: e for name, e in self.entries.items() if isinstance(e, StudentsCode)}

        def is_helper(name: str) -> bool:
            stumble, scores = heats[name].stumble, heats[name].scores
            return (stumble and stumble.says.key) == "tournament.no_strategy" or any(
                stumble or np.array_equal(scores, heats[other].scores)
                for other, entry in code.items()
                if entry.author == code[name].author and not entry.is_imported
            )

        helpers = {name for name, entry in code.items() if entry.is_imported and is_helper(name)}
        counts = Counter(code[name].author for name in code.keys() - helpers)
        shown = {name: e.author for name, e in code.items() if e.author and counts[e.author] == 1}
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
    name: str, entry: object, stumble: Stumble, cell: str, deal: int | None = None
) -> Failure:
    says, file, line = stumble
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

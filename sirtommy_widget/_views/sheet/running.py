"""One student's work on a worksheet, with its experiments and tables running."""

import time
from collections.abc import Callable
from dataclasses import replace
from threading import RLock

from ..._core.record import start_in
from ..._players.solver import Slices
from ..._work.checking import Given, Variant, Verdict
from ..._work.experiment import Experiment
from ..._work.rule_bench import RuleBench
from ..._work.work import Work
from ..._work.worksheet import Table, Worksheet, parts_of
from ..connection import Background
from .counting import CellTable
from .experiment import ExperimentPart
from .rule_bench import BenchPart
from .table import TablePart, records_for

_SECONDS_BETWEEN_PICTURES = 0.1


class Running:
    def __init__(
        self,
        sheet: Worksheet,
        work: Work,
        *,
        language: str | None,
        secret: bool,
        lock: "RLock",
        on_news: Callable[[], None],
    ) -> None:
        self._parts, self._language, self._secret = parts_of(sheet), language, secret
        self._lock, self._on_news = lock, on_news
        self.experiments: dict[str, ExperimentPart] = {}
        self.tables: dict[str, TablePart] = {}
        self.cells: dict[str, CellTable] = {}  # the one that is being played on each board
        self.slips: dict[str, tuple[Given, Verdict]] = {}  # empty, or too long for the work to keep
        self._shuffling: Background[bool] | None = None
        self.work = work

    @property
    def games(self) -> dict[str, list[str]]:
        """The records of the games on this worksheet's tables."""
        return {id: table.records for id, table in self.tables.items() if table.records}

    @property
    def work(self) -> Work:
        """This includes what was done on parts that this copy of the worksheet lacks."""
        counts = {id: it for id, it in self._work.counts.items() if id not in self.experiments}
        counts |= {id: own for id, it in self.experiments.items() if (own := it.counts)}
        games = self.games
        here = {start_in(record) for records in games.values() for record in records}
        for id, records in self._work.games.items() if not self._secret else ():
            if others := [record for record in records if start_in(record) not in here]:
                games[id] = games.get(id, []) + others
        benches = ((id, it) for id, it in self.experiments.items() if isinstance(it, BenchPart))
        shown = {**self._work.shown, **{id: it.setting for id, it in benches if it.setting}}
        return replace(self._work, counts=counts, games=games, shown=shown)

    @work.setter
    def work(self, work: Work) -> None:
        """An experiment or a table is made anew only if its share of the work has changed."""
        self._work = work
        for id, part in self._parts.items():
            if isinstance(part, Experiment):
                counts = work.counts.get(id, [])
                if id not in self.experiments or counts != self.experiments[id].counts:
                    self.experiments[id] = (
                        BenchPart(part, counts)
                        if isinstance(part, RuleBench)
                        else ExperimentPart(
                            part, counts, student=work.name, may_clear=not self._secret
                        )
                    )
                if isinstance(bench := self.experiments[id], BenchPart):
                    bench.restore(work.shown.get(id))
            elif isinstance(part, Table):
                records = records_for(part, work, None if self._secret else id)
                if id not in self.tables or records != self.tables[id].records:
                    self._lay_table(id, part, records)

    def finish_shuffles(self) -> None:
        """Shuffle in slices, so that other actions are answered meanwhile."""
        is_idle = self._shuffling is None or self._shuffling.result
        if is_idle and any(part.pending for part in self.experiments.values()):
            self._shuffling = Background(self._shuffles(), self._on_news)

    def close(self) -> None:
        if self._shuffling:
            self._shuffling.cancel()
        for table in self.tables.values():
            table.connection.close()
        for played in self.cells.values():
            played.table.connection.close()

    def lay_cell(self, id: str, variant: Variant, cell: int) -> None:
        if old := self.cells.get(id):
            old.table.connection.close()
        self.cells[id] = CellTable(
            variant,
            cell,
            language=self._language,
            secret=self._secret,
            lock=self._lock,
            on_news=self._on_news,
        )

    def _lay_table(self, id: str, table: Table, records: list[str]) -> None:
        if old := self.tables.get(id):
            old.connection.close()
        self.tables[id] = TablePart(
            table,
            records,
            name=self._work.name,
            language=self._language,
            secret=self._secret,
            lock=self._lock,
            on_news=self._on_news,
        )

    def _shuffles(self) -> Slices[bool]:
        shown = time.monotonic()
        while part := next((it for it in self.experiments.values() if it.pending), None):
            with self._lock:
                part.advance()
            if time.monotonic() > shown + _SECONDS_BETWEEN_PICTURES:
                self._on_news()
                shown = time.monotonic()
            yield
        return True

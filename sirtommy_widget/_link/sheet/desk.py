"""One student's work on a worksheet, with its experiments and tables running."""

import time
from collections.abc import Callable
from threading import RLock

from ..._solver.solver import Work as Slices
from ..._worksheets.checking import Verdict
from ..._worksheets.experiment import Experiment
from ..._worksheets.parts import Table
from ..._worksheets.variant import Given
from ..._worksheets.work import Work, new_work
from ..._worksheets.worksheet import Worksheet
from ..background import Background
from .experiment import ExperimentPart
from .table import TablePart

_SECONDS_BETWEEN_PICTURES = 0.1


class Desk:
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
        self._sheet, self._language, self._secret = sheet, language, secret
        self._lock, self._on_news = lock, on_news
        self._work = new_work()
        self.experiments: dict[int, ExperimentPart] = {}
        self.tables: dict[int, TablePart] = {}
        self.slips: dict[int, tuple[Given, Verdict]] = {}
        self.solved: set[int] = set()  # the questions whose solutions the student asked for
        self._shuffling: Background[bool] | None = None
        self.work = work

    @property
    def work(self) -> Work:
        counts = {str(at): counts for at, it in self.experiments.items() if (counts := it.counts)}
        games = {str(at): it.records for at, it in self.tables.items() if it.records}
        return {**self._work, "counts": counts, "games": games}

    @work.setter
    def work(self, work: Work) -> None:
        """An experiment or a table starts again only if its share of the work is another."""
        before, self._work = self.work, work
        for at, part in enumerate(self._sheet.parts):
            counts, records = work["counts"].get(str(at), []), work["games"].get(str(at), [])
            if isinstance(part, Experiment):
                if at not in self.experiments or counts != before["counts"].get(str(at), []):
                    self.experiments[at] = ExperimentPart(
                        part, counts, student=work["name"], may_clear=not self._secret
                    )
            elif isinstance(part, Table) and (
                at not in self.tables or records != before["games"].get(str(at), [])
            ):
                self._lay_table(at, part, records)

    def finish_shuffles(self) -> None:
        """They are done in slices, so that other actions are answered meanwhile."""
        is_idle = self._shuffling is None or self._shuffling.result
        if is_idle and any(part.pending for part in self.experiments.values()):
            self._shuffling = Background(self._shuffles(), self._on_news)

    def close(self) -> None:
        if self._shuffling:
            self._shuffling.cancel()
        for table in self.tables.values():
            table.connection.close()

    def _lay_table(self, at: int, table: Table, records: list[str]) -> None:
        if old := self.tables.get(at):
            old.connection.close()
        self.tables[at] = TablePart(
            table,
            records,
            name=self._work["name"],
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

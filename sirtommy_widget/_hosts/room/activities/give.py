"""A worksheet each, and a grid of who has got how far with which part."""

from collections import Counter
from html import escape

from ...._core.record import end_of
from ...._core.report import html_of
from ...._views.room.protocol import Cell, Column, Grid, Row
from ...._views.sheet.table import records_for
from ...._work.counting import LOST, OPEN, WON
from ...._work.experiment import worded
from ...._work.experiment_trials import shuffles_in
from ...._work.marking.activity import Activity
from ...._work.question import Question, variant_for
from ...._work.rule_bench import RuleBench
from ...._work.work import Work
from ...._work.worksheet import Absent, Figure, Part, Table, Text
from .live import STUCK_AFTER, AtOwnPace, Services


class Give(AtOwnPace):
    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        self._columns = _columns(list(self.parts.values()))
        self._cells: dict[str, tuple[Work, list[Cell]]] = {}  # Replaying games takes a while.

    def shown(self, *, names: bool) -> Grid:
        seats = self.room.seats.taken
        if names:
            seats.sort(key=lambda seat: self.room.seats.name(seat).casefold())
        rows = [self._row(seat, names=names) for seat in seats]
        if not names:  # in any fixed order, the class could tell whose row is whose
            rows.sort(key=lambda row: -sum(cell["state"] != "blank" for cell in row["cells"]))
        return {"kind": "give", "title": self.sheet.title, "columns": self._columns, "rows": rows}

    def _row(self, seat: str, *, names: bool) -> Row:
        work, known = self.work_of(seat), self._cells.get(seat)
        if not known or known[0] is not work:
            known = self._cells[seat] = work, [self._cell(seat, id) for id in self.parts]
        name = self.room.seats.name(seat) if names else None
        return {"name": name, "online": self.room.is_online(seat), "cells": known[1]}

    def _cell(self, seat: str, id: str) -> Cell:
        part, work = self.parts[id], self.work_of(seat)
        if answer := self.marked(seat).get(id):
            right, count = answer.right, answer.tries
            if answer.variant and answer.variant.is_board and OPEN in answer.last.text:
                return {"state": "begun", "figure": sum(map(answer.last.text.count, WON + LOST))}
            if right is None:
                return {"state": "done", "figure": count}
            if right:
                return {"state": "right" if count == 1 else "mended", "figure": count}
            return {"state": "stuck" if count >= STUCK_AFTER else "wrong", "figure": count}
        if isinstance(part, Question) and part.variants[0].is_board and id in work.shown:
            return {"state": "done", "figure": 0}  # The class filled it together.
        if shuffles := shuffles_in(work.counts.get(id, [])):
            return {"state": "done", "figure": shuffles}
        if isinstance(part, Table) and (ends := [*map(end_of, records_for(part, work, None))]):
            is_done = sum(end.status != "playing" for end in ends) >= len(part.starts)
            return {"state": "done" if is_done else "begun", "figure": sum(e.score for e in ends)}
        return {"state": "blank", "figure": 0}


def _columns(parts: list[Part]) -> list[Column]:
    columns: list[Column] = []
    for part in parts:
        if isinstance(part, Question):
            column = Column(kind="question", number=0, html=html_of(variant_for(part, "").text))
        elif isinstance(part, RuleBench):
            column = Column(kind="experiment", number=0, html=escape(repr(part)))
        elif isinstance(part, Table | Text | Figure):
            column = Column(kind="table", number=0, html="")
        else:
            title = part.title if isinstance(part, Absent) else worded(part, part.title, 0)
            column = Column(kind="experiment", number=0, html=escape(title))
        column["number"] = Counter(each["kind"] for each in columns)[column["kind"]] + 1
        columns.append(column)
    return columns

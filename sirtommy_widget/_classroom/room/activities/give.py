"""A worksheet each, and a grid of who has got how far with which part."""

from collections import Counter
from functools import lru_cache
from html import escape

from ...._game.record import unpack
from ...._link.room.protocol import Cell, Column, Grid, Row
from ...._rules.position import Position
from ...._worksheets.experiment import worded
from ...._worksheets.experiment_counts import shuffles_in
from ...._worksheets.markdown import html_of
from ...._worksheets.parts import Absent, Figure, Part, Table, Text
from ...._worksheets.question import Question, variant_for
from ...._worksheets.variant import text_of
from ...._worksheets.work import Work
from ...._worksheets.worksheet import Worksheet, variant_in
from ...marking.entries import positions
from ..seats import Seat
from .activity import Surroundings
from .sheets import OnSheets

_STUCK_AFTER = 3  # wrong tries


class Give(OnSheets):
    kind = "give"

    def __init__(self, room: Surroundings, worksheet: Worksheet) -> None:
        super().__init__(room, worksheet)
        parts = enumerate(self.sheet.parts)
        self._tasks = {at: part for at, part in parts if not isinstance(part, Text | Figure)}
        self._columns = _columns(list(self._tasks.values()))
        self._cells: dict[str, tuple[Work, list[Cell]]] = {}  # marking takes a while

    def shown(self, *, names: bool) -> Grid:
        seats = self.room.seats.taken
        if names:
            seats.sort(key=lambda seat: seat.name.casefold())
        rows = [self._row(seat, names=names) for seat in seats]
        if not names:  # in any fixed order, the class could tell whose row is whose
            rows.sort(key=lambda row: -sum(cell["state"] != "blank" for cell in row["cells"]))
        return {"kind": "give", "title": self.sheet.title, "columns": self._columns, "rows": rows}

    def _row(self, seat: Seat, *, names: bool) -> Row:
        work, known = self.sheet_work(seat), self._cells.get(seat.id)
        if not known or known[0] != work:
            known = self._cells[seat.id] = work, [self._cell(work, at) for at in self._tasks]
        name = seat.name if names else None
        return {"name": name, "online": self.room.is_online(seat), "cells": known[1]}

    def _cell(self, work: Work, at: int) -> Cell:
        part, key = self._tasks[at], str(at)
        if tries := work["answers"].get(key):
            variant, language, count = (
                variant_in(self.sheet, work, at),
                work["language"],
                tries["count"],
            )
            right = variant.check(text_of(variant, tries["last"], language), language).right
            if right is None:
                return {"state": "done", "figure": count}
            if right:
                return {"state": "right" if count == 1 else "mended", "figure": count}
            return {"state": "stuck" if count >= _STUCK_AFTER else "wrong", "figure": count}
        if shuffles := shuffles_in(work["counts"].get(key, [])):
            return {"state": "done", "figure": shuffles}
        if isinstance(part, Table) and (ends := list(map(_end_of, work["games"].get(key, [])))):
            is_done = sum(end.status != "playing" for end in ends) >= len(part.starts)
            return {"state": "done" if is_done else "begun", "figure": sum(e.score for e in ends)}
        return {"state": "blank", "figure": 0}


def _columns(parts: list[Part]) -> list[Column]:
    columns: list[Column] = []
    for part in parts:
        if isinstance(part, Question):
            column = Column(kind="question", number=0, html=html_of(variant_for(part, "").text))
        elif isinstance(part, Table | Text | Figure):
            column = Column(kind="table", number=0, html="")
        else:
            title = part.title if isinstance(part, Absent) else worded(part, part.title, 0)
            column = Column(kind="experiment", number=0, html=escape(title))
        column["number"] = Counter(each["kind"] for each in columns)[column["kind"]] + 1
        columns.append(column)
    return columns


@lru_cache(maxsize=2000)
def _end_of(record: str) -> Position:
    *_, (end, _) = positions(unpack(record))
    return end

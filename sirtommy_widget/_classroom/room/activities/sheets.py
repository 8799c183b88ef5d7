"""Activities in which each student has a sheet: a worksheet, or a lone question or experiment."""

from typing import Any

from ...._base.words import chosen_language, current_language
from ...._link.connection import Connection
from ...._link.sheet.connection import SheetConnection
from ...._worksheets.experiment import Experiment
from ...._worksheets.parts import Absent, Table
from ...._worksheets.plain_data import to_data
from ...._worksheets.question import Question
from ...._worksheets.work import Work, new_work
from ...._worksheets.worksheet import Worksheet, id_of
from ..seats import Seat
from .activity import Surroundings
from .desks import AtDesks, Desk


class OnSheets(AtDesks):
    def __init__(self, room: Surroundings, given: Worksheet | Question | Experiment) -> None:
        self._given = given
        if isinstance(given, Worksheet):  # without its translations, as the projector has it
            self._given = self.sheet = Worksheet(given.title, given.parts)
        else:
            self.sheet = Worksheet("", [given])
        self.needs_cell = any(isinstance(part, Absent) for part in self.sheet.parts)
        tables = (part for part in self.sheet.parts if isinstance(part, Table))
        starts = [repr(start.start.stock) for table in tables for start in table.starts]
        super().__init__(room, [id_of(self.sheet), starts])

    def plan(self) -> dict[str, Any]:
        return {"sheet": to_data(self.sheet)}

    def has_answers(self, seat: Seat) -> bool:
        return bool(self.sheet_work(seat)["answers"])

    def sheet_work(self, seat: Seat) -> Work:
        work: Work = self.work_of(seat).get("sheet") or new_work(language=current_language())
        return {**work, "name": seat.name, "asked_as": seat.asked_as}

    def _prepare(self, connection: SheetConnection) -> None:
        """Make a student's sheet show as much as the teacher has allowed."""

    def _connection(self, seat: Seat, desk: Desk) -> Connection[Any]:
        connection = SheetConnection(
            self._given,
            publish=desk.publish,
            language=chosen_language(),
            work=self.sheet_work(seat),
            on_work=lambda work: desk.note(sheet=work),
            secret=True,
        )
        self._prepare(connection)
        return connection

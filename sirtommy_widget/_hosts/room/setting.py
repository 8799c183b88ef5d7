"""Makes work from what a teacher picks or types at the desk, with no code."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..._core.errors import BadInput, whole_number
from ..._core.history import History
from ..._core.rules import STANDARD
from ..._core.words import current_language
from ..._simulation.plain_loop import pick_deal
from ..._views.room.protocol import OnTheShelf
from ..._views.table.settings import MOST_DEALS
from ..._work.course import COURSE, school_sheet, shared_copy
from ..._work.worksheet import Table, Worksheet, id_of, notes_of
from ..pages.tasks import typed_sheet, worksheets_in

_COURSE = {str(number): number for number in COURSE}


class Shelf:
    """The worksheets that the desk offers: the teacher's own files, and the school course."""

    def __init__(self, files: Sequence[Path] = ()) -> None:
        self._files = files
        self._own = self._read()

    def own(self) -> list[Worksheet]:
        return list(self._read().values())

    def listed(self) -> list[OnTheShelf]:
        titles = {key: sheet.title for key, sheet in self._own.items()}
        titles |= {key: shared_copy(it, current_language()).title for key, it in _COURSE.items()}
        return [{"key": key, "title": title} for key, title in titles.items()]

    def take(self, key: object) -> Worksheet:
        """A file is read again, so that a mended typo shows."""
        if isinstance(key, str) and key in _COURSE:
            return shared_copy(_COURSE[key], current_language())
        self._own = self._read()
        if not isinstance(key, str) or key not in self._own:
            raise BadInput("teach.sheet_gone")
        return self._own[key]

    def _read(self) -> dict[str, Worksheet]:
        found: dict[str, Worksheet] = {}
        for at, file in enumerate(self._files):
            try:
                sheets, _ = worksheets_in(file)
            except Exception as error:  # It is the teacher's own code.
                cause = f"{type(error).__name__}: {error}"
                raise BadInput("teach.bad_file", name=file.name, cause=cause) from error
            if not sheets:
                raise BadInput("teach.no_sheet", name=file.name)
            found |= {f"{at}/{name}": sheet for name, sheet in sheets.items()}
        return found


def as_written(sheet: Worksheet) -> Worksheet:
    """A class's file holds no notes, so a school worksheet gets its own from the package."""
    ours = None if notes_of(sheet) else school_sheet([id_of(sheet)], current_language())
    return ours or sheet


def quick_question(form: Mapping[str, Any]) -> Worksheet:
    text, answer, choices = (form.get(name) for name in ("text", "answer", "choices"))
    if not (isinstance(text, str) and isinstance(answer, str) and isinstance(choices, str)):
        raise BadInput("table.not_understood")
    buttons = [line.strip() for line in choices.splitlines() if line.strip()]
    fields = {"text": text, "answer": answer.strip(), "choices": buttons}
    return typed_sheet("", "", [{name: it for name, it in fields.items() if it}])


def picked_deals(form: Mapping[str, Any]) -> Worksheet:
    """Each press of the button picks other deals."""
    count, deals = whole_number("count", form.get("count"), 1, MOST_DEALS), set[int]()
    while len(deals) < count:
        deals.add(int(pick_deal(form.get("difficulty", ""))))
    starts = tuple(History.of_deal(deal, STANDARD) for deal in sorted(deals))
    settings = {name: bool(form.get(name)) for name in ("hints", "undo")}
    return Worksheet("", [Table(starts, settings, is_set=True)])

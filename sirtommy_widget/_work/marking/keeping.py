"""A class's book in its file. While its room is open, the room keeps it."""

import json
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ..._core.errors import BadInput
from ..._core.history import History
from ..._core.names import folded
from ..._core.record import read_record
from ..._core.rules import Rules
from ..._core.words import LANGUAGES
from ..course import NUMBERS, school_experiments
from ..plain_data import from_data
from ..question import Question
from ..released import old_digest, old_id, shipped, with_ids
from ..work import Work, work_from
from ..worksheet import Absent, Part, Table, Worksheet, id_of, ids_of, with_parts
from .activities import known_by, what_counts
from .book import Book, Paper, Seat
from .store import Key, Stamp, Store, stamp_of
from .students import Student

Result = TypeVar("Result")


class Keeper(Protocol):
    def read(self) -> Book: ...
    def change(self, change: Callable[[Book], Result]) -> Result: ...


OPEN_ROOMS: dict[Path, Keeper] = {}


class OnDisk:
    """It holds the file's lock only during a call, and reads the file again if that has changed."""

    def __init__(self, path: Path) -> None:
        self.path, self._book = path, Book({})
        self._stamp: Stamp | None = None

    def read(self) -> Book:
        if room := OPEN_ROOMS.get(self.path):
            return room.read()
        if not self._is_fresh():
            self.change(lambda _: None)
        return self._book.read()

    def change(self, change: Callable[[Book], Result]) -> Result:
        if room := OPEN_ROOMS.get(self.path):
            return room.change(change)
        is_fresh, self._stamp = self._is_fresh(), None  # until the change is in the file
        with closing(Store(self.path)) as store:
            self._book = self._book if is_fresh else book_in(store)
            texts = _texts_from_now(self._book)
            result = self._book.change(change)
            if texts:
                store.write(texts)
            self._stamp = stamp_of(self.path)
        return result

    def _is_fresh(self) -> bool:
        return self._stamp is not None and self._stamp == stamp_of(self.path)


def book_in(store: Store) -> Book:
    """A file of an earlier version is brought up to date."""
    try:
        if store.version > 1:
            return Book(store.entries())
        book = Book({})
        texts = _texts_from_now(book)
        _copy_version_1(store.entries(), book)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadInput("opening.damaged", path=str(store.path), cause=str(error)) from error
    store.upgrade(texts)
    return book


def _texts_from_now(book: Book) -> dict[Key, str]:
    texts: dict[Key, str] = {}
    book.on_change = lambda kind, name, data: texts.update({(kind, name): json.dumps(data)})
    return texts


def _copy_version_1(old: Mapping[str, Mapping[str, Any]], book: Book) -> None:
    """It had only a room: seats under typed names, and activities known by their wording."""
    students: dict[str, str] = {}
    for id, seat in old["seat"].items():
        name = folded(seat["name"])
        students[name] = students.get(name) or book.students.add(Student(seat["name"]))
        asked_as = seat["asked_as"] or seat["name"]
        book.seats[id] = Seat(students[name], seat["key"], asked_as, seat["removed"])
    keys = {}
    for id, plan in old["activity"].items():
        kind, (sheet, digests) = plan["kind"], _sheet_in(plan)
        new = book.activities.add(kind, [known_by(kind, sheet)[0], *digests], **what_counts(sheet))
        released = dict.fromkeys(digests, ids_of(sheet))
        keys[id] = book.activities.keep(new.with_copy(sheet), released=released).key
        book.states[keys[id]] = old["state"].get(id, {})
    for name, done in old["work"].items():
        id, seat = name.split("/")
        name, activity = f"{keys[id]}/{seat}", book.activities.all[keys[id]]
        assert activity.sheet
        book.states[name] = {it: done[it] for it in ("receipt", "round", "move") if it in done}
        work = Work(games={"table-1": done.get("records", [])})
        if "sheet" in done:
            drawn = {"name": "", "asked_as": book.seats[seat].asked_as}
            work = with_ids(work_from(done["sheet"] | drawn), ids_of(activity.sheet))
        book.papers[name] = Paper(activity.key, replace(work, sheet=id_of(activity.sheet)), seat)
    for name, fact in old["room"].items():
        book.facts[name] = keys[fact] if name == "current" else fact


def _sheet_in(plan: Mapping[str, Any]) -> tuple[Worksheet, list[str]]:
    """An activity's worksheet, and the digest by which lines would name it."""
    if plan["kind"] == "play":
        starts = tuple(History.of_deal(deal, Rules(*plan["rules"])) for deal in plan["deals"])
        return Worksheet("", [Table(starts, plan["settings"], is_set=True)]), []
    if plan["kind"] == "vote":
        return Worksheet("", [Table((read_record(plan["record"]),))]), []
    sheet = from_data(plan["sheet"])
    digest = old_digest(sheet)
    for known in (it for it in shipped() if digest in it["digests"]):
        for part, id in zip(sheet.parts, known["places"], strict=True):
            if isinstance(part, Question):
                part.id = id
        sheet = Worksheet(sheet.title, sheet.parts, id=known["id"])
    return with_parts(sheet, _as_today), [digest] if plan["kind"] == "give" else []


def _as_today(part: Part) -> Part:
    if isinstance(part, Table) and not part.is_set:  # It may have been picked at random.
        return replace(part, starts=tuple(replace(it, is_random=True) for it in part.starts))
    if not isinstance(part, Absent):
        return part
    sheets = (school_experiments(number, code) for number in NUMBERS for code in LANGUAGES)
    return next((it for sheet in sheets for it in sheet.values() if old_id(it) == part.id), part)

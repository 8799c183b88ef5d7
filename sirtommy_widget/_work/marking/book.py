"""All that is known of one class: its students, its activities, their work and the teacher's word.

Nothing in it is overwritten by an edit. The marks are worked out from it whenever they are needed.
"""

from collections import UserDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from textwrap import shorten
from typing import Any, NamedTuple, TypeVar

from ..._core.words import say
from ..experiment import Experiment
from ..experiment_trials import Counts
from ..plain_data import from_data, to_data
from ..reading.names import Accounts
from ..released import is_by_place, with_ids
from ..work import Tries, Work, counted_shuffles, counted_tries, leads_to, work_data, work_from
from ..worksheet import Absent
from .activities import Activities
from .activity import Activity, Link, opening_words
from .students import Student, Students

Value = TypeVar("Value")

_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Seat:
    """A student's place in the room. It belongs to the device that knows its secret."""

    student: str
    key: str  # the secret's hash
    asked_as: str  # the name that draws its variants, which is the one that it was taken under
    is_removed: bool = False


@dataclass(frozen=True)
class Paper:
    """One student's work as it arrived: from a seat in the room, or from a line or a record."""

    activity: str
    work: Work
    seat: str = ""
    student: str = ""  # if it has no seat
    row: int | str = ""  # where it was found
    accounts: Accounts = field(default_factory=dict)
    fault: str = ""
    is_blank: bool = False  # a row or a file with nothing in it to hand in


class Mark(NamedTuple):
    """The teacher's word on one student's answer, or else on all that have one `spelling`.

    The latest holds. With no `points`, the checker's stand.
    """

    student: str = ""
    activity: str = ""
    question: str = ""
    points: float | None = None
    comment: str = ""
    typed: str = ""  # the answer that it was given for, if there was one
    worth: float = 1  # what the question was worth then
    spelling: str = ""


class Book:
    """Each of its tables is one kind of entry in the class's file, as docs/records.md specifies."""

    def __init__(self, stored: Mapping[str, Mapping[str, Any]]) -> None:
        self.on_change: Callable[[str, str, object], None] = lambda *_: None
        self.frozen_copy: Book | None = None  # until the next change
        self._tables = {
            kind: _Table(self, kind, {name: read(it) for name, it in stored.get(kind, {}).items()})
            for kind, (read, _) in _FORMS.items()
        }
        self._open()

    def _open(self) -> None:
        tables = self._tables
        self.facts: _Table[Any] = tables["fact"]
        self.states: _Table[dict[str, Any]] = tables["state"]  # what only a live room needs
        self.seats: _Table[Seat] = tables["seat"]
        self.papers: _Table[Paper] = tables["paper"]
        self.marks: _Table[Mark] = tables["mark"]
        self.students = Students(tables["student"])
        self.activities = Activities(tables["activity"], self.states)

    def read(self) -> "Book":
        """A copy that another thread may read. It is the same one until something changes."""
        self.frozen_copy = self.frozen_copy or self._copy()
        return self.frozen_copy

    def _copy(self) -> "Book":
        book = Book({})
        book._tables = {kind: _Table(book, kind, it.data) for kind, it in self._tables.items()}
        book._open()
        return book

    def change(self, change: Callable[["Book"], Value]) -> Value:
        """Make all of a change, or none of it if it raises."""
        draft = self._copy()
        result = change(draft)
        for kind, table in draft._tables.items():  # noqa: SLF001
            self._tables[kind].update(table.data)
        self._open()
        return result

    def student_of(self, paper: Paper) -> str:
        return self.students.real(self.seats[paper.seat].student if paper.seat else paper.student)

    def counts(self, paper: Paper) -> bool:
        is_removed = paper.seat and self.seats[paper.seat].is_removed
        return not is_removed and self.activities.is_live(paper.activity)

    def work_in(self, paper: Paper) -> Work:
        """Its work, by ids even if it was stored by places."""
        released = self.activities.all[paper.activity].released
        if paper.work.sheet in released and is_by_place(paper.work):
            return with_ids(paper.work, released[paper.work.sheet])
        return paper.work

    def titles(self) -> dict[str, str]:
        """A different title for each activity. Those that count get the plainest."""
        activities = self.activities

        def order(it: Activity) -> tuple[bool, bool, bool]:
            return (
                not activities.is_live(it.key),
                bool(it.joins),
                it.kind == "give" and not it.sheet,
            )

        ordered = sorted(activities.all.values(), key=order)
        return numbered_apart({activity.key: title_of(activity) for activity in ordered})


class Gathered:
    """One student's papers for one activity, joined under the ids of the teacher's present copy."""

    def __init__(self, root: Activity) -> None:
        self._root = root
        self.answers: dict[str, Tries] = {}
        self.waiting: dict[str, Tries] = {}  # by the question that they may be answers to
        self.counts: dict[str, Counts] = {}
        self.shown: dict[str, str] = {}
        self.asked: set[str] = set()
        self.drawing_name = ""
        self._handed_in: set[str] = set()
        self._shown_in_class: set[str] = set()

    def add(self, work: Work, *, in_class: bool) -> list[str]:
        """Take the next paper. Returns the questions whose answers in it came too late to count."""
        late, shown = [], self._moved(work.shown)
        self.drawing_name = self.drawing_name or work.drawing_name
        for id, tries in work.answers.items():
            part, way = self._root.follow(id)
            if part and self._root.waits(way):
                self.waiting[part] = counted_tries(self.waiting.get(part), tries, is_closed=True)
            elif part and not self._take(part, tries, in_class=in_class):
                late.append(part)
            if part and id in work.shown and not self._root.waits(way):
                self.shown[part] = work.shown[id]
        for part, counts in self._moved(work.counts).items():
            self.counts[part] = counted_shuffles(self.counts.get(part, []), counts)
        self.asked |= self._moved({id: id for outline in work.outlines for id in outline}).keys()
        self.shown |= shown
        if in_class:
            self._shown_in_class |= shown.keys()
        return late

    def typed(self, part: str) -> str:
        """Its last answer to a question, by which a teacher's mark knows what it was given for."""
        tries = self.answers.get(part) or self.waiting.get(part)
        last = tries and (tries.slip or tries.last)
        return (last.text or str(last.button)) if last else ""

    def _take(self, part: str, tries: Tries, *, in_class: bool) -> bool:
        earlier = self.answers.get(part)
        if in_class or part not in self._shown_in_class:
            is_closed = part in self._handed_in or part in self.shown
            self.answers[part] = counted_tries(earlier, tries, is_closed=is_closed)
        if not in_class:
            self._handed_in.add(part)
        counted = self.answers.get(part)
        return bool(counted and (counted.last == tries.last or leads_to(tries, counted)))

    def _moved(self, by_id: Mapping[str, Value]) -> dict[str, Value]:
        followed = ((*self._root.follow(id), value) for id, value in by_id.items())
        return {part: it for part, way, it in followed if part and not self._root.waits(way)}


def numbered_apart(names: Mapping[str, str]) -> dict[str, str]:
    """With " (2)" and so on after a name that an earlier one has, whatever its case."""
    apart, taken = {}, set()
    for key, name in names.items():
        spellings = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
        apart[key] = next(it for it in spellings if it.casefold() not in taken)
        taken.add(apart[key].casefold())
    return apart


def title_of(activity: Activity) -> str:
    part = next(iter(activity.parts.values()), None)
    title = activity.title
    if activity.kind == "ask":
        title = opening_words(activity.questions[activity.outline[0]])
    elif activity.kind == "run" and isinstance(part, Experiment | Absent):
        title = part.title
    title = " ".join(title.split())
    if activity.kind != "give":
        title = shorten(title, _LONGEST_TITLE, placeholder="…")
    if activity.kind == "give" and not (activity.sheet or activity.outline or title):
        return say("untitled.old")
    return title or say(f"untitled.{activity.kind}")


class _Table(UserDict[str, Value]):
    """It tells the book of each change. Its values are never changed in place."""

    def __init__(self, book: Book, kind: str, items: Mapping[str, Value]) -> None:
        self.data, self._book, self._kind = dict(items), book, kind

    def __setitem__(self, name: str, value: Value) -> None:
        if self.data.get(name) is not value and self.data.get(name) != value:
            self.data[name] = value
            self._book.frozen_copy = None
            self._book.on_change(self._kind, name, _FORMS[self._kind][1](value))


def _activity_data(activity: Activity) -> dict[str, Any]:
    fields = {name: getattr(activity, name) for name in Activity.__dataclass_fields__}
    copy = fields.pop("copy")
    return fields | {"sheet": copy and to_data(copy)}


def _activity_from(data: dict[str, Any]) -> Activity:
    links = {id: Link(*link) for id, link in data["links"].items()}
    fields: dict[str, Any] = data | {"links": links}
    copy = fields.pop("sheet")
    return Activity(**fields, copy=copy and from_data(copy))


def _as_it_is(value: Any) -> Any:
    return value


# How each kind of entry is read from its JSON, and written to it.
_FORMS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], object]]] = {
    "fact": (_as_it_is, _as_it_is),
    "state": (dict, _as_it_is),
    "student": (lambda data: Student(**data), vars),
    "seat": (lambda data: Seat(**data), vars),
    "activity": (_activity_from, _activity_data),
    "paper": (
        lambda data: Paper(**data | {"work": work_from(data["work"])}),
        lambda paper: vars(paper) | {"work": work_data(paper.work)},
    ),
    "mark": (lambda data: Mark(*data), _as_it_is),
}

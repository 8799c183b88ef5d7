"""An activity while a room runs it: a task for each phone, and a view of the class."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import get_ident
from typing import Any, NamedTuple, TypeVar

from ...._core.errors import BadInput
from ...._core.record import start_in
from ...._core.words import chosen_language
from ...._views.connection import Connection
from ...._views.room.protocol import ActivityView, Task, Trouble
from ...._views.sheet.connection import SheetConnection
from ...._work.counting import OPEN
from ...._work.marking.activity import Activity, starts_of
from ...._work.marking.book import Book, Gathered, Paper
from ...._work.marking.marks import Marked, marker
from ...._work.question import Question, variant_for
from ...._work.work import Work, counted_games
from ...._work.worksheet import Absent, Worksheet, language_of, parts_of, without_answers, work_on
from ..lesson import begun_parts
from ..seats import Seats
from ..threads import LoopThread, Saver

Value = TypeVar("Value")

STUCK_AFTER = 3  # wrong tries
_MOST_TROUBLES = 8
_QUICK = ("move", "undo", "redo", "answer")  # The rest go to the second thread.


class Services(NamedTuple):
    """What the room does for its activities."""

    book: Book
    saver: Saver
    seats: Seats
    background: LoopThread  # for whatever may take long
    redraw: Callable[[], None]  # the teacher's views
    is_online: Callable[[str], bool]


class Live(ABC):
    """It is made anew whenever the teacher edits anything, and so holds nothing that must last.

    In a lesson it runs one `part` of the activity's worksheet.
    """

    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        assert activity.sheet
        self.room, self.activity, self.part = room, activity, part
        self.key, self.sheet = activity.key, activity.sheet
        self.parts = {part: activity.parts[part]} if part else activity.parts
        self.name = begun_parts(room.book, activity)[part] if part else self.key  # A phone sees it.
        self.needs_cell = any(isinstance(it, Absent) for it in self.parts.values())

    @abstractmethod
    def task_for(self, seat: str) -> Task | None: ...

    @abstractmethod
    async def receive(self, seat: str, batch: dict[str, Any]) -> None: ...

    @abstractmethod
    def shown(self, *, names: bool) -> ActivityView: ...

    def step(self, to: object) -> None:
        """Carry out the teacher's click."""
        raise BadInput("room.nothing_to_reveal")

    def forward(self) -> str | None:
        """The step that Next takes, if one is left."""
        return None

    def backward(self) -> str | None:
        return None

    def troubles(self) -> list[Trouble]:
        return []

    def put_away(self, seat: str | None = None) -> None:  # noqa: B027
        """Drop what was made for one student's screen, or for all. The work stays."""

    def state(self, seat: str = "") -> dict[str, Any]:
        """How far the teacher has taken it, or with a seat, that seat's receipt or vote."""
        return self.room.book.states.get(self._name(seat), {})

    def keep_state(self, seat: str = "", **changes: object) -> None:
        self.room.book.states[self._name(seat)] = self.state(seat) | changes

    def _name(self, seat: str) -> str:
        return f"{self.name}/{seat}" if seat else self.name


class SeatLink:
    """One student's connection. Its work and its receipt are stored together, or not at all."""

    connection: Connection[Any]

    def __init__(self, on_news: Callable[[Work | None, Any], None]) -> None:
        self.snapshot: Any = None
        self.turn = asyncio.Lock()
        self.unsaved: Work | None = None
        self._on_news = on_news
        self._loop, self._thread = asyncio.get_running_loop(), get_ident()

    def note(self, work: Work) -> None:
        self.unsaved = work

    def publish(self, snapshot: Any) -> None:
        """Either thread calls it, under the connection's lock, so the news keeps its order."""
        work, self.unsaved = self.unsaved, None
        if self.snapshot is None:  # The first is made on the server's thread, which waits for it.
            self._on_news(work, snapshot)
        elif get_ident() == self._thread:
            self._loop.call_soon(self._on_news, work, snapshot)
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._on_news, work, snapshot)


class AtOwnPace(Live):
    """Each student has a worksheet or a table of their own."""

    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        activities = room.book.activities
        self._root, self._family = activities.root(self.key), activities.family(self.key)
        self._links: dict[str, SeatLink] = {}
        self._works: dict[str, tuple[Paper | None, Work]] = {}
        self._marked: dict[str, tuple[Work, dict[str, Marked]]] = {}

    def task_for(self, seat: str) -> Task | None:
        return {"activity": self.name, "state": self._link(seat).snapshot}

    async def receive(self, seat: str, batch: dict[str, Any]) -> None:
        link = self._link(seat)
        async with link.turn:
            is_quick = all(self._is_quick(link, action) for action in batch["actions"])
            # The second thread holds the lock while it does this student's shuffles.
            if is_quick and link.connection.lock.acquire(blocking=False):
                try:
                    link.connection.receive(batch)
                finally:
                    link.connection.lock.release()
            else:
                await asyncio.wrap_future(
                    self.room.background.submit(link.connection.receive, batch)
                )

    def put_away(self, seat: str | None = None) -> None:
        for id in [seat] if seat else list(self._links):
            if link := self._links.pop(id, None):
                self.room.background.submit(link.connection.close)  # It may be holding its lock.

    def work_of(self, seat: str) -> Work:
        """All that this seat has done on these parts, in whichever activity and copy."""
        own = self.room.book.papers.get(f"{self.key}/{seat}")
        if seat not in self._works or self._works[seat][0] is not own:
            self._works[seat] = own, self._gathered(seat, self._own(seat))
        return self._works[seat][1]

    def marked(self, seat: str) -> dict[str, Marked]:
        """Without what could not be read, which is not for the projector."""
        work = self.work_of(seat)
        if seat not in self._marked or self._marked[seat][0] is not work:
            answers = {
                id: marker(self.activity, id)(tries._replace(slip=None))
                for id in self.activity.outline
                if (tries := work.answers.get(id)) and tries.number
            }
            self._marked[seat] = work, answers
        return self._marked[seat][1]

    def troubles(self) -> list[Trouble]:
        """The wrong answers that stand now, the commonest first."""
        groups: dict[tuple[str, object], Trouble] = {}
        for seat in self.room.seats.taken:
            for id, answer in self.marked(seat).items():
                is_board = answer.variant and answer.variant.is_board
                if id in self.parts and answer.right is False and not is_board:
                    number, (text, meaning, _) = self.activity.outline.index(id) + 1, answer.last
                    new = Trouble(question=number, typed=text, names=[], stuck=[])
                    group = groups.setdefault((id, text if meaning is None else meaning), new)
                    names = group["stuck"] if answer.tries >= STUCK_AFTER else group["names"]
                    names.append(self.room.seats.name(seat))
        ordered = sorted(groups.values(), key=lambda it: -len(it["names"]) - len(it["stuck"]))
        return [it for at, it in enumerate(ordered) if at < _MOST_TROUBLES or it["stuck"]]

    def _revealed(self) -> dict[str, Question]:
        """The questions whose answers have been on the projector."""
        book, revealed = self.room.book, dict[str, Question]()
        for member in self._family:
            if book.activities.is_revealed(member):
                revealed |= member.questions
            for id, name in begun_parts(book, member).items():
                state = book.states.get(name, {})
                if state.get("step") == "answer" or OPEN not in state.get("cells", OPEN):
                    revealed[id] = member.questions[id]
                for part, way in map(member.follow, state.get("gave_away", ())):
                    if part in member.questions and not member.waits(way):
                        revealed[part] = member.questions[part]
        return revealed

    def _note_revealed(self) -> None:
        """For all who have had this work in class, since some phones will be asleep."""
        self._works.clear()
        for seat in self.room.seats.taken:
            if f"{self.key}/{seat}" in self.room.book.papers:
                self._keep(seat, replace(self.work_of(seat), games={}))

    def _gathered(self, seat: str, own: Work) -> Work:
        book, gathered = self.room.book, Gathered(self._root)
        for member in self._family:
            if paper := book.papers.get(f"{member.key}/{seat}"):
                gathered.add(paper.work, in_class=True)
        revealed = self._revealed().items()
        keys = {id: str(variant_for(question, own.asked_as).right) for id, question in revealed}
        gathered.add(Work(shown=keys), in_class=True)
        in_root = {id: self._root.follow(id) for id in self.activity.parts}
        ids = {id: part for id, (part, way) in in_root.items() if not self._root.waits(way)}

        def joined(mine: Mapping[str, Value], all: Mapping[str, Value]) -> dict[str, Value]:
            return {**mine, **{id: all[part] for id, part in ids.items() if part in all}}  # type: ignore[index]

        # A deal goes on wherever it was begun, since the student knows its cards.
        papers = self.room.seats.papers_of(seat) if starts_of(self.sheet) else []
        records = counted_games(
            it for each in papers if book.counts(each) for it in each.work.records
        )
        return replace(
            own,
            answers=joined(own.answers, gathered.answers),
            counts=joined(own.counts, gathered.counts),
            shown=joined(own.shown, gathered.shown),
            games={"": list(records.values())},
        )

    def _own(self, seat: str) -> Work:
        paper = self.room.book.papers.get(f"{self.key}/{seat}")
        work = paper.work if paper else work_on(self.sheet, "")
        work = replace(work, asked_as=self.room.seats.all[seat].asked_as)
        return work.with_outline(self.activity.outline)

    def _keep(self, seat: str, work: Work) -> None:
        """Only what is new is stored, so what was carried over stays where it was given."""
        own, known = self._own(seat), self.work_of(seat) if self.activity.outline else work

        answers = {id: it for id, it in work.answers.items() if known.answers.get(id) != it}
        revealed = self._revealed()
        shown = {
            id: it for id, it in work.shown.items() if known.shown.get(id) != it or id in revealed
        }
        records = {start_in(record): record for record in own.records + work.records}
        own = replace(
            own,
            answers={**own.answers, **answers},
            shown={**own.shown, **shown},
            counts={**own.counts, **work.counts},
            games={"": list(records.values())} if records else {},
        )
        self.room.book.papers[f"{self.key}/{seat}"] = Paper(self.key, own, seat)

    def _link(self, seat: str) -> SeatLink:
        def on_news(work: Work | None, snapshot: Any) -> None:
            # What was done as a link was put away is not acknowledged, so the page sends it again.
            if self._links.get(seat) is link:
                link.snapshot = snapshot
                if work:
                    self._keep(seat, work)
                self.keep_state(
                    seat, receipt={it: snapshot[it] for it in ("epoch", "acknowledged")}
                )
                self.room.redraw()

        if seat in self._links:
            return self._links[seat]
        link = SeatLink(on_news)
        link.connection = self._connection(seat, link)
        self._links[seat] = link
        link.connection.open(self.state(seat).get("receipt"))
        return link

    def _is_quick(self, link: SeatLink, action: object) -> bool:
        return isinstance(action, dict) and action.get("type") in _QUICK

    def _connection(self, seat: str, link: SeatLink) -> Connection[Any]:
        """One that goes on from the seat's work, and is not yet open."""
        is_test = self.room.book.states.get(self.key, {}).get("is_test")
        given: Any = without_answers(self.sheet) if is_test else self.sheet
        work = replace(self.work_of(seat), name=self.room.seats.name(seat))
        followed = {old: self.activity.follow(old) for old in self.activity.links}
        moved = {
            old: id for old, (id, way) in followed.items() if id and not self.activity.waits(way)
        }
        ids: dict[str, str] = {}
        if self.part or self.activity.kind != "give":
            (id,) = self.parts
            given = parts_of(given)[id]
            (alone,) = parts_of(Worksheet("", [given]))  # By itself it may have another id.
            ids, work = {alone: id}, work.only(id).under({id: alone})
            moved = {old: alone for old, new in moved.items() if new == id}
        connection = SheetConnection(
            given,
            publish=link.publish,
            language=language_of(self.sheet) or chosen_language(),
            work=work,
            moved=moved,
            on_work=lambda work: link.note(work.under(ids)),
            secret=True,
        )
        self._prepare(connection)
        return connection

    def _prepare(self, connection: SheetConnection) -> None:
        """Make a student's worksheet show as much as the teacher has allowed."""

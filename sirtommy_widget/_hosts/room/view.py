"""Python's end of the teacher's two screens: the projector and the private desk."""

from collections.abc import Callable, Mapping
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING

from ..._core.errors import BadInput
from ..._core.report import html_of
from ..._core.words import Message, chosen_language
from ..._views.connection import Connection, Received, message_data, refusals_worded
from ..._views.protocol import Receipt
from ..._views.room.protocol import Desk, Knock, Listed, Offer, Person, Quoted, Snapshot
from ..._work.handout import handout_html
from ..._work.marking.book import Book
from ..._work.marking.decisions import offers_on, reset, take_offer
from ..._work.marking.gradebook import roster_of
from .address import WINDOWS_HOTSPOT
from .setting import Shelf, as_written, picked_deals, quick_question

if TYPE_CHECKING:
    from .host import Host


class ProjectorConnection(Connection[Snapshot]):
    """It takes no action, and holds no name unless the teacher has put the names on it.

    Any thread may call it, and it does all its work on the server's.
    """

    def __init__(self, host: "Host", publish: Callable[[Snapshot], None]) -> None:
        super().__init__(self._publish_once_saved)
        self._host, self._room, self._show = host, host.room, publish

    def open(self, receipt: Receipt | None = None) -> None:
        self._host.call(self._room.views.append, self.publish_now)
        self._host.call(super().open)

    def receive(self, batch: object) -> bool:
        return self._host.call(super().receive, batch)

    def _publish_once_saved(self, snapshot: Snapshot) -> None:
        if self._room.ended:
            self._show(snapshot)
        else:
            self._room.saver.then(lambda: self._show(snapshot))

    def _perform(self, action: Received) -> None:
        raise BadInput("table.not_understood")

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        room, link, names = self._room, self._host.link, self._room.shows_names
        current, lesson = None if self._host.has_failed else room.current, room.lesson
        projected = room.fact("projected")
        return {
            **receipt,
            "kind": "room",
            "language": chosen_language(),
            "title": self._host.path.stem,
            "url": link.url,
            "qr": link.qr,
            "locked": bool(room.fact("locked")),
            "isPaused": room.is_paused,
            "showsLink": room.shows_link or not current,
            "showsNames": names,
            "people": [self._person(seat, is_named=names) for seat in room.seats.taken],
            "shown": current.shown(names=names) if current else None,
            "story": room.story,
            "progress": (lesson.at + 1, len(lesson.led) + 1) if lesson else None,
            "projected": projected and _quoted(room.book, projected),
            "ended": message_data(room.ended) if room.ended else None,
            "desk": None,
        }

    def _person(self, seat: str, *, is_named: bool) -> Person:
        room = self._room
        return {
            "seat": seat if is_named else "",
            "name": room.seats.name(seat) if is_named else None,
            "online": room.is_online(seat),
            "removed": room.seats.all[seat].is_removed,
        }


class DeskConnection(ProjectorConnection):
    def __init__(
        self, host: "Host", publish: Callable[[Snapshot], None], shelf: Shelf | None = None
    ) -> None:
        super().__init__(host, publish)
        host.open_projector(partial(ProjectorConnection, host))
        self._shelf = shelf or Shelf()
        self._worksheets = self._shelf.listed()
        self._printed: str | None = None

    @refusals_worded()
    def _perform(self, action: Received) -> None:
        room, self._printed = self._room, None
        match action.type, action.arguments:
            case "print", {"sheet": key}:
                names = room.seats.listed or list(map(room.seats.name, room.seats.taken))
                self._printed = handout_html(self._shelf.take(key), names)
            case "printed", _:
                pass
            case _ if room.ended:
                raise BadInput("room.closed")
            case "next" | "back" | "own_pace", {"stamp": stamp}:
                if stamp == room.stamp:  # A double click goes no further than a single one.
                    getattr(room, action.type)()
            case "step", {"to": str() | int() as to} if room.current:
                room.current.step(to)
            case "pause" | "link" | "names", {"on": bool(on)}:
                switches = {"pause": "is_paused", "link": "shows_link", "names": "shows_names"}
                setattr(room, switches[action.type], on)
                room.note_change()
            case "teach" | "give", {"sheet": key}:
                room.begin("give", self._shelf.take(key), is_paced=action.type == "teach")
            case "ask", form:
                room.begin("ask", quick_question(form))
            case "play", form:
                room.begin("play", picked_deals(form))
            case "close", _:
                Thread(target=self._host.close).start()  # It waits for this thread.
            case _:
                self._manage(action)

    def _manage(self, action: Received) -> None:
        room = self._room
        match action.type, action.arguments:
            case "lock", {"on": bool(on)}:
                room.keep("locked", on)
            case "roster", {"text": str(text)}:
                roster = roster_of(f"{text}\n" if text.strip() else [])
                assert roster is not None
                room.change(lambda book: book.students.use_roster(roster))
            case "rename", {"seat": str(seat), "name": name} if seat in room.seats.all:
                room.rename(seat, name)
            case "remove" | "bring_back", {"seat": str(seat)} if seat in room.seats.all:
                room.set_removed(seat, removed=action.type == "remove")
            case "admit" | "refuse", {"number": number}:
                room.answer_knock(number, admit=action.type == "admit")
            case "decide", {"offer": offer, "same": bool(same)}:
                room.change(lambda book: take_offer(book, offer, is_same=same))
            case _, {"activity": str(key)} if key in room.book.activities.all:
                if action.type == "resume":
                    room.show(key)
                else:
                    room.change(partial(_set_aside, action.type, key))
            case _:
                raise BadInput("table.not_understood")

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        return {**super()._snapshot(receipt), "desk": self._desk()}

    def _desk(self) -> Desk:
        room, link, seats = self._room, self._host.link, self._room.seats
        current, lesson = None if self._host.has_failed else room.current, room.lesson
        taken = set(map(seats.name, seats.taken))
        offers = offers_on(room.book, current.key) if current else ()
        return {
            "projector": self._host.projector.url if self._host.projector else None,
            "activity": current.key if current else None,
            "isLocal": link.is_local,
            "takesEight": f"//{WINDOWS_HOTSPOT}:" in link.url,
            "otherHosts": link.other_hosts,
            "stamp": room.stamp,
            "next": room.next_step,
            "canGoBack": room.can_go_back,
            "needsCell": bool(current and current.needs_cell),
            "cues": lesson.cues(as_written(current.sheet)) if lesson and current else [],
            "troubles": current.troubles() if current else [],
            "people": [self._person(seat, is_named=True) for seat in seats.all],
            "absent": [name for name in seats.listed if name not in taken],
            "roster": seats.listed,
            "knocks": [
                Knock(
                    number=number, name=seats.name(seat), newName=name, online=room.is_online(seat)
                )
                for number, seat, name in filter(None, (it.knock for it in room.knocks.values()))
            ],
            "offers": [_offer(it.id, it.says, it.same, it.other) for it in offers],
            "activities": _activities(room.book),
            "worksheets": self._worksheets,
            "printed": self._printed,
        }


def _quoted(book: Book, projected: Mapping[str, str]) -> Quoted:
    question = book.activities.root(projected["activity"]).questions.get(projected["question"])
    asked = html_of(question.variants[0].text) if question else ""
    return {"question": asked, "text": projected["text"]}


def _offer(id: str, *words: Message) -> Offer:
    says, same, other = map(message_data, words)
    return {"id": id, "says": says, "same": same, "other": other}


def _activities(book: Book) -> list[Listed]:
    """The latest first. One that counts as part of another is reset with that one."""
    titles = book.titles()
    return [
        {"key": it.key, "title": titles[it.key], "isDropped": it.is_dropped}
        for it in reversed(list(book.activities.all.values()))
        if it.sheet and (it.is_dropped or not it.joins)
    ]


def _set_aside(action: str, key: str, book: Book) -> None:
    activity = book.activities.all[key]
    if action in ("drop", "restore"):
        book.activities.keep(activity, is_dropped=action == "drop")
    elif action != "reset":
        raise BadInput("table.not_understood")
    elif not activity.is_dropped:
        reset(book, activity)

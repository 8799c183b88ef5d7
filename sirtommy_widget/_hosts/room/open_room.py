"""All that a room holds. Only the server's thread touches it."""

import asyncio
import secrets
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_args

from ..._core.errors import BadInput, SirTommyError
from ..._core.words import Message
from ..._views.room.protocol import NextStep, Passage, Stage
from ..._work.marking.activity import Kind, has_keys
from ..._work.marking.book import Book
from ..._work.marking.store import Store
from ..._work.worksheet import Worksheet
from .activities.count import asked
from .activities.give import Give
from .activities.live import Live, Services
from .activities.play import Play
from .activities.run import Run
from .activities.vote import Vote
from .address import new_code
from .gate import MOST_AT_THE_DOOR
from .lesson import Lesson, led_parts
from .phone import Knock, Phone
from .seats import Seats, key_of
from .threads import LoopThread, Saver

Result = TypeVar("Result")

_KINDS: dict[Kind, Callable[..., Live]] = {
    "ask": asked,
    "run": Run,
    "play": Play,
    "vote": Vote,
    "give": Give,
}
_REDRAW_SECONDS = 0.2  # the projector needs no more
_ROWS_A_SECOND = 300  # A large class is drawn less often, so that its moves do not wait.
_SILENT_SECONDS = 10  # and then a phone counts as gone
_NUMBERS = range(10, 1000)  # more than there are phones


class OpenRoom:
    def __init__(
        self, store: Store, book: Book, background: LoopThread, on_failure: Callable[[], None]
    ) -> None:
        self.book, self.saver, self.seats = book, Saver(store, on_failure), Seats(book)
        book.on_change = self.saver.put
        self.phones: dict[str, Phone] = {}  # by their keys
        self.views: list[Callable[[], None]] = []
        self.ended: Message | None = None
        self.last_stage: Stage | None = None  # what the phones show once it has ended
        self._loop = asyncio.get_running_loop()
        self._is_redraw_due = False
        self._services = Services(
            book, self.saver, self.seats, background, self.note_change, self.is_online
        )
        self.current: Live | None = None
        self.lesson: Lesson | None = None
        self.story: list[Passage] = []
        self.is_paused = self.shows_link = self.shows_names = False
        self.stamp = 0  # It changes with each step, so that a second click on one does nothing.
        self._follow_book()
        self.code: str = self.fact("code") or new_code()
        self.keep("code", self.code)
        self._forget_the_silent()

    def fact(self, name: str) -> Any:
        return self.book.facts.get(name)

    def keep(self, name: str, value: object) -> None:
        self.book.facts[name] = value
        self.note_change()

    def change(self, change: Callable[[Book], Result]) -> Result:
        """Change the book as the teacher asks, and bring the screens into line with it."""
        before = dict(self.book.activities.all)
        result = self.book.change(change)
        if self.book.activities.all != before:
            self._follow_book()
        self.note_change()
        return result

    def begin(self, kind: Kind, sheet: Worksheet, *, is_paced: bool = False) -> None:
        """One that the room has had before goes on with its work, under the teacher's new copy."""
        activity = self.book.change(lambda book: book.activities.set(kind, sheet))
        if kind == "give":  # A copy with no answers is a test, whatever the gradebook knows.
            led = led_parts(sheet) if is_paced else None
            state = self.book.states.get(activity.key, {})
            self.book.states[activity.key] = state | {"is_test": not has_keys(sheet), "led": led}
        self.show(activity.key)
        self.shows_link = is_paced and not any(map(self.is_online, self.seats.taken))

    def show(self, key: str) -> None:
        if key != self.fact("current"):
            self.is_paused = self.shows_link = False
            self.keep("projected", None)
        self.keep("current", key)
        self._follow_book()

    @property
    def next_step(self) -> NextStep | None:
        """What Next will do."""
        if not self.current or self.ended:
            return None
        if self.shows_link or self.fact("projected"):
            return "start" if self.shows_link else "go_on"
        if step := self.current.forward():
            return cast(NextStep, step if step in get_args(NextStep) else "play")
        if self.lesson and self.lesson.part:
            return "part" if self.lesson.at + 1 < len(self.lesson.led) else "own_pace"
        return None

    @property
    def can_go_back(self) -> bool:
        return bool(self.current and (self.current.backward() or (self.lesson and self.lesson.at)))

    def next(self) -> None:
        if not (self.current and self.next_step):
            raise BadInput("room.nothing_to_reveal")
        if self.shows_link or self.fact("projected"):
            self.keep("projected", None)
        elif step := self.current.forward():
            self.current.step(step)
        elif self.lesson:
            self._go_to(self.lesson.at + 1)
        self._note_step()

    def back(self) -> None:
        if self.current and (step := self.current.backward()):
            self.current.step(step)
        elif self.lesson and self.lesson.at:
            self._go_to(self.lesson.at - 1)
        self._note_step()

    def own_pace(self) -> None:
        if self.lesson:
            self._go_to(len(self.lesson.led))
        self._note_step()

    def _go_to(self, at: int) -> None:
        assert self.lesson
        self.lesson.go_to(at)
        self._follow_book()

    def _note_step(self) -> None:
        self.is_paused = self.shows_link = False
        self.stamp += 1
        self.note_change()

    def _follow_book(self) -> None:
        """Run the current activity as the book now has it, or after a reset its fresh copy."""
        if self.current:
            self.current.put_away()
        self.current, self.lesson, self.story = None, None, []
        activities = self.book.activities
        activity = activities.all.get(self.fact("current") or "")
        while activity and activity.is_dropped and activity.joins:
            after = activities.all[activity.joins]
            activity = after if after.kind == activity.kind else None
        if not (activity and activity.sheet and activities.is_live(activity.key)):
            return
        if activity.kind == "give":
            activity = activities.root(activity.key)
        if self.book.states.get(activity.key, {}).get("led") is None:
            self.current = _KINDS[activity.kind](self._services, activity)
        else:
            self.lesson = lesson = Lesson(self.book, activity)
            self.current = _KINDS[lesson.kind](self._services, activity, lesson.part)
            self.story = lesson.story()

    def phone_with(self, secret: str) -> Phone:
        key = key_of(secret)
        if key not in self.phones:
            unseated = [phone for phone in self.phones.values() if not phone.seat]
            if len(unseated) >= MOST_AT_THE_DOOR:
                idlest = min(unseated, key=lambda phone: (bool(phone.knock), phone.heard_at))
                del self.phones[idlest.key]
            self.phones[key] = Phone(self, key)
            self.note_change()
        return self.phones[key]

    def join(self, phone: Phone, typed: str) -> None:
        """Only the teacher can give away a name that is taken, or move work to another name."""
        phone.knock = None
        self.note_change()
        name = self.seats.allowed_name(typed)
        own, seat = phone.seat, self.seats.called(name)
        number = secrets.choice([*set(_NUMBERS) - self.knocks.keys()])
        if seat and seat == own:
            self._seat(phone, seat)
        elif seat:
            phone.knock = Knock(number, seat)
        elif own and (self.seats.all[own].is_removed or self.fact("locked") or self._has_work(own)):
            phone.knock = Knock(number, own, name)
        elif own:
            self.rename(own, name)
            self._seat(phone, own)
        elif self.fact("locked"):
            raise BadInput("seat.locked")
        else:
            self._seat(phone, self.seats.add(name, phone.key))

    @property
    def knocks(self) -> dict[int, Phone]:
        return {phone.knock.number: phone for phone in self.phones.values() if phone.knock}

    def answer_knock(self, number: object, *, admit: bool) -> None:
        phone = self.knocks.get(number) if isinstance(number, int) else None
        if not (phone and phone.knock):
            raise BadInput("room.no_knock")
        _, seat, new_name = phone.knock
        if not admit:
            phone.knock, phone.says = None, Message("seat.turned_away")
            self.note_change()
            return
        if self.seats.all[seat].is_removed:
            self.seats.bring_back(seat)
        if new_name:
            self.rename(seat, new_name)
        else:
            self._hand_over(seat, phone)
        self._seat(phone, seat)

    def rename(self, seat: str, name: object) -> None:
        self.seats.rename(seat, name)
        self._follow(seat)

    def set_removed(self, seat: str, *, removed: bool) -> None:
        """The work stays in the file, so that a slip can be undone."""
        if removed:
            self.seats.change(seat, is_removed=True)
        else:
            self.seats.bring_back(seat)
        self._follow(seat)

    def is_online(self, seat: str) -> bool:
        return self.seats.all[seat].key in self.phones

    def end(self, stage: Stage, why: SirTommyError) -> None:
        self.ended, self.last_stage = why.message, stage
        if self.current:
            self.current.put_away()
        self._tell_views()

    def note_change(self) -> None:
        """Have the teacher's views drawn again soon."""
        if not self._is_redraw_due:
            wait = max(_REDRAW_SECONDS, len(self.seats.all) / _ROWS_A_SECOND)
            self._loop.call_later(wait, self._tell_views)
        self._is_redraw_due = True

    def _tell_views(self) -> None:
        self._is_redraw_due = False
        for view in self.views:
            view()

    def _follow(self, seat: str) -> None:
        if self.current:
            self.current.put_away(seat)
        self.note_change()

    def _seat(self, phone: Phone, seat: str) -> None:
        phone.seat, phone.knock, phone.is_at_the_door = seat, None, False
        self.note_change()

    def _hand_over(self, seat: str, phone: Phone) -> None:
        if former := self.phones.get(self.seats.all[seat].key):
            former.seat, former.knock, former.has_lost_its_seat = None, None, True
        if mistaken := phone.seat:
            self.seats.change(mistaken, key="", is_removed=not self._has_work(mistaken))
        self.seats.change(seat, key=phone.key)

    def _has_work(self, seat: str) -> bool:
        return any(paper.work.is_begun for paper in self.seats.papers_of(seat))

    def _forget_the_silent(self) -> None:
        for phone in list(self.phones.values()):
            if time.monotonic() - phone.heard_at > _SILENT_SECONDS:
                del self.phones[phone.key]
                self.note_change()
        self._loop.call_later(1, self._forget_the_silent)

"""All that a room holds. Only the server's thread touches it."""

import asyncio
import secrets
from collections.abc import Callable
from typing import Any

from ..._base.errors import BadInput, SirTommyError
from ..._base.words import Message
from ..._link.room.protocol import Stage
from ..marking.roster import Roster
from .activities.activity import Activity, Surroundings
from .activities.kinds import restored
from .address import new_code
from .limits import ACTIONS_A_SECOND, Allowance
from .phone import Phone
from .saver import Saver
from .seats import Seat, Seats
from .store import Store
from .threads import LoopThread

_REDRAW_SECONDS = 0.2  # the projector needs no more
_NUMBERS = range(100, 1000)  # more than there are connections


class Lesson:
    def __init__(self, store: Store, thinker: LoopThread, on_failure: Callable[[], None]) -> None:
        self.saver = Saver(store, on_failure)
        self.seats = Seats(store.entries["seat"], self.saver)
        self.phones: dict[str, Phone] = {}  # by their keys
        self.views: list[Callable[[set[Activity | None]], None]] = []
        self.ended: Message | None = None
        self._facts: dict[str, Any] = store.entries["room"]
        self._loop = asyncio.get_running_loop()
        self._changed: set[Activity | None] = set()
        self._allowances: dict[str, Allowance] = {}  # a seat's outlasts its connections
        self._surroundings = Surroundings(
            self.saver, self.seats, store.entries, thinker, self._redraw, self._is_online
        )
        plans = store.entries["activity"]
        self.activities = {id: restored(self._surroundings, plan) for id, plan in plans.items()}
        self.current = self.activities.get(self.fact("current"))
        self.code: str = self.fact("code") or new_code()
        self.keep("code", self.code)

    def fact(self, name: str) -> Any:
        return self._facts.get(name)

    def keep(self, name: str, value: object) -> None:
        self._facts[name] = value
        self.saver.put("room", name, value)
        self.note_change()

    def begin(self, kind: Callable[..., Activity], *arguments: object) -> Activity:
        """One that the room has had before goes on with its work, under the teacher's new copy."""
        activity = kind(self._surroundings, *arguments)
        self.saver.put("activity", activity.id, {"kind": activity.kind, **activity.plan()})
        self.activities[activity.id] = activity
        self.show(activity)
        return activity

    def show(self, activity: Activity) -> None:
        if self.current:
            self.current.put_away()
        self.current = activity
        self.keep("current", activity.id)
        self._redraw(activity, None)

    def reveal(self) -> None:
        if not self.current:
            raise BadInput("room.nothing_to_reveal")
        self.current.reveal()

    def use_roster(self, roster: Roster | None) -> None:
        self.seats.use_roster(roster or Roster())
        self.note_change()
        for phone in self.phones.values():
            phone.redraw()

    def greet(self, phone: Phone) -> None:
        assert phone.key
        if self.ended:
            phone.dismiss("closed")
            return
        if earlier := self.phones.get(phone.key):
            earlier.dismiss("elsewhere")
        self.phones[phone.key] = phone
        self._seat(phone, self.seats.with_key(phone.key))
        phone.redraw()

    def forget(self, phone: Phone) -> None:
        if phone.key and self.phones.get(phone.key) is phone:
            del self.phones[phone.key]
            self.note_change()

    def join(self, phone: Phone, typed: str) -> None:
        """A name that is taken only asks the teacher for that seat."""
        assert phone.key
        phone.knock = None
        self.note_change()
        name = self.seats.allowed_name(typed)
        if seat := self.seats.called(name):
            phone.knock = secrets.choice([*set(_NUMBERS) - self.knocks.keys()]), seat
        elif self.fact("locked"):
            raise BadInput("seat.locked")
        else:
            self._seat(phone, self.seats.add(name, phone.key))

    @property
    def knocks(self) -> dict[int, Phone]:
        return {phone.knock[0]: phone for phone in self.phones.values() if phone.knock}

    def answer_knock(self, number: object, *, admit: bool) -> None:
        phone = self.knocks.get(number) if isinstance(number, int) else None
        if not (phone and phone.knock and phone.key):
            raise BadInput("room.no_knock")
        seat = phone.knock[1]
        if not admit:
            phone.turn_away()
            return
        if seat.removed:
            self.seats.bring_back(seat)
        if former := self.phones.get(seat.key):
            former.dismiss("moved")
        self.seats.move(seat, phone.key)
        self._seat(phone, seat)
        phone.redraw()

    def rename(self, seat: Seat, name: object) -> None:
        has_answered = any(activity.has_answers(seat) for activity in self.activities.values())
        self.seats.rename(seat, name, keep_variants=has_answered)
        self._follow(seat)

    def set_removed(self, seat: Seat, *, removed: bool) -> None:
        (self.seats.remove if removed else self.seats.bring_back)(seat)
        self._follow(seat)

    async def act(self, phone: Phone, activity: str, batch: dict[str, Any]) -> None:
        seat, current = phone.seat, self.current
        if seat and not seat.removed and current and current.id == activity:
            await current.receive(seat, batch)
        else:
            phone.redraw()

    def end(self, stage: Stage, why: SirTommyError) -> None:
        self.ended = why.message
        for phone in list(self.phones.values()):
            phone.dismiss(stage)
        if self.current:
            self.current.put_away()
        for view in self.views:
            view({None})

    def note_change(self, activity: Activity | None = None) -> None:
        """Have the teacher's views of one activity, or else all of them, drawn again soon."""
        if not self._changed:
            self._loop.call_later(_REDRAW_SECONDS, self._tell_views)
        self._changed.add(activity)

    def _tell_views(self) -> None:
        changed, self._changed = self._changed, set()
        for view in self.views:
            view(changed)

    def _follow(self, seat: Seat) -> None:
        if self.current:
            self.current.put_away(seat)
        if phone := self.phones.get(seat.key):
            phone.redraw()
        self.note_change()

    def _seat(self, phone: Phone, seat: Seat | None) -> None:
        phone.seat, phone.knock = seat, None
        if seat:
            phone.allowance = self._allowances.setdefault(seat.id, Allowance(ACTIONS_A_SECOND))
            self.note_change()

    def _redraw(self, activity: Activity, seat: Seat | None) -> None:
        self.note_change(activity)
        if activity is self.current:
            for key in [seat.key] if seat else list(self.phones):
                if (phone := self.phones.get(key)) and phone.seat:
                    phone.redraw()

    def _is_online(self, seat: Seat) -> bool:
        return seat.key in self.phones

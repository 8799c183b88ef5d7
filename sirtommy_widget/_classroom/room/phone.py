"""One student's page, from its first message until its connection closes."""

import json
import re
from collections.abc import Callable
from typing import Any, Protocol

from ..._base.errors import BadInput
from ..._base.names import LONGEST_NAME
from ..._base.words import Message, chosen_language
from ..._link.messages import message_data
from ..._link.room.protocol import Screen, Stage
from .activities.activity import Activity
from .limits import ACTIONS_A_SECOND, MOST_ACTIONS, Allowance
from .saver import Saver
from .seats import Seat, Seats, key_of

_SECRET = re.compile(r"[0-9a-f]{32}")
_NAME_COST = 4  # in actions: looking through a roster takes longer than a move


class Reachable(Protocol):
    """The part of a lesson that a student's messages can reach."""

    saver: Saver
    seats: Seats
    current: Activity | None

    def greet(self, phone: "Phone") -> None: ...
    def join(self, phone: "Phone", typed: str) -> None: ...
    async def act(self, phone: "Phone", activity: str, batch: dict[str, Any]) -> None: ...
    def forget(self, phone: "Phone") -> None: ...
    def note_change(self) -> None: ...


class Phone:
    """The page makes up its own secret, so a join whose answer was lost needs no repeating."""

    def __init__(
        self, lesson: Reachable, show: Callable[[Screen], None], hang_up: Callable[[], None]
    ) -> None:
        self.key: str | None = None
        self.seat: Seat | None = None
        self.knock: tuple[int, Seat] | None = None  # the number that it shows, and the seat wanted
        self.allowance = Allowance(ACTIONS_A_SECOND)
        self._lesson, self._show, self._hang_up = lesson, show, hang_up
        self._matches: list[str] = []
        self._says: Message | None = None
        self._is_dismissed = False

    async def hear(self, text: str | bytes) -> None:
        """Whatever our page would never send ends the connection."""
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = None
        if not self.allowance.spend(_cost(message)):
            self._hang_up()
        elif not self._is_dismissed:
            await self._answer(message)

    def leave(self) -> None:
        self._is_dismissed = True
        self._lesson.forget(self)

    def dismiss(self, stage: Stage) -> None:
        """Give it a last screen, which has nothing to wait for."""
        self.leave()
        self._show(self._screen(stage))

    def turn_away(self) -> None:
        self.knock, self._says = None, Message("seat.turned_away")
        self._lesson.note_change()
        self.redraw()

    def redraw(self) -> None:
        screen = self._current_screen()
        self._lesson.saver.then(lambda: None if self._is_dismissed else self._show(screen))

    async def _answer(self, message: object) -> None:
        match message:
            case {"type": "hello", "secret": str(secret)} if not self.key and _is_secret(secret):
                self.key = key_of(secret)
                self._lesson.greet(self)
            case _ if not self.key:
                self._hang_up()
            case {"type": "ping"}:
                self.redraw()
            case {"type": "find", "typed": str(typed)} if len(typed) <= LONGEST_NAME:
                self._find(typed)
            case {"type": "join", "name": str(name)}:
                self._join(name)
            case {
                "type": "act",
                "activity": str(activity),
                "batch": {"actions": list(actions)},
            } if len(actions) <= MOST_ACTIONS:
                await self._lesson.act(self, activity, message["batch"])  # type: ignore[index]
            case _:
                self._hang_up()

    def _find(self, typed: str) -> None:
        if not self.seat:
            self._matches, self._says, self.knock = self._lesson.seats.matches(typed), None, None
            self._lesson.note_change()
        self.redraw()

    def _join(self, name: str) -> None:
        try:
            if not self.seat:
                self._matches, self._says = [], None
                self._lesson.join(self, name)
        except BadInput as error:
            self._says = error.message
        self.redraw()

    def _current_screen(self) -> Screen:
        seat, activity = self.seat, self._lesson.current
        if seat and seat.removed:
            return self._screen("removed")
        if seat:
            task = activity.task_for(seat) if activity else None
            return {**self._screen("seated"), "name": seat.name, "task": task}
        if self.knock:
            return {**self._screen("knocking"), "number": self.knock[0]}
        return {
            **self._screen("door"),
            "matches": self._matches if self._lesson.seats.has_roster else None,
            "says": message_data(self._says) if self._says else None,
        }

    def _screen(self, stage: Stage) -> Screen:
        return {"stage": stage, "language": chosen_language()}


def _is_secret(text: str) -> bool:
    return bool(_SECRET.fullmatch(text))


def _cost(message: Any) -> int:
    match message:
        case {"type": "act", "batch": {"actions": list(actions)}}:
            return max(1, len(actions))
        case {"type": "find" | "join"}:
            return _NAME_COST
    return 1

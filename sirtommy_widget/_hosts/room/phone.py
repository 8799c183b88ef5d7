"""One student's browser, for as long as it keeps asking what to show."""

import asyncio
import secrets
import time
from typing import Any, NamedTuple, Protocol

from ..._core.errors import BadInput
from ..._core.names import LONGEST_NAME
from ..._core.words import Message, chosen_language
from ..._views.connection import message_data
from ..._views.room.protocol import Passage, Screen, Stage
from .activities.live import Live
from .gate import ACTIONS_A_SECOND, MOST_ACTIONS, Allowance
from .seats import Seats
from .threads import Saver

_NAME_COST = 4  # in actions: looking through a roster takes longer than a move


class Reachable(Protocol):
    """The part of an open room that a student's messages can reach."""

    saver: Saver
    seats: Seats
    current: Live | None
    story: list[Passage]
    is_paused: bool
    last_stage: Stage | None

    def join(self, phone: "Phone", typed: str) -> None: ...
    def note_change(self) -> None: ...


class Knock(NamedTuple):
    """A wish that the teacher must grant: a seat that is taken, or a new name for one's own."""

    number: int  # the phone shows it
    seat: str
    new_name: str | None = None


class Phone:
    def __init__(self, room: Reachable, key: str) -> None:
        self.key = key
        self.seat = room.seats.with_key(key)
        self.knock: Knock | None = None
        self.is_at_the_door = self.seat is None
        self.has_lost_its_seat = False
        self.says: Message | None = None
        self.heard_at = time.monotonic()
        self._room = room
        self._allowance = Allowance(ACTIONS_A_SECOND)
        self._matches: list[str] = []
        self._latest: tuple[Screen | None, str] = None, ""  # a screen, and its version

    @property
    def _is_removed(self) -> bool:
        return bool(self.seat and self._room.seats.all[self.seat].is_removed)

    def may_send(self, message: object) -> bool:
        return self._allowance.spend(_cost(message))

    async def hear(self, message: object) -> bool:
        """Carry out a message, and say whether it is one that our page could have sent."""
        self.heard_at = time.monotonic()
        match message:
            case _ if self._room.last_stage:
                pass
            case {"type": "ping"}:
                pass
            case {"type": "leave"}:
                self.is_at_the_door = True
                self._find("")
            case {"type": "find", "typed": str(typed)} if len(typed) <= LONGEST_NAME:
                self._find(typed)
            case {"type": "join", "name": str(name)}:
                self._join(name)
            case {
                "type": "act",
                "activity": str(activity),
                "batch": {"actions": list(actions)} as batch,
            } if len(actions) <= MOST_ACTIONS:
                await self._act(activity, dict(batch))
            case _:
                return False
        return True

    async def news(self, seen: object) -> Screen | None:
        """Its screen, once all that it shows is on the disk, or None if the page has that one."""
        screen = self._screen()
        if screen != self._latest[0]:
            self._latest = screen, secrets.token_hex(8)
        version = self._latest[1]
        if version == seen:
            return None
        await self._room.saver.settled()
        if self._room.saver.failure:  # what the screen shows may be in no file
            return self._bare(self._room.last_stage or "stopped")
        return {**screen, "version": version}

    async def _act(self, activity: str, batch: dict[str, Any]) -> None:
        seat, current = self.seat, self._room.current
        if seat and not self._is_removed and current and current.name == activity:
            await current.receive(seat, batch)
            await asyncio.sleep(0)  # a link tells its news on the loop's next turn

    def _find(self, typed: str) -> None:
        if self.is_at_the_door:
            self._matches, self.says, self.knock = self._room.seats.matches(typed), None, None
            self._room.note_change()

    def _join(self, name: str) -> None:
        try:
            if self.is_at_the_door:
                self._matches, self.says = [], None
                self._room.join(self, name)
        except BadInput as error:
            self.says = error.message

    def _screen(self) -> Screen:
        seat, activity = self.seat, self._room.current
        if self._room.last_stage:
            return self._bare(self._room.last_stage)
        if self.has_lost_its_seat:
            return self._bare("moved")
        if self._is_removed:
            return self._bare("removed")
        if self.knock:
            stage: Stage = "renaming" if self.knock.new_name else "knocking"
            return {**self._bare(stage), "number": self.knock.number}
        if seat and not self.is_at_the_door:
            task = activity.task_for(seat) if activity else None
            return {
                **self._bare("seated"),
                "name": self._room.seats.name(seat),
                "task": task,
                "story": self._room.story,
                "isPaused": self._room.is_paused,
            }
        door: Screen = {
            **self._bare("door"),
            "matches": self._matches if self._room.seats.listed else None,
            "says": message_data(self.says) if self.says else None,
        }
        return {**door, "name": self._room.seats.name(seat)} if seat else door

    def _bare(self, stage: Stage) -> Screen:
        return {"stage": stage, "language": chosen_language()}


def _cost(message: Any) -> int:
    match message:
        case {"type": "act", "batch": {"actions": list(actions)}}:
            return max(1, len(actions))
        case {"type": "find" | "join" | "leave"}:
            return _NAME_COST
    return 1

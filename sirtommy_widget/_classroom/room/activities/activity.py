"""What every activity has: the students' work, a task for each phone, and a view of the class."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from ...._base.errors import BadInput
from ...._link.room.protocol import Shown, Task
from ..saver import Saver
from ..seats import Seat, Seats
from ..store import Entries
from ..threads import LoopThread


class Surroundings(NamedTuple):
    saver: Saver
    seats: Seats
    entries: Entries  # as the file has them, or soon will
    thinker: LoopThread  # for whatever may take long
    redraw: Callable[["Activity", Seat | None], None]  # one student's screen, or everyone's
    is_online: Callable[[Seat], bool]


class Activity(ABC):
    """Its `identity` says when a cell that is run again means the same activity."""

    kind: ClassVar[str]
    needs_cell = False

    def __init__(self, room: Surroundings, identity: object) -> None:
        self.room = room
        self.id = hashlib.sha256(json.dumps([self.kind, identity]).encode()).hexdigest()[:16]

    @abstractmethod
    def plan(self) -> dict[str, Any]:
        """Plain data from which `kinds.restored` makes it again."""

    @abstractmethod
    def task_for(self, seat: Seat) -> Task | None: ...

    @abstractmethod
    async def receive(self, seat: Seat, batch: dict[str, Any]) -> None: ...

    @abstractmethod
    def shown(self, *, names: bool) -> Shown: ...

    def step(self, to: object) -> None:
        """Carry out the teacher's click."""
        raise BadInput("room.nothing_to_reveal")

    def reveal(self) -> None:
        """Do what the view's main button does."""
        raise BadInput("room.nothing_to_reveal")

    def put_away(self, seat: Seat | None = None) -> None:  # noqa: B027
        """Drop what was made for one student's screen, or for all. The work stays."""

    def has_answers(self, seat: Seat) -> bool:
        return False

    @property
    def state(self) -> dict[str, Any]:
        """How far the teacher has taken it."""
        return dict(self.room.entries["state"].get(self.id, {}))

    def keep_state(self, **changes: object) -> None:
        self._keep("state", self.id, self.state | changes)

    def work_of(self, seat: Seat) -> dict[str, Any]:
        return dict(self.room.entries["work"].get(f"{self.id}/{seat.id}", {}))

    def keep_work(self, seat: Seat, **changes: object) -> None:
        self._keep("work", f"{self.id}/{seat.id}", self.work_of(seat) | changes)

    def _keep(self, kind: str, name: str, value: dict[str, Any]) -> None:
        if value != self.room.entries[kind].get(name):
            self.room.entries[kind][name] = value
            self.room.saver.put(kind, name, value)

"""Activities in which each student has a table or a sheet of their own."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable
from threading import get_ident
from typing import Any

from ...._link.connection import Connection
from ...._link.room.protocol import Task
from ..seats import Seat
from .activity import Activity, Surroundings

_QUICK = ("move", "tap", "undo", "redo", "answer")  # the rest go to the thinker


class Desk:
    """One student's connection. Its work and its receipt are stored together, or not at all."""

    connection: Connection[Any]

    def __init__(self, on_news: Callable[[dict[str, Any], Any], None]) -> None:
        self.snapshot: Any = None
        self.turn = asyncio.Lock()
        self._on_news = on_news
        self._unsaved: dict[str, Any] = {}
        self._loop, self._thread = asyncio.get_running_loop(), get_ident()

    def note(self, **work: object) -> None:
        self._unsaved |= work

    def publish(self, snapshot: Any) -> None:
        """Either thread calls it, under the connection's lock, so the news keeps its order."""
        receipt = {key: snapshot[key] for key in ("epoch", "acknowledged")}
        work, self._unsaved = self._unsaved | {"receipt": receipt}, {}
        if self.snapshot is None:  # the first, which brings no news
            self.snapshot = snapshot
        elif get_ident() == self._thread:
            self._loop.call_soon(self._on_news, work, snapshot)
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._on_news, work, snapshot)


class AtDesks(Activity):
    def __init__(self, room: Surroundings, identity: object) -> None:
        super().__init__(room, identity)
        self._desks: dict[str, Desk] = {}

    @abstractmethod
    def _connection(self, seat: Seat, desk: Desk) -> Connection[Any]:
        """One that goes on from the seat's work, and is not yet open."""

    def _is_quick(self, desk: Desk, action: object) -> bool:
        return isinstance(action, dict) and action.get("type") in _QUICK

    def task_for(self, seat: Seat) -> Task | None:
        return {"activity": self.id, "state": self._desk(seat).snapshot}

    async def receive(self, seat: Seat, batch: dict[str, Any]) -> None:
        desk = self._desk(seat)
        async with desk.turn:
            is_quick = all(self._is_quick(desk, action) for action in batch["actions"])
            if is_quick and desk.connection.lock.acquire(blocking=False):  # or shuffles have it
                try:
                    is_new = desk.connection.receive(batch)
                finally:
                    desk.connection.lock.release()
            else:
                thinking = self.room.thinker.submit(desk.connection.receive, batch)
                is_new = await asyncio.wrap_future(thinking)
        if not is_new:  # so the answer was lost
            self.room.redraw(self, seat)

    def put_away(self, seat: Seat | None = None) -> None:
        for id in [seat.id] if seat else list(self._desks):
            if desk := self._desks.pop(id, None):
                self.room.thinker.submit(desk.connection.close)  # which may be holding its lock

    def _desk(self, seat: Seat) -> Desk:
        def on_news(work: dict[str, Any], snapshot: Any) -> None:
            # What a desk did as it was put away is not acknowledged, so the page sends it again.
            if desk and self._desks.get(seat.id) is desk:
                desk.snapshot = snapshot
                self.keep_work(seat, **work)
                self.room.redraw(self, seat)

        if not (desk := self._desks.get(seat.id)):
            desk = Desk(on_news)
            desk.connection = self._connection(seat, desk)
            desk.connection.open(self.work_of(seat).get("receipt"))
            self._desks[seat.id] = desk
        return desk

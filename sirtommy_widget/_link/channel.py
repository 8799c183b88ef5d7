"""Gets each of the browser's actions to Python exactly once, and snapshots back without a flood.

A browser keeps its unacknowledged actions in a numbered queue and sends the whole queue, through
a trait and again as a message if that stalls. docs/architecture.md says why.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

_MOST_CLIENTS = 200  # every page load is a new client


class Received(NamedTuple):
    """An action as it arrived. Its handler checks the arguments, which could be anything."""

    client: str
    seq: int
    epoch: int
    type: str
    arguments: dict[str, object]


class Inbox:
    def __init__(self) -> None:
        self.acknowledged: dict[str, int] = {}
        self.epoch = 0  # counts the changes to the game
        self._author: str | None = None  # of the latest change; None is code
        self._authors_run_began = 0

    def fresh(self, batch: object) -> Iterator[Received]:
        """The actions not seen before. Each is acknowledged first, so a failing one runs once."""
        if not isinstance(batch, dict):
            return
        client, actions = batch.get("client"), batch.get("actions")
        if not (isinstance(client, str) and len(client) <= 64 and isinstance(actions, list)):
            return
        if not all(map(_well_formed, actions)):
            return
        for action in actions:
            if action["seq"] > self.acknowledged.get(client, 0):
                self.acknowledged.pop(client, None)
                self.acknowledged[client] = action["seq"]
                if len(self.acknowledged) > _MOST_CLIENTS:
                    del self.acknowledged[next(iter(self.acknowledged))]
                names = action.keys() - {"seq", "epoch", "type"}
                arguments = {key: action[key] for key in names}
                yield Received(client, action["seq"], action["epoch"], action["type"], arguments)

    def resume(self, epoch: int, acknowledged: dict[str, int]) -> None:
        self.epoch, self.acknowledged = epoch, dict(acknowledged)

    def note_change(self, author: str | None) -> None:
        if author != self._author:
            self._author, self._authors_run_began = author, self.epoch
        self.epoch += 1

    def is_stale(self, action: Received) -> bool:
        """Whether someone else has changed the game since the sender last saw it."""
        needed = self._authors_run_began if action.client == self._author else self.epoch
        return not needed <= action.epoch <= self.epoch


def _well_formed(action: object) -> bool:
    return (
        isinstance(action, dict)
        and isinstance(action.get("type"), str)
        and all(type(action.get(key)) is int and action[key] < 2**53 for key in ("seq", "epoch"))
    )


class Throttle:
    """A token bucket with a trailing call: Jupyter drops output past 1,000 messages a second."""

    BURST = 120
    PER_SECOND = 30

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._tokens = float(self.BURST)
        self._counted = time.monotonic()
        self._owed = False
        self._home_loop = running_loop()

    def request(self) -> None:
        now = time.monotonic()
        self._tokens = min(self.BURST, self._tokens + (now - self._counted) * self.PER_SECOND)
        self._counted = now
        loop = running_loop() or self._home_loop
        if self._tokens >= 1 or loop is None or loop.is_closed():
            self._tokens = max(0, self._tokens - 1)
            self._send()
        elif not self._owed:
            self._owed = True
            loop.call_soon_threadsafe(loop.call_later, 1 / self.PER_SECOND, self._pay)

    def _pay(self) -> None:
        self._owed = False
        self._send()


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None

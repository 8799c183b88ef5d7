"""Python's end of any widget, which carries out each action exactly once and sends snapshots back.

A browser keeps its unacknowledged actions in a numbered queue and sends the whole queue, through a
trait and again as a message if that stalls. docs/architecture.md says why.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from inspect import signature
from threading import RLock
from typing import Generic, NamedTuple, TypeVar

from .._core.errors import BadInput, IllegalMove, SirTommyError
from .._core.rules import Rules
from .._core.words import Message, in_words_without_code
from .._players.solver import Slices, completed
from . import protocol
from .protocol import Receipt, Refusal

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
        self._author: str | None = None  # the client that made the latest change, or None for code
        self._authors_run_began = 0
        self._is_resumed = False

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
                if self._is_resumed:
                    self._is_resumed, self._author, self._authors_run_began = False, client, 0
                    self.epoch = max(self.epoch, action["epoch"])
                self.acknowledged.pop(client, None)
                self.acknowledged[client] = action["seq"]
                if len(self.acknowledged) > _MOST_CLIENTS:
                    del self.acknowledged[next(iter(self.acknowledged))]
                names = action.keys() - {"seq", "epoch", "type"}
                arguments = {key: action[key] for key in names}
                yield Received(client, action["seq"], action["epoch"], action["type"], arguments)

    def resume(self, epoch: int, acknowledged: dict[str, int]) -> None:
        """Go on from an earlier connection. The first client's waiting actions are not stale."""
        self.epoch, self.acknowledged, self._is_resumed = epoch, dict(acknowledged), True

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


def message_data(message: Message) -> protocol.Message:
    params = {name: _param(value) for name, value in message.params.items()}
    return {"key": message.key, "params": params}


def rules_data(rules: Rules) -> protocol.Rules:
    return {"piles": rules.piles, "ranks": rules.ranks, "suits": rules.suits}


def _param(value: object) -> protocol.Param:
    if isinstance(value, list | tuple):
        return [_param(item) for item in value]
    if isinstance(value, Message):
        return message_data(value)
    return value if isinstance(value, int) else str(value)


State = TypeVar("State", bound=Receipt)
Result = TypeVar("Result")


class Connection(ABC, Generic[State]):
    """It publishes from `open` until `close`, and knows nothing of what carries its messages."""

    def __init__(self, publish: Callable[[State], None], lock: "RLock | None" = None) -> None:
        self.lock = lock or RLock()
        self._publish = publish
        self._inbox = Inbox()
        self._throttle = Throttle(self.publish_now)
        self._refusal: Refusal | None = None
        self._receiving = self._is_open = False

    @abstractmethod
    def _perform(self, action: Received) -> None:
        """Carry out an action. A `SirTommyError` refuses it, and reaches the sender as words."""

    @abstractmethod
    def _snapshot(self, receipt: Receipt) -> State: ...

    @property
    def receipt(self) -> Receipt:
        return {
            "epoch": self._inbox.epoch,
            "acknowledged": dict(self._inbox.acknowledged),
            "refusal": self._refusal,
        }

    def open(self, receipt: Receipt | None = None) -> None:
        """Given an earlier connection's receipt, it does not repeat what that one carried out."""
        with self.lock:
            if receipt:
                self._inbox.resume(receipt["epoch"], receipt["acknowledged"])
            self._is_open = True
            self.publish_now()

    def close(self) -> None:
        with self.lock:
            self._is_open = False

    def receive(self, batch: object) -> bool:
        """Carry out the actions that are new, and say whether there were any."""
        with self.lock:
            received, self._receiving = False, True
            try:
                for action in self._inbox.fresh(batch):
                    if not received:  # a refusal outlasts the later actions that came with it
                        received, self._refusal = True, None
                    try:
                        self._perform_either(action)
                    except SirTommyError as error:  # a handler's traceback would show in no cell
                        says = message_data(error.message)
                        self._refusal = {"client": action.client, "seq": action.seq, "says": says}
            finally:
                self._receiving = False
                if received:
                    self.publish_now()
            return received

    def refresh(self) -> None:
        """Publish a snapshot soon. A batch of actions gets just one, at its end."""
        with self.lock:
            if self._is_open and not self._receiving:
                self._throttle.request()

    def publish_now(self) -> None:
        with self.lock:
            if not self._is_open:
                return
            try:
                self._publish(self._snapshot(self.receipt))
            except KeyboardInterrupt:  # the browser must still hear, or it would wait for good
                self._publish(self._snapshot(self.receipt))
                raise

    def _perform_either(self, action: Received) -> None:
        """An action may name a fallback, since a quick click cannot know if a top card fits."""
        otherwise = action.arguments.pop("otherwise", None)
        try:
            self._perform(action)
        except IllegalMove:
            if not isinstance(otherwise, dict):
                raise
            self._perform(action._replace(arguments=otherwise))


@contextmanager
def refusals_worded() -> Iterator[None]:
    """For a teacher's views, whose bundle lacks the words about files and questions."""
    try:
        yield
    except SirTommyError as error:
        with in_words_without_code():
            raise BadInput("screen.refused", cause=str(error.message)) from None


_signature = cache(signature)


def dispatch(
    handlers: Mapping[str, Callable[..., Result]], subject: object, action: Received
) -> Result:
    """Call the action's handler with `subject` and the action's fields, if it takes just those."""
    try:
        handler = handlers[action.type]
        call = _signature(handler).bind(subject, **action.arguments)
    except (KeyError, TypeError):
        raise BadInput("table.not_understood") from None
    return handler(*call.args)


_SLICE_SECONDS = 0.02


class Background(Generic[Result]):
    """Does long work in slices between the kernel's other jobs, or at once if there is no loop.

    `result` is None until the work is done.
    """

    def __init__(self, work: Slices[Result], on_done: Callable[[], None]) -> None:
        self.result: Result | None = None
        self._work, self._on_done, self._cancelled = work, on_done, False
        if loop := running_loop():
            self._continue_later = lambda: loop.call_later(0.005, self._continue)
            self._continue_later()
        else:
            self.result = completed(work)

    def cancel(self) -> None:
        self._cancelled = True

    def _continue(self) -> None:
        if self._cancelled:
            self._work.close()
            return
        until = time.monotonic() + _SLICE_SECONDS
        try:
            while time.monotonic() < until:
                next(self._work)
        except StopIteration as stop:
            self.result = stop.value
            self._on_done()
        else:
            self._continue_later()

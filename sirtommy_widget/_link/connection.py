"""Python's end of any widget: it carries out the browser's actions, and publishes snapshots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from inspect import signature
from threading import RLock
from typing import Generic, TypeVar

from .._base.errors import BadInput, SirTommyError
from .channel import Inbox, Received, Throttle
from .messages import message_data
from .protocol import Receipt, Refusal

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
                        self._perform(action)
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


def dispatch(
    handlers: Mapping[str, Callable[..., Result]], subject: object, action: Received
) -> Result:
    """Call the action's handler with `subject` and the action's fields, if it takes just those."""
    try:
        handler = handlers[action.type]
        call = signature(handler).bind(subject, **action.arguments)
    except (KeyError, TypeError):
        raise BadInput("table.not_understood") from None
    return handler(*call.args)

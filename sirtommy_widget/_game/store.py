"""The changing part of a game. `game.store_of` is the one way in for the layers above."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import RLock

from .history import History


class Store:
    """Holds a game's history, changes it under a lock, and tells its listeners."""

    def __init__(self, history: History) -> None:
        self.lock = RLock()
        self.listeners: list[Callable[[], None]] = []
        self._history = history
        self._in_transaction = False

    @property
    def history(self) -> History:
        return self._history

    def change(self, change: Callable[[History], History]) -> None:
        with self.transaction():
            self._history = change(self._history)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the lock. On an error put everything back, and otherwise tell the listeners once."""
        with self.lock:
            before, nested = self._history, self._in_transaction
            self._in_transaction = True
            try:
                yield
            except BaseException:
                self._history = before
                raise
            finally:
                self._in_transaction = nested
            if not nested and self._history is not before:
                self._tell_listeners()

    def _tell_listeners(self) -> None:
        with ExitStack() as calls:  # it makes every call, even after one has raised
            for listener in reversed(self.listeners):
                calls.callback(listener)

"""Python's end of a table."""

from collections.abc import Callable

from ..._base.errors import IllegalMove
from ..._game.game import Game, store_of
from ..._rules.layout import Layout
from ..channel import Received
from ..connection import Connection
from ..protocol import Receipt
from .actions import TIMELESS, perform
from .assignment import Assignment
from .protocol import Mode, Reply, Snapshot
from .session import Session
from .settings import Settings
from .snapshot import snapshot


class TableConnection(Connection[Snapshot]):
    """It follows a game. `on_change` hears of an action's change before the browser does."""

    def __init__(
        self,
        game: Game,
        settings: Settings,
        assignment: Assignment | None = None,
        *,
        publish: Callable[[Snapshot], None],
        reply: Callable[[Reply], None] = lambda _: None,
        on_change: Callable[[], None] = lambda: None,
        mode: Mode = "free",
    ) -> None:
        self._store = store_of(game)
        super().__init__(publish, self._store.lock)
        self.session = Session(game, settings, assignment, self.refresh, mode)
        self._reply, self._on_change = reply, on_change
        self._sender: str | None = None  # the client whose action is being carried out
        self._layout: Layout | None = None

    def open(self, receipt: Receipt | None = None) -> None:
        with self.lock:
            self.session.follow_settings()
            self._store.listeners.append(self._follow_game)
            self._follow_game()
            super().open(receipt)

    def close(self) -> None:
        with self.lock:
            if self._is_open:
                super().close()
                self.session.coach.follow(None)
                self._store.listeners.remove(self._follow_game)

    def follow_settings(self) -> None:
        with self.lock:
            self.session.follow_settings()
            self.refresh()

    def follow_edits(self) -> None:
        """To be called after each cell, which may have redefined the strategy."""
        with self.lock:
            if pilot := self.session.pilot:
                pilot.follow_edits()
                self.refresh()

    def _perform(self, action: Received) -> None:
        if action.type not in TIMELESS and self._inbox.is_stale(action):
            raise IllegalMove("table.stale")
        self._sender = action.client
        try:
            with self._store.transaction():
                record = perform(self.session, action)
        finally:
            self._sender = None
        if record is not None:
            self._reply({"client": action.client, "record": record})

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        return snapshot(self.session, receipt)

    def _follow_game(self) -> None:
        history = self._store.history
        self.session.follow_game(by_player=self._sender is not None)
        if history.layout is not self._layout:  # counting a hint outdates no click
            self._layout = history.layout
            self._inbox.note_change(self._sender)
        self._sender = None  # what an observer does next is code's doing
        if not self._receiving:
            self._refusal = None
        self.refresh()
        self._on_change()

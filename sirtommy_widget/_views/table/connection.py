"""Python's end of a table. A student's table in a room never says which deals it plays."""

from collections.abc import Callable, Iterable

from ..._core.deals import Deal, Layout
from ..._core.errors import IllegalMove
from ..._core.game import Game, game_of, store_of
from ..._core.history import BY_HAND, History
from ..._core.rules import STANDARD, Rules
from ..connection import Connection, Received
from ..protocol import Receipt
from .actions import TIMELESS, perform
from .deal_actions import opened
from .protocol import Mode, Reply, Snapshot
from .session import Session, snapshot
from .settings import Assignment, Settings


class TableConnection(Connection[Snapshot]):
    """Follows one game. `on_change` hears of an action's change before the browser does."""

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
        if history.layout is not self._layout:  # A hint changes no card, so no click is stale.
            self._layout = history.layout
            self._inbox.note_change(self._sender)
        self._sender = None  # A change that an observer makes next comes from code.
        if not self._receiving:
            self._refusal = None
        self.refresh()
        self._on_change()


def secret_table(
    deals: Iterable[Deal],
    settings: Settings,
    *,
    name: str,
    records: Iterable[str] = (),
    rules: Rules = STANDARD,
    publish: Callable[[Snapshot], None],
    on_games: Callable[[list[History]], None],
) -> TableConnection:
    """A room's table, which goes on from `records` and gives `on_games` the games as they change.

    That call comes before the snapshot, so nothing is acknowledged if it raises.
    """
    assignment = Assignment(deals, rules)
    assignment.name = name
    assignment.take_in(opened(settings, record, by=BY_HAND) for record in records)
    stored = assignment.begun

    def store_and_publish(snapshot: Snapshot) -> None:
        nonlocal stored
        if (begun := assignment.begun) != stored:
            on_games(begun)
            stored = begun
        publish(snapshot)

    game = game_of(assignment.game_to_play)
    return TableConnection(game, settings, assignment, publish=store_and_publish, mode="secret")

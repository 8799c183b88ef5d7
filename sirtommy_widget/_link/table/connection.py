"""Python's end of the link: it carries out the browser's actions, and publishes snapshots."""

from collections.abc import Callable

from ..._base.errors import IllegalMove, SirTommyError
from ..._game.game import Game, store_of
from ..._rules.layout import Layout
from ..channel import Inbox, Received, Throttle
from ..messages import message_data
from ..protocol import Receipt, Refusal, Reply, Snapshot
from .actions import TIMELESS, perform
from .assignment import Assignment
from .session import Session
from .settings import Settings
from .snapshot import snapshot


class Connection:
    """It follows a game from `open` until `close`, and knows nothing of Jupyter."""

    def __init__(
        self,
        game: Game,
        settings: Settings,
        assignment: Assignment | None,
        *,
        publish: Callable[[Snapshot], None],
        reply: Callable[[Reply], None],
        on_change: Callable[[], None],
    ) -> None:
        self.session = Session(game, settings, assignment, self.refresh)
        self._store = store_of(game)
        self._publish, self._reply, self._on_change = publish, reply, on_change
        self._inbox = Inbox()
        self._throttle = Throttle(self._publish_now)
        self._sender: str | None = None  # the client whose action is being carried out
        self._layout: Layout | None = None
        self._refusal: Refusal | None = None
        self._receiving = self._is_open = False

    def open(self) -> None:
        with self._store.lock:
            self._is_open = True
            self.session.follow_settings()
            self._store.listeners.append(self._follow_game)
            self._follow_game()

    def close(self) -> None:
        with self._store.lock:
            if self._is_open:
                self._is_open = False
                self.session.coach.follow(None)
                self._store.listeners.remove(self._follow_game)

    def receive(self, batch: object) -> bool:
        """Carry out the actions that are new, and say whether there were any."""
        with self._store.lock:
            received, self._receiving = False, True
            try:
                for action in self._inbox.fresh(batch):
                    if not received:  # a refusal outlasts the later actions that came with it
                        received, self._refusal = True, None
                    self._perform(action)
            finally:
                self._receiving, self._sender = False, None
                if received:
                    self._publish_now()
            return received

    def follow_settings(self) -> None:
        with self._store.lock:
            self.session.follow_settings()
            self.refresh()

    def follow_edits(self) -> None:
        """To be called after each cell, which may have redefined the strategy."""
        with self._store.lock:
            if pilot := self.session.pilot:
                pilot.follow_edits()
                self.refresh()

    def refresh(self) -> None:
        """Publish a snapshot soon. A batch of actions gets just one, at its end."""
        with self._store.lock:
            if not self._receiving:
                self._throttle.request()

    def _perform(self, action: Received) -> None:
        self._sender = action.client
        try:
            if action.type not in TIMELESS and self._inbox.is_stale(action):
                raise IllegalMove("table.stale")
            with self._store.transaction():
                record = perform(self.session, action)
        except SirTommyError as error:  # a handler's traceback would show in no cell
            says = message_data(error.message)
            self._refusal = {"client": action.client, "seq": action.seq, "says": says}
        else:
            if record is not None:
                self._reply({"client": action.client, "record": record})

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

    def _publish_now(self) -> None:
        with self._store.lock:
            if not self._is_open:
                return
            receipt: Receipt = {
                "epoch": self._inbox.epoch,
                "acknowledged": dict(self._inbox.acknowledged),
                "refusal": self._refusal,
            }
            try:
                self._publish(snapshot(self.session, receipt))
            except KeyboardInterrupt:  # the table must still hear, or it would wait for good
                self._publish(snapshot(self.session, receipt))
                raise

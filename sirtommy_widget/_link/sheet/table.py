"""A table inside a worksheet. Each of its games counts as it first ended."""

from collections.abc import Callable, Iterable
from threading import RLock

from ..._game.game import game_of, store_of
from ..._game.history import BY_HAND
from ..._game.record import write_record
from ..._worksheets.parts import Table
from ..table.arguments import check_settings
from ..table.assignment import Assignment
from ..table.connection import TableConnection
from ..table.deal_actions import opened
from ..table.protocol import Snapshot
from ..table.settings import Settings


def settings_of(table: Table, language: str | None = None) -> Settings:
    check_settings(table.settings)
    own = Settings.class_trait_names()
    given = {name: value for name, value in table.settings.items() if name in own}
    return Settings(**(given | {"language": language} if language else given))


class TablePart:
    snapshot: Snapshot

    def __init__(
        self,
        table: Table,
        records: Iterable[str],
        *,
        name: str,
        language: str | None,
        secret: bool,
        lock: "RLock",
        on_news: Callable[[], None],
    ) -> None:
        settings = settings_of(table, language)
        kept = [opened(settings, record, by=BY_HAND) for record in records]
        # A lone deal may have been picked at random, and then the kept game is the one to go on.
        starts = kept[:1] if kept and not table.is_set else table.starts
        self._counted, self._assignment = starts[0], None
        if self._counted.deal is not None:
            self._assignment = Assignment([start.deal for start in starts], self._counted.rules)
            self._assignment.name = name
            for history in kept:
                self._assignment.follow(history)
            self._counted = self._assignment.next_game or [*self._assignment.games.values()][-1]
        game = game_of(self._counted)
        store_of(game).lock = lock  # two locks could be taken in either order
        self._on_news = on_news
        self.records: list[str] = []
        self.connection = TableConnection(
            game,
            settings,
            self._assignment,
            publish=self._publish,
            on_change=self._follow_game,
            mode="secret" if secret else "set",
        )
        self.connection.open()

    def _publish(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._on_news()

    def _follow_game(self) -> None:
        if not self._counted.is_over:
            self._counted = self.connection.session.history.as_played()
        games = self._assignment.begun if self._assignment else [self._counted]
        self.records = [write_record(game) for game in games if game.at or game.undos]

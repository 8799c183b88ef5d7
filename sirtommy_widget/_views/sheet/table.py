"""A table inside a worksheet. Each of its games counts as it first ended."""

from collections.abc import Callable, Iterable
from threading import RLock

from ..._core.game import game_of, store_of
from ..._core.history import BY_HAND
from ..._core.record import start_in, write_record
from ..._work.work import Work, counted_games
from ..._work.worksheet import Table
from ..table.connection import TableConnection
from ..table.deal_actions import opened
from ..table.protocol import Snapshot
from ..table.settings import Assignment, Settings, check_settings


def settings_of(table: Table, language: str | None = None) -> Settings:
    check_settings(table.settings)
    own = Settings.class_trait_names()
    given = {name: value for name, value in table.settings.items() if name in own}
    return Settings(**(given | {"language": language} if language else given))


def records_for(table: Table, work: Work, id: str | None) -> list[str]:
    """A game follows its deal. A lone deal may be another in each run, so its own game goes on."""
    games = counted_games(work.records)
    starts = (start_in(write_record(start)) for start in table.starts)
    own = work.games.get(id, [])[:1] if id and not table.is_set else []
    return [games[start] for start in starts if start in games] or own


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
        starts = kept[:1] if kept and not table.is_set else table.starts
        self._counted, self._assignment = starts[0], None
        if self._counted.deal is not None:
            self._assignment = Assignment([start.deal for start in starts], self._counted.rules)
            self._assignment.name = name
            self._assignment.take_in(kept)
            self._counted = self._assignment.game_to_play
        game = game_of(self._counted)
        store_of(game).lock = lock  # two locks could be taken in either order
        self.on_news = on_news
        self.records: list[str] = []
        self.connection = TableConnection(
            game,
            settings,
            self._assignment,
            publish=self._publish,
            on_change=self._follow_game,
            mode="secret" if secret else "set",
        )
        # In a room, a phone may still hold moves that it made before the kernel was restarted.
        self.connection.open(self.connection.receipt if secret else None)

    def _publish(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.on_news()

    def _follow_game(self) -> None:
        if not self._counted.is_over:
            self._counted = self.connection.session.history.as_played()
        games = self._assignment.begun if self._assignment else [self._counted]
        self.records = [write_record(game) for game in games if game.at or game.undos]

"""A table each, on the same deals, and a board of how far each has got."""

from typing import Any

from ...._core.history import History
from ...._core.position import Position, opening_position
from ...._core.record import end_of, start_in, write_record
from ...._core.words import chosen_language
from ...._views.connection import Connection
from ...._views.room.protocol import Board, Player
from ...._views.sheet.table import records_for, settings_of
from ...._views.table.connection import secret_table
from ...._work.marking.activity import Activity
from ...._work.work import Work
from ...._work.worksheet import Table
from .live import AtOwnPace, SeatLink, Services


class Play(AtOwnPace):
    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        (table,) = activity.parts.values()
        assert isinstance(table, Table)
        self._table, self._rules = table, table.starts[0].rules
        self._starts = [start_in(write_record(start)) for start in table.starts]
        self._ends: dict[str, dict[str, Position]] = {}  # by seat, to save replaying each move

    def shown(self, *, names: bool) -> Board:
        opening = opening_position(self._rules)

        def player(seat: str) -> Player:
            if seat not in self._ends:
                records = self.work_of(seat).records
                self._ends[seat] = {start_in(record): end_of(record) for record in records}
            ends = [self._ends[seat].get(it, opening) for it in self._starts]
            return {
                "turned": [self._rules.cards - end.stock_size for end in ends],
                "name": self.room.seats.name(seat) if names else None,
                "online": self.room.is_online(seat),
                "games": [(end.status, end.score) for end in ends],
            }

        players = list(map(player, self.room.seats.taken))
        players.sort(key=lambda each: -sum(score for _, score in each["games"]))
        return {"kind": "play", "cards": self._rules.cards, "players": players}

    def _connection(self, seat: str, link: SeatLink) -> Connection[Any]:
        def on_games(games: list[History]) -> None:
            ends = {write_record(game): game.layout.position for game in games}
            self._ends[seat] = {start_in(record): end for record, end in ends.items()}
            link.note(Work(games={"": list(ends)}))

        records = records_for(self._table, self.work_of(seat), None)
        link.note(Work(games={"": records}))
        return secret_table(
            [start.deal for start in self._table.starts if start.deal is not None],
            settings_of(self._table, chosen_language()),
            name=self.room.seats.name(seat),
            records=records,
            rules=self._rules,
            publish=link.publish,
            on_games=on_games,
        )

    def _is_quick(self, link: SeatLink, action: object) -> bool:
        """With the bar of the chance on, each move asks the champion."""
        asks = self._table.settings.get("hints", True) and link.snapshot["settings"]["chance_bar"]
        return not asks and super()._is_quick(link, action)

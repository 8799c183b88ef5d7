"""A table each, on the same deals, and a board of how far each has got."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...._base.words import chosen_language
from ...._game.history import History
from ...._game.record import write_record
from ...._link.connection import Connection
from ...._link.room.protocol import Board, Player
from ...._link.table.secret import secret_table
from ...._link.table.settings import Settings
from ...._rules.deals import Deal
from ...._rules.rules import Rules
from ..seats import Seat
from .activity import Surroundings
from .desks import AtDesks, Desk


class Play(AtDesks):
    kind = "play"

    def __init__(
        self, room: Surroundings, deals: Sequence[Deal], rules: Rules, settings: Mapping[str, Any]
    ) -> None:
        self.deals, self.rules, self._settings = list(deals), rules, dict(settings)
        self._size = [rules.piles, rules.ranks, rules.suits]
        super().__init__(room, [self.deals, self._size])

    def plan(self) -> dict[str, Any]:
        return {"deals": self.deals, "rules": self._size, "settings": self._settings}

    def records_of(self, seat: Seat) -> list[str]:
        return list(self.work_of(seat).get("records", []))

    def shown(self, *, names: bool) -> Board:
        def player(seat: Seat) -> Player:
            scores = self.work_of(seat).get("scores", {})
            turned = self.work_of(seat).get("turned", {})
            return {
                "turned": [turned.get(str(deal), 0) for deal in self.deals],
                "name": seat.name if names else None,
                "online": self.room.is_online(seat),
                "games": [scores.get(str(deal), ("playing", 0)) for deal in self.deals],
            }

        players = list(map(player, self.room.seats.taken))
        players.sort(key=lambda each: -sum(score for _, score in each["games"]))
        return {"kind": "play", "cards": self.rules.cards, "players": players}

    def _connection(self, seat: Seat, desk: Desk) -> Connection[Any]:
        def on_games(games: list[History]) -> None:
            ends = {str(game.deal): game.layout.position for game in games}
            scores = {deal: (end.status, end.score) for deal, end in ends.items()}
            turned = {deal: self.rules.cards - end.stock_size for deal, end in ends.items()}
            desk.note(records=list(map(write_record, games)), scores=scores, turned=turned)

        settings = Settings()
        if language := chosen_language():
            settings.language = language
        for name, value in self._settings.items():
            setattr(settings, name, value)
        return secret_table(
            self.deals,
            settings,
            name=seat.name,
            records=self.records_of(seat),
            rules=self.rules,
            publish=desk.publish,
            on_games=on_games,
        )

    def _is_quick(self, desk: Desk, action: object) -> bool:
        """With the bar of the chance on, each move asks the champion."""
        asks = self._settings.get("hints", True) and desk.snapshot["settings"]["chance_bar"]
        return not asks and super()._is_quick(desk, action)

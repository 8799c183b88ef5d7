"""Counts a table's games."""

from typing import NamedTuple

from .._game.history import History
from .._rules.layout import Layout


class Tally(NamedTuple):
    """Games played on a table, and how many of them were won."""

    played: int
    won: int


class TallyKeeper:
    """A deal counts once, by its first ending. One left midway is played, and not won."""

    def __init__(self, history: History) -> None:
        self._last = history
        self._endings: dict[Layout, str | None] = {}
        self._won = 0

    @property
    def tally(self) -> Tally:
        return Tally(len(self._endings), self._won)

    def follow(self, history: History) -> None:
        last, self._last = self._last, history
        if last.layout.position.status != "playing":
            return
        status = history.layout.position.status
        if history.start is not last.start:
            if any(move.kind == "place" for move in last.moves):
                self._endings.setdefault(last.start, None)
        elif status != "playing" and self._endings.get(history.start) is None:
            self._endings[history.start] = status
            self._won += status == "won"

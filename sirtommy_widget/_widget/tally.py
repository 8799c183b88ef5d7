"""Counts a table's games."""

from typing import NamedTuple

from .._game.history import History
from .._rules.layout import Layout


class Tally(NamedTuple):
    """The games `played` on a table, and how many of them were `won`.

    >>> st.SirTommy().tally
    Tally(played=0, won=0)
    """

    played: int
    won: int


class TallyKeeper:
    """A deal counts once, by its first ending. One left midway is played, and not won."""

    def __init__(self, history: History) -> None:
        self._last = history
        self._endings: dict[Layout, str | None] = {}
        self._left_out: set[Layout] = set()
        self._won = 0
        self._arrive(history)

    @property
    def tally(self) -> Tally:
        return Tally(len(self._endings), self._won)

    def leave_out(self, history: History) -> None:
        """Count nothing more of a game that is not the player's own."""
        self._left_out.add(history.start)

    def follow(self, history: History) -> None:
        last, self._last = self._last, history
        status = history.layout.position.status
        if history.start is not last.start:
            begun = any(played.move.kind == "place" for played in last.line)
            if begun and last.start not in self._left_out:
                self._endings.setdefault(last.start, None)
            self._arrive(history)
        elif status != "playing" and self._is_open(history.start):
            self._endings[history.start] = status
            self._won += status == "won"

    def _is_open(self, start: Layout) -> bool:
        return start not in self._left_out and self._endings.get(start) is None

    def _arrive(self, history: History) -> None:
        if history.layout.position.status != "playing":
            self.leave_out(history)

"""The one rule by which games are counted, for `table.tally` and for the browser's tally."""

from typing import NamedTuple

from ..._game.history import History
from ..._rules.deals import Deal
from ..._rules.layout import Layout
from ..._rules.position import Status
from ..._rules.rules import STANDARD


class Tally(NamedTuple):
    """The deals `played` by hand on a table, and how many of them were `won`.

    >>> st.SirTommy().tally
    Tally(played=0, won=0)
    """

    played: int
    won: int


class TallyKeeper:
    """A deal counts once, by its first ending. One left midway is played, and not won."""

    def __init__(self, history: History) -> None:
        self._results: dict[Deal | None, Status] = {}
        self._left_out: set[Layout] = set()
        self._latest = history
        self._arrive(history)

    @property
    def tally(self) -> Tally:
        results = list(self._results.values())
        goes_on = self.result(self._latest) == self._latest.layout.position.status == "playing"
        return Tally(len(results) - goes_on, results.count("won"))

    def result(self, history: History) -> Status | None:
        """How this game's deal counts, if it does."""
        return self._results.get(history.deal) if history.rules == STANDARD else None

    def leave_out(self, history: History) -> None:
        """Count nothing more of a game that is not the player's own."""
        self._left_out.add(history.start)

    def follow(self, history: History) -> None:
        if history.start is not self._latest.start:
            self._arrive(history)
        self._latest = history
        is_own = history.by_hand and history.start not in self._left_out
        is_open = self.result(history) in (None, "playing")
        if is_own and is_open and history.deal is not None and history.rules == STANDARD:
            status = history.layout.position.status
            is_a_strategys_win = status == "won" and history.strategy()
            self._results[history.deal] = "lost" if is_a_strategys_win else status

    def _arrive(self, history: History) -> None:
        if history.is_over:
            self.leave_out(history)

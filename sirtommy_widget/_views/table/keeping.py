"""Counts a table's games for its tally, and tells the browser which of them to store.

The browser stores a numbered deal's record. Any other record holds the stock's order, so that game
stays here, and the browser stores only its random name.
"""

import secrets
import time
from collections import deque
from typing import NamedTuple

from ..._core.deals import Deal
from ..._core.history import History
from ..._core.record import write_record
from ..._core.rules import STANDARD
from ..connection import rules_data
from . import protocol
from .protocol import Result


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
        self._results: dict[Deal | None, Result] = {}
        self._latest = history
        self._arrive(history)

    @property
    def tally(self) -> Tally:
        results = [result for result in self._results.values() if result != "shown"]
        goes_on = self.result(self._latest) == self._latest.layout.position.status == "playing"
        return Tally(len(results) - goes_on, results.count("won"))

    def result(self, history: History) -> Result | None:
        """How this game's deal counts, if it does."""
        return self._results.get(history.deal) if history.rules == STANDARD else None

    def leave_out(self, history: History) -> None:
        """Count nothing more of a deal whose order the player has been shown."""
        self._note(history, "lost" if self.result(history) else "shown")

    def follow(self, history: History) -> None:
        if history.start is not self._latest.start:
            self._arrive(history)
        self._latest = history
        if history.by_hand:
            status = history.layout.position.status
            is_a_strategys_win = status == "won" and history.strategy()
            self._note(history, "lost" if is_a_strategys_win else status)

    def _note(self, history: History, result: Result) -> None:
        is_open = self.result(history) in (None, "playing")
        if is_open and history.deal is not None and history.rules == STANDARD:
            self._results[history.deal] = result

    def _arrive(self, history: History) -> None:
        if history.is_over:
            self.leave_out(history)


KERNEL = secrets.token_hex(8)  # tells the browser whether the kernel that had a game still lives

_GAMES_IN_KERNEL = 200
_GAMES_ON_TABLE = 20
_LEFT_GAMES_RESENT = 2  # in case the browser missed a game's last snapshot

_in_kernel: dict[str, History] = {}  # shared by all tables, since running a cell makes a new one


def kept_in_kernel(attempt: object) -> History | None:
    return _in_kernel.get(attempt) if isinstance(attempt, str) else None


def redo_record(history: History) -> str | None:
    """The record with the moves that can be redone, if there are any."""
    whole = len(history.line)
    return write_record(history.sought(whole)) if history.committed < whole else None


class Keeper:
    """Follows one table's games, whoever changes them, and keeps their tally."""

    def __init__(self, history: History) -> None:
        self.earlier: deque[History] = deque(maxlen=_GAMES_ON_TABLE)  # the latest is last
        self.tally_keeper = TallyKeeper(history)
        self._arrived = self._latest = history
        self._left: list[protocol.KeptGame] = []
        self._replaced: dict[str, str] = {}
        self._handled = ("", 0)  # the game that the player last acted on, and when

    @property
    def untouched(self) -> bool:
        """Whether the player has yet to play in this game. Code may have, as after Run All."""
        is_theirs = self._handled[0] == self._latest.attempt or self._latest.by_hand
        return not (self._is_begun and is_theirs)

    @property
    def _is_begun(self) -> bool:
        return self._latest.committed > 0 and self._latest is not self._arrived

    def follow(self, history: History, *, by_player: bool) -> None:
        if history.attempt != self._latest.attempt:
            self._leave(self._latest, history)
        if by_player:
            self._handled = history.attempt, max(int(time.time() * 1000), self._handled[1] + 1)
        self._latest = history
        self.tally_keeper.follow(history)
        if self._is_begun or history.attempt in _in_kernel:
            _remember(history)

    def is_outdated(self, history: History) -> bool:
        """Whether the game has gone on since this copy was made, which must not overwrite it."""
        known = kept_in_kernel(history.attempt)
        return known is not None and known.as_played().moves != history.as_played().moves

    def note_resumed(self, history: History, old_attempt: str) -> None:
        """A resumed game gets a new name, so that two tables never write to one entry."""
        self._replaced[history.attempt] = old_attempt

    def forget(self) -> None:
        for kept in (_in_kernel, self.earlier, self._left):
            kept.clear()
        self._arrived = self._latest
        self.tally_keeper = TallyKeeper(self._latest)

    def news(self) -> list[protocol.KeptGame]:
        """The games left since this was last asked, a few before them, and then this one."""
        left, self._left = self._left, self._left[-_LEFT_GAMES_RESENT:]
        if self._latest is self._arrived:  # The cell that made this game can make it again.
            return []
        return [*left, self._summary(self._latest)]

    def _leave(self, left: History, history: History) -> None:
        self._left = [game for game in self._left if game["id"] != history.attempt]
        if left.line and left is not self._arrived:
            self._left = [*self._left, self._summary(left)]
            if len(self._left) > _GAMES_ON_TABLE:  # A loop must not push out the player's games.
                self._left.remove(min(self._left, key=lambda game: game["handled"] > 0))
        is_a_step_back = bool(self.earlier) and self.earlier[-1].attempt == history.attempt
        others = [game for game in self.earlier if game.attempt != history.attempt]
        self.earlier = deque(others, _GAMES_ON_TABLE)
        if is_a_step_back:
            if left.committed:
                self.earlier.appendleft(left.as_played())
        elif left.committed or not self.earlier:
            self.earlier.append(left.as_played())

    def _summary(self, history: History) -> protocol.KeptGame:
        history = history.as_played()
        position, numbered = history.layout.position, history.deal is not None
        handled, when = self._handled
        return {
            "id": history.attempt,
            "replaces": self._replaced.get(history.attempt),
            "kernel": KERNEL,
            "deal": str(history.deal) if numbered else None,
            "record": write_record(history) if numbered else None,
            "redo": redo_record(history) if numbered else None,
            "rules": rules_data(history.rules),
            "moves": history.at,
            "status": position.status,
            "score": position.score,
            "by_hand": history.by_hand,
            "strategy": history.strategy(),
            "handled": when if handled == history.attempt else 0,
            "result": self.tally_keeper.result(history),
        }


def _remember(history: History) -> None:
    """When there are too many, a game that only code has played is dropped first."""
    _in_kernel.pop(history.attempt, None)
    _in_kernel[history.attempt] = history
    if len(_in_kernel) > _GAMES_IN_KERNEL:
        older = list(_in_kernel.values())[:-1]
        del _in_kernel[min(older, key=lambda game: game.as_played().by_hand).attempt]

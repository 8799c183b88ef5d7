"""Python's part in keeping games: what the browser is told to store, and the way back to each.

The browser stores a numbered deal's record. Any other record holds the stock's order, so that game
stays here, and the browser stores only its random name.
"""

import secrets
import time
from collections import deque

from ..._game.history import History
from ..._game.record import write_record
from ..messages import rules_data
from . import protocol
from .tally import TallyKeeper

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
        """Whether nothing has been played since the table was made, or since a fresh start."""
        return self._latest.committed == 0 or self._latest is self._arrived

    def follow(self, history: History, *, by_player: bool) -> None:
        if history.attempt != self._latest.attempt:
            self._leave(self._latest, history)
        if by_player:
            self._handled = history.attempt, max(int(time.time() * 1000), self._handled[1] + 1)
        self._latest = history
        self.tally_keeper.follow(history)
        if not self.untouched or history.attempt in _in_kernel:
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
        if self._latest is self._arrived:  # whatever made it can make it again
            return []
        return [*left, self._summary(self._latest)]

    def _leave(self, left: History, history: History) -> None:
        self._left = [game for game in self._left if game["id"] != history.attempt]
        if left.line and left is not self._arrived:
            self._left = [*self._left, self._summary(left)]
            if len(self._left) > _GAMES_ON_TABLE:  # a loop must not push out the player's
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
    """A game that only code has played makes room first."""
    _in_kernel.pop(history.attempt, None)
    _in_kernel[history.attempt] = history
    if len(_in_kernel) > _GAMES_IN_KERNEL:
        older = list(_in_kernel.values())[:-1]
        del _in_kernel[min(older, key=lambda game: game.as_played().by_hand).attempt]

"""Python's part in keeping games: what the browser is told to store, and the way back to each.

The browser stores a numbered deal's record. Any other record holds the stock's order, so that game
stays here, and the browser stores only its random name.
"""

import secrets
from collections import deque

from .._game.history import BY_HAND, History
from .._game.record import write_record
from .._rules.rules import STANDARD
from . import protocol
from .messages import rules_data

KERNEL = secrets.token_hex(8)  # tells the browser whether the kernel that had a game still lives

_GAMES_IN_KERNEL = 200
_GAMES_ON_TABLE = 20
_LEFT_GAMES_SENT = 2  # in case the browser missed a game's last snapshot

_in_kernel: dict[str, History] = {}  # shared by all tables, since running a cell makes a new one


def kept_in_kernel(attempt: object) -> History | None:
    return _in_kernel.get(attempt) if isinstance(attempt, str) else None


class Keeper:
    """Follows one table's games, whoever changes them."""

    def __init__(self, history: History) -> None:
        self.earlier: deque[History] = deque(maxlen=_GAMES_ON_TABLE)  # the latest is last
        self._arrived = self._latest = history
        self._left: deque[protocol.KeptGame] = deque(maxlen=_LEFT_GAMES_SENT)
        self._replaced: dict[str, str] = {}

    @property
    def untouched(self) -> bool:
        """Whether nothing has been played since the table was made, or since a fresh start."""
        return self._latest.committed == 0 or self._latest is self._arrived

    def follow(self, history: History) -> None:
        if history.attempt != self._latest.attempt:
            self._leave(self._latest, history)
        self._latest = history
        if not self.untouched:
            _remember(history)

    def note_resumed(self, history: History, old_attempt: str) -> None:
        """A resumed game gets a new name, so that two tables never write to one entry."""
        self._replaced = {history.attempt: old_attempt}

    def forget(self) -> None:
        for kept in (_in_kernel, self.earlier, self._left):
            kept.clear()

    def to_data(self) -> list[protocol.KeptGame]:
        if self._latest is self._arrived:  # whatever made it can make it again
            return []
        return [*self._left, self._summary(self._latest)]

    def _leave(self, left: History, history: History) -> None:
        if left.committed and left is not self._arrived:
            self._left.append(self._summary(left))
        left = left.sought(left.committed)
        if self.earlier and self.earlier[-1].attempt == history.attempt:  # a step back
            self.earlier.pop()
            if left.committed:
                self.earlier.appendleft(left)
        elif left.committed or not self.earlier:
            self.earlier.append(left)

    def _summary(self, history: History) -> protocol.KeptGame:
        history = history.sought(history.committed)  # looking back through a game changes nothing
        position, rules = history.layout.position, history.rules
        numbered, strategy = history.deal is not None, history.strategy()
        by_hand = any(
            p.by == BY_HAND and p.move.kind == "place" for p in history.line[: history.at]
        )
        result: protocol.Status | None = None
        if by_hand and numbered and rules == STANDARD:
            result = "playing" if strategy else position.status
        return {
            "id": history.attempt,
            "replaces": self._replaced.get(history.attempt),
            "kernel": KERNEL,
            "deal": str(history.deal) if numbered else None,
            "record": write_record(history) if numbered else None,
            "rules": rules_data(rules),
            "moves": history.at,
            "status": position.status,
            "score": position.score,
            "by_hand": by_hand,
            "strategy": strategy,
            "result": result,
        }


def _remember(history: History) -> None:
    """A game that only code has played makes room first."""
    _in_kernel.pop(history.attempt, None)
    _in_kernel[history.attempt] = history
    if len(_in_kernel) > _GAMES_IN_KERNEL:
        older = list(_in_kernel.values())[:-1]
        spare = min(older, key=lambda game: any(played.by == BY_HAND for played in game.line))
        del _in_kernel[spare.attempt]

"""A game's whole history as one immutable value, and the store that holds the current one.

A change is therefore all or nothing. `game.store_of` is the one way in for the layers above.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from threading import RLock
from typing import NamedTuple

from .deals import Deal, Layout, RandomDeal, canonical_deal, dealt_deck, random_deal
from .errors import IllegalMove, whole_number
from .rules import Move, Rules

BY_HAND = "<hand>"  # no strategy has this name


class PlayedMove(NamedTuple):
    move: Move
    layout: Layout  # after the move
    follows: bool  # set off by the move before it, and undone with it on a table
    by: str  # a strategy's name, BY_HAND for a move on a table, or "" if that is not known


def _random_name() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class History:
    rules: Rules
    deal: Deal | None
    start: Layout
    line: tuple[PlayedMove, ...] = ()  # It includes the moves that can be redone.
    at: int = 0  # how many of them are played
    committed: int = 0  # Playing another move before this point counts as an undo.
    hints: int = 0
    undos: int = 0
    # Hints taken while looking back through a finished game count only if a move is taken back.
    hints_in_hindsight: int = 0
    # Tables keep a game under this name. It changes when an ending is taken back, and when moves
    # are abandoned other than by an undo, so that the old game stays as it was.
    attempt: str = field(default_factory=_random_name, compare=False)
    is_random: bool = field(default=False, compare=False)  # Nobody chose its deal or its seed.

    @classmethod
    def of_deal(cls, deal: object, rules: Rules) -> "History":
        """Begin a deal. None picks one at random."""
        is_random = deal is None or isinstance(deal, RandomDeal)
        deal = random_deal() if deal is None else canonical_deal(deal)
        start = Layout.face_down(dealt_deck(deal, rules), rules)
        return cls(rules, deal, start, is_random=is_random)

    @property
    def layout(self) -> Layout:
        return self.layout_at(self.at)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(played.move for played in self.line[: self.at])

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, even if it now shows an earlier position."""
        return self.layout_at(self.committed).position.status != "playing"

    @property
    def by_hand(self) -> bool:
        """Whether somebody has played in it on a table. Turning the first cards is only a look."""
        played = self.line[: self.at]
        is_begun = self.is_over or any(each.move.kind == "place" for each in played)
        return is_begun and any(each.by == BY_HAND for each in played)

    def holds(self, moves: tuple[Move, ...]) -> bool:
        """Whether its line, with the moves that can be redone, begins with these."""
        return tuple(played.move for played in self.line[: len(moves)]) == moves

    def strategy(self) -> str | None:
        """The last strategy that played a card in this game, if any did."""
        players = [played.by for played in self.line[: self.at] if played.move.kind != "draw"]
        return next((by for by in reversed(players) if by not in ("", BY_HAND)), None)

    def layout_at(self, moves: int) -> Layout:
        return self.line[moves - 1].layout if moves else self.start

    def pushed(self, move: Move, *, follows: bool = False, by: str = "") -> "History":
        """Repeating the next known move keeps the later ones; any other move drops them."""
        played = PlayedMove(move, self.layout.after(move), follows, by)
        at, past, future = self.at + 1, self.line[: self.at], self.line[self.at :]
        if future and future[0].move == move:
            line = self.line if self.is_over else (*past, played, *future[1:])
            return replace(self, line=line, at=at, committed=max(at, self.committed))
        pushed = replace(self, line=(*past, played), at=at, committed=at)
        if self.at < self.committed:
            return _taken_back(pushed).as_new_attempt()
        return pushed

    def pushed_together(self, moves: Iterable[Move], *, by: str = "") -> "History":
        """Several moves that a table undoes as one."""
        history = self
        for move in moves:
            history = history.pushed(move, follows=history is not self, by=by)
        return history

    def sought(self, moves: int) -> "History":
        at = whole_number("n", moves, 0, len(self.line))
        return replace(self, at=at, committed=max(at, self.committed))

    def as_played(self) -> "History":
        """The game at its last move, even if the player is looking back through it."""
        return self.sought(self.committed)

    def undone_to(self, at: int) -> "History":
        if self.at == 0:
            raise IllegalMove("move.no_undo")
        undone = replace(_taken_back(self), at=at, committed=at)
        return undone.as_new_attempt() if self.is_over else undone

    def redone_to(self, at: int) -> "History":
        if self.at == len(self.line):
            raise IllegalMove("move.no_redo")
        return self.sought(at)

    def restarted(self) -> "History":
        return self.undone_to(0).as_new_attempt() if self.at else self

    def as_new_attempt(self) -> "History":
        return replace(self, attempt=_random_name())

    def hinted(self) -> "History":
        if self.is_over:
            return replace(self, hints_in_hindsight=self.hints_in_hindsight + 1)
        return replace(self, hints=self.hints + 1)

    def with_help_from(self, other: "History") -> "History":
        """Take on the hints and undos of another line of the same game, if that has more.

        Help with a later try cannot have helped a game that is over.
        """
        if other.start is not self.start or self.is_over:
            return self
        return replace(self, hints=max(self.hints, other.hints), undos=max(self.undos, other.undos))

    def gesture_start(self) -> int:
        """Where the latest move, with all that it set off, began."""
        return max((at for at in range(self.at) if not self.line[at].follows), default=0)

    def gesture_end(self) -> int:
        """Where the next move to redo, with all that it set off, ends."""
        later = range(self.at + 1, len(self.line))
        return next((at for at in later if not self.line[at].follows), len(self.line))


def _taken_back(history: History) -> History:
    hints = history.hints + history.hints_in_hindsight
    return replace(history, undos=history.undos + 1, hints=hints, hints_in_hindsight=0)


class GameStore:
    """Holds a game's history, changes it under a lock, and tells its listeners."""

    def __init__(self, history: History) -> None:
        self.lock = RLock()
        self.listeners: list[Callable[[], None]] = []
        self._history = history
        self._in_transaction = False

    @property
    def history(self) -> History:
        return self._history

    def change(self, change: Callable[[History], History]) -> None:
        with self.transaction():
            self._history = change(self._history)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the lock. On an error put everything back, and otherwise tell the listeners once."""
        with self.lock:
            before, nested = self._history, self._in_transaction
            self._in_transaction = True
            try:
                yield
            except BaseException:
                self._history = before
                raise
            finally:
                self._in_transaction = nested
            if not nested and self._history is not before:
                self._tell_listeners()

    def _tell_listeners(self) -> None:
        with ExitStack() as calls:  # it makes every call, even after one has raised
            for listener in reversed(self.listeners):
                calls.callback(listener)

"""Moves, and reading them from text."""

import re
from dataclasses import dataclass

from .._base.errors import IllegalMove, as_int, quoted
from .pickling import as_plain_data
from .rules import MOST_PILES

_MOVE_TEXT = re.compile(r"\s*(draw|place|build)\s*(-?[0-9]{1,9})?\s*")


@dataclass(frozen=True, slots=True)
class Move:
    """One move. Its text, such as "place 2", is taken wherever a move is.

    Args:
        kind: "draw" turns a card, "place" puts it on a pile, and "build" sends a card up.
        pile: The pile to place on or to build from. "build" without one takes the waiting card.

    >>> print(st.Move("place", 2))
    place 2
    """

    kind: str
    pile: int | None = None

    __reduce_ex__ = as_plain_data

    def __post_init__(self) -> None:
        allowed = ("draw", "build") if self.pile is None else ("place", "build")
        if self.kind not in allowed:
            raise IllegalMove("move.unreadable", value=quoted(str(self)))
        if self.pile is not None:
            pile = as_int(self.pile)
            if pile is None:
                raise IllegalMove("move.not_a_pile", value=quoted(self.pile))
            object.__setattr__(self, "pile", pile)

    def __str__(self) -> str:
        return self.kind if self.pile is None else f"{self.kind} {self.pile}"

    def __repr__(self) -> str:
        return f"Move({self.kind!r})" if self.pile is None else f"Move({self.kind!r}, {self.pile})"


DRAW = Move("draw")
BUILD = Move("build")
PLACE = tuple(Move("place", pile) for pile in range(MOST_PILES))
BUILD_FROM = tuple(Move("build", pile) for pile in range(MOST_PILES))


def as_move(move: object) -> Move:
    """A `Move`, from itself or from its text."""
    if isinstance(move, Move):
        return move
    found = _MOVE_TEXT.fullmatch(move.lower()) if isinstance(move, str) and len(move) < 99 else None
    if not found:
        raise IllegalMove("move.unreadable", value=quoted(move))
    return Move(found[1], None if found[2] is None else int(found[2]))


def as_python(move: Move) -> str:
    """The line of code that makes this move."""
    return f"game.{move.kind}({'' if move.pile is None else move.pile})"

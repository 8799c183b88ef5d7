"""The size of the game, its moves, and reading moves from text."""

import re
from dataclasses import dataclass
from functools import cache

from .cards import KING, SUITS, Card
from .errors import IllegalMove, WrongType, as_int, quoted, whole_number

MOST_PILES = 8


@dataclass(frozen=True, slots=True)
class Rules:
    """The size of the game.

    Args:
        piles: How many waste piles there are, from 1 to 8.
        ranks: How many ranks the deck has, from 1 to 13.
        suits: How many suits it has, from 1 to 4. There is one foundation for each.

    >>> st.Game(1, rules=st.Rules(piles=2, ranks=5, suits=2)).stock_size
    10
    """

    piles: int = 4
    ranks: int = 13
    suits: int = 4

    def __post_init__(self) -> None:
        for name, most in (("piles", MOST_PILES), ("ranks", KING), ("suits", len(SUITS))):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, most))

    @property
    def cards(self) -> int:
        """The number of cards in the deck."""
        return self.ranks * self.suits


STANDARD = Rules()


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise WrongType("input.rules", value=quoted(rules))
    return rules


@cache
def ordered_deck(rules: Rules) -> tuple[Card, ...]:
    """The deck by rank, aces first, with suits C D H S within a rank."""
    ranks = range(1, rules.ranks + 1)
    return tuple(Card(rank, suit) for rank in ranks for suit in SUITS[: rules.suits])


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

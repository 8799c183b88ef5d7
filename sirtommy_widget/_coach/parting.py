"""Two ways to play on from one position, and the kinds of cause that can tell them apart."""

from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from .._base.words import Message
from .._rules.moves import Move
from .sight import Face, Sight

Kind: TypeAlias = Literal[
    "buried",
    "run",
    "empty_pile",
    "cramped",
    "short_pile",
    "hurried",
    "no_pile",
    "next_card",
    "took_place",
    "locked",
    "unclear",
]

THEMES: tuple[Kind, ...] = get_args(Kind)[:-1]  # from the plainest to the subtlest


class Cause(NamedTuple):
    """`says` speaks against the worse move, and `keeps` says the same for the better one."""

    kind: Kind
    says: Message
    keeps: Message


class Parting(NamedTuple):
    """A position, the first move of the worse way, and where each of the two ways ends."""

    before: Sight
    move: Move
    worse: Sight
    better: Sight

    @property
    def card(self) -> Face:
        return self.before.moved_card(self.move)

    @property
    def holds_back(self) -> bool:
        """Whether the worse move sends up a card that the better way keeps down."""
        return self.move.kind == "build" and self.card in self.better.laid

    @property
    def floor(self) -> int:
        return min(self.before.position.foundations)


def cause(kind: Kind, name: str, /, **params: Any) -> Cause:
    return Cause(kind, Message(f"cause.{name}", **params), Message(f"merit.{name}", **params))


def hold(name: str, /, **params: Any) -> Cause:
    """Advice to hold a card back reads the same from both sides."""
    says = Message(f"cause.{name}", **params)
    return Cause("took_place", says, says)


def place_of(rank: int, deadline: int) -> Message:
    """A deadline in words, such as "one of the first two queens to go up"."""
    return Message("cause.place", rank=rank, count=deadline)

"""What advice may look at: a position with its cards' names. It never holds the stock's order."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from ..._core.cards import code
from ..._core.deals import Layout
from ..._core.lookahead import can_be_met
from ..._core.position import Position, from_pile, replaced
from ..._core.rules import Move
from ..._core.words import Message


class Face(NamedTuple):
    """One face-up card. `origin` tells it from others of its rank when there are no suits."""

    rank: int
    name: str
    origin: tuple[int, int]


class Laid(NamedTuple):
    """A card in a pile."""

    face: Face
    pile: int
    deadline: int


@dataclass(frozen=True)
class Sight:
    position: Position
    card: Face | None
    piles: tuple[tuple[Face, ...], ...]

    @classmethod
    def of(cls, seen: Layout | Position) -> "Sight":
        position = seen if isinstance(seen, Position) else seen.position

        def face(rank: int, pile: int, at: int) -> Face:
            if isinstance(seen, Position):
                return Face(rank, str(rank), (pile, at))
            card = seen.card if pile < 0 else seen.piles[pile][at]
            assert card is not None
            return Face(rank, code(card), (pile, at))

        piles = tuple(
            tuple(face(rank, pile, at) for at, rank in enumerate(ranks))
            for pile, ranks in enumerate(position.piles)
        )
        return cls(position, face(position.card, -1, 0) if position.card else None, piles)

    def moved_card(self, move: Move) -> Face:
        face = self.piles[move.pile][-1] if move.pile is not None and from_pile(move) else self.card
        assert face is not None
        return face

    def after(self, moves: Iterable[Move]) -> "Sight":
        """After any moves but a draw."""
        sight = self
        for move in moves:
            piles, face = sight.piles, sight.moved_card(move)
            if move.pile is not None:
                pile = piles[move.pile]
                piles = replaced(piles, move.pile, pile[:-1] if from_pile(move) else (*pile, face))
            sight = Sight(
                sight.position.after(move), sight.card if from_pile(move) else None, piles
            )
        return sight

    @cached_property
    def laid(self) -> dict[Face, Laid]:
        deadlines = self.position.deadlines
        return {
            face: Laid(face, pile, deadlines[pile][at])
            for pile, faces in enumerate(self.piles)
            for at, face in enumerate(faces)
        }

    def of_rank(self, rank: int) -> list[Laid]:
        """That rank's cards in the piles, the earliest deadline first."""
        cards = [card for card in self.laid.values() if card.face.rank == rank]
        return sorted(cards, key=lambda card: card.deadline)

    def up(self, rank: int) -> int:
        return sum(top >= rank for top in self.position.foundations)

    def has_place_for(self, rank: int) -> bool:
        """Whether a new card of this rank could go anywhere, and every deadline still be met."""
        rivals = [card.deadline for card in self.of_rank(rank)]
        latest = max(self.position.deadline_for(rank, pile) for pile in range(len(self.piles)))
        return self.position.fits(rank) or can_be_met([*rivals, latest], self.up(rank))


# A mistake breaks a step of the method, or else it misses an exception to the method.
Step: TypeAlias = Literal["locked", "send_up", "run", "nearest", "dig"]
Kind: TypeAlias = (
    Step | Literal["deadlocked", "took_place", "no_pile", "empty_pile", "buried", "unclear"]
)

# The stored puzzles' themes, from the plainest to the subtlest. Some are kinds of mistake too.
THEMES = (
    "buried",
    "run",
    "empty_pile",
    "cramped",
    "short_pile",
    "no_pile",
    "next_card",
    "took_place",
    "locked",
)


class Cause(NamedTuple):
    """Why a move is worse than another."""

    kind: Kind
    says: Message


def joined(first: Message, second: Message) -> Message:
    return Message("merit.joined", first=first, second=second)

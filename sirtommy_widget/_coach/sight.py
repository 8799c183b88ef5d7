"""A position with its cards' names, so that advice can name them without seeing the stock."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .._rules.cards import code
from .._rules.deadlines import can_be_met, deadline_above
from .._rules.layout import Layout
from .._rules.moves import Move
from .._rules.position import Position, from_pile, replaced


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
    buried: bool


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
        return {
            face: Laid(face, pile, self._deadlines[pile][at], face.rank < max(faces[at:]).rank)
            for pile, faces in enumerate(self.piles)
            for at, face in enumerate(faces)
        }

    def of_rank(self, rank: int) -> list[Laid]:
        """That rank's cards in the piles, the earliest deadline first."""
        cards = [card for card in self.laid.values() if card.face.rank == rank]
        return sorted(cards, key=lambda card: card.deadline)

    def up(self, rank: int) -> int:
        return sum(top >= rank for top in self.position.foundations)

    def beneath(self, face: Face) -> tuple[Face, ...]:
        """The cards below one that is in a pile, bottom first."""
        faces = self.piles[self.laid[face].pile]
        return faces[: faces.index(face)]

    def under(self, face: Face) -> Face | None:
        """The card that it lies on."""
        return next(reversed(self.beneath(face)), None)

    def hurried_by(self, face: Face) -> Face:
        """The card beneath that gives this one its early deadline."""
        lower = [card for card in self.beneath(face) if card.rank <= face.rank]
        return min(lower, key=lambda card: self.laid[card].deadline)

    def deadlines_for(self, rank: int) -> list[int]:
        """The deadline that a new card of this rank would get on each pile."""
        suits = len(self.position.foundations)
        return [
            deadline_above(ranks, deadlines, rank, suits)
            for ranks, deadlines in zip(self.position.piles, self._deadlines, strict=True)
        ]

    def has_place_for(self, rank: int) -> bool:
        """Whether a new card of this rank could go anywhere, and every deadline still be met."""
        rivals = [card.deadline for card in self.of_rank(rank)]
        latest = max(self.deadlines_for(rank))
        return self.position.fits(rank) or can_be_met([*rivals, latest], self.up(rank))

    @cached_property
    def _deadlines(self) -> tuple[tuple[int, ...], ...]:
        return self.position.deadlines

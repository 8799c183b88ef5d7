"""Why one way of playing a card is worse than another.

A cause is a drawback that the worse way has and the better way has not. None is given unless such
drawbacks outweigh those that the better way accepts in return.
"""

from typing import Literal, NamedTuple, TypeAlias

from .._base.words import Message
from .drawbacks import drawbacks, place_of
from .knots import knot
from .sight import Face, Laid, Sight

Kind: TypeAlias = Literal[
    "took_place", "locked", "no_pile", "cramped", "few_piles", "buried", "unclear"
]

_MOST_NAMED = 6


class Cause(NamedTuple):
    kind: Kind
    says: Message


class Parting(NamedTuple):
    """A position, the card that the worse way moves first, and where each of the two ways ends."""

    before: Sight
    card: Face
    worse: Sight
    better: Sight

    def sent_up(self) -> list[Face]:
        """The cards that only the worse way sends up."""
        return [face for face in self.better.laid if face not in self.worse.laid]


def cause_of(parting: Parting, *, is_lost: bool) -> Cause:
    """`is_lost` says that nothing can win after the worse way."""
    fatal = (_place_is_taken, _deadline_is_missed, _cards_are_locked) if is_lost else ()
    for finder in (*fatal, _chief_drawback, _place_is_used_up):
        if cause := finder(parting):
            return cause
    return Cause("unclear", Message("cause.unclear", card=parting.card.name))


def why_lost(sight: Sight) -> Message | None:
    """The cards that lock each other in a position, if that can be proved."""
    names = [face.name for face in knot(sight)]
    if not names:
        return None
    if len(names) > _MOST_NAMED:
        return Message("cause.big_knot", cards=names[:_MOST_NAMED], count=len(names) - _MOST_NAMED)
    return Message("cause.knot", cards=names)


def _place_is_taken(parting: Parting) -> Cause | None:
    """A card went up into the place that another of its rank could not do without."""
    for face in parting.sent_up():
        for place, rival in enumerate(
            parting.worse.of_rank(face.rank), parting.worse.up(face.rank)
        ):
            if rival.deadline <= place and _is_no_worse_off(rival, parting):
                says = Message("cause.hold", card=face.name, rival=rival.face.name, pile=rival.pile)
                return Cause("took_place", says)
    return None


def _deadline_is_missed(parting: Parting) -> Cause | None:
    """The waiting card was put where it, or another of its rank, cannot go up in time."""
    worse = parting.worse
    placed = worse.laid.get(parting.before.card) if parting.before.card else None
    if placed is None:
        return None
    face, up = placed.face, worse.up(placed.face.rank)
    if placed.deadline <= up:
        trapped = [card.name for card in knot(worse) if card != face]
        if 0 < len(trapped) < _MOST_NAMED:
            return Cause("locked", Message("cause.never_up", card=face.name, cards=trapped))
        return None
    rivals = [card for card in worse.of_rank(face.rank) if card.face != face]
    rivals = [card for card in rivals if card.deadline <= placed.deadline]
    if len(rivals) < placed.deadline - up:
        return None
    clash = Message("cause.rivals", cards=[card.face.name for card in rivals], count=len(rivals))
    says = Message(
        "cause.clash", card=face.name, place=place_of(face.rank, placed.deadline), rivals=clash
    )
    return Cause("locked", says)


def _cards_are_locked(parting: Parting) -> Cause | None:
    says = why_lost(parting.worse)
    return Cause("locked", Message("cause.after_this", what=says)) if says else None


def _chief_drawback(parting: Parting) -> Cause | None:
    found = list(drawbacks(parting.before, parting.worse, parting.better))
    if sum(drawback.weight for drawback in found) <= 0:
        return None
    for kind, weight, says in sorted(found, key=lambda drawback: -drawback.weight):
        if says and weight > 0:
            return Cause(kind, says)
    return None


def _place_is_used_up(parting: Parting) -> Cause | None:
    """The card went up where the better way holds it, and left a rival with no place to spare."""
    worse, face = parting.worse, parting.card
    up, suits = worse.up(face.rank), len(worse.position.foundations)
    if face not in parting.sent_up() or up <= parting.better.up(face.rank):
        return None
    for place, rival in enumerate(worse.of_rank(face.rank), up + 1):
        if place == rival.deadline < suits and _is_no_worse_off(rival, parting):
            names = {"card": face.name, "rival": rival.face.name, "pile": rival.pile}
            says = Message("cause.hold_softly", place=place_of(face.rank, place), **names)
            return Cause("took_place", says)
    return None


def _is_no_worse_off(card: Laid, parting: Parting) -> bool:
    """Whether the better way leaves this card the same deadline, or sends it up."""
    other = parting.better.laid.get(card.face)
    return card.face != parting.before.card and (other is None or other.deadline == card.deadline)

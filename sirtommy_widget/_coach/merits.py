"""What there is to say for a move that is the best, or about as good as the best."""

from .._base.words import Message
from .._rules.deadlines import can_be_met
from .._rules.moves import DRAW, Move
from .._rules.position import first_safe_build
from .sight import Face, Sight


def merit_of(move: Move, sight: Sight) -> Message:
    if move == DRAW:
        fitting = [sight.moved_card(other).name for other in sight.position.legal_moves[:-1]]
        return Message("merit.can_wait", cards=fitting) if fitting else Message("merit.only_draw")
    face = sight.moved_card(move)
    if move.kind == "place" and move.pile is not None:
        return _placement(face, move.pile, sight)
    if move == first_safe_build(sight.position):
        return Message("merit.safe", card=face.name)
    if face in sight.laid and sight.laid[face].deadline == sight.up(face.rank) + 1:
        return Message("merit.is_due", card=face.name, rank=face.rank)
    after = sight.after([move])
    if can_be_met([card.deadline for card in after.of_rank(face.rank)], after.up(face.rank)):
        return Message("merit.place_is_free", card=face.name, rank=face.rank)
    return Message("merit.fits", card=face.name)


def _placement(face: Face, pile: int, sight: Sight) -> Message:
    position, under = sight.position, sight.piles[pile]
    if not under:
        return Message("merit.empty", card=face.name)
    victims = [card for card in under if card.rank < face.rank]
    if not victims:
        return Message("merit.clean", card=face.name)
    fresh = [card for card in victims if not sight.laid[card].buried]
    if not fresh:
        return Message("merit.buried_already", card=face.name)
    victim = min(fresh, key=lambda card: position.unseen[card.rank])
    named = Message("merit.victims", cards=[card.name for card in fresh[:3]], count=len(fresh[:3]))
    if len(fresh) > 3:
        named = Message("merit.many_victims", count=len(fresh))

    # Burying beside a clean pile looks like a slip, so say what that pile is being kept for.
    for other, ranks in enumerate(position.piles):
        lowest = min(ranks, default=len(position.unseen))
        higher = sum(position.unseen[face.rank + 1 : lowest + 1])
        if higher and all(rank >= face.rank for rank in ranks):
            return Message("merit.keeps_pile", victims=named, pile=other, count=higher)
    if count := position.unseen[victim.rank]:
        return Message("merit.others_unseen", victims=named, rank=victim.rank, count=count)
    if all(position.buries(other) for other in range(len(position.piles))):
        return Message("merit.all_bury", victims=named)
    return Message("merit.buries_anyway", victims=named)

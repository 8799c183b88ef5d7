"""What there is to say for a good move when no worse one shows it by contrast."""

from .._base.words import Message
from .._rules.deadlines import can_be_met
from .._rules.moves import DRAW, Move
from .._rules.position import first_safe_build
from .sight import Sight


def merit_of(move: Move, sight: Sight) -> Message:
    """A placement comes here only if no other pile is noticeably worse."""
    if move == DRAW:
        fitting = [sight.moved_card(other).name for other in sight.position.legal_moves[:-1]]
        return Message("merit.can_wait", cards=fitting) if fitting else Message("merit.only_draw")
    face = sight.moved_card(move)
    if move.kind == "place":
        return Message("merit.any_pile", card=face.name)
    if move == first_safe_build(sight.position):
        return Message("merit.safe", card=face.name)
    after = sight.after([move])
    rivals, up = after.of_rank(face.rank), after.up(face.rank)
    if face in sight.laid and sight.laid[face].deadline == up and rivals:
        return Message("merit.is_due", card=face.name, rank=face.rank)
    if rivals and can_be_met([card.deadline for card in rivals], up):
        names = [card.face.name for card in rivals]
        return Message("merit.rivals_can_wait", card=face.name, rivals=names, count=len(names))
    if rivals:
        return Message("merit.fits", card=face.name)
    return Message("merit.no_rival", card=face.name, rank=face.rank)


def oddness(move: Move, sight: Sight) -> int:
    """How far a move is from what a beginner would play: 0 for a build, and 2 if it buries."""
    if move.kind == "place":
        assert move.pile is not None
        return 2 if sight.position.buries(move.pile) else 1
    return 1 if move == DRAW else 0

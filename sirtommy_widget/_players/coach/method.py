"""The method of the printed card, in the card's own words. A test ties it to `strategies.nearest`.

It needs no network, so it works under any rules.
"""

from typing import NamedTuple

from ..._core.rules import BUILD, DRAW, PLACE, Move
from ..._core.words import Message
from .sight import Face, Sight, Step, joined


class Ruling(NamedTuple):
    """A move of the method, with the step that calls for it."""

    move: Move
    step: Step
    says: Message


def ruling(sight: Sight) -> Ruling | None:
    """The method's next move, or None if every move locks the game."""
    moves = sight.position.legal_moves
    draw = Ruling(DRAW, "dig", Message("merit.draw")) if DRAW in moves else None
    found = ruling_for_tops(sight) or ruling_for_card(sight) or draw
    if found is None:
        return None
    locking = [sight.moved_card(m) for m in moves if m.kind == "build" and locks(m, sight)]
    # While cards are going up, only a rival for the same foundation is worth naming.
    rank = sight.moved_card(found.move).rank if found.move.kind == "build" else None
    held = [face.name for face in locking if rank in (None, face.rank)]
    if not held:
        return found
    hold = Message("merit.held", cards=held, count=len(held))
    return found._replace(says=joined(hold, found.says))


def ruling_for_tops(sight: Sight) -> Ruling | None:
    """The top to send up, if one can go."""
    builds = [move for move in sight.position.legal_moves if move.kind == "build"]
    ready = [move for move in builds if move != BUILD and not locks(move, sight)]
    if not ready:
        return None
    lowest = {move: min(sight.piles[move.pile or 0]) for move in ready}
    move = min(ready, key=lambda move: lowest[move].rank)
    if len(ready) == 1:
        return Ruling(move, "dig", Message("merit.send_up", card=sight.moved_card(move).name))
    says = Message("merit.dig", lowest=lowest[move].name, pile=move.pile)
    if sum(face.rank == lowest[move].rank for face in lowest.values()) > 1:
        says = joined(says, Message("merit.tie"))
    return Ruling(move, "dig", says)


def ruling_for_card(sight: Sight) -> Ruling | None:
    """Where the waiting card goes, if it can go anywhere."""
    card, position = sight.card, sight.position
    if card is None:
        return None
    if position.fits(card.rank) and not locks(BUILD, sight):
        return Ruling(BUILD, "send_up", Message("merit.send_up", card=card.name))
    distances = [_distance(card, pile, len(position.unseen)) for pile in sight.piles]
    safe = [pile for pile in range(len(distances)) if not locks(PLACE[pile], sight)]
    if not safe:
        return None
    pile = min(safe, key=distances.__getitem__)
    rivals = [other for other, distance in enumerate(distances) if distance <= distances[pile]]
    locking = [other for other in rivals if other not in safe]
    step: Step = "run" if distances[pile] < 0 else "nearest"
    says = _placement(sight, card, pile, step, passes_over=bool(locking))
    if locking:
        says = joined(Message("merit.locking", card=card.name, piles=locking), says)
    tied = [other for other in rivals if other in safe and other != pile]
    if any(position.piles[other] or position.piles[pile] for other in tied):
        says = joined(says, Message("merit.tie"))
    return Ruling(PLACE[pile], step, says)


def locks(move: Move, sight: Sight) -> bool:
    return sight.position.after(move).locked


def _distance(card: Face, pile: tuple[Face, ...], empty: int) -> int:
    """How far the pile's lowest card is from this one, or -1 if its top is one higher."""
    ranks = [face.rank for face in pile] or [empty]
    return -1 if ranks[-1] == card.rank + 1 else abs(min(ranks) - card.rank)


def _placement(sight: Sight, card: Face, pile: int, step: Step, *, passes_over: bool) -> Message:
    faces = sight.piles[pile]
    if faces:
        what = Message("merit.card", card=(faces[-1] if step == "run" else min(faces)).name)
    else:
        what = Message("merit.empty", number=len(sight.position.unseen))
    key = "merit.next_nearest" if step == "nearest" and passes_over else f"merit.{step}"
    return Message(key, card=card.name, what=what)

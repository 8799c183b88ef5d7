"""Why a move loses, and why an exception to the method is one.

A cause is given only if it can be obeyed: every pile that fits its words is nearly as good as the
best. Otherwise the coach admits that it knows no simple cause.
"""

from collections.abc import Iterator

from ..._core.lookahead import can_be_met
from ..._core.position import Position
from ..._core.rules import PLACE, Move
from ..._core.words import Message
from ..champion.judge import Plan
from .sight import Cause, Face, Kind, Sight

NOTICEABLE = 0.02  # a smaller gap between two options is within the network's error
OBEYED = 0.05  # the most that a move may lose if it does what a cause asks for
_MOST_NAMED = 6


def knot(sight: Sight) -> list[Face]:
    """Cards that would be deadlocked even if all the others were still in the stock.

    None of them could be left out. The list is empty if there is no deadlock.
    """
    cards = list(sight.laid)
    if not sight.position.deadlocked:
        return []
    for face in sorted(cards, reverse=True):
        others = [card for card in cards if card != face]
        if _with_only(others, sight).deadlocked:
            cards = others
    return cards


def _with_only(cards: list[Face], sight: Sight) -> Position:
    """The position with every other card that is not up put back in the stock."""
    unseen = list(sight.position.unseen)
    for face in [*sight.laid, sight.card]:
        if face and face not in cards:
            unseen[face.rank] += 1
    piles = tuple(tuple(face.rank for face in pile if face in cards) for pile in sight.piles)
    tops = tuple(pile[-1] if pile else 0 for pile in piles)
    return Position(0, tops, piles, sight.position.foundations, tuple(unseen))


def why_lost(sight: Sight) -> Message | None:
    """The cards that are deadlocked in a position, if any are."""
    names = [face.name for face in knot(sight)]
    if not names:
        return None
    if len(names) > _MOST_NAMED:
        others = names[_MOST_NAMED:]  # The sentence counts them, and the table marks them.
        return Message(
            "cause.big_knot", cards=names[:_MOST_NAMED], others=others, count=len(others)
        )
    return Message("cause.knot", cards=names)


def broken_deadline(before: Sight, move: Move) -> Cause:
    """Why a move locks a game that was not locked."""
    card, after = before.moved_card(move), before.after([move])
    rivals, up = after.of_rank(card.rank), after.up(card.rank)
    crowd = next(
        rivals[:count]
        for count in range(1, len(rivals) + 1)
        if not can_be_met([rival.deadline for rival in rivals[:count]], up)
    )
    names, deadline = [rival.face.name for rival in crowd], crowd[-1].deadline
    if deadline == 0:
        what = Message("cause.no_deadline")
    else:
        due = Message("cause.due", cards=names, count=len(names), deadline=deadline)
        what = Message("cause.due_and_up", due=due, rank=card.rank, count=up) if up else due
    key = "cause.locks" if move.kind == "place" else "cause.build_locks"
    return Cause("locked", Message(key, card=card.name, pile=move.pile, what=what))


def exception(before: Sight, move: Move, better: Move, lines: dict[Move, Plan]) -> Cause:
    """What speaks against a move that locks nothing, when the method's steps do not."""
    card, line = before.moved_card(move), lines[move]
    played = Message(f"cause.{move.kind}", card=card.name, pile=move.pile)
    if line.exact and line.chance == 0 and (what := why_lost(before.after([move]))):
        return Cause("deadlocked", Message("cause.loses", move=played, what=what))
    best = max(lines.values(), key=lambda each: each.chance)
    end = before.after(best.moves)
    if move.kind == "build" and card in end.laid:
        for rival in before.of_rank(card.rank):
            if rival.face not in end.laid:
                names = {"card": card.name, "rival": rival.face.name, "pile": rival.pile}
                return Cause("took_place", Message("cause.hold_for", **names))
    if move.kind == better.kind == "place":
        for kind, says, piles in _merits(before, card, move.pile or 0, better.pile or 0):
            is_safe = all(lines[PLACE[p]].chance >= best.chance - OBEYED for p in piles)
            if is_safe and better.pile in piles and move.pile not in piles:
                return Cause(kind, says)
    estimated = "cause.slight" if best.chance - line.chance < NOTICEABLE else "cause.unclear"
    return Cause("unclear", Message("cause.counted" if line.exact else estimated, move=played))


def _merits(
    before: Sight, card: Face, pile: int, other: int
) -> Iterator[tuple[Kind, Message, list[int]]]:
    """What a player could be told to do with the waiting card, and the piles that would do it."""
    position, piles = before.position, range(len(before.piles))
    ends = [before.after([PLACE[each]]) for each in piles]
    safe = [each for each in piles if not ends[each].position.locked]
    facts = {"card": card.name, "pile": pile, "other": other}
    for rank, count in reversed(list(enumerate(position.unseen))):
        if count and not ends[pile].has_place_for(rank):
            keeping = [each for each in safe if ends[each].has_place_for(rank)]
            yield "no_pile", Message("cause.no_pile", rank=rank, count=count, **facts), keeping
    if not position.piles[pile]:
        used = [each for each in safe if position.piles[each]]
        yield "empty_pile", Message("cause.empty_pile", **facts), used
        return
    top = before.piles[pile][-1]
    facts["victim"] = top.name
    if top.rank < card.rank:
        higher = [each for each in safe if not 0 < position.tops[each] < card.rank]
        deadline = position.deadline_for(card.rank, pile)
        yield "buried", Message("cause.buries", deadline=deadline, **facts), higher
    if top.rank < position.tops[other] < card.rank:
        highest = [each for each in safe if not 0 < position.tops[each] < position.tops[other]]
        instead = before.piles[other][-1].name
        yield "buried", Message("cause.buries_lower", instead=instead, **facts), highest

"""Finds the few cards that make a lost position lost."""

from .._champion.deadlock import is_deadlocked
from .._champion.state import state_of
from .._rules.position import Position
from .._rules.rules import STANDARD
from .sight import Face, Sight


def knot(sight: Sight) -> list[Face]:
    """Cards that would lock each other even if all the others were still in the stock.

    None of them could be left out. The list is empty if no deadlock can be proved.
    """
    cards = list(sight.laid)
    # Slots prove most deadlocks, and far more quickly than the search does.
    proves = _slots_run_out if _slots_run_out(_with_only(cards, sight)) else _search_fails
    if not proves(_with_only(cards, sight)):
        return []
    for highest in sorted({face.rank for face in cards}):  # searches among few cards are quick
        lower = [face for face in cards if face.rank <= highest]
        if proves(_with_only(lower, sight)):
            cards = lower
            break
    for face in sorted(cards):
        others = [card for card in cards if card != face]
        if proves(_with_only(others, sight)):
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


def _slots_run_out(position: Position) -> bool:
    from .._champion.slots import loose_slots, sharpen  # loads NumPy

    state = state_of(position)
    return position.rules == STANDARD and not sharpen(state, loose_slots(state))


def _search_fails(position: Position) -> bool:
    return is_deadlocked(state_of(position))

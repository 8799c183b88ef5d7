"""Deadlines: how late among the cards of its rank a card in a pile can still go up.

When a card is the k-th of its rank to go up, at least k cards of every lower rank are up. So a card
that lies above one of equal or lower rank has to take an earlier place than that card does.
"""

from collections.abc import Sequence
from functools import lru_cache


def pile_deadlines(pile: Sequence[int], suits: int) -> tuple[int, ...]:
    return _pile_deadlines(tuple(pile), suits)


@lru_cache(maxsize=4096)  # most piles are the same in all the positions of a turn
def _pile_deadlines(pile: tuple[int, ...], suits: int) -> tuple[int, ...]:
    deadlines: list[int] = []
    for rank in pile:
        deadlines.append(deadline_above(pile, deadlines, rank, suits))
    return tuple(deadlines)


def deadline_above(pile: Sequence[int], deadlines: Sequence[int], rank: int, suits: int) -> int:
    """The deadline that a card of this rank gets on top of the cards with these deadlines."""
    least = suits + 1
    for under, deadline in zip(pile, deadlines, strict=False):
        if under <= rank and deadline < least:
            least = deadline
    return max(0, least - 1)


def can_be_met(deadlines: Sequence[int], up: int) -> bool:
    """Whether cards of one rank can all go up in time, when `up` of that rank have gone already."""
    return all(deadline >= place for place, deadline in enumerate(sorted(deadlines), up + 1))


def is_locked(piles: Sequence[Sequence[int]], foundations: Sequence[int]) -> bool:
    """Whether the cards of some rank cannot all go up in time."""
    suits = len(foundations)
    hurried: dict[int, list[int]] = {}
    for pile in piles:
        for rank, deadline in zip(pile, pile_deadlines(pile, suits), strict=True):
            if deadline < suits:
                hurried.setdefault(rank, []).append(deadline)
    for rank, deadlines in hurried.items():
        up = 0
        for top in foundations:
            up += top >= rank
        if up + len(deadlines) > min(deadlines) and not can_be_met(deadlines, up):
            return True
    return False

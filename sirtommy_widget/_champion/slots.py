"""Which slots are still open to each card of a standard position with no card waiting.

The k-th card of a rank to go up takes slot k. A card that lies above one of equal or lower rank
needs an earlier slot than that card, and the four cards of a rank take four different slots.

A card's open slots are a 4-bit *mask*, with slot k as bit k - 1. The answer is one flat sequence:

    r               the four masks of rank r: cards that are up, then those in piles, then unseen
    BARRED + p      for each rank r, at bit 4r, the slots that a card put on pile p could not take
    base(p) + i     where the mask of the i-th card of pile p lies among those of its rank
"""

from itertools import permutations
from typing import Any, TypeAlias

import numpy as np

from .compiled_form import compiles_as
from .state import HEIGHT, UP, State, base

Slots: TypeAlias = Any  # list[int] in plain Python, an int64 array when compiled

BARRED, _NEXT_SHIFT = 14, 18
_SIZE = base(4)

# By a mask: its first and its last slot, or 0 if it is empty.
FIRST = tuple((mask & -mask).bit_length() for mask in range(16))
LAST = tuple(mask.bit_length() for mask in range(16))

# By a card's mask: the slots that it bars to cards above it, or below it, once for every rank.
_EVERY_RANK = 0x11111111111111
_TOO_LATE = tuple(_EVERY_RANK * (15 << max(last - 1, 0) & 15) for last in LAST)
_TOO_EARLY = tuple(_EVERY_RANK * (2**first - 1) for first in FIRST)

# By the cards of a rank that are up: each of those has its own slot, and the others share the rest.
_UNHINDERED = (0xFFFF, 0xEEE1, 0xCC21, 0x8421, 0x8421)


def _distinct_slots() -> Any:
    """For any four masks, what is left of them if no two cards may take one slot. 0 is nothing."""
    masks = np.arange(2**16, dtype=np.uint16)
    kept = np.zeros_like(masks)
    for slots in permutations(range(4)):
        one_each = sum(1 << 4 * card + slot for card, slot in enumerate(slots))
        kept[masks & one_each == one_each] |= one_each
    return kept


_DISTINCT = _distinct_slots()


def _blank_array() -> Slots:
    return np.zeros(_SIZE, np.int64)


@compiles_as(_blank_array)
def _blank() -> Slots:
    return [0] * _SIZE


def loose_slots(state: State) -> Slots:
    """Each card's slots up to its deadline. In a lost game some masks may be empty."""
    slots = _blank()
    for rank in range(1, 14):
        slots[rank] = _UNHINDERED[state[UP + rank]]
        slots[_NEXT_SHIFT + rank] = 4 * state[UP + rank]
    for pile in range(4):
        barred, bottom = 0, base(pile) + 1
        for at in range(bottom, bottom + state[HEIGHT + pile]):
            rank = state[at]
            shift = slots[at] = slots[_NEXT_SHIFT + rank]
            slots[_NEXT_SHIFT + rank] = shift + 4
            slots[rank] &= ~((barred >> 4 * rank & 15) << shift)
            barred |= _TOO_LATE[slots[rank] >> shift & 15] << 4 * rank
        slots[BARRED + pile] = barred
    return slots


def sharpen(state: State, slots: Slots) -> bool:
    """Narrow loose slots until nothing changes. False if a card has none left: a deadlock."""
    for rank in range(1, 14):
        slots[rank] = int(_DISTINCT[slots[rank]])
        if slots[rank] == 0:
            return False
    changed = True
    while changed:
        changed = False
        for pile in range(4):
            bottom = base(pile) + 1
            end = bottom + state[HEIGHT + pile]
            for downwards in (True, False):
                barred = 0
                for at in range(end - 1, bottom - 1, -1) if downwards else range(bottom, end):
                    rank, shift = state[at], slots[at]
                    mask = slots[rank] >> shift & 15
                    lost = barred >> 4 * rank & mask
                    if lost:
                        slots[rank] = int(_DISTINCT[slots[rank] ^ lost << shift])
                        if slots[rank] == 0:
                            return False
                        mask, changed = slots[rank] >> shift & 15, True
                    if downwards:
                        barred |= _TOO_EARLY[mask] >> 4 * (13 - rank)
                    else:
                        barred |= _TOO_LATE[mask] << 4 * rank
                slots[BARRED + pile] = barred
    return True

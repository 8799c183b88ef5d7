"""What a network sees of a standard position with no card waiting: open slots, and features.

The k-th card of a rank to go up takes slot k. A card that lies above one of equal or lower rank
needs an earlier slot than that card, and the four cards of a rank take four different slots.

A card's open slots are a 4-bit *mask*, with slot k as bit k - 1. The answer is one flat sequence:

    r               the four masks of rank r: cards that are up, then those in piles, then unseen
    BARRED + p      for each rank r, at bit 4r, the slots that a card put on pile p could not take
    base(p) + i     where the mask of the i-th card of pile p lies among those of its rank

Each feature is a row of the first layer, and the rows are summed, so the piles' order cannot
matter. Ranks take 14 values (0 is "none"), masks of slots 16, and a rank's supply (up, unseen) 25.
Changing anything here means training again.
"""

from itertools import permutations
from typing import Any, TypeAlias

import numpy as np

from .state import HEIGHT, STOCK, UNSEEN, UP, State, base, compiles_as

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


# Where each kind of row begins, and what picks a row of that kind. Row 0 stands for "none".
CARD_SLOTS = 1  # a card's rank, its mask, its rank's supply
NEIGHBOURS = CARD_SLOTS + 14 * 16 * 25  # the rank and last slot of a card, and of the one below
SANDWICH = NEIGHBOURS + 70 * 70  # a card's rank, the lowest below it, the highest above it
PILE_LIMITS = SANDWICH + 14 * 14 * 14  # k, the lowest ranks that a pile denies slots k and k + 1
PILE_TOP = PILE_LIMITS + 3 * 15 * 15  # its rank and mask, how many of it and the rank below are up
RANK_SUPPLY = PILE_TOP + 14 * 16 * 25  # a rank, its supply, the mask of its unseen cards
RANK_CAPS = RANK_SUPPLY + 14 * 25 * 16  # a rank, unseen, their mask, the two latest slots on offer
RANK_TAKERS = RANK_CAPS + 14 * 5 * 16 * 25  # a rank, unseen, piles that could take it, the best fit
RANK_BELOW = RANK_TAKERS + 14 * 5 * 5 * 14  # a rank, the masks of its unseen cards and of the next
DANGER = RANK_BELOW + 14 * 16 * 16  # the stock's size, n, the unseen cards that n piles could take
ROWS = DANGER + 53 * 3 * 25

# Each card, rank and pile has its own seats in the answer, so that like positions differ in few.
_RANK_SEATS = 14 * 4 * 3
_PILE_SEATS = _RANK_SEATS + 14 * 4
_DANGER_SEATS = _PILE_SEATS + 4 * 4
SEATS = _DANGER_SEATS + 3
_LIMITS = SEATS  # the same allocation holds each pile's limits, by slot
_WORK_SIZE = _LIMITS + 4 * 5


def _work_array() -> Any:
    return np.zeros(_WORK_SIZE, np.int32)


@compiles_as(_work_array)
def _work_space() -> Any:
    return [0] * _WORK_SIZE


def features(state: State, slots: Slots) -> Any:
    """The row in each seat."""
    work = _work_space()
    for pile in range(4):
        _describe_pile(state, slots, pile, work)
    _describe_ranks(state, slots, work)
    return work[:SEATS]


def _describe_pile(state: State, slots: Slots, pile: int, work: Any) -> None:
    limits, bottom = _LIMITS + 5 * pile, base(pile) + 1
    end = bottom + state[HEIGHT + pile]
    for slot in range(5):
        work[limits + slot] = 14
    below = rank = mask = lowest = highest = 0
    for at in range(bottom, end):
        rank, shift = state[at], slots[at]
        mask, seat = slots[rank] >> shift & 15, rank * 12 + shift // 4 * 3
        last, supply = LAST[mask], state[UP + rank] * 5 + state[UNSEEN + rank]
        work[seat] = CARD_SLOTS + (rank * 16 + mask) * 25 + supply
        work[seat + 1] = NEIGHBOURS + (rank * 5 + last) * 70 + below
        work[seat + 2] = SANDWICH + (rank * 14 + lowest) * 14
        below = rank * 5 + last
        if rank < work[limits + last]:
            work[limits + last] = rank
        if lowest == 0 or rank < lowest:
            lowest = rank
    for at in range(end - 1, bottom - 1, -1):
        work[state[at] * 12 + slots[at] // 4 * 3 + 2] += highest
        if state[at] > highest:
            highest = state[at]

    for slot in range(1, 5):
        if work[limits + slot - 1] < work[limits + slot]:
            work[limits + slot] = work[limits + slot - 1]
    seat = _PILE_SEATS + 4 * pile
    for k in range(3):
        work[seat + k] = PILE_LIMITS + (k * 15 + work[limits + k + 1]) * 15 + work[limits + k + 2]
    if rank > 0:
        up = state[UP + rank - 1] * 5 + state[UP + rank]
        work[seat + 3] = PILE_TOP + (rank * 16 + mask) * 25 + up


def _describe_ranks(state: State, slots: Slots, work: Any) -> None:
    mask_below = 0
    for rank in range(1, 14):
        up, unseen, seat = state[UP + rank], state[UNSEEN + rank], _RANK_SEATS + 4 * rank
        mask = slots[rank] >> 12 if unseen > 0 else 0
        work[seat] = RANK_SUPPLY + (rank * 25 + up * 5 + unseen) * 16 + mask
        if unseen > 0:
            best = second = takers = fit = 0
            for pile in range(4):
                allowed = ~slots[BARRED + pile] >> 4 * rank & 15
                cap = LAST[allowed]
                if allowed & mask:
                    takers += 1
                room = work[_LIMITS + 5 * pile + cap] - rank if cap > 0 else 0
                if cap > best:
                    best, second, fit = cap, best, room
                elif cap > second:
                    second = cap
                if cap == best and room < fit:
                    fit = room
            supply = rank * 5 + unseen
            work[seat + 1] = RANK_CAPS + (supply * 16 + mask) * 25 + best * 5 + second
            work[seat + 2] = RANK_TAKERS + (supply * 5 + takers) * 14 + fit
            work[seat + 3] = RANK_BELOW + (rank * 16 + mask) * 16 + mask_below
            could_go_up = up < state[UP + rank - 1] and mask >> up & 1 == 1
            if takers < 3 and not could_go_up:
                work[_DANGER_SEATS + takers] += unseen
        mask_below = mask
    for takers in range(3):
        cards = min(work[_DANGER_SEATS + takers], 24)
        work[_DANGER_SEATS + takers] = DANGER + (state[STOCK] * 3 + takers) * 25 + cards

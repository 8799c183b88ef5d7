"""A quick search from empty piles that fixes each card's foundation as the card is turned.

It also fixes the order in which all the cards will go up, and gives each card one bit in that
order. A pile is then just a number, whose lowest bit is its top, and a card may go on any pile
whose top is a higher bit. This misses many wins, but needs no network and finds over half of them.
"""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import TypeAlias

from .._rules.moves import BUILD, BUILD_FROM, DRAW, PLACE, Move

Trail: TypeAlias = tuple["Trail", int] | None  # the bits chosen so far, the last one outermost

_FLOOR = 1 << 52  # lies under every pile, and never goes up


def fixed_slot_search(stock: Sequence[int], width: int, lag: int) -> list[Move] | None:
    """Moves that win a whole standard deck. Each foundation runs `lag` ranks behind the last."""
    bits, next_need = _order(lag)
    beam: Sequence[tuple[int, list[int], int, int, Trail]] = [
        (0, [_FLOOR] * 4, _FLOOR - 1, sum(bits[1]), None)
    ]
    for rank in stock:
        found = {}
        for _, piles, unseen, needed, trail in beam:
            for bit in bits[rank]:
                if not unseen & bit:
                    continue
                after, still_needed = piles.copy(), needed  # the piles stay sorted by their tops
                if bit & needed:
                    still_needed = _send_up(after, needed ^ next_need[bit], next_need, [])
                    after.sort(key=lambda pile: pile & -pile)
                elif (pile := _snuggest(piles, bit)) is not None:
                    after[pile] |= bit
                else:
                    continue
                left, (a, b, c, d) = unseen ^ bit, after
                a, b, c, d = a & -a, b & -b, c & -c, d & -d
                # Count the unseen cards that no pile, one pile, two and three piles could take.
                cramp = 12 * (left & -d).bit_count() + 5 * (left & -c).bit_count()
                cramp += 2 * (left & -b).bit_count() + (left & -a).bit_count()
                found[left, a, b, c, d] = (cramp, after, left, still_needed, (trail, bit))
        if not found:
            return None
        beam = sorted(found.values(), key=itemgetter(0))[:width]
    return _moves(beam[0][4], sum(bits[1]), next_need)


@cache
def _order(lag: int) -> tuple[dict[int, list[int]], dict[int, int]]:
    """Each rank's four bits, and for each bit what changes among those needed when it goes up."""
    cards = sorted((slot * lag + rank, slot, rank) for slot in range(4) for rank in range(1, 14))
    bit = {(slot, rank): 1 << place for place, (_, slot, rank) in enumerate(cards)}
    by_rank = {rank: [bit[slot, rank] for slot in range(4)] for rank in range(1, 14)}
    return by_rank, {own: own | bit.get((slot, rank + 1), 0) for (slot, rank), own in bit.items()}


def _snuggest(piles: list[int], bit: int) -> int | None:
    """The first of these sorted piles that can take the card."""
    for index, pile in enumerate(piles):
        if pile & -pile > bit:
            return index
    return None


def _send_up(piles: list[int], needed: int, next_need: dict[int, int], sources: list[int]) -> int:
    """Take every needed top off its pile, and list those piles. Returns what is needed then."""
    index = 0
    while index < 4:
        top = piles[index] & -piles[index]
        if top & needed:
            piles[index] ^= top
            needed ^= next_need[top]
            sources.append(index)
            index = 0
        else:
            index += 1
    return needed


def _moves(trail: Trail, needed: int, next_need: dict[int, int]) -> list[Move]:
    chosen = []
    while trail:
        trail, bit = trail
        chosen.append(bit)
    piles, moves = [_FLOOR] * 4, []
    for bit in reversed(chosen):
        if bit & needed:
            sources: list[int] = []
            needed = _send_up(piles, needed ^ next_need[bit], next_need, sources)
            moves += [DRAW, BUILD, *(BUILD_FROM[source] for source in sources)]
        else:
            _, index = min(
                (pile & -pile, at) for at, pile in enumerate(piles) if pile & -pile > bit
            )
            piles[index] |= bit
            moves += [DRAW, PLACE[index]]
    return moves

"""Looks ahead from a position: each card's deadline, and every way to play up to the next draw.

A deadline says how late among the cards of its rank a card in a pile can still go up. When a card
is the k-th of its rank to go up, at least k cards of every lower rank are up. So a card that lies
above one of equal or lower rank has to take an earlier place than that card does.

The search for turns is tuned, and a test ties it to `Position.after`.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from .rules import BUILD, BUILD_FROM, PLACE, Move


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


# A state of the search for a deadlock is a list. It counts each rank's cards that are up, then each
# rank's cards in the piles, and then each pile's cards. The search is compiled as it is written.
_LAID, _HEIGHT = 14, 28


def is_deadlocked(piles: Sequence[Sequence[int]], foundations: Sequence[int]) -> bool:
    """Whether the piles could not be cleared even with every other card at hand when wanted."""
    start = [0] * (_HEIGHT + len(piles))
    for top in foundations:
        for rank in range(top + 1):
            start[rank] += 1
    for pile in range(len(piles)):
        start[_HEIGHT + pile] = len(piles[pile])
        for rank in piles[pile]:
            start[_LAID + rank] += 1
    waiting, seen = [start], {-1}
    while len(waiting) > 0:
        state = waiting.pop()
        lift_harmless_cards(state, piles)
        if sum(state[_HEIGHT:]) == 0:
            return False
        code = 0
        for count in state[1:_LAID]:
            code = code * 5 + count
        for pile in range(len(piles)):
            code = code * (len(piles[pile]) + 1) + state[_HEIGHT + pile]
        if code not in seen:
            seen.add(code)
            for pile in range(len(piles)):
                after = state.copy()
                if after[_HEIGHT + pile] > 0 and lift_top(after, piles, pile):
                    waiting.append(after)
    return True


def lift_harmless_cards(state: list[int], piles: Sequence[Sequence[int]]) -> None:
    """Send up whatever leaves a foundation ready for each card of its rank in the piles."""
    lifted = True
    while lifted:
        lifted = False
        for rank in range(1, _LAID):
            state[rank] = max(state[rank], state[rank - 1] - state[_LAID + rank])
        for pile in range(len(piles)):
            while state[_HEIGHT + pile] > 0:
                rank = piles[pile][state[_HEIGHT + pile] - 1]
                if state[rank] + state[_LAID + rank] > state[rank - 1]:
                    break
                lifted = lift_top(state, piles, pile)


def lift_top(state: list[int], piles: Sequence[Sequence[int]], pile: int) -> bool:
    """Send a top up, over the cards at hand that it needs. False if one of those is missing."""
    state[_HEIGHT + pile] -= 1
    rank = piles[pile][state[_HEIGHT + pile]]
    state[_LAID + rank] -= 1
    state[rank] += 1
    while state[rank - 1] < state[rank]:
        rank -= 1
        state[rank] += 1
        if state[rank] + state[_LAID + rank] > state[0]:
            return False
    return True


Ranks: TypeAlias = tuple[int, ...]
# The moves so far, then the waiting card, the tops, the piles and the foundations.
Reached: TypeAlias = tuple[tuple[Move, ...], int, Ranks, tuple[Ranks, ...], Ranks]


def turn_ends(start: Reached, *, can_draw: bool) -> list[Reached]:
    """It visits each position once, since a late turn has millions of orders of moves."""
    first = _with_safe_builds(start)
    reached, seen, ends = [first], {(first[1], *sorted(first[3]))}, []
    for state in reached:
        _, card, tops, _, foundations = state
        moves = [BUILD] if card - 1 in foundations else []
        moves += [BUILD_FROM[pile] for pile, top in enumerate(tops) if top - 1 in foundations]
        if card:
            moves += PLACE[: len(tops)]
        elif can_draw or not moves:
            ends.append(state)
        for move in moves:
            after = _with_safe_builds(_after(state, move))
            key = (after[1], *sorted(after[3]))
            if key not in seen:
                seen.add(key)
                reached.append(after)
    return ends


def _with_safe_builds(state: Reached) -> Reached:
    while True:
        _, card, tops, _, foundations = state
        safe = min(foundations) + 1
        if card == safe:
            state = _after(state, BUILD)
        elif safe in tops:
            state = _after(state, BUILD_FROM[tops.index(safe)])
        else:
            return state


def _after(state: Reached, move: Move) -> Reached:
    moves, card, tops, piles, foundations = state
    pile = move.pile
    if pile is None:
        rank, card = card, 0
    else:
        new_tops, new_piles = list(tops), list(piles)
        if move.kind == "place":
            new_piles[pile] += (card,)
            new_tops[pile] = card
            return (*moves, move), 0, tuple(new_tops), tuple(new_piles), foundations
        rank = tops[pile]
        rest = new_piles[pile] = piles[pile][:-1]
        new_tops[pile] = rest[-1] if rest else 0
        tops, piles = tuple(new_tops), tuple(new_piles)
    raised = list(foundations)
    raised[foundations.index(rank - 1)] = rank
    return (*moves, move), card, tops, piles, tuple(raised)

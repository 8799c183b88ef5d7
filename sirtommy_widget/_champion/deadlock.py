"""Proves that a game is beyond saving."""

from functools import lru_cache

from .compiled_form import compiles_as
from .state import CARD, HEIGHT, PILES, UNSEEN, UP, State, top

POSITIONS_SEARCHED = 400


def _search(start: State) -> bool:
    first = start.copy()
    if first[CARD] > 0:
        first[UNSEEN + first[CARD]] += 1
    waiting, seen = [first], {_code(first)}
    while len(waiting) > 0:
        state = waiting.pop()
        _lift_harmless_cards(state)
        cards_in_piles = 0
        for pile in range(state[PILES]):
            cards_in_piles += state[HEIGHT + pile]
            if state[HEIGHT + pile] > 0:
                child = state.copy()
                if _lift(child, pile):
                    code = _code(child)
                    if code not in seen:
                        seen.add(code)
                        waiting.append(child)
        if cards_in_piles == 0 or len(seen) > POSITIONS_SEARCHED:
            return False
    return True


@lru_cache(maxsize=4096)  # a hint meets the same options under several first moves
def _remembered(state: bytes) -> bool:
    return _search(list(state))


@compiles_as(_search)
def is_deadlocked(state: State) -> bool:
    """Whether the piles could not be cleared even with every other card at hand when wanted.

    False may also mean that the search grew too long.
    """
    return _remembered(bytes(state))


def _lift_harmless_cards(state: State) -> None:
    """Send up whatever leaves a place for every card of its rank in the piles: it cannot hurt."""
    lifted = True
    while lifted:
        lifted = False
        for rank in range(1, 14):
            if state[UNSEEN + rank] > 0:
                spare = min(state[UNSEEN + rank], _spare_places(state, rank))
                if spare > 0:
                    state[UNSEEN + rank] -= spare
                    state[UP + rank] += spare
        for pile in range(state[PILES]):
            while state[HEIGHT + pile] > 0 and _spare_places(state, top(state, pile)) >= 0:
                lifted = _lift(state, pile)


def _spare_places(state: State, rank: int) -> int:
    """Foundations that wait for this rank, less the cards of this rank in the piles."""
    return state[UP + rank - 1] + state[UNSEEN + rank] - state[UP]


def _lift(state: State, pile: int) -> bool:
    """Send a top up, over just the unseen cards that it needs. False if one is not to be had."""
    rank = top(state, pile)
    state[HEIGHT + pile] -= 1
    state[UP + rank] += 1
    while state[UP + rank - 1] < state[UP + rank]:
        rank -= 1
        if state[UNSEEN + rank] == 0:
            return False
        state[UNSEEN + rank] -= 1
        state[UP + rank] += 1
    return True


def _code(state: State) -> int:
    code = 0
    for rank in range(1, 14):
        code = code * 5 + state[UP + rank]
    for pile in range(state[PILES]):
        code = code * 53 + state[HEIGHT + pile]
    return code

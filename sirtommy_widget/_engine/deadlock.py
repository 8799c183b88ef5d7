"""Proves that a game is beyond saving."""

from .state import CARD, HEIGHT, PILES, UNSEEN, UP, State, top

POSITIONS_SEARCHED = 400


def is_deadlocked(start: State) -> bool:
    """Whether the piles could not be cleared even with every other card at hand when wanted.

    False may also mean that the search grew too long.
    """
    first = start.copy()
    if first[CARD] > 0:
        first[UNSEEN + first[CARD]] += 1
    waiting, seen = [first], {_code(first)}
    while len(waiting) > 0:
        state = waiting.pop()
        cards_in_piles = 0
        for pile in range(state[PILES]):
            cards_in_piles += state[HEIGHT + pile]
            if state[HEIGHT + pile] > 0:
                child = state.copy()
                if _lift(child, pile) and _code(child) not in seen:
                    seen.add(_code(child))
                    waiting.append(child)
        if cards_in_piles == 0 or len(seen) > POSITIONS_SEARCHED:
            return False
    return True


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

"""Exact answers: proof that a game is beyond saving, and the best blind play of an ending.

The best play is found by recursion over every card that could come.
"""

from functools import lru_cache
from typing import Any

from .state import (
    CARD,
    HEIGHT,
    LEFT,
    PILES,
    STOCK,
    UNSEEN,
    UP,
    State,
    base,
    choices,
    compiles_as,
    outline,
    play,
    play_safe_builds,
    reach,
    top,
    turn,
)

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


# By cards face down, the most cards not yet up for which the champion works the ending out.
# A hint then stays quick, and a game that has become an ending stays one.
ENDING_SIZES = (52, 52, 20, 14, 12, 8)


def is_ending(state: State) -> bool:
    return state[STOCK] < len(ENDING_SIZES) and state[LEFT] <= ENDING_SIZES[state[STOCK]]


def orders(cards: int) -> int:
    count = 1
    for factor in range(2, cards + 1):
        count *= factor
    return count


def _mixed(code: int) -> int:
    """Mix twice. After one round, two piles that swap their tops often keep their sum."""
    code = (code ^ code >> 29) * 0x5851F42D4C957F2D
    code = (code ^ code >> 32) * 0x2545F4914F6CDD1D
    return code ^ code >> 31


def _hashed(state: State) -> int:
    total = 0
    for pile in range(state[PILES]):
        code = 1
        for slot in range(1, state[HEIGHT + pile] + 1):
            code = _mixed(code) + state[base(pile) + slot]
        total += _mixed(code)
    for rank in range(1, 14):
        total = _mixed(total) + state[UP + rank]
    return total


@compiles_as(_hashed)
def identity(state: State) -> Any:
    """The same for positions with no card waiting that differ only in their piles' order."""
    starts = map(base, range(state[PILES]))
    piles = (bytes(state[at : at + state[HEIGHT + pile] + 1]) for pile, at in enumerate(starts))
    return bytes(state[UP:UNSEEN]) + b"".join(sorted(piles))


def new_memo() -> Any:
    memo = {0: (0, 0)}  # an entry tells Numba the types
    memo.clear()
    return memo


def outcome(state: State, memo: Any) -> tuple[int, int]:
    """With no card waiting, and a draw next: the wins, and minus the cards left over.

    Both are totals over all the orders of the stock, in which cards of one rank count as
    different, so they stay whole numbers. The better of two outcomes is the greater tuple.
    """
    if state[STOCK] == 0:
        return (1 if state[LEFT] == 0 else 0), 0 - state[LEFT]
    key = identity(state)
    if key in memo:
        return memo[key]
    certain = orders(state[STOCK] - 1)
    wins = cards = 0
    for rank in range(1, 14):
        count = state[UNSEEN + rank]
        if count == 0:
            continue
        drawn = state.copy()
        turn(drawn, rank)
        best = (-1, 0)
        for option in reach(drawn, build_late=False)[0][::-1]:  # those with the most builds first
            if option[CARD] == 0 and best[0] < certain:
                value = outcome(option, memo)
                if value > best:
                    best = value
        wins += count * best[0]
        cards += count * best[1]
    memo[key] = (wins, cards)
    return wins, cards


def winning_orders(state: State, memo: dict[Any, int]) -> int:
    """The wins of `outcome`, for any state. With no cards to count, it can skip what is lost."""
    if state[CARD] > 0 or state[STOCK] == 0:
        return _best_wins(state, memo)
    key = identity(state)
    if key not in memo:
        memo[key] = 0
        for rank in () if is_deadlocked(state) else range(1, 14):
            if count := state[UNSEEN + rank]:
                drawn = state.copy()
                turn(drawn, rank)
                memo[key] += count * _best_wins(drawn, memo)
    return memo[key]


def _best_wins(state: State, memo: dict[Any, int]) -> int:
    if state[STOCK] == 0:
        return int(_can_be_cleared(state, set()))
    best, certain = 0, orders(state[STOCK])
    for option in reach(state, build_late=False)[0][::-1]:
        if option[CARD] == 0 and best < certain:
            best = max(best, winning_orders(option, memo))
    return best


def _can_be_cleared(state: State, seen: set[int]) -> bool:
    state = state.copy()
    play_safe_builds(state)
    if state[LEFT] == 0 or outline(state) in seen:
        return state[LEFT] == 0
    seen.add(outline(state))
    for move in choices(state):
        child = state.copy()
        play(child, move)
        if _can_be_cleared(child, seen):
            return True
    return False

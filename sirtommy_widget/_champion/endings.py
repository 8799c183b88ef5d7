"""Best blind play, exactly, by recursion over every card that could come."""

from typing import Any

from .compiled_form import compiles_as
from .deadlock import is_deadlocked
from .options import choices, outline, reach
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
    play,
    play_safe_builds,
    turn,
)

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
    """Two rounds. After only one, two piles that swap their tops often keep their sum."""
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

"""`Position.turns` and a rating's choice, in compiled code. Tests tie each to the original.

A turn's moves are kept as a `Pile` of their numbers, which takes no time to make.
"""

from typing import Any

from numba import njit
from numba.extending import overload_method

from ..._champion.state import BUILD, BUILD_TOP
from .numba_moves import Move
from .numba_position import first_build, for_positions, played
from .numba_sequences import count

MOST_REACHED = 4096  # past this, plain Python takes over, which finds a position by its hash


@for_positions(overload_method, "turns")
def _turns(position: Any) -> Any:
    return [([Move(code) for code in moves], end) for moves, end in turn_ends(position)]


@njit
def turn_ends(start: Any) -> Any:
    """It follows `_rules/turns.py`, down to the order of the turns."""
    piles, can_draw = len(start.tops), start.stock_size > 0
    reached = [_with_safe_builds(start.piles[0][:0], start)]
    outlines = [_outline(reached[0][1])]
    searched = ends = 0
    while searched < len(reached):
        moves, position = reached[searched]
        searched += 1
        for choice in range(2 * piles + 1):
            if choice == 0:
                move, is_legal = BUILD, position.fits(position.card)
            elif choice <= piles:
                move, is_legal = BUILD_TOP + choice - 1, position.fits(position.tops[choice - 1])
            else:
                move, is_legal = choice - piles - 1, position.card > 0
            if not is_legal:
                continue
            turn = _with_safe_builds(moves + (move,), played(position, move))  # noqa: RUF005
            outline = _outline(turn[1])
            for at in range(len(outlines)):
                if outlines[at] == outline and _have_the_same_piles(reached[at][1], turn[1]):
                    break
            else:
                if len(reached) == MOST_REACHED:
                    raise MemoryError
                reached.append(turn)
                outlines.append(outline)
    for at in range(len(reached)):
        position = reached[at][1]
        if not position.card and (can_draw or first_build(position) < 0):
            reached[ends] = reached[at]
            ends += 1
    while len(reached) > ends:
        reached.pop()
    return reached


@njit
def _with_safe_builds(moves: Any, position: Any) -> Any:
    while True:
        safe, move = min(position.foundations) + 1, -1
        for pile in range(len(position.tops) - 1, -1, -1):
            move = BUILD_TOP + pile if position.tops[pile] == safe else move
        move = BUILD if position.card == safe else move
        if move < 0:
            return moves, position
        moves, position = moves + (move,), played(position, move)  # noqa: RUF005


@njit(forceinline=True)
def _outline(position: Any) -> int:
    """The same for piles in any order, and seldom the same for others. It holds the card."""
    outline = 0
    for pile in range(len(position.tops)):
        outline += (len(position.piles[pile]) * 16 + position.tops[pile]) ** 3
    return int(outline * 16 + position.card)


@njit
def _have_the_same_piles(one: Any, other: Any) -> bool:
    for pile in one.piles:  # noqa: SIM110
        if count(one.piles, pile) != count(other.piles, pile):
            return False
    return True


def best_turn_by(rate: Any) -> Any:
    """`best_turn` around one compiled rating."""

    @njit
    def best_turn(position: Any, arena: Any, numbers: Any) -> Any:
        turns = turn_ends(position)
        best, highest = -1, 0.0
        standings = [_standing(end) for _, end in turns]
        allowed, used = max(standings), arena[0]
        for at in range(len(turns)):
            if standings[at] == allowed:
                number = rate(0, turns[at][1], numbers)
                arena[0] = used
                if number != number:
                    raise ValueError
                if best < 0 or number > highest:
                    best, highest = at, number
        return turns[best]

    return best_turn


@njit
def _standing(position: Any) -> int:
    if not max(position.tops) and not position.stock_size:
        return 2
    return 0 if position.locked else 1

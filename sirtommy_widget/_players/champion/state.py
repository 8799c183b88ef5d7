"""A position without suits, as one flat sequence of small ints, and every way to play on from it.

    CARD            the waiting rank, or 0
    STOCK           cards face down
    LEFT            cards not yet on a foundation
    PILES           the number of piles
    UP + r          cards of rank r on the foundations; UP + 0 holds the number of suits
    UNSEEN + r      cards of rank r face down
    HEIGHT + p      cards in pile p
    base(p) + i     the i-th card of pile p, from 1 at the bottom; slot 0 stays 0

A move is an int: `place p` is p, `build p` is BUILD_TOP + p, and `build` is BUILD.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from ..._core.position import Position

Function = TypeVar("Function", bound=Callable[..., Any])


def compiles_as(compiled_form: Callable[..., Any]) -> Callable[[Function], Function]:
    """Have the compiler take `compiled_form` wherever the decorated function is called."""

    def mark(function: Function) -> Function:
        function.__dict__["compiles_as"] = compiled_form
        return function

    return mark


State: TypeAlias = Any  # list[int] in plain Python, an int8 array when compiled

CARD, STOCK, LEFT, PILES = 0, 1, 2, 3
UP, UNSEEN, HEIGHT, PILE_CARDS = 4, 18, 32, 40
PILE_SLOTS = 53

BUILD_TOP, BUILD = 8, 16
NO_MOVE = -1


def state_of(position: Position) -> list[int]:
    """Flatten what a player can see."""
    state = [0] * base(len(position.piles))
    state[CARD] = position.card
    state[STOCK] = sum(position.unseen)
    state[LEFT] = state[STOCK] + sum(map(len, position.piles)) + (position.card > 0)
    state[PILES] = len(position.piles)
    for rank, count in enumerate(position.unseen):
        state[UP + rank] = sum(top >= rank for top in position.foundations)
        state[UNSEEN + rank] = count
    for pile, ranks in enumerate(position.piles):
        state[HEIGHT + pile] = len(ranks)
        state[base(pile) + 1 : base(pile) + 1 + len(ranks)] = ranks
    return state


def base(pile: int) -> int:
    return PILE_CARDS + pile * PILE_SLOTS


def top(state: State, pile: int) -> int:
    return state[PILE_CARDS + pile * PILE_SLOTS + state[HEIGHT + pile]]


def fits(state: State, rank: int) -> bool:
    return rank > 0 and state[UP + rank] < state[UP + rank - 1]


def turn(state: State, rank: int) -> None:
    """Turn up a card of this rank from the stock."""
    state[CARD] = rank
    state[STOCK] -= 1
    state[UNSEEN + rank] -= 1


def play(state: State, move: int) -> None:
    """Make any legal move but a draw."""
    if move < BUILD_TOP:
        state[HEIGHT + move] += 1
        state[base(move) + state[HEIGHT + move]] = state[CARD]
        state[CARD] = 0
        return
    if move == BUILD:
        state[UP + state[CARD]] += 1
        state[CARD] = 0
    else:
        state[UP + top(state, move - BUILD_TOP)] += 1
        state[HEIGHT + move - BUILD_TOP] -= 1
    state[LEFT] -= 1


def safe_build(state: State) -> int:
    """A build that is never worth holding back, because all of the rank below are up."""
    suits = state[UP]
    if state[CARD] > 0 and state[UP + state[CARD] - 1] == suits:
        return BUILD
    for pile in range(state[PILES]):
        rank = top(state, pile)
        if rank > 0 and state[UP + rank - 1] == suits:
            return BUILD_TOP + pile
    return NO_MOVE


def play_safe_builds(state: State) -> None:
    move = safe_build(state)
    while move != NO_MOVE:
        play(state, move)
        move = safe_build(state)


def choices(state: State) -> list[int]:
    """The legal moves but a draw, less those that another move equals or beats."""
    moves = [BUILD_TOP + pile for pile in range(state[PILES]) if fits(state, top(state, pile))]
    if fits(state, state[CARD]):
        moves.append(BUILD)
    if state[CARD] > 0:
        empty_seen = False
        for pile in range(state[PILES]):
            if state[HEIGHT + pile] > 0 or not empty_seen:
                moves.append(pile)
            empty_seen = empty_seen or state[HEIGHT + pile] == 0
    return moves


def outline(state: State) -> int:
    """Heights and tops, which tell apart all the positions that one turn can reach."""
    code = 1 if state[CARD] > 0 else 0
    for pile in range(state[PILES]):
        code = code * 1024 + state[HEIGHT + pile] * 16 + top(state, pile)
    return code


def reach(
    start: State, build_late: bool, most: int = 2**31
) -> tuple[list[State], list[int], list[int]]:
    """The positions within reach without a draw, each with its parent and the move from there.

    Safe builds are always made, and are not listed. Those positions with no card waiting are
    the player's options. A build after the placement can as well wait for the next card, so an
    exact search passes `build_late=False` and loses nothing. It gives up at `most` positions.
    """
    first = start.copy()
    play_safe_builds(first)
    states, parents, moves = [first], [-1], [NO_MOVE]
    seen = {outline(first)}
    index = 0
    while index < len(states) < most:
        state = states[index]
        if build_late or state[CARD] > 0 or state[STOCK] == 0:
            for move in choices(state):
                child = state.copy()
                play(child, move)
                play_safe_builds(child)
                code = outline(child)
                if code not in seen:
                    seen.add(code)
                    states.append(child)
                    parents.append(index)
                    moves.append(move)
        index += 1
    return states, parents, moves


def path_to(index: int, parents: list[int], moves: list[int]) -> list[int]:
    """The moves that `reach` found to one of its positions."""
    path = []
    while index > 0:
        path.append(moves[index])
        index = parents[index]
    return path[::-1]

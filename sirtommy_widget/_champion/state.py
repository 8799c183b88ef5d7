"""A position without suits, as one flat sequence of small ints.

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

from typing import Any, TypeAlias

from .._rules.position import Position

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

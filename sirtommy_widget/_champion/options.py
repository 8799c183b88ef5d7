"""Every way to play from a position up to the next draw."""

from .state import (
    BUILD,
    BUILD_TOP,
    CARD,
    HEIGHT,
    NO_MOVE,
    PILES,
    STOCK,
    State,
    fits,
    play,
    play_safe_builds,
    top,
)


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

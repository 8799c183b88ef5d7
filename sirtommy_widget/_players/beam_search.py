"""A search through the known order that keeps only the most promising positions."""

from collections.abc import Generator, Sequence
from typing import Any

from .._core.position import Position
from .._core.rules import DRAW, STANDARD, Move
from .champion.endings import identity
from .champion.judge import spelled_out
from .champion.network import DEADLOCKED, champion_networks, evaluate
from .champion.state import CARD, LEFT, path_to, reach, state_of, turn

_RATED_AT_ONCE = 128
_MOST_REACHED = 5000  # With many piles, one turn has too many options to try between pauses.


def beam_search(
    position: Position, stock: Sequence[int], width: int
) -> Generator[None, None, tuple[list[Move] | None, bool]]:
    """Winning moves or None, and whether nothing was left untried. It yields as it works."""
    turns = [0, *stock]  # 0 plays on from the position, with no draw
    beam: list[tuple[list[int], Any]] = [(state_of(position), None)]
    complete = True
    for rank in turns:
        found = {}
        for state, trail in beam:
            if rank:
                turn(state, rank)
            # Late builds add nothing to the search, but the network rates tidy positions best.
            states, parents, moves = reach(state, build_late=True, most=_MOST_REACHED)
            complete = complete and len(states) < _MOST_REACHED
            for index, option in enumerate(states):
                if not option[CARD]:
                    found[identity(option)] = (option, (trail, index, parents, moves))
            yield
        beam = list(found.values())
        for state, trail in beam:
            if not state[LEFT]:
                return _moves(position, turns, trail), complete
        if len(beam) > width:
            ratings: list[float] = []
            for start in range(0, len(beam), _RATED_AT_ONCE):
                ratings += _rate(
                    [state for state, _ in beam[start : start + _RATED_AT_ONCE]], position
                )
                yield
            alive = [index for index, rating in enumerate(ratings) if rating > DEADLOCKED]
            alive.sort(key=lambda index: -ratings[index])
            beam = [beam[index] for index in alive[:width]]
            complete = complete and len(alive) <= width
    return None, complete


def _rate(states: list[list[int]], position: Position) -> list[float]:
    if position.rules == STANDARD:
        return list(evaluate(champion_networks().wins, states, for_wins=True).tolist())
    return [-state[LEFT] for state in states]


def _moves(position: Position, turns: list[int], trail: Any) -> list[Move]:
    lines = []
    while trail:
        trail, *found = trail
        lines.append(path_to(*found))
    state, moves = state_of(position), []
    for rank, line in zip(turns, reversed(lines), strict=True):
        if rank:
            turn(state, rank)
            moves.append(DRAW)
        moves += spelled_out(state, line)
    return moves

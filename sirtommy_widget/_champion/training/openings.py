"""The positions that beginners reach, from which some training games start. It is compiled."""

import numpy as np

from ..._rules.position import opening_position
from ..._rules.rules import STANDARD
from ..network import Array
from ..options import choices
from ..state import BUILD, CARD, State, fits, play, play_safe_builds, state_of, top, turn


def careless_opening(start: State, ranks: Array, random: np.random.Generator) -> State:
    """Play these cards as one of several kinds of beginner would."""
    state = start.copy()
    builds = random.random() < 0.75  # the others lay every card on a pile, aces too
    wildness = min(1.0, 1.5 * random.random() ** 2) if builds else 1.0
    for rank in ranks:
        turn(state, rank)
        if builds and fits(state, rank):
            play(state, BUILD)
        elif random.random() < wildness:
            play(state, int(random.random() * 4))
        else:
            play(state, _closest_pile(state))
        while builds and len(choices(state)) > 0:
            play(state, choices(state)[0])
    play_safe_builds(state)
    return state


def _closest_pile(state: State) -> int:
    """The traditional advice, as in `strategies.closest`."""
    best, least = 0, 99
    for pile in range(4):
        rank = top(state, pile)
        cost = rank if rank >= state[CARD] else 20 if rank == 0 else 40 - rank
        if cost < least:
            best, least = pile, cost
    return best


def opening_state() -> State:
    """The standard game before its first card, in the form for compiled code."""
    return np.array(state_of(opening_position(STANDARD)), np.int8)

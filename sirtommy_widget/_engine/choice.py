"""How the champion chooses."""

from typing import Any

import numpy as np

from .deadlock import is_deadlocked
from .endings import is_ending, new_memo, orders, outcome
from .network import HOPELESS, Array, Network, evaluate, sigmoid
from .options import choices, path_to, reach
from .state import CARD, LEFT, STOCK, State, play, play_safe_builds, turn

DOUBTFUL = 0.0  # the win logit, an even chance, below which a deadlock is looked for


def best_line(
    state: State, network: Network, exact: bool, memo: Any
) -> tuple[list[int], float, bool]:
    """The moves up to the next draw, less the safe builds; their chance; whether that is exact."""
    states, parents, moves = reach(state, True)
    indexes = [index for index in range(len(states)) if states[index][CARD] == 0]
    options = [states[index] for index in indexes]
    if exact:
        best, chance = _best_exactly(options, memo)
    else:
        best, chance, exact = _best_by_network(states[0], options, network)
    return path_to(indexes[best], parents, moves), chance, exact


def _best_exactly(options: list[State], memo: Any) -> tuple[int, float]:
    certain = orders(options[0][STOCK])
    best, best_value = 0, (-1, 0)
    # Among equals the one with most cards up comes first, and so is kept.
    for _, index in sorted([(options[at][LEFT], at) for at in range(len(options))]):
        if best_value[0] < certain:
            value = outcome(options[index], memo)
            if value > best_value:
                best, best_value = index, value
    return best, best_value[0] / certain


def _best_by_network(
    state: State, options: list[State], network: Network
) -> tuple[int, float, bool]:
    logits = evaluate(network, options)
    best = int(logits[:, 0].argmax())
    lost = logits[best, 0] < DOUBTFUL and is_deadlocked(state)
    if lost or logits[best, 0] <= HOPELESS:
        return int(logits[:, 1].argmax()), 0.0, bool(lost)
    return best, sigmoid(logits[best, 0]), False


def play_decks(network: Network, start: State, decks: Array) -> Array:
    """The champion's score with each deck of ranks. Meant to be compiled."""
    scores = np.empty(len(decks), np.int16)
    for game in range(len(decks)):
        state, memo = start.copy(), new_memo()
        for rank in decks[game]:
            turn(state, rank)
            play_safe_builds(state)
            while len(choices(state)) > 0:  # asked afresh for each move, as any strategy is
                line = best_line(state, network, is_ending(state), memo)[0]
                if len(line) == 0:
                    break
                play(state, line[0])
                play_safe_builds(state)
        scores[game] = start[LEFT] - state[LEFT]
    return scores

"""How the champion chooses."""

from typing import Any

import numpy as np

from .deadlock import is_deadlocked
from .endings import is_ending, new_memo, orders, outcome
from .network import HOPELESS, Array, Network, evaluate, sigmoid
from .options import choices, path_to, reach
from .state import CARD, HEIGHT, LEFT, PILES, STOCK, State, base, play, play_safe_builds, turn

# The network learns its chances from play that may walk into deadlocks. The champion avoids them,
# so its own win logit is higher, most of all in bad positions. Fitted on deals from 2^62 up.
LIFT, LIFT_WHEN_BEHIND = 0.44, 0.35
DISORDER_WEIGHT, NEW_PILE_GAP = 1 / 16, 4


def best_line(
    state: State, network: Network, exact: bool, memo: Any
) -> tuple[list[int], float, bool]:
    """The moves up to the next draw, less the safe builds; their chance; whether that is exact."""
    states, parents, moves = reach(state, build_late=True)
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
    """The network's favourite among the options that are not deadlocked."""
    logits = evaluate(network, options)
    for tried, best in enumerate(np.argsort(-logits[:, 0], kind="mergesort")):
        if not is_deadlocked(options[best]):
            logit = logits[best, 0]
            if logit <= HOPELESS:
                return _most_cards(options, logits), 0.0, False
            return int(best), sigmoid(logit + LIFT + LIFT_WHEN_BEHIND * max(0.0, -logit)), False
        if tried == 0 and is_deadlocked(state):  # then so is every option
            break
    return _most_cards(options, logits), 0.0, True


def _most_cards(options: list[State], logits: Array) -> int:
    """The network has played few lost games, so it is helped by a liking for tidy piles."""
    disorder = np.array([_disorder(option) for option in options])
    return int((logits[:, 1] - DISORDER_WEIGHT * disorder).argmax())


def _disorder(state: State) -> int:
    """The gaps between neighbours in the piles, where burying is worse than any gap."""
    total = 0
    for pile in range(state[PILES]):
        for slot in range(base(pile), base(pile) + state[HEIGHT + pile]):
            gap = state[slot] - state[slot + 1]
            total += NEW_PILE_GAP if state[slot] == 0 else gap if gap >= 0 else 13 - gap
    return total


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

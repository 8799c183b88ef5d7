"""How the champion chooses."""

from typing import Any

import numpy as np

from .endings import is_deadlocked, is_ending, new_memo, orders, outcome
from .network import DEADLOCKED, Array, Networks, evaluate, sigmoid
from .state import (
    CARD,
    LEFT,
    STOCK,
    UNSEEN,
    UP,
    State,
    choices,
    path_to,
    play,
    play_safe_builds,
    reach,
    turn,
)

MOST_RATED = 128  # a few turns have thousands of options, and a hint must stay quick
HOPELESS = -7.0  # a win logit below this counts as no chance


def best_line(
    state: State, networks: Networks, exact: bool, memo: Any
) -> tuple[list[int], float, bool]:
    """The moves up to the next draw, their chance, and whether that is exact.

    The safe builds are left out of the moves.
    """
    states, parents, moves = reach(state, build_late=True, most=2**31 if exact else MOST_RATED)
    indexes = [index for index in range(len(states)) if states[index][CARD] == 0]
    options = [states[index] for index in indexes]
    if exact:
        best, chance = _best_exactly(options, memo)
    else:
        best, chance, is_lost = _best_by_network(states[0], options, networks)
        exact = is_lost and (len(states) < MOST_RATED or is_deadlocked(states[0]))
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
    state: State, options: list[State], networks: Networks
) -> tuple[int, float, bool]:
    """The likeliest to win of the options that are not deadlocked, or else the best for cards.

    It comes with its chance, and with whether every option is deadlocked.
    """
    logits = evaluate(networks.wins, options, for_wins=True)
    for tried, best in enumerate(np.argsort(-logits, kind="mergesort")):
        if logits[best] == DEADLOCKED:
            break
        if not is_deadlocked(options[best]):
            if logits[best] <= HOPELESS:
                return _most_cards(options, networks), 0.0, False
            return int(best), sigmoid(logits[best]), False
        if tried == 0 and is_deadlocked(state):  # then so is every option
            break
    return _most_cards(options, networks), 0.0, True


def _most_cards(options: list[State], networks: Networks) -> int:
    return int(evaluate(networks.cards, options, for_wins=False).argmax())


def play_decks(networks: Networks, start: State, decks: Array) -> Array:
    """The champion's score with each deck of ranks. Meant to be compiled."""
    scores = np.empty(len(decks), np.int16)
    for game in range(len(decks)):
        state, memo = start.copy(), new_memo()
        if state[CARD] > 0 or state[STOCK] == 0:
            play_turn(state, networks, memo)
        for rank in decks[game]:
            turn(state, rank)
            play_turn(state, networks, memo)
        scores[game] = state[UP + 1 : UNSEEN].sum()
    return scores


def play_turn(state: State, networks: Networks, memo: Any) -> None:
    """Play until a draw is due. The champion is asked afresh for each move, as any strategy is."""
    play_safe_builds(state)
    while len(choices(state)) > 0 and not _jump_to_a_clear_best(state, networks):
        line = best_line(state, networks, is_ending(state), memo)[0]
        if len(line) == 0:
            break
        play(state, line[0])
        play_safe_builds(state)


def _jump_to_a_clear_best(state: State, networks: Networks) -> bool:
    """If one option is clearly the best, go straight to it. Returns whether it did so."""
    if is_ending(state):
        return False
    states = reach(state, build_late=True, most=MOST_RATED)[0]
    if len(states) >= MOST_RATED:
        return False
    options = [option for option in states if option[CARD] == 0]
    logits = evaluate(networks.wins, options, for_wins=True)
    best, logit = options[logits.argmax()], logits.max()
    if logit <= HOPELESS or (logits == logit).sum() > 1 or is_ending(best) or is_deadlocked(best):
        return False
    state[:] = best
    return True

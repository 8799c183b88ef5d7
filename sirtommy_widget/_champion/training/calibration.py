"""Fits the correction that turns the network's chances into the shares of games really won."""

import numpy as np

from ..choice import best_line
from ..correction import correction_terms, logits_of
from ..endings import is_ending, new_memo
from ..network import Array, Networks, sigmoid
from ..state import LEFT, STOCK, play, play_safe_builds, turn

_NEWTON_STEPS = 10
_PRIOR = 30  # how many forecasts' worth of trust goes to leaving the chances as they are


def forecasts(networks: Networks, starts: Array, decks: Array) -> tuple[Array, Array, Array]:
    """Play each deck's last cards from its start. Meant to be compiled.

    It gives the uncorrected chance at each card (NaN before the start), whether that was exact,
    and whether each game was won.
    """
    chances, exact = np.full(decks.shape, np.nan), np.zeros(decks.shape, np.bool_)
    won = np.zeros(len(decks), np.bool_)
    for game in range(len(decks)):
        state, memo = starts[game].copy(), new_memo()
        for index in range(decks.shape[1] - state[STOCK], decks.shape[1]):
            turn(state, decks[game, index])
            line, chance, is_exact = best_line(state, networks, is_ending(state), memo)
            chances[game, index], exact[game, index] = chance, is_exact
            if is_exact and chance == 0:
                break
            play_safe_builds(state)
            for move in line:
                play(state, move)
                play_safe_builds(state)
        won[game] = state[LEFT] == 0
    return chances, exact, won


def fitted_correction(chances: Array, exact: Array, won: Array) -> Array:
    """A logistic regression of the wins on what `forecasts` estimated."""
    games, cards = np.nonzero((chances > 0) & (chances < 1) & ~exact)
    logits = logits_of(chances[games, cards])
    terms = correction_terms(logits, chances.shape[1] - 1 - cards)
    weights, prior = np.zeros(terms.shape[1]), _PRIOR * np.eye(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = sigmoid(logits + terms @ weights)
        slope = terms.T @ (won[games] - fitted) - prior @ weights
        weights += np.linalg.solve((terms.T * (fitted * (1 - fitted))) @ terms + prior, slope)
    return weights

"""Temporal-difference learning from self-play. Everything but `new_network` is compiled."""

import numpy as np

from .._engine.features import NEIGHBOURS, ROWS, features
from .._engine.network import (
    HIDDEN,
    HOPELESS,
    LEAK,
    WIDTH,
    Array,
    Network,
    activations,
    evaluate,
    sigmoid,
)
from .._engine.options import reach
from .._engine.state import BUILD, BUILD_TOP, CARD, LEFT, NO_MOVE, State, play, safe_build, turn

TRACE = 0.7  # the lambda of TD(lambda)
CARDS_WEIGHT = 0.5  # of the cards-up error, beside the win error
DENSE_RATE = 0.4  # of the upper layers, which every position updates, beside the table's


def new_network(random: np.random.Generator) -> Network:
    table = np.zeros((ROWS, WIDTH), np.float32)  # rows that never occur stay 0, and compress
    table[:NEIGHBOURS] = random.normal(0, 0.03, (NEIGHBOURS, WIDTH))
    hidden = random.normal(0, (2 / WIDTH) ** 0.5, (HIDDEN, WIDTH + 1))
    output = random.normal(0, (1 / HIDDEN) ** 0.5, (2, HIDDEN + 1))
    return Network(table, hidden.astype(np.float32), output.astype(np.float32))


def learn_from_games(
    network: Network,
    start: State,
    decks: Array,
    rate: float,
    faults: Array,
    random: np.random.Generator,
) -> int:
    """Play each deck of ranks, and learn. Returns the wins.

    `faults` has two shares for each game: of random choices, and of safe cards that get buried.
    """
    wins = 0
    for game in range(len(decks)):
        wins += _learn_from_game(network, start, decks[game], rate, faults[game], random)
    return wins


def _learn_from_game(
    network: Network,
    start: State,
    deck: Array,
    rate: float,
    faults: Array,
    random: np.random.Generator,
) -> bool:
    slips, neglect = faults[0], faults[1]
    path = [start]
    best_values = np.zeros((len(deck), 2))
    slipped = np.zeros(len(deck), np.bool_)
    for index in range(1, len(deck)):
        options = _options_after(path[-1], deck[index - 1])
        logits = evaluate(network, options)
        best = 0
        for option in range(1, len(options)):
            if _merit(logits[option]) > _merit(logits[best]):
                best = option
        best_values[index, 0] = sigmoid(logits[best, 0])
        best_values[index, 1] = sigmoid(logits[best, 1])
        slipped[index] = random.random() < slips
        chosen = options[int(random.random() * len(options)) if slipped[index] else best]
        if neglect > 0:
            drawn = _turned(path[-1], deck[index - 1])
            if _neglected(drawn, neglect, random):
                chosen, slipped[index] = drawn, True
        path.append(chosen)

    left = min([option[LEFT] for option in _options_after(path[-1], deck[-1])])
    target = np.array([1.0 if left == 0 else 0.0, 1 - left / len(deck)])
    for index in range(len(deck) - 1, -1, -1):
        _descend(network, path[index], target, rate)
        trace = 0.0 if slipped[index] else TRACE  # what followed a slip says nothing of best play
        for head in range(2):
            target[head] = trace * target[head] + (1 - trace) * best_values[index, head]
    return left == 0


def _merit(logits: Array) -> float:
    """The chance to win, or without one, the cards up."""
    return logits[0] if logits[0] > HOPELESS else logits[1] - 1024


def _turned(state: State, rank: int) -> State:
    drawn = state.copy()
    turn(drawn, rank)
    return drawn


def _options_after(state: State, rank: int) -> list[State]:
    return [
        option for option in reach(_turned(state, rank), build_late=True)[0] if option[CARD] == 0
    ]


def _neglected(state: State, neglect: float, random: np.random.Generator) -> bool:
    """Perhaps do what no option does: lay a safe card on a pile, or cover the one laid there."""
    safe = safe_build(state)
    if safe == NO_MOVE or (safe == BUILD and random.random() >= neglect):
        return False
    play(state, int(random.random() * 4) if safe == BUILD else safe - BUILD_TOP)
    return True


def _descend(network: Network, state: State, target: Array, rate: float) -> None:
    """One step of gradient descent on the cross-entropy."""
    table, hidden, output = network
    rows = features(state)
    first, second, logits = activations(network, rows)
    win_error = sigmoid(logits[0]) - target[0]
    cards_error = (sigmoid(logits[1]) - target[1]) * CARDS_WEIGHT
    dense_rate = rate * DENSE_RATE

    first_errors = np.zeros(WIDTH, np.float32)
    for node in range(HIDDEN):
        slope = 1.0 if second[node] > 0 else LEAK
        error = np.float32(slope * (win_error * output[0, node] + cards_error * output[1, node]))
        step = np.float32(dense_rate * error)
        output[0, node] -= dense_rate * win_error * second[node]
        output[1, node] -= dense_rate * cards_error * second[node]
        for unit in range(WIDTH):
            first_errors[unit] += error * hidden[node, unit]
            hidden[node, unit] -= step * first[unit]
        hidden[node, WIDTH] -= step
    output[0, HIDDEN] -= dense_rate * win_error
    output[1, HIDDEN] -= dense_rate * cards_error

    steps = np.empty(WIDTH, np.float32)
    for unit in range(WIDTH):
        steps[unit] = rate * first_errors[unit] * (1.0 if first[unit] > 0 else LEAK)
    for row in rows:
        for unit in range(WIDTH):
            table[row, unit] -= steps[unit]

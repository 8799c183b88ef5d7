"""Gradient descent on one network. `descend` is meant to be compiled."""

import numpy as np

from ..features import ROWS, SEATS
from ..network import LEAK, Network, forward, move_sums, rows_of, sigmoid
from ..state import State

DENSE_RATE = 0.2  # of the upper layers, which every position updates, beside the table's


def new_network(width: int, nodes: int, random: np.random.Generator) -> Network:
    table = np.zeros((ROWS, width), np.float32)  # rows that never occur stay 0, and compress
    hidden = random.normal(0, (2 / width) ** 0.5, (nodes, width + 1))
    output = random.normal(0, (1 / nodes) ** 0.5, nodes + 1)
    return Network(table, hidden.astype(np.float32), output.astype(np.float32))


def descend(network: Network, state: State, target: float, rate: float, for_wins: bool) -> None:
    """One step on the cross-entropy."""
    table, hidden, output = network
    width, rows = table.shape[1], rows_of(state, for_wins)
    sums, first = np.zeros(width, np.float32), np.empty(width, np.float32)
    second = np.empty(len(hidden), np.float32)
    move_sums(table, sums, np.zeros(SEATS, np.int32), rows)
    error = sigmoid(forward(network, sums, first, second)) - target
    dense_rate = rate * DENSE_RATE

    gradient = np.zeros(width, np.float32)
    for node in range(len(hidden)):
        node_error = np.float32(error * output[node] * (1.0 if second[node] > 0 else LEAK))
        step = np.float32(dense_rate * node_error)
        output[node] -= dense_rate * error * second[node]
        for unit in range(width):
            gradient[unit] += node_error * hidden[node, unit]
            hidden[node, unit] -= step * first[unit]
        hidden[node, width] -= step
    output[-1] -= dense_rate * error

    for unit in range(width):
        gradient[unit] *= np.float32(rate * (1.0 if first[unit] >= 0 else LEAK))
    for row in rows:
        if row > 0:
            for unit in range(width):
                table[row, unit] -= gradient[unit]

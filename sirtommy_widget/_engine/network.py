"""The value network: summed feature rows, two leaky-ReLU layers, and two logits.

The logits are for winning and for the share of cards that end up on the foundations.

Saved weights are multiples of 1/256 and the leak is a power of two, so every sum below is exact
in floating point. NumPy and compiled loops therefore agree to the last bit on any processor,
and the champion makes the same moves everywhere.
"""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .compiled_form import compiles_as
from .features import features
from .state import State

Array: TypeAlias = NDArray[Any]

WIDTH, HIDDEN = 128, 32
LEAK = 1 / 16
GRID = 256


class Network(NamedTuple):
    table: Array  # float32, a row of WIDTH for each feature
    hidden: Array  # HIDDEN by WIDTH + 1, the last column being the bias; float32 only in training
    output: Array  # 2 by HIDDEN + 1


def save_network(network: Network, path: Path) -> None:
    layers: dict[str, Any] = {
        name: np.round(layer * GRID).astype(np.int16) for name, layer in network._asdict().items()
    }
    with path.open("wb") as file:
        np.savez_compressed(file, **layers)


def load_network(file: Any) -> Network:
    with np.load(file, allow_pickle=False) as saved:
        table = saved["table"].astype(np.float32) / np.float32(GRID)
        return Network(table, saved["hidden"] / GRID, saved["output"] / GRID)


@cache
def champion_network() -> Network:
    with (files("sirtommy_widget") / "_assets" / "champion.npz").open("rb") as file:
        return load_network(file)


def activations(network: Network, rows: Array) -> tuple[Array, Array, Array]:
    """The three layers' values, in loops that are meant to be compiled."""
    table = network.table
    sums = np.zeros(WIDTH, np.float32)
    whole = len(rows) - len(rows) % 4
    for at in range(0, whole, 4):  # four rows a pass saves most of the stores
        a, b, c, d = rows[at], rows[at + 1], rows[at + 2], rows[at + 3]
        for unit in range(WIDTH):
            sums[unit] += table[a, unit] + table[b, unit] + table[c, unit] + table[d, unit]
    for row in rows[whole:]:
        for unit in range(WIDTH):
            sums[unit] += table[row, unit]
    first = np.empty(WIDTH, network.hidden.dtype)
    for unit in range(WIDTH):
        first[unit] = max(sums[unit], sums[unit] * LEAK)
    second = np.empty(HIDDEN, network.hidden.dtype)
    for node in range(HIDDEN):
        total = network.hidden[node, WIDTH]
        for unit in range(WIDTH):
            total += network.hidden[node, unit] * first[unit]
        second[node] = max(total, total * LEAK)
    logits = np.empty(2)
    for head in range(2):
        total = network.output[head, HIDDEN]
        for node in range(HIDDEN):
            total += network.output[head, node] * second[node]
        logits[head] = total
    return first, second, logits


@lru_cache(maxsize=4096)  # a hint meets the same options under several first moves
def _rows(state: bytes) -> Array:
    return np.array(features(state))


def _evaluate_in_loops(network: Network, states: list[State]) -> Array:
    logits = np.empty((len(states), 2))
    for index, state in enumerate(states):
        logits[index, 0], logits[index, 1] = activations(network, features(state))[2]
    return logits


@compiles_as(_evaluate_in_loops)
def evaluate(network: Network, states: list[State]) -> Array:
    """A row of two logits for each position."""
    sums = [network.table.take(_rows(bytes(state)), axis=0).sum(axis=0) for state in states]
    values = np.array(sums, np.float64)
    for layer in (network.hidden, network.output):
        values = np.maximum(values, values * LEAK) @ layer[:, :-1].T + layer[:, -1]
    return values


def sigmoid(logit: float) -> float:
    return 1 / (1 + np.exp(-logit))


HOPELESS = -7.0  # a win logit below this counts as no chance

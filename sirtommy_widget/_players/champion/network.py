"""A value network: summed feature rows, two leaky-ReLU layers, one logit, and its correction.

The champion has two. `wins` rates the chance of winning, and sees sharpened slots. `cards` rates
the share of cards that will go up in a lost game, and sees loose ones.

Saved weights are multiples of 1/256 and the leak is a power of two, so every sum below is exact in
floating point. NumPy and compiled loops therefore agree to the last bit on any processor, and the
champion makes the same moves everywhere.

The correction makes sure that games given 30% are won three times in ten. The network is too gloomy
in some phases of a game, and too hopeful in others. So its logit gets a shift, and a slope on each
side of 0, that vary with the size of the stock. One position's options share that size, and
therefore keep their order: the correction changes no move.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .features import SEATS, features, loose_slots, sharpen
from .state import State, compiles_as

Array: TypeAlias = NDArray[Any]

LEAK = 1 / 16
GRID = 256
DEADLOCKED = -1000.0  # stands for the logit of a position in which a card has no slot left

_WEIGHTS = files("sirtommy_widget") / "_assets" / "champion.npz"


class Network(NamedTuple):
    table: Array  # float32, a row for each feature; row 0 stands for "none", and stays zero
    hidden: Array  # a row for each node, the last column being the bias; float32 only in training
    output: Array  # a weight for each node, and then the bias


class Networks(NamedTuple):
    wins: Network
    cards: Network


def load_networks(file: Any) -> Networks:
    with np.load(file, allow_pickle=False) as saved:

        def network(aim: str) -> Network:
            table = saved[f"{aim}_table"].astype(np.float32) / np.float32(GRID)
            return Network(table, saved[f"{aim}_hidden"] / GRID, saved[f"{aim}_output"] / GRID)

        return Networks(network("wins"), network("cards"))


@cache
def champion_networks() -> Networks:
    with _WEIGHTS.open("rb") as file:
        return load_networks(file)


@cache
def champion_correction() -> Array:
    with _WEIGHTS.open("rb") as file, np.load(file, allow_pickle=False) as saved:
        return saved["correction"] / GRID


def rows_of(state: State, for_wins: bool) -> Any:
    """The position's features, or none at all if it is to be won and provably cannot be."""
    slots = loose_slots(state)
    if for_wins and not sharpen(state, slots):
        return np.zeros(0, np.int32)
    return features(state, slots)


def move_sums(table: Array, sums: Array, old_rows: Array, new_rows: Array) -> None:
    """Turn one position's sums into another's. One turn's options share most of their rows."""
    for seat in range(SEATS):
        old, new = old_rows[seat], new_rows[seat]
        if old != new:
            for unit in range(len(sums)):
                sums[unit] += table[new, unit] - table[old, unit]


def forward(network: Network, sums: Array, first: Array, second: Array) -> float:
    """The logit. The two layers' values are left in `first` and `second`."""
    hidden, output, width = network.hidden, network.output, len(first)
    for unit in range(width):
        first[unit] = max(sums[unit], sums[unit] * np.float32(LEAK))
    logit = output[-1]
    for node in range(len(second)):
        total = hidden[node, width]
        for unit in range(width):
            total += hidden[node, unit] * first[unit]
        second[node] = max(total, total * LEAK)
        logit += output[node] * second[node]
    return logit


def _evaluate_in_loops(network: Network, states: list[State], for_wins: bool) -> Array:
    logits = np.full(len(states), DEADLOCKED)
    sums, summed = np.zeros(network.table.shape[1], np.float32), np.zeros(SEATS, np.int32)
    first = np.empty(len(sums), network.hidden.dtype)
    second = np.empty(len(network.hidden), network.hidden.dtype)
    for index, state in enumerate(states):
        rows = rows_of(state, for_wins)
        if len(rows) > 0:
            move_sums(network.table, sums, summed, rows)
            summed = rows
            logits[index] = forward(network, sums, first, second)
    return logits


@lru_cache(maxsize=8192)  # a hint meets the same options under several first moves
def _used_rows(state: bytes, for_wins: bool) -> Array:
    return np.array(list(filter(None, rows_of(state, for_wins))), np.intp)


@compiles_as(_evaluate_in_loops)
def evaluate(network: Network, states: list[State], for_wins: bool) -> Array:
    """Each position's logit."""
    rows = [_used_rows(bytes(state), for_wins) for state in states]
    values = np.array([network.table.take(used, axis=0).sum(axis=0) for used in rows], np.float64)
    values = np.maximum(values, values * LEAK) @ network.hidden[:, :-1].T + network.hidden[:, -1]
    logits = np.maximum(values, values * LEAK) @ network.output[:-1] + network.output[-1]
    return np.where([len(used) > 0 for used in rows], logits, DEADLOCKED)


def sigmoid(logit: Any) -> Any:
    return 1 / (1 + np.exp(-logit))


_STOCKS = np.array([0, 13, 26, 39, 52])  # between these sizes the correction changes linearly


def corrected(chances: Any, stocks: Any, correction: Array) -> Any:
    """Chances above 0 and below 1, each with the size of its stock."""
    logits = logits_of(chances)
    return sigmoid(logits + correction_terms(logits, stocks) @ correction)


def logits_of(chances: Any) -> Any:
    return np.log(chances / (1 - chances))


def correction_terms(logits: Any, stocks: Any) -> Array:
    """What a correction's numbers are multiplied by, along the last axis."""
    nearness = np.maximum(0, 1 - np.abs(np.subtract.outer(stocks, _STOCKS)) / _STOCKS[1])
    shapes = np.ones_like(logits), np.minimum(logits, 0), np.maximum(logits, 0)
    return np.concatenate([nearness * shape[..., None] for shape in shapes], axis=-1)

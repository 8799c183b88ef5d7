"""Many decks at once, as arrays of ranks with one row a deck, in the order dealt."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._rules.deals import GOLDEN_GAMMA, mix
from ..._rules.position import Position, opening_position, stock_orders
from ..._rules.rules import Rules


def ordered_stock(position: Position) -> NDArray[np.int8]:
    return np.repeat(np.arange(len(position.unseen), dtype=np.int8), position.unseen)


def dealt_ranks(deals: NDArray[np.uint64], rules: Rules) -> NDArray[np.int8]:
    return shuffled_ranks(deals, ordered_stock(opening_position(rules)))


def shuffled_ranks(deals: NDArray[np.uint64], ordered: NDArray[np.int8]) -> NDArray[np.int8]:
    """The shuffle of `_rules.deals`, one swap at a time across all the deals."""
    decks = np.tile(ordered, (len(deals), 1))
    flat, rows = decks.reshape(-1), np.arange(len(deals)) * len(ordered)
    state: Any = deals.copy()
    for i in range(len(ordered) - 1, 0, -1):
        state += np.uint64(GOLDEN_GAMMA)
        others = rows + (mix(state) % np.uint64(i + 1)).astype(np.intp)
        taken = flat[others]
        flat[others] = decks[:, i]
        decks[:, i] = taken
    return decks


def nth_orders(indexes: NDArray[np.uint64], position: Position) -> NDArray[np.int8]:
    """The stock's distinct orders with these places in dictionary order."""
    decks = np.empty((len(indexes), position.stock_size), np.int8)
    rows, rest = np.arange(len(indexes)), indexes.astype(np.int64)
    left = np.tile(position.unseen[1:], (len(indexes), 1))
    orders = np.full(len(indexes), stock_orders(position))
    for place in range(position.stock_size):
        starting_with = orders[:, None] * left // (position.stock_size - place)
        up_to = starting_with.cumsum(axis=1)
        chosen = (up_to <= rest[:, None]).sum(axis=1)
        orders = starting_with[rows, chosen]
        rest -= up_to[rows, chosen] - orders
        left[rows, chosen] -= 1
        decks[:, place] = chosen + 1
    return decks

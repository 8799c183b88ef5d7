"""Many decks at once, as arrays of ranks with one row a deck, in the order dealt."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._rules.deals import GOLDEN_GAMMA, mix
from .._rules.position import opening_position, stock_orders
from .._rules.rules import Rules, ordered_deck


def dealt_ranks(deals: NDArray[np.uint64], rules: Rules) -> NDArray[np.int8]:
    """The shuffle of `_rules.deals`, one swap at a time across all the deals."""
    ordered = np.array([card.rank for card in ordered_deck(rules)], np.int8)
    decks = np.tile(ordered, (len(deals), 1))
    flat, rows = decks.reshape(-1), np.arange(len(deals)) * rules.cards
    state: Any = deals.copy()
    for i in range(rules.cards - 1, 0, -1):
        state += np.uint64(GOLDEN_GAMMA)
        others = rows + (mix(state) % np.uint64(i + 1)).astype(np.intp)
        taken = flat[others]
        flat[others] = decks[:, i]
        decks[:, i] = taken
    return decks


def distinct_orders(rules: Rules) -> int:
    return stock_orders(opening_position(rules))


def nth_orders(indexes: NDArray[np.uint64], rules: Rules) -> NDArray[np.int8]:
    """The distinct orders with these places in dictionary order."""
    decks = np.empty((len(indexes), rules.cards), np.int8)
    rows, rest = np.arange(len(indexes)), indexes.astype(np.int64)
    left = np.full((len(indexes), rules.ranks), rules.suits)
    orders = np.full(len(indexes), distinct_orders(rules))
    for place in range(rules.cards):
        starting_with = orders[:, None] * left // (rules.cards - place)
        up_to = starting_with.cumsum(axis=1)
        chosen = (up_to <= rest[:, None]).sum(axis=1)
        orders = starting_with[rows, chosen]
        rest -= up_to[rows, chosen] - orders
        left[rows, chosen] -= 1
        decks[:, place] = chosen + 1
    return decks

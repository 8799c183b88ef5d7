"""What the network sees of a standard position with no card waiting.

Each feature is a row of the first layer, and the rows are summed, so the piles' order cannot
matter. Ranks take 14 values (0 is "none"), and a rank's supply (up, unseen) takes 25.
Changing anything here means training again.
"""

from typing import Any

import numpy as np

from .compiled_form import compiles_as
from .state import HEIGHT, PILE_SLOTS, STOCK, UNSEEN, UP, State, base

STOCK_SIZE = 0
RANK_SUPPLY = STOCK_SIZE + 53  # rank, cards of it buried, its supply
RANK_BURIAL = RANK_SUPPLY + 14 * 5 * 25  # rank, cards of it buried, the lightest cover, how many up
NEIGHBOURS = RANK_BURIAL + 14 * 5 * 14 * 5  # rank, the rank directly below
SANDWICH = NEIGHBOURS + 14 * 14  # rank, highest above, lowest below
BURIED = SANDWICH + 14 * 14 * 14  # rank, highest above, its supply
BURYING = BURIED + 14 * 14 * 25  # rank, lowest below, that rank's supply
PILE_SPAN = BURYING + 14 * 14 * 25  # top, lowest, highest
PILE_TOP = PILE_SPAN + 14 * 14 * 14  # top, how many of the rank below and of its own are up
ROWS = PILE_TOP + 14 * 25

# One allocation holds the rows found and, past them, the working tables.
_SUPPLY = 1 + 2 * 13 + 4 * 52 + 2 * 4
_BURIED = _SUPPLY + 14
_COVER = _BURIED + 14
_ABOVE = _COVER + 14
_WORK_SIZE = _ABOVE + PILE_SLOTS


def _work_array() -> Any:
    return np.zeros(_WORK_SIZE, np.int32)


@compiles_as(_work_array)
def _work_space() -> Any:
    return [0] * _WORK_SIZE


def features(state: State) -> Any:
    """The rows that this position switches on; a row may come more than once."""
    work = _work_space()
    work[0] = STOCK_SIZE + state[STOCK]
    count = 1
    for rank in range(1, 14):
        work[_SUPPLY + rank] = state[UP + rank] * 5 + state[UNSEEN + rank]

    for pile in range(4):
        bottom, height = base(pile), state[HEIGHT + pile]
        highest = 0
        for slot in range(height, 0, -1):
            work[_ABOVE + slot] = highest
            if state[bottom + slot] > highest:
                highest = state[bottom + slot]
        lowest = rank = 0
        for slot in range(1, height + 1):
            below, rank, above = rank, state[bottom + slot], work[_ABOVE + slot]
            work[count] = NEIGHBOURS + rank * 14 + below
            work[count + 1] = SANDWICH + (rank * 14 + above) * 14 + lowest
            count += 2
            if above > rank:
                work[count] = BURIED + (rank * 14 + above) * 25 + work[_SUPPLY + rank]
                count += 1
                if work[_BURIED + rank] == 0 or above < work[_COVER + rank]:
                    work[_COVER + rank] = above
                work[_BURIED + rank] += 1
            if 0 < lowest < rank:
                work[count] = BURYING + (rank * 14 + lowest) * 25 + work[_SUPPLY + lowest]
                count += 1
            else:
                lowest = rank
        work[count] = PILE_SPAN + (rank * 14 + lowest) * 14 + highest
        count += 1
        if rank > 0:
            work[count] = PILE_TOP + rank * 25 + state[UP + rank - 1] * 5 + state[UP + rank]
            count += 1

    for rank in range(1, 14):
        burial = rank * 5 + work[_BURIED + rank]
        work[count] = RANK_SUPPLY + burial * 25 + work[_SUPPLY + rank]
        count += 1
        if work[_BURIED + rank] > 0:
            work[count] = RANK_BURIAL + (burial * 14 + work[_COVER + rank]) * 5 + state[UP + rank]
            count += 1
    return work[:count]

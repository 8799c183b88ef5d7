"""One strategy beside another on the same deals."""

from dataclasses import dataclass

import numpy as np

from ..._base.statistics import mcnemar, newcombe
from ..._rules.pickling import as_plain_data
from .means import interval_of_mean
from .results import Results

CLEAR_BELOW = 0.05  # the p-value under which a gap is not put down to luck


@dataclass(frozen=True)
class Difference:
    """One strategy minus another, deal by deal.

    `win_rate` and `cards` are the gaps, and `interval` and `cards_interval` their 95% intervals.
    `gained` counts the deals that only the one won, and `lost` those that only the other won.
    An exact difference has no intervals and no `p_value`. `cards_interval` is also None if the
    gap was the same on every deal.

    >>> gap = st.compare([st.strategies.closest, st.strategies.patient], 100).differences["patient"]
    >>> gap.win_rate, gap.p_value < 0.05
    (0.18, True)
    """

    win_rate: float
    interval: tuple[float, float] | None
    p_value: float | None
    gained: int
    lost: int
    cards: float
    cards_interval: tuple[float, float] | None

    __reduce_ex__ = as_plain_data


def difference(one: Results, other: Results) -> Difference:
    both = int(np.count_nonzero(one.won & other.won))
    gained, lost, games = one.wins - both, other.wins - both, one.games
    gaps = one.scores - other.scores
    rate, cards = (gained - lost) / games, float(gaps.mean())
    if one.interval is None:
        return Difference(rate, None, None, gained, lost, cards, None)
    interval = newcombe(both, gained, lost, games - both - gained - lost)
    spread = interval_of_mean(gaps)
    return Difference(rate, interval, mcnemar(gained, lost), gained, lost, cards, spread)

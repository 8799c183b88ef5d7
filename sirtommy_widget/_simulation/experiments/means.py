"""How far the mean of some values can be trusted, and how many digits it deserves."""

from math import floor, log10
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._base.statistics import mean_interval, skewed_interval

_COCHRANS_RULE = 25  # Student's interval needs this many values for each unit of squared skewness
_STRETCH = 1.5
_USUAL_FIGURES, _MOST_FIGURES = 4, 12


def interval_of_mean(values: NDArray[Any]) -> tuple[float, float] | None:
    """Equal values have none: they do not say how far off a rare other one might lie."""
    extremes = float(values.min()), float(values.max())
    mean, count = float(values.mean()), len(values)
    if extremes[0] == extremes[1]:
        return None
    deviation = float(values.std(ddof=1))
    skewness = float(np.mean(((values - mean) / deviation) ** 3))
    if count > _COCHRANS_RULE * skewness**2:
        return mean_interval(mean, deviation, count)
    low, high = extremes
    if np.any((low < values) & (values < high)):  # values that vary may go past those seen
        low, high = mean - _STRETCH * (mean - low), mean + _STRETCH * (high - mean)
    return skewed_interval(mean, deviation, count, (low, high))


def decimals_for(value: float, interval: tuple[float, float] | None = None) -> int:
    """Enough to show two figures of the interval's width, or without one, four of the value."""
    size = floor(log10(abs(value))) + 1 if value else 1
    if not interval or interval[0] == interval[1]:
        return max(0, _USUAL_FIGURES - size)
    wanted = 1 - floor(log10(interval[1] - interval[0]))
    return max(0, min(wanted, _MOST_FIGURES - size) if value else wanted)

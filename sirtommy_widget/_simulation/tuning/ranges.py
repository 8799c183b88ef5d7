"""The keywords that `tune` may change. To the optimiser, each is a number from 0 to 1."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..._base.errors import BadInput, WrongType, quoted
from ..._game.strategy import name_of

_DIGITS = 3  # of a range's width: more would be noise, and hard to copy


@dataclass(frozen=True)
class Range:
    values: range | tuple[float, float]
    default: float | None

    @property
    def start(self) -> float:
        """The place of the function's own value, or else the middle."""
        if self.default is None:
            return 0.5
        if isinstance(self.values, range):
            steps = (self.default - self.values.start) / self.values.step
            place = (steps + 0.5) / len(self.values)
        else:
            low, high = self.values
            place = (self.default - low) / (high - low)
        return min(max(place, 0.0), 1.0)

    def at(self, place: float) -> float:
        if isinstance(self.values, range):
            return self.values[min(int(place * len(self.values)), len(self.values) - 1)]
        low, high = self.values
        if place == self.start and self.default is not None and low <= self.default <= high:
            return self.default
        decimals = _DIGITS - math.floor(math.log10(high - low))
        return min(max(round(low + place * (high - low), decimals), low), high)


def checked_ranges(strategy: Callable[..., object], ranges: object) -> dict[str, Range]:
    if not callable(strategy):
        raise WrongType("strategy.not_a_function", name="tune", value=quoted(strategy))
    if not isinstance(ranges, Mapping) or not ranges:
        raise WrongType("tuning.not_ranges", value=quoted(ranges))
    parameters = list(inspect.signature(strategy).parameters.values())[1:]
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
    defaults = {
        each.name: each.default
        for each in parameters
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)
    }
    checked = {}
    for keyword, values in ranges.items():
        if keyword not in defaults and not (takes_any and isinstance(keyword, str)):
            key = "tuning.no_such_keyword" if defaults else "tuning.no_keywords"
            raise BadInput(key, name=name_of(strategy), keyword=quoted(keyword), known=[*defaults])
        checked[keyword] = Range(_checked_values(keyword, values), _finite(defaults.get(keyword)))
    return checked


def _checked_values(keyword: str, values: object) -> range | tuple[float, float]:
    if isinstance(values, range) and values[1:] and not values[2**53 :]:
        return values
    if isinstance(values, tuple | list) and len(values) == 2:
        low, high = map(_finite, values)
        if low is not None and high is not None and 0 < high - low < math.inf:
            return low, high
    raise BadInput("tuning.not_a_range", keyword=keyword, value=quoted(values))


def _finite(value: Any) -> float | None:
    is_real: bool = isinstance(value, Real)
    return float(value) if is_real and abs(value) < 1e300 else None

"""The plain data of a pickled result, and the classes that earlier releases named in their pickles.

The results are those of `simulate`, `compare`, `chance`, `sample` and `tune`. Each old class loads
as today's.
"""

from dataclasses import fields
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.deals import Layout
from .._core.strategy import Strategy, resolved
from .answers import Estimate, Sample
from .comparison import Comparison, Difference
from .deals import Deals
from .results import Results
from .runs import RunOptions
from .tune import Candidate, Tuning

Data: TypeAlias = dict[str, Any]

_KINDS: dict[str, Any] = {
    kind.__name__: kind for kind in (Comparison, Difference, Estimate, Results, Sample, Tuning)
}
_KEPT_OPTIONS = ("jobs", "progress", "compiled")  # An executor does not outlive its process.


def data_of(result: Any) -> Data:
    """A result's fields, under their names without an underscore. Those names are stored."""
    return {each.name.lstrip("_"): _plain(getattr(result, each.name)) for each in fields(result)}


def result_from(kind: str, data: Data) -> object:
    names = {each.name.lstrip("_"): each.name for each in fields(_KINDS[kind])}
    return _KINDS[kind](**{names[key]: _revived(kind, key, value) for key, value in data.items()})


def _plain(value: Any) -> object:
    match value:
        case np.ndarray():
            return _array_data(value)
        case Deals():
            return _deals_data(value)
        case Strategy():
            return value.name, value.kind, value.function
        case RunOptions():
            return {name: getattr(value, name) for name in _KEPT_OPTIONS}
        case list():  # It is a tuning's candidates.
            return [tuple(each) for each in value]
    return value


def _revived(kind: str, key: str, value: Any) -> object:
    match kind, key:
        case (_, "scores" | "answers") | ("Results", "outcomes"):
            return value and _array(value)
        case _, "deals":
            return _deals(value)
        case _, "strategy":
            return Strategy(*value)
        case _, "options":
            return RunOptions(**value)
        case _, "tried":
            return [Candidate(*each) for each in value]
    return value


def _deals_data(deals: Deals) -> Data:
    numbers, start = deals.numbers, deals.start
    return {
        "rules": deals.rules,
        "numbers": numbers if isinstance(numbers, range) else _array_data(numbers),
        "lists_orders": deals.lists_orders,
        "start": start and (start.stock, start.card, start.piles, start.foundations),
        "seed": deals.seed,
    }


def _deals(data: Data) -> Deals:
    numbers = data["numbers"]
    return Deals(
        data["rules"],
        numbers if isinstance(numbers, range) else _array(numbers),
        lists_orders=data["lists_orders"],
        start=data["start"] and Layout(*data["start"]),
        seed=data["seed"],
    )


def _array_data(array: NDArray[Any]) -> tuple[str, bytes]:
    """NumPy's own pickles name its private modules."""
    return array.dtype.str, array.tobytes()


def _array(data: tuple[str, bytes]) -> NDArray[Any]:
    return np.frombuffer(data[1], data[0]).copy()


def _loading_as(today: type) -> type:
    """Make a class that takes an old pickle's attributes, and then becomes today's class."""

    def take(self: object, old: Data) -> None:
        state = {_RENAMED.get(name, name): value for name, value in old.items()}
        if callable(state.get("_strategy")):  # The first release kept the bare function.
            state["_strategy"] = resolved(state["_strategy"])
        vars(self).update(state)
        self.__class__ = today

    return type(today.__name__, (), {"__setstate__": take})


_RENAMED = {"counted": "lists_orders", "_manner": "_options"}
OLD_CLASSES: dict[str, type] = {
    "Difference": Difference,
    "Manner": RunOptions,
    "RunOptions": RunOptions,
    **{kind.__name__: _loading_as(kind) for kind in (Comparison, Deals, Estimate, Results, Sample)},
}

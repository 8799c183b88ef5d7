"""The plain data of the results of `simulate`, `compare`, `chance`, `sample` and `tune`."""

# ruff: noqa: SLF001

from dataclasses import asdict
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._game.strategy import Strategy
from .._rules.layout import Layout
from .._simulation.experiments.answers import Answers, Estimate, Sample
from .._simulation.experiments.comparison import Comparison
from .._simulation.experiments.difference import Difference
from .._simulation.experiments.results import Results
from .._simulation.running.deals import Deals
from .._simulation.running.options import RunOptions
from .._simulation.tuning.tuning import Candidate, Tuning

Data: TypeAlias = dict[str, Any]
Result: TypeAlias = Results | Comparison | Difference | Answers | Tuning


def data_of(result: Result) -> Data:
    match result:
        case Results(_strategy=strategy, _outcomes=outcomes):
            return {
                "name": result.name,
                "scores": _array_data(result.scores),
                "outcomes": None if outcomes is None else _array_data(outcomes),
                "partial": result.partial,
                "strategy": (strategy.name, strategy.kind, strategy.function),
                "deals": _deals_data(result._deals),
            }
        case Comparison(_options=options):  # an executor does not outlive its process
            return {
                "results": result.results,
                "differences": result.differences,
                "options": {key: getattr(options, key) for key in ("jobs", "progress", "compiled")},
                "is_retest": result._is_retest,
            }
        case Tuning():
            return {
                "results": result.results,
                "partial": result.partial,
                "tried": [tuple(each) for each in result._tried],
                "deals": _deals_data(result._deals),
            }
        case Difference():
            return asdict(result)
        case Answers():
            return {
                "answers": _array_data(result._answers),
                "partial": result.partial,
                "deals": _deals_data(result._deals),
                "conditional": result._conditional,
                "names_a_card": result._names_a_card,
                "label": result._label,
                "outcomes": result._outcomes,
                "card_rules": result._card_rules,
            }


def result_from(kind: str, data: Data) -> Result:
    if kind == "Results":
        return Results(
            name=data["name"],
            scores=_array(data["scores"]),
            partial=data["partial"],
            _strategy=Strategy(*data["strategy"]),
            _deals=_deals(data["deals"]),
            _outcomes=data["outcomes"] and _array(data["outcomes"]),
        )
    if kind == "Comparison":
        return Comparison(
            results=data["results"],
            differences=data["differences"],
            _options=RunOptions(**data["options"]),
            _is_retest=data["is_retest"],
        )
    if kind == "Tuning":
        return Tuning(
            results=data["results"],
            partial=data["partial"],
            _tried=[Candidate(*each) for each in data["tried"]],
            _deals=_deals(data["deals"]),
        )
    if kind == "Difference":
        return Difference(**data)
    return {"Estimate": Estimate, "Sample": Sample}[kind](
        partial=data["partial"],
        _deals=_deals(data["deals"]),
        _answers=_array(data["answers"]),
        _conditional=data["conditional"],
        _names_a_card=data["names_a_card"],
        _label=data["label"],
        _outcomes=data.get("outcomes", ()),
        _card_rules=data.get("card_rules"),
    )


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

"""An experiment's counts, set out in rows and columns."""

import re
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor, log10
from typing import Any, TypeAlias

from .._base.words import Message
from .._rules.cards import SUITS
from .._simulation.running.outcomes import Outcome, natural_order
from .experiment import Experiment
from .experiment_counts import Tally
from .experiment_law import Law

Label: TypeAlias = str | float | Message
Spot: TypeAlias = tuple[int, int]

_MOST_BARS, _MOST_BINS = 60, 30


@dataclass
class Table:
    rows: list[Any]
    columns: list[Any] = field(default_factory=list)  # only a pair has them
    bin_width: float | None = None  # with it, a row is the low end of a bin
    counts: Counter[Spot] = field(default_factory=Counter)
    chances: dict[Spot, Fraction] = field(default_factory=dict)

    def spot(self, each: Any) -> Spot:
        if self.columns:
            return self.rows.index(each[0]), self.columns.index(each[1])
        if self.bin_width:
            return _bin(each, self.bin_width) - _bin(self.rows[0], self.bin_width), 0
        return self.rows.index(each), 0


def table_of(experiment: Experiment, tally: Tally, place: int, law: Law | None) -> Table:
    """It has the usual outcomes from the start, so that the picture does not jump about."""
    chances = {each: chance for each, chance in law.chances.items() if chance} if law else {}
    known: set[Any] = {*experiment.usual[place], *tally.seen, *chances}
    if experiment.kind == "number":
        table = _number_rows(sorted(known))
    elif experiment.kind == "pair":
        rows, columns = (_ordered(experiment, {each[at] for each in known}, at) for at in (0, 1))
        table = Table(rows, columns)
    else:
        table = Table(_ordered(experiment, known, 0))
    for each, times in tally.seen.items():
        table.counts[table.spot(each)] += times
    for each, chance in chances.items():
        spot = table.spot(each)
        table.chances[spot] = table.chances.get(spot, 0) + chance
    return table


def label_for(experiment: Experiment, each: Any, side: int) -> Label:
    """How to show an outcome, or one side of a pair. A number on an axis stays a number."""
    if experiment.kind != "number" and each in experiment.names[side]:
        return experiment.names[side][each]
    if isinstance(each, bool):
        return Message("lab.yes" if each else "lab.no")
    if experiment.cards and each in tuple(SUITS):
        return Message(f"lab.suit_{each}")
    if experiment.cards and re.fullmatch(r"([1-9]|1[0-3])[CDHS]", str(each)):
        return Message("cards.one", card=each)
    return each  # type: ignore[no-any-return]


def _ordered(experiment: Experiment, known: set[Outcome], side: int) -> list[Outcome]:
    if all(isinstance(each, bool) for each in known):
        known = {True, False}
    named = list(experiment.names[side])
    if experiment.kind != "category":  # one dict may serve both sides of a pair
        named = [each for each in named if each in known]
    return named + sorted(known.difference(named), key=natural_order)


def _number_rows(values: list[float]) -> Table:
    low, high = values[0], values[-1]
    if len(values) <= _MOST_BARS:
        return Table(values)
    unit = 10.0 ** floor(log10((high - low) / _MOST_BINS))
    width = next(unit * step for step in (1, 2, 5, 10) if unit * step * _MOST_BINS >= high - low)
    bins = range(_bin(low, width), _bin(high, width) + 1)
    return Table([float(f"{index * width:.14g}") for index in bins], bin_width=width)


def _bin(value: float, width: float) -> int:
    return floor(Fraction(str(value)) / Fraction(f"{width:.1g}"))  # 0.6 / 0.2 is under 3 in floats

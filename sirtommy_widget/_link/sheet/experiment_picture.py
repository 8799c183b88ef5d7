"""Turns an experiment's counts into what `js/src/experiment` draws."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..._base.words import Message
from ..._simulation.experiments.summary import Summary, summary_of
from ..._simulation.running.outcomes import Outcome
from ..._worksheets.experiment import Experiment, worded
from ..._worksheets.experiment_counts import Counts, Tally, tallies_of
from ..._worksheets.experiment_law import Law
from ..._worksheets.experiment_table import Label, label_for, table_of
from ..messages import message_data
from .experiment_protocol import Cell, Exact, Name, Picture, Statistics

_MOST_FOLLOWED = 6
_LONGEST_DENOMINATOR = 99_999


class Trail:
    """The counts as they were at earlier moments, each about 3% further on than the last."""

    def __init__(self) -> None:
        self.moments: list[Counter[Any]] = []
        self._due = 1

    def note(self, tally: Tally) -> None:
        if (trials := tally.trials) >= self._due:
            self.moments.append(tally.seen.copy())
            self._due = trials + 1 + trials // 32


def picture(
    experiment: Experiment,
    counts: Counts,
    place: int = 0,
    *,
    uncovered: bool = False,
    trail: Trail | None = None,
    latest: Outcome | None = None,
) -> Picture:
    """Nothing of the exact law is in it unless `uncovered`."""
    tally = tallies_of(counts).get(place, Tally())
    law = experiment.laws[place] if uncovered and experiment.laws else None
    table = table_of(experiment, tally, place, law)
    spot = None if latest is None else table.spot(latest)

    def cell(row: int, column: int) -> Cell:
        at = row, column
        exact = _exact(table.chances.get(at, Fraction()), law) if law and law.chances else None
        return {"count": table.counts[at], "exact": exact, "is_latest": at == spot}

    is_number = experiment.kind == "number"
    whole = (
        summary_of(law.chances, is_whole_law=True) if is_number and law and law.chances else None
    )
    mean = whole.mean if whole else law.mean if law else None
    columns = range(len(table.columns) or 1)
    return {
        "kind": experiment.kind,
        "title": worded(experiment, experiment.title, place),
        "labels": [worded(experiment, label, place) for label in experiment.labels],
        "shuffles": tally.shuffles,
        "trials": tally.trials,
        "is_conditional": experiment.trials[place].given is not None,
        "rows": [name_data(label_for(experiment, each, 0)) for each in table.rows],
        "columns": [name_data(label_for(experiment, each, 1)) for each in table.columns],
        "cells": [[cell(row, column) for column in columns] for row in range(len(table.rows))],
        "bin_width": table.bin_width,
        "bar_width": table.bar_width if is_number else None,
        "statistics": _statistics(summary_of(tally.seen)) if is_number and tally.seen else None,
        "is_uncovered": law is not None,
        "exact_statistics": _statistics(whole) if whole else None,
        "exact_mean": _exact(mean, law) if law and mean is not None else None,
        "trail": _trail(experiment, table.rows, trail, tally) if trail else [],
    }


def name_data(label: Label) -> Name:
    return message_data(label) if isinstance(label, Message) else label


def _exact(value: Fraction | float, law: Law) -> Exact:
    is_neat = isinstance(value, Fraction) and 1 < value.denominator <= _LONGEST_DENOMINATOR
    return {"value": float(value), "fraction": str(value) if is_neat and law.in_fractions else None}


def _statistics(summary: Summary) -> Statistics:
    box = [summary.least, *summary.quartiles, summary.most]
    return {"box": box, "mean": float(summary.mean), "deviation": summary.deviation}


def _trail(
    experiment: Experiment, rows: Sequence[Outcome], trail: Trail, tally: Tally
) -> list[list[float]]:
    kind = experiment.kind
    if kind == "pair" or (kind == "category" and len(rows) > _MOST_FOLLOWED) or not tally.seen:
        return []
    followed = rows[:1] if kind == "truth" else rows
    points = []
    moments = [each for each in trail.moments if each.total() < tally.trials]
    moments.append(tally.seen)
    for seen in moments:
        trials = seen.total()
        if kind == "number":
            totals = [sum(value * times for value, times in seen.items())]
        else:
            totals = [seen[each] for each in followed]
        points.append([trials, *(float(f"{total / trials:.5g}") for total in totals)])
    return points

"""One student's run of an experiment, and its counts as `js/src/experiment` draws them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from time import perf_counter
from typing import Any

from ..._core.cards import code
from ..._core.deals import shuffled
from ..._core.errors import BadInput, SirTommyError, whole_number
from ..._core.words import Message
from ..._simulation.frequencies import Summary, summary_of
from ..._simulation.outcomes import Outcome
from ..._work.experiment import Experiment, Law, checked_counts, count, first_deal_for, worded
from ..._work.experiment_report import Label, label_for, table_of
from ..._work.experiment_trials import (
    MOST_SHUFFLES,
    Counted,
    Counts,
    WatchedDeck,
    counts_of,
    tallies_of,
)
from ..connection import message_data
from .experiment_protocol import (
    Cell,
    Exact,
    ExperimentState,
    Name,
    Picture,
    Shuffle,
    Slider,
    Statistics,
)

_MOST_FOLLOWED = 6
_LONGEST_DENOMINATOR = 99_999
_MOST_AT_ONCE, _MOST_PENDING = 1000, 10_000
_SLICE_SECONDS = 0.01


class Trail:
    """The counts as they were at earlier moments, each about 3% further on than the last."""

    def __init__(self) -> None:
        self.moments: list[Counter[Any]] = []
        self._due = 1

    def note(self, tally: Counted) -> None:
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
    tally = tallies_of(counts).get(place, Counted())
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
    columns = range(len(table.columns) or 1)
    return {
        "kind": experiment.kind,
        "title": worded(experiment, experiment.title, place),
        "labels": [worded(experiment, label, place) for label in experiment.labels],
        "shuffles": tally.shuffles,
        "trials": tally.trials,
        "is_conditional": experiment.trials[place].given is not None,
        "rows": [_name_data(label_for(experiment, each, 0)) for each in table.rows],
        "columns": [_name_data(label_for(experiment, each, 1)) for each in table.columns],
        "cells": [[cell(row, column) for column in columns] for row in range(len(table.rows))],
        "bin_width": table.bin_width,
        "bar_width": table.bar_width if is_number else None,
        "statistics": _statistics(summary_of(tally.seen)) if is_number and tally.seen else None,
        "is_uncovered": law is not None,
        "exact_statistics": _statistics(whole) if whole else None,
        "exact_mean": _exact(law.mean, law) if law and law.mean is not None else None,
        "trail": _trail(experiment, table.rows, trail, tally) if trail else [],
    }


def _name_data(label: Label) -> Name:
    return message_data(label) if isinstance(label, Message) else label


def _exact(value: Fraction | float, law: Law) -> Exact:
    is_neat = isinstance(value, Fraction) and 1 < value.denominator <= _LONGEST_DENOMINATOR
    return {"value": float(value), "fraction": str(value) if is_neat and law.in_fractions else None}


def _statistics(summary: Summary) -> Statistics:
    box = [summary.least, *summary.quartiles, summary.most]
    return {"box": box, "mean": float(summary.mean), "deviation": summary.deviation}


def _trail(
    experiment: Experiment, rows: Sequence[Outcome], trail: Trail, tally: Counted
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


class ExperimentPart:
    """`act` does a short slice of the shuffles. Call `advance` while any are `pending`."""

    def __init__(
        self,
        experiment: Experiment,
        counts: object = (),
        *,
        student: str = "",
        may_uncover: bool = True,
        may_clear: bool = True,
    ) -> None:
        self.experiment, self._student = experiment, student
        self.may_uncover, self.may_clear = may_uncover, may_clear
        self._tallies = defaultdict(Counted, tallies_of(checked_counts(experiment, counts)))
        self._trails: defaultdict[int, Trail] = defaultdict(Trail)
        self.place = min(self._tallies, default=0)
        self.uncovered = False
        self.pending = 0
        self._latest: Shuffle | None = None
        self._answer: Outcome | None = None
        self._problem: Message | None = None

    @property
    def counts(self) -> Counts:
        return counts_of(self._tallies)

    def act(self, action: Mapping[str, object]) -> None:
        verb, value = action.get("do"), action.get("value")
        if verb == "shuffle":
            self._shuffle(whole_number("shuffles", value, 1, _MOST_AT_ONCE))
        elif verb == "slide":
            self.place = whole_number("place", value, 0, len(self.experiment.trials) - 1)
            self._stop()
        elif verb == "uncover" and self._can_uncover:
            self.uncovered = bool(value)
        elif verb == "clear" and self.may_clear:
            self._tallies.pop(self.place, None)
            self._trails.pop(self.place, None)
            self._stop()
        else:
            raise BadInput("lab.refused")

    def advance(self, *, watched: bool = False) -> None:
        experiment, end = self.experiment, perf_counter() + _SLICE_SECONDS
        tally, trail = self._tallies[self.place], self._trails[self.place]
        first = first_deal_for(experiment, self._student, self.place)
        trial = experiment.trials[self.place]
        trail.note(tally)
        while self.pending:
            deck = shuffled(experiment.stock, first + tally.shuffles)
            shown = WatchedDeck(trial.shown(deck)) if watched else None
            try:
                answer = count(experiment, tally, trial.answer(deck, shown))
            except SirTommyError as error:
                self.pending, self._problem = 0, error.message
                return
            self.pending -= 1
            trail.note(tally)
            if shown is not None:
                sides = answer if isinstance(answer, tuple) else [] if answer is None else [answer]
                names = [label_for(experiment, each, side) for side, each in enumerate(sides)]
                cards = [(place, code(deck[place])) for place in shown.places]
                self._latest = {"cards": cards, "outcome": list(map(_name_data, names))}
                self._answer = answer
            if perf_counter() > end:
                return

    def snapshot(self) -> ExperimentState:
        drawn = picture(
            self.experiment,
            self.counts,
            self.place,
            uncovered=self.uncovered,
            trail=self._trails[self.place],
            latest=self._answer,
        )
        return {
            "picture": drawn,
            "slider": self._slider(),
            "latest": self._latest,
            "pending": self.pending,
            "can_uncover": self._can_uncover,
            "can_clear": self.may_clear,
            "problem": message_data(self._problem) if self._problem else None,
        }

    @property
    def _can_uncover(self) -> bool:
        return self.may_uncover and bool(self.experiment.laws)

    def _slider(self) -> Slider | None:
        if not (slider := self.experiment.slider):
            return None
        values = [_slider_value(each) for each in slider.values]
        return {"name": slider.name, "values": values, "place": self.place}

    def _shuffle(self, times: int) -> None:
        pending = self.pending + times
        if pending > _MOST_PENDING:
            raise BadInput("lab.busy")
        if self._tallies[self.place].shuffles + pending > MOST_SHUFFLES:
            raise BadInput("lab.enough")
        self._stop()
        self.pending = pending
        self.advance(watched=pending == 1)

    def _stop(self) -> None:
        self.pending = 0
        self._latest = self._answer = self._problem = None


def _slider_value(each: object) -> Name:
    """A fraction is shown as it was written, as it is in the title."""
    return each if isinstance(each, int | float) and not isinstance(each, bool) else str(each)

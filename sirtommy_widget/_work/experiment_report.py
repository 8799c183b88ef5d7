"""An experiment's counts as tables and plots, with the words for its outcomes."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from .._core.cards import SUITS
from .._core.chart import Chart, mean_rule
from .._core.report import Report
from .._core.words import Message, number, say
from .._simulation.frequencies import (
    Frequencies,
    FrequencyTable,
    binned_if_long,
    empty_table,
    shown_outcome,
    summary_of,
)
from .experiment import Experiment, Law, worded
from .experiment_trials import Counted, Counts, tallies_of

Label: TypeAlias = str | float | Message


def table_of(experiment: Experiment, tally: Counted, place: int, law: Law | None) -> FrequencyTable:
    """The table has the usual outcomes from the start, so that the picture stays still."""
    chances = {each: chance for each, chance in law.chances.items() if chance} if law else {}
    named = experiment.names[0] if experiment.kind == "category" else {}
    known = [*tally.seen, *experiment.usual[place], *chances, *named]
    table = empty_table(experiment.kind, known, experiment.names)
    return binned_if_long(table).filled(tally.seen, chances)


def label_for(experiment: Experiment, each: Any, side: int) -> Label:
    """How to show an outcome, or one side of a pair."""
    if each in experiment.names[side]:
        return experiment.names[side][each]
    if isinstance(each, bool):
        return Message("lab.yes" if each else "lab.no")
    if experiment.cards and each in tuple(SUITS):
        return Message(f"lab.suit_{each}")
    if experiment.cards and re.fullmatch(r"([1-9]|1[0-3])[CDHS]", str(each)):
        return Message("cards.one", card=each)
    return each  # type: ignore[no-any-return]


def charts(experiment: Experiment, counts: Counts) -> list[Chart]:
    drawn = []
    for title, tally, frequencies in _each_setting(experiment, counts):
        means = [summary_of(tally.seen).mean] if experiment.kind == "number" else []
        drawn.append(frequencies.chart(title, *(mean_rule(float(mean)) for mean in means)))
    return drawn


def tables(experiment: Experiment, counts: Counts) -> list[Report]:
    reports = []
    for title, tally, frequencies in _each_setting(experiment, counts):
        key = "lab.shuffles" if tally.trials == tally.shuffles else "lab.counted"
        shuffles, trials = number(tally.shuffles), number(tally.trials)
        notes = [say(key, count=tally.shuffles, shuffles=shuffles, trials=trials)]
        if experiment.kind == "number":
            summary = summary_of(tally.seen)
            notes += [say("question.mean", mean=number(float(summary.mean), 2)), summary.spread(2)]
        reports.append(Report(title, frequencies.rows(), notes))
    return reports


def _each_setting(
    experiment: Experiment, counts: Counts
) -> Iterator[tuple[str, Counted, Frequencies]]:
    def name(each: object, side: int) -> str:
        return shown_outcome(label_for(experiment, each, side))

    for place, tally in sorted(tallies_of(counts).items()):
        if not tally.trials:
            continue
        title = worded(experiment, experiment.title, place) or say("lab.title")
        for key, value in experiment.trials[place].setting.items():
            if f"{{{key}}}" not in experiment.title:
                title += f" ({key} = {value})"
        table = table_of(
            experiment, tally, place, experiment.laws[place] if experiment.laws else None
        )
        labels = [worded(experiment, label, place) for label in experiment.labels]
        yield title, tally, Frequencies(table, labels, name)

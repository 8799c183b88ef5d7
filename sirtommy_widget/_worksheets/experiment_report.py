"""An experiment's counts for a class's report: one plot or table for each setting that was used."""

from collections.abc import Iterator

from .._base.words import number, say
from .._display.chart import Chart, mean_rule
from .._display.report import Report
from .._simulation.experiments.frequency_views import Frequencies, shown_outcome
from .._simulation.experiments.summary import summary_of
from .experiment import Experiment, worded
from .experiment_counts import Counts, Tally, tallies_of
from .experiment_table import label_for, table_of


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
) -> Iterator[tuple[str, Tally, Frequencies]]:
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

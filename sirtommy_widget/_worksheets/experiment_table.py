"""An experiment's counts in a table, and the words for its outcomes."""

import re
from typing import Any, TypeAlias

from .._base.words import Message
from .._rules.cards import SUITS
from .._simulation.experiments.frequencies import Table, binned_if_long, empty_table
from .experiment import Experiment
from .experiment_counts import Tally
from .experiment_law import Law

Label: TypeAlias = str | float | Message


def table_of(experiment: Experiment, tally: Tally, place: int, law: Law | None) -> Table:
    """It has the usual outcomes from the start, so that the picture does not jump about."""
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

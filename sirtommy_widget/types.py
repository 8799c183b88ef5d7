"""The classes of everything that the package returns, for type annotations and `isinstance`.

Get their objects from the functions that return them, and not by calling the classes.

>>> from sirtommy_widget.types import Results
>>> def luck_margin(results: Results) -> float:
...     low, high = results.interval or (0, 0)
...     return (high - low) / 2
>>> round(luck_margin(st.simulate(st.strategies.closest, 1000)), 2)
0.02
"""

from ._core.step import Step
from ._players.coach.advice import Advice, Option
from ._players.coach.mistakes import Mistake
from ._players.coach.review import Decision, Review
from ._players.solver import Solution
from ._simulation.answers import Estimate, Sample
from ._simulation.comparison import Comparison, Difference
from ._simulation.diagnosis import CostlyPosition, Diagnosis, Weakness
from ._simulation.results import Group, Results, Split
from ._simulation.tune import Tuning
from ._views.table.keeping import Tally
from ._work.checking import Variant, Verdict
from ._work.marking.classwork import Classwork
from ._work.marking.entries import Entry, Problem, Standing
from ._work.marking.game_report import Disagreement
from ._work.marking.marks import Answer
from ._work.puzzle import Puzzle
from ._work.tournament.standings import Failure, Place, Tournament
from .odds import Odds, WaitDistribution

__all__ = [
    "Advice",
    "Answer",
    "Classwork",
    "Comparison",
    "CostlyPosition",
    "Decision",
    "Diagnosis",
    "Difference",
    "Disagreement",
    "Entry",
    "Estimate",
    "Failure",
    "Group",
    "Mistake",
    "Odds",
    "Option",
    "Place",
    "Problem",
    "Puzzle",
    "Results",
    "Review",
    "Sample",
    "Solution",
    "Split",
    "Standing",
    "Step",
    "Tally",
    "Tournament",
    "Tuning",
    "Variant",
    "Verdict",
    "WaitDistribution",
    "Weakness",
]

"""The classes of everything that the package returns, for type annotations and `isinstance`.

Get their objects from the functions that return them, and not by calling the classes.

>>> from sirtommy_widget.types import Results
>>> def luck_margin(results: Results) -> float:
...     low, high = results.interval or (0, 0)
...     return (high - low) / 2
>>> round(luck_margin(st.simulate(st.strategies.closest, 1000)), 2)
0.02
"""

from ._classroom.marking.classwork import Classwork
from ._classroom.marking.disagreements import Disagreement
from ._classroom.marking.entries import Entry, Problem, Standing
from ._classroom.marking.papers import Answer
from ._classroom.tournament.standings import Failure, Place, Tournament
from ._coach.advice import Advice, Option
from ._coach.mistakes import Mistake
from ._coach.review import Decision, Review
from ._game.step import Step
from ._link.table.tally import Tally
from ._simulation.experiments.answers import Estimate, Sample
from ._simulation.experiments.comparison import Comparison
from ._simulation.experiments.diagnosis import Diagnosis, Weakness
from ._simulation.experiments.difference import Difference
from ._simulation.experiments.results import Results
from ._simulation.experiments.split import Group, Split
from ._simulation.tuning.tuning import Tuning
from ._solver.solver import Solution
from ._worksheets.checking import Verdict
from ._worksheets.puzzle import Puzzle
from ._worksheets.variant import Variant
from .odds import Odds, WaitDistribution

__all__ = [
    "Advice",
    "Answer",
    "Classwork",
    "Comparison",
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

"""The classes of everything that the package returns, for type annotations and `isinstance`.

Get their objects from the functions that return them, and not by calling the classes.

>>> from sirtommy_widget.types import Results
>>> def luck_margin(results: Results) -> float:
...     low, high = results.interval or (0, 0)
...     return (high - low) / 2
>>> round(luck_margin(st.simulate(st.strategies.closest, 1000)), 2)
0.02
"""

from ._analysis.advice import Advice, Option
from ._analysis.mistakes import Mistake
from ._analysis.review import Decision, Review
from ._analysis.solver import Solution
from ._game.step import Step
from ._lessons.checks import Verdict
from ._marking.classwork import Classwork
from ._marking.disagreements import Disagreement
from ._marking.entries import Entry, Problem, Standing
from ._questions.answers import Estimate, Sample
from ._questions.comparison import Comparison
from ._questions.diagnosis import Diagnosis, Weakness
from ._questions.difference import Difference
from ._questions.results import Results
from ._questions.split import Group, Split
from ._tournament.standings import Failure, Place, Tournament
from ._widget.tally import Tally
from .odds import Odds, WaitDistribution

__all__ = [
    "Advice",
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
    "Results",
    "Review",
    "Sample",
    "Solution",
    "Split",
    "Standing",
    "Step",
    "Tally",
    "Tournament",
    "Verdict",
    "WaitDistribution",
    "Weakness",
]

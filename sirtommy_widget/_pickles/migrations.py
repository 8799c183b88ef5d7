"""The classes that earlier releases named in their pickles. Each loads as today's."""

from typing import Any

from .._game.strategy import resolved
from .._simulation.experiments.answers import Answers, Estimate, Sample
from .._simulation.experiments.comparison import Comparison
from .._simulation.experiments.difference import Difference
from .._simulation.experiments.results import Results
from .._simulation.running.deals import Deals
from .._simulation.running.options import RunOptions


def _become(old: object, new: object) -> None:
    vars(old).update(vars(new))
    old.__class__ = type(new)


class _FirstDeals:
    def __setstate__(self, old: dict[str, Any]) -> None:
        _become(self, Deals(old["rules"], old["numbers"], lists_orders=old["counted"]))


class _FirstResults:
    def __setstate__(self, old: dict[str, Any]) -> None:
        kept = {key: old[key] for key in ("name", "scores", "partial", "_deals")}
        _become(self, Results(_strategy=resolved(old["_strategy"]), **kept))


class _FirstComparison:
    def __setstate__(self, old: dict[str, Any]) -> None:
        kept = {key: old[key] for key in ("results", "differences", "_is_retest")}
        _become(self, Comparison(_options=old["_manner"], **kept))


class _FirstEstimate:
    today: type[Answers] = Estimate

    def __setstate__(self, old: dict[str, Any]) -> None:
        del old["games"], old["trials"]
        _become(self, self.today(_label="", **old))


class _FirstSample(_FirstEstimate):
    today = Sample


RELEASE_21B76CB = {
    "Comparison": _FirstComparison,
    "Deals": _FirstDeals,
    "Difference": Difference,
    "Estimate": _FirstEstimate,
    "Manner": RunOptions,
    "Results": _FirstResults,
    "Sample": _FirstSample,
}
# Today's classes can still take these pickles' attributes as they are.
RELEASE_9BCA5C4 = {
    "Comparison": Comparison,
    "Deals": Deals,
    "Difference": Difference,
    "Estimate": Estimate,
    "Results": Results,
    "RunOptions": RunOptions,
    "Sample": Sample,
}

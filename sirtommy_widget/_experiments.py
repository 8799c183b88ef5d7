"""The classes that release 21b76cb named in its pickles. Each turns into today's as it loads.

Nothing but `pickle` imports this module.
"""

import sys
from typing import Any

from ._game.strategy import resolved
from ._questions import answers, comparison, results
from ._questions.difference import Difference as Difference
from ._running import deals
from ._running.options import RunOptions

for _old_module in ("comparison", "deals", "questions", "results", "run"):
    sys.modules[f"{__name__}.{_old_module}"] = sys.modules[__name__]


def _become(old: object, new: object) -> None:
    vars(old).update(vars(new))
    old.__class__ = type(new)


class Deals:
    def __setstate__(self, old: dict[str, Any]) -> None:
        _become(self, deals.Deals(old["rules"], old["numbers"], lists_orders=old["counted"]))


class Manner:
    def __setstate__(self, old: dict[str, Any]) -> None:
        _become(self, RunOptions(**old))


class Results:
    def __setstate__(self, old: dict[str, Any]) -> None:
        kept = {key: old[key] for key in ("name", "scores", "partial", "_deals")}
        _become(self, results.Results(_strategy=resolved(old["_strategy"]), **kept))


class Comparison:
    def __setstate__(self, old: dict[str, Any]) -> None:
        kept = {key: old[key] for key in ("results", "differences", "_deals", "_is_retest")}
        strategies = {label: resolved(each) for label, each in old["_strategies"].items()}
        _become(
            self, comparison.Comparison(_strategies=strategies, _options=old["_manner"], **kept)
        )


class Estimate:
    today: type[answers.Answers] = answers.Estimate

    def __setstate__(self, old: dict[str, Any]) -> None:
        del old["games"], old["trials"]
        _become(self, self.today(**old))


class Sample(Estimate):
    today = answers.Sample

"""Reads an experiment's `exact=`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import log
from numbers import Rational
from typing import Any

from .._base.errors import BadInput, quoted
from .._base.words import Message, percent
from .._simulation.running.outcomes import Kind, Outcome, as_outcome
from .experiment_counts import as_kind, check_variety, storable

_SURPRISE = 20
_ROUNDING = 0.011  # chances typed to two decimals seldom add up to 1


@dataclass(frozen=True)
class Law:
    """Either each outcome's chance, or only the mean."""

    chances: dict[Outcome, Fraction]
    mean: Fraction | None = None
    in_fractions: bool = True  # none of it was given as a float, so fractions may be shown


def law_of(exact: object, kind: Kind, seen: Counter[Any]) -> Law:
    """`seen` is the rehearsal, which the law must not contradict."""
    if not isinstance(exact, Mapping):
        if kind not in ("truth", "number"):
            raise BadInput("trials.exact_dict", value=quoted(exact))
        if kind == "number":
            return Law({}, _fraction(exact), isinstance(exact, Rational))
        chance = _chance(exact)
        exact = {True: exact, False: 1 - chance}
    chances: dict[Outcome, Fraction] = {}
    for key, given in exact.items():
        found = as_outcome(key)
        if found is None or (each := as_kind(kind, storable(found))) is None:
            raise BadInput("trials.exact_outcome", value=quoted(key))
        chances[each] = chances.get(each, 0) + _chance(given)
    in_fractions = all(isinstance(given, Rational) for given in exact.values())
    total = sum(chances.values(), Fraction())
    if abs(total - 1) > (0 if in_fractions else _ROUNDING):
        raise BadInput(
            "trials.exact_sum", total=str(total) if in_fractions else f"{float(total):g}"
        )
    for each in seen:
        if each not in chances or (in_fractions and not chances[each]):
            raise BadInput("trials.exact_lacks", value=quoted(each))
    check_variety(kind, chances)
    for each, chance in chances.items():
        _check_chance(each, float(chance), seen[each], seen.total())
    return Law(chances, None, in_fractions)


def _check_chance(each: Outcome, chance: float, hits: int, trials: int) -> None:
    """By Chernoff's bound, a true chance fails this less than once in a hundred million."""
    share, near = hits / trials, min(max(chance, 1e-4), 1 - 1e-4)
    sides = (share, near), (1 - share, 1 - near)
    if trials * sum(found * log(found / due) for found, due in sides if found) > _SURPRISE:
        what = Message("trials.chance_of", value=quoted(each))
        exact, found = percent(chance), percent(share)
        raise BadInput("trials.exact_far", what=what, exact=exact, found=found, trials=trials)


def _fraction(value: object) -> Fraction:
    found = as_outcome(value)
    if isinstance(found, bool) or not isinstance(found, int | float):
        raise BadInput("trials.exact_number", value=quoted(value))
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(str(found))


def _chance(value: object) -> Fraction:
    if not 0 <= (chance := _fraction(value)) <= 1:
        raise BadInput("trials.exact_chance", value=quoted(value))
    return chance

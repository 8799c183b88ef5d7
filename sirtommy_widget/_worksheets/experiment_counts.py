"""What an experiment has counted, in memory and as the plain data that is stored and pooled."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from .._base.errors import BadInput
from .._rules.cards import Card, code
from .._simulation.running.outcomes import Kind, Outcome, Single, kind_of, natural_order

# A stored format: [[the slider's place, shuffles, [[outcome, count], ...]], ...].
# An outcome is a bool, a number, a text or a list of two of those. Nothing counted is [].
Counts: TypeAlias = list[list[Any]]

MOST_SHUFFLES = 1_000_000
MOST_OUTCOMES: dict[Kind, int] = {"truth": 2, "number": 1000, "category": 60, "pair": 20}


@dataclass
class Tally:
    """The counts at one place of the slider. A shuffle in which `given` failed is no trial."""

    shuffles: int = 0
    seen: Counter[Outcome] = field(default_factory=Counter)

    @property
    def trials(self) -> int:
        return self.seen.total()


def counts_of(tallies: Mapping[int, Tally]) -> Counts:
    def rows(seen: Counter[Outcome]) -> list[list[Any]]:
        ordered = sorted(seen, key=natural_order)
        return [[list(each) if isinstance(each, tuple) else each, seen[each]] for each in ordered]

    return [
        [place, tally.shuffles, rows(tally.seen)]
        for place, tally in sorted(tallies.items())
        if tally.shuffles
    ]


def tallies_of(counts: Iterable[list[Any]]) -> dict[int, Tally]:
    tallies: dict[int, Tally] = {}
    for place, shuffles, rows in counts:
        tally = tallies.setdefault(place, Tally())
        tally.shuffles += shuffles
        for each, count in rows:
            tally.seen[tuple(each) if isinstance(each, list) else each] += count
    return tallies


def pooled(many: Iterable[Counts]) -> Counts:
    """Several students' counts of one experiment, added up."""
    return counts_of(tallies_of(entry for counts in many for entry in counts))


def shuffles_in(counts: Counts) -> int:
    return sum(shuffles for _, shuffles, _ in counts)


def storable(each: Outcome) -> Outcome:
    """A card becomes its code, and 0.1 + 0.2 the same outcome as 0.3."""

    def single(part: Single) -> Single:
        if isinstance(part, float):
            part = float(f"{round(part, 12):.12g}")
            return int(part) if part.is_integer() and abs(part) < 2**53 else part
        return code(part) if isinstance(part, Card) else part

    return (single(each[0]), single(each[1])) if isinstance(each, tuple) else single(each)


def as_kind(kind: Kind, each: Outcome) -> Outcome | None:
    """The outcome as an experiment of this kind counts it, or None if it cannot."""
    found = kind_of([each])
    if (kind, found) == ("number", "truth"):
        return int(each is True)
    return each if found == kind or (kind == "category" and found != "pair") else None


def check_variety(kind: Kind, outcomes: Iterable[Any]) -> None:
    """Refuse more different outcomes than a picture and a hand-in line can hold."""
    sides = zip(*outcomes, strict=True) if kind == "pair" else [outcomes]
    if any(len(set(side)) > MOST_OUTCOMES[kind] for side in sides):
        raise BadInput("lab.too_varied", most=MOST_OUTCOMES[kind])

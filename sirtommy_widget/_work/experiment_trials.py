"""Asks a teacher's function about one shuffled deck after another, and counts its answers.

It needs no NumPy. The counts are stored and pooled as plain data.
"""

import inspect
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

from .._core.cards import Card, code, codes
from .._core.deals import Cards, shuffled
from .._core.errors import BadInput, SirTommyError, WrongType, quoted
from .._core.strategy import name_of
from .._core.words import number
from .._simulation.asking import Query
from .._simulation.outcomes import Kind, Outcome, Single, as_outcome, kind_of, natural_order

# A stored format: [[the slider's place, shuffles, [[outcome, count], ...]], ...].
# An outcome is a bool, a number, a text or a list of two of those. Nothing counted is [].
Counts: TypeAlias = list[list[Any]]

MOST_SHUFFLES = 1_000_000
MOST_OUTCOMES: dict[Kind, int] = {"truth": 2, "number": 1000, "category": 60, "pair": 20}


@dataclass
class Counted:
    """The counts at one place of the slider. A shuffle in which `given` failed is no trial."""

    shuffles: int = 0
    seen: Counter[Outcome] = field(default_factory=Counter)

    @property
    def trials(self) -> int:
        return self.seen.total()


def counts_of(tallies: Mapping[int, Counted]) -> Counts:
    def rows(seen: Counter[Outcome]) -> list[list[Any]]:
        ordered = sorted(seen, key=natural_order)
        return [[list(each) if isinstance(each, tuple) else each, seen[each]] for each in ordered]

    return [
        [place, tally.shuffles, rows(tally.seen)]
        for place, tally in sorted(tallies.items())
        if tally.shuffles
    ]


def tallies_of(counts: Iterable[list[Any]]) -> dict[int, Counted]:
    tallies: dict[int, Counted] = {}
    for place, shuffles, rows in counts:
        tally = tallies.setdefault(place, Counted())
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


class WatchedDeck(tuple[Any, ...]):
    """A deck that notes which places a function looks at. Every card of a slice counts."""

    def __init__(self, _cards: object) -> None:
        self._places: set[int] = set()

    @property
    def places(self) -> list[int]:
        """With none noted, it gives all: comparing or joining decks cannot be watched."""
        return sorted(self._places or range(len(self)))

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        places = range(len(self))[at]
        self._places.update(places if isinstance(places, range) else [places])
        return found

    def __iter__(self) -> Iterator[Any]:
        return (self[place] for place in range(len(self)))

    def __contains__(self, card: object) -> bool:
        return any(each == card for each in self)

    def count(self, card: object) -> int:
        return sum(each == card for each in self)

    def index(
        self, card: object, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize
    ) -> int:
        for place in range(len(self))[start:stop]:
            if self[place] == card:
                return place
        return super().index(card, start, stop)  # for the usual error


MOST_SETTINGS = 100
_REHEARSED, _LONGEST_REHEARSAL, _CARDS_NAMED = 200, 20_000, 8


@dataclass(frozen=True)
class Slider:
    name: str
    values: tuple[Any, ...]


def slider_of(vary: object) -> Slider | None:
    if vary is None:
        return None
    if isinstance(vary, Mapping) and len(vary) == 1:
        ((name, given),) = vary.items()
        if isinstance(name, str) and isinstance(given, Iterable) and not isinstance(given, str):
            values = tuple(islice(given, MOST_SETTINGS + 1))
            are_plain = all(isinstance(as_outcome(each), int | float | str) for each in values)
            if are_plain and 0 < len(values) <= MOST_SETTINGS:
                return Slider(
                    name,
                    tuple(sorted(values, key=natural_order)) if isinstance(given, Set) else values,
                )
    raise BadInput("trials.bad_vary", value=quoted(vary), most=MOST_SETTINGS)


def with_setting(function: Any, setting: Mapping[str, object]) -> Any:
    """The function with the slider's value filled in, if it takes that."""
    try:
        inspect.signature(function).bind_partial(**setting)
    except (TypeError, ValueError):
        return function
    return partial(function, **setting) if setting else function


class Trial:
    """The experiment's query as it stands at one place of the slider."""

    def __init__(
        self, function: object, given: object, setting: Mapping[str, object], *, cards: bool
    ) -> None:
        self.setting, self.given = setting, with_setting(given, setting)
        self._query = query = Query(with_setting(function, setting), self.given, cards=bool(cards))
        if setting and callable(function) and (query.function, query.given) == (function, given):
            (name,) = setting
            argument = "cards" if cards else "ranks"
            raise WrongType("trials.takes_no_slider", name=name, argument=argument)
        query.check("function", *setting)

    def shown(self, deck: Cards) -> tuple[Card | int, ...]:
        """What the function is given."""
        return deck if self._query.cards else tuple([card.rank for card in deck])

    def answer(self, deck: Cards, shown: tuple[Any, ...] | None = None) -> Outcome | None:
        """None if `given` does not hold."""

        def refuse(error: Exception, function: object) -> None:
            name, cards = name_of(function), codes(deck[:_CARDS_NAMED])
            raise BadInput("lab.failed", name=name, cause=cause_of(error), cards=cards) from error

        found = self._query.answer(self.shown(deck) if shown is None else shown, refuse)
        return None if found is None else storable(found)

    def rehearsed(self, stock: Cards) -> list[Outcome | None]:
        """The answers on deals 1, 2, 3 and so on, until `given` has held a few times."""
        answers: list[Outcome | None] = []
        counted, first_decks = 0, _first_decks(stock)
        while len(answers) < (_REHEARSED if counted >= 10 else _LONGEST_REHEARSAL):
            deal = len(answers) + 1
            deck = first_decks[deal - 1] if deal <= _REHEARSED else shuffled(stock, deal)
            answers.append(self.answer(deck))
            counted += answers[-1] is not None
        if not counted:
            name = name_of(self.given)
            raise BadInput("trials.never_held", name=name, shuffles=number(len(answers)))
        return answers


def cause_of(error: Exception) -> str:
    """The error as text, since the browser can word only the widget's own messages."""
    if isinstance(error, SirTommyError):
        return str(error)
    return " ".join([f"{type(error).__name__}: {error}"[:300], *getattr(error, "__notes__", [])])


@lru_cache(maxsize=4)
def _first_decks(stock: Cards) -> list[Cards]:
    return [shuffled(stock, deal) for deal in range(1, _REHEARSED + 1)]

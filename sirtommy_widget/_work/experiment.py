"""An experiment with a deck, which a student runs by pressing buttons, and its exact law."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log
from numbers import Rational
from typing import Any, TypeAlias

from .._core.cards import codes
from .._core.deals import LAST_DEAL, Cards, shuffled
from .._core.errors import BadInput, WrongType, quoted, whole_number
from .._core.fingerprint import portable_fingerprint
from .._core.game import Game
from .._core.position import Position
from .._core.rules import STANDARD, Rules, checked_rules, ordered_deck
from .._core.strategy import name_of
from .._core.words import Message, percent, say
from .._simulation.frequencies import summary_of
from .._simulation.outcomes import Kind, Outcome, as_outcome, kind_of, layout_to_reshuffle
from .experiment_trials import (
    MOST_SHUFFLES,
    Counted,
    Counts,
    Trial,
    as_kind,
    cause_of,
    check_variety,
    counts_of,
    slider_of,
    storable,
    tallies_of,
    with_setting,
)
from .question import Shown

_SURPRISE = 20
_ROUNDING = 0.011  # chances typed to two decimals seldom add up to 1


@dataclass(frozen=True)
class Law:
    """Each outcome's chance, and for numbers their mean. Its author may give the mean alone."""

    chances: dict[Outcome, Fraction]
    mean: Fraction | float | None = None
    in_fractions: bool = True  # none of it was given as a float, so fractions may be shown


def law_of(exact: object, kind: Kind, seen: Counter[Any]) -> Law:
    """Read `exact=`. It must not contradict `seen`, the outcomes on the first decks."""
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
    mean = summary_of(chances, is_whole_law=True).mean if kind == "number" else None
    return Law(chances, mean, in_fractions)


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


Names: TypeAlias = Mapping[Any, str]

_LONGEST_TEXT = 300
_NEARLY_ALL_DIFFERENT = 190  # of the answers on the first 200 decks


class Experiment(Shown):
    """Buttons that shuffle a deck 1, 10, 100 or 1,000 times, and a picture of what came up.

    The function is tried at once on 200 decks, so that a faulty one is refused here.

    Args:
        function: A function of `ranks`, as for `sample`. It returns True or False, a number, a
            short text that names a category, or a pair of those.
        given: A function of `ranks`. Only the shuffles in which it is true are counted.
        cards: True gives the functions a tuple of `Card`, each with a `rank` and a `suit`.
        exact: What the student can uncover: the chance of True, the mean of a number, or a dict
            from each outcome to its chance. With `vary`, it may be a function of that name.
        vary: One name and up to 100 values for a slider, as in {"n": range(1, 14)}. The functions
            take the value by that name, and "{n}" in the title and the label shows it.
        title: The heading.
        label: What is counted, for the axis and the table. A pair has two labels.
        names: A dict from outcomes to the words for them, in the order to show. A pair has two.
        rules, start: As for `simulate`.
        seed: A number that fixes the shuffles. Students with different names still get their own.

    >>> from fractions import Fraction
    >>> either = st.Experiment(
    ...     lambda cards: cards[0].suit == "H" or cards[0].rank == 13,
    ...     cards=True, exact=Fraction(4, 13), title="A heart or a king?")
    >>> either.kind
    'truth'
    """

    def __init__(
        self,
        function: Callable[..., object],
        *,
        given: Callable[..., object] | None = None,
        cards: bool = False,
        exact: object = None,
        vary: Mapping[str, Iterable[object]] | None = None,
        title: str = "",
        label: str | Sequence[str] = "",
        names: Names | Sequence[Names] | None = None,
        rules: Rules = STANDARD,
        start: Game | Position | None = None,
        seed: int | None = None,
    ) -> None:
        layout = layout_to_reshuffle(start, checked_rules(rules))
        self.stock: Cards = layout.stock if layout else ordered_deck(rules)
        self.title, self.cards = _text("title", title), cards
        self.seed = None if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
        self.slider = slider = slider_of(vary)
        settings = [{slider.name: value} for value in slider.values] if slider else [{}]
        self.trials = [Trial(function, given, setting, cards=cards) for setting in settings]

        # Work follows this id, so it holds all that decides the counts, and none of the words.
        described = function, given, cards, sorted(codes(self.stock)), list(map(str, settings))
        self.id = portable_fingerprint(described).hex()[:10]
        self.school: tuple[int, str] | None = None  # the shipped worksheet that it is from

        self.rehearsal = answers = [trial.rehearsed(self.stock) for trial in self.trials]
        self.kind: Kind = _kind(function, answers)
        self.usual = [_usual(self.kind, each) for each in answers]  # They keep the axes steady.
        self.laws = [self._law(exact, *each) for each in enumerate(answers) if exact is not None]
        self.labels = [_text("label", each) for each in self._each_side("label", label or None, "")]
        self.names = [_names(each) for each in self._each_side("names", names, {})]
        if self.kind == "number" and self.names[0]:
            raise BadInput("trials.named_numbers")

    def run(self, shuffles: int = 1000, *, first_deal: int | None = None, place: int = 0) -> Counts:
        """Shuffle from code, and return the counts as a hand-in line holds them.

        Args:
            shuffles: How many times to shuffle, up to a million.
            first_deal: The number of the first deal. By default the deals are fresh ones.
            place: Which of the slider's values to use, counted from 0.

        >>> st.Experiment(lambda ranks: ranks[0] < 7).run(100, first_deal=1)
        [[0, 100, [[True, 45], [False, 55]]]]
        """
        shuffles = whole_number("shuffles", shuffles, 1, MOST_SHUFFLES)
        place = whole_number("place", place, 0, len(self.trials) - 1)
        first = first_deal_for(self, "", place) if first_deal is None else first_deal
        first, tally = whole_number("first_deal", first, 0, LAST_DEAL - shuffles), Counted()
        for deal in range(first, first + shuffles):
            count(self, tally, self.trials[place].answer(shuffled(self.stock, deal)))
        return counts_of({place: tally})

    def __repr__(self) -> str:
        return say("trials.as_text", title=worded(self, self.title, 0) or say("lab.title"))

    def _law(self, exact: object, place: int, answers: list[Outcome | None]) -> Law:
        setting = self.trials[place].setting
        try:
            found = with_setting(exact, setting)() if callable(exact) else exact
            return law_of(found, self.kind, Counter(each for each in answers if each is not None))
        except Exception as error:
            where = "".join(f"({name}={value})" for name, value in setting.items())
            raise BadInput("trials.bad_exact", where=where, cause=cause_of(error)) from error

    def _each_side(self, name: str, value: object, usual: object) -> Sequence[object]:
        if self.kind != "pair":
            return [usual if value is None else value]
        if value is None:
            return [usual, usual]
        if name == "names" and isinstance(value, Mapping):
            return [value, value]
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise BadInput("trials.needs_two", name=name, value=quoted(value))
        return value


def first_deal_for(experiment: Experiment, student: str, place: int) -> int:
    """The first of a block of deals that nobody else in a class has."""
    if experiment.seed is None:
        return secrets.randbits(62)
    digest = hashlib.sha256(ascii((experiment.seed, student, place)).encode()).digest()
    return int.from_bytes(digest[:7])


def count(experiment: Experiment, tally: Counted, answer: Outcome | None) -> Outcome | None:
    """Add one shuffle's answer to a tally, and return it as it was counted."""
    if answer is not None:
        if (counted := as_kind(experiment.kind, answer)) is None:
            usual = quoted(next(iter(experiment.usual[0])))
            raise BadInput("lab.other_kind", value=quoted(answer), usual=usual)
        if counted not in tally.seen:
            check_variety(experiment.kind, [*tally.seen, counted])
        tally.seen[answer := counted] += 1
    tally.shuffles += 1
    return answer


def worded(experiment: Experiment, text: str, place: int) -> str:
    """A title or a label, with the slider's value in it."""
    for name, value in experiment.trials[place].setting.items():
        text = text.replace(f"{{{name}}}", str(value))
    return text


def checked_counts(experiment: Experiment, counts: Any) -> Counts:
    """Counts from a line or a browser, if this experiment could have given them."""

    def known(each: object) -> Outcome:
        found = as_outcome(each)
        if found is None or (counted := as_kind(experiment.kind, storable(found))) is None:
            raise ValueError(each)
        return counted

    try:
        tallies = tallies_of(
            [
                whole_number("place", place, 0, len(experiment.trials) - 1),
                whole_number("shuffles", shuffles, 0, MOST_SHUFFLES),
                [[known(each), whole_number("count", times, 1, shuffles)] for each, times in rows],
            ]
            for place, shuffles, rows in counts
        )
        for tally in tallies.values():
            check_variety(experiment.kind, tally.seen)
            whole_number("shuffles", tally.shuffles, tally.trials, MOST_SHUFFLES)
            if experiment.trials[0].given is None and tally.trials < tally.shuffles:
                raise ValueError(tally)
    except (TypeError, ValueError):
        raise BadInput("trials.bad_counts") from None
    return counts_of(tallies)


def _kind(function: object, answers: list[list[Outcome | None]]) -> Kind:
    kind = kind_of([each for row in answers for each in row if each is not None])
    if kind is None:
        raise BadInput("question.pairs_and_not", name=name_of(function))
    return kind


def _usual(kind: Kind, answers: list[Outcome | None]) -> set[Outcome]:
    found = {as_kind(kind, each) for each in answers if each is not None}
    usual = {each for each in found if each is not None}
    if len(usual) >= _NEARLY_ALL_DIFFERENT and kind == "number":
        raise BadInput("trials.all_different")
    check_variety(kind, usual)
    return usual


def _text(name: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise WrongType("trials.not_text", name=name, value=quoted(value), most=_LONGEST_TEXT)
    return value


def _names(names: object) -> dict[Outcome, str]:
    if not isinstance(names, Mapping):
        raise WrongType("trials.bad_names", value=quoted(names))
    named = {}
    for key, name in names.items():
        if (found := as_outcome(key)) is None or isinstance(found, tuple):
            raise WrongType("trials.bad_names", value=quoted(names))
        named[storable(found)] = _text("names", name)
    return named

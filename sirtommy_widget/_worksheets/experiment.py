"""An experiment with a deck, which a student runs by pressing buttons."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, TypeAlias

from .._base.errors import BadInput, WrongType, quoted, whole_number
from .._base.words import say
from .._game.game import Game
from .._game.strategy import name_of
from .._rules.cards import codes
from .._rules.deals import LAST_DEAL, shuffled
from .._rules.layout import Cards
from .._rules.position import Position
from .._rules.rules import STANDARD, Rules, checked_rules, ordered_deck
from .._simulation.running.outcomes import Kind, Outcome, as_outcome, kind_of
from .._simulation.running.stocks import layout_to_reshuffle
from .experiment_counts import (
    MOST_SHUFFLES,
    Counts,
    Tally,
    as_kind,
    check_variety,
    counts_of,
    storable,
    tallies_of,
)
from .experiment_law import Law, law_of
from .experiment_trials import Trial, cause_of, slider_of, with_setting

Names: TypeAlias = Mapping[Any, str]

_LONGEST_TEXT = 300
_NEARLY_ALL_DIFFERENT = 190  # of the 200 rehearsed


class Experiment:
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

        answers = [trial.rehearsed(self.stock) for trial in self.trials]
        self.kind: Kind = _kind(function, answers)
        self.usual = [_usual(self.kind, each) for each in answers]  # for steady axes
        self.laws = [self._law(exact, *each) for each in enumerate(answers) if exact is not None]
        self.labels = [_text("label", each) for each in self._each_side("label", label or None, "")]
        self.names = [_names(each) for each in self._each_side("names", names, {})]
        if self.kind == "number" and self.names[0]:
            raise BadInput("trials.named_numbers")

        # Hand-in lines depend on this. A function's answers are the same in every Python, and
        # its code is not.
        is_repeatable = answers[-1] == self.trials[-1].rehearsed(self.stock)
        described = [title, self.labels, self.kind, codes(self.stock), answers * is_repeatable]
        described += [list(map(str, setting.values())) for setting in settings]
        self.identity = hashlib.sha256(json.dumps(described).encode()).hexdigest()[:16]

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
        first, tally = whole_number("first_deal", first, 0, LAST_DEAL - shuffles), Tally()
        for deal in range(first, first + shuffles):
            count(self, tally, self.trials[place].answer(shuffled(self.stock, deal)))
        return counts_of({place: tally})

    def __repr__(self) -> str:
        return say("trials.as_text", title=worded(self, self.title, 0) or say("lab.title"))

    def _repr_mimebundle_(self, **options: object) -> object:
        return import_module("sirtommy_widget._widget.sheet").shown(self, **options)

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


def count(experiment: Experiment, tally: Tally, answer: Outcome | None) -> Outcome | None:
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

"""Asks a teacher's function about one shuffled deck after another, with no NumPy."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from .._base.errors import BadInput, SirTommyError, WrongType, quoted
from .._base.words import number
from .._game.strategy import check_function, name_of
from .._rules.cards import Card, codes
from .._rules.deals import shuffled
from .._rules.layout import Cards
from .._simulation.running.outcomes import (
    Outcome,
    as_outcome,
    natural_order,
    note_if_suits_wanted,
    outcome,
    truth,
)
from .experiment_counts import storable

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
    """The question as it stands at one place of the slider."""

    def __init__(
        self, function: object, given: object, setting: Mapping[str, object], *, cards: bool
    ) -> None:
        self.setting, self._sees_suits = setting, cards
        self.function: Callable[[Any], object] = with_setting(function, setting)
        self.given: Callable[[Any], object] | None = with_setting(given, setting)
        argument = "cards" if cards else "ranks"
        if setting and callable(function) and (self.function, self.given) == (function, given):
            (name,) = setting
            raise WrongType("trials.takes_no_slider", name=name, argument=argument)
        argument = ", ".join([argument, *setting])
        check_function(self.function, "function", argument)
        if given is not None:
            check_function(self.given, "given", argument)

    def shown(self, deck: Cards) -> tuple[Card | int, ...]:
        """What the function is given."""
        return deck if self._sees_suits else tuple([card.rank for card in deck])

    def answer(self, deck: Cards, shown: tuple[Any, ...] | None = None) -> Outcome | None:
        """None if `given` does not hold."""
        shown, asked = self.shown(deck) if shown is None else shown, self.given
        try:
            if asked is not None and not truth(asked, asked(shown)):
                return None
            asked = self.function
            return storable(outcome(asked, asked(shown)))
        except Exception as error:
            note_if_suits_wanted(error)
            cards = codes(deck[:_CARDS_NAMED])
            name = name_of(asked)  # a partial's name has the slider's value
            raise BadInput("lab.failed", name=name, cause=cause_of(error), cards=cards) from error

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
    """As text, since the browser has only the widget's own messages."""
    if isinstance(error, SirTommyError):
        return str(error)
    return " ".join([f"{type(error).__name__}: {error}"[:300], *getattr(error, "__notes__", [])])


@lru_cache(maxsize=4)
def _first_decks(stock: Cards) -> list[Cards]:
    return [shuffled(stock, deal) for deal in range(1, _REHEARSED + 1)]

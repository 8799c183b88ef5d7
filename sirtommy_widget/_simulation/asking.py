"""Asks a user's function about a deck, for `chance`, `sample`, `Results.by` and `Experiment`.

It needs no NumPy, because a worksheet's experiments run without it.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from .._core.strategy import check_function
from .._core.words import say
from .outcomes import outcome, truth

OfRanks: TypeAlias = Callable[[tuple[int, ...]], object]
OfDeck: TypeAlias = Callable[[tuple[Any, ...]], object]  # It takes ranks, or cards.


@dataclass(frozen=True)
class Query:
    """A function of a deck, and the condition under which it is asked."""

    function: OfDeck
    given: OfDeck | None = None
    _: KW_ONLY
    cards: bool | None = False  # It is None where the user cannot ask for cards.
    checked: Callable[[object, object], Any] = outcome  # It takes the function and its answer.

    def check(self, name: str, *more_arguments: str) -> None:
        """Refuse functions that cannot take a deck. `name` is the argument that the user gave."""
        argument = ", ".join(["cards" if self.cards else "ranks", *more_arguments])
        check_function(self.function, name, argument)
        if self.given is not None:
            check_function(self.given, "given", argument)

    def answer(self, deck: tuple[Any, ...], on_error: Callable[[Exception, object], None]) -> Any:
        """None if `given` does not hold. `on_error` hears which function failed, and may raise."""
        asked = self.given
        try:
            if asked is not None and not truth(asked, asked(deck)):
                return None
            asked = self.function
            return self.checked(asked, asked(deck))
        except Exception as error:
            if self.cards is not None and _took_a_rank_for_a_card(error):
                error.add_note(say("question.wants_cards"))
            on_error(error, asked)
            raise


def _took_a_rank_for_a_card(error: Exception) -> bool:
    return (
        isinstance(error, AttributeError)
        and type(error.obj) is int
        and error.name in ("rank", "suit")
    )

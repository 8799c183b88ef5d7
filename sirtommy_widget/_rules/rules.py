"""The size of the game."""

from dataclasses import dataclass
from functools import cache

from .._base.errors import WrongType, quoted, whole_number
from .cards import KING, SUITS, Card
from .pickling import as_plain_data

MOST_PILES = 8


@dataclass(frozen=True, slots=True)
class Rules:
    """The size of the game.

    Args:
        piles: How many waste piles there are, from 1 to 8.
        ranks: How many ranks the deck has, from 1 to 13.
        suits: How many suits it has, from 1 to 4. There is one foundation for each.

    >>> st.Game(1, rules=st.Rules(piles=2, ranks=5, suits=2)).stock_size
    10
    """

    piles: int = 4
    ranks: int = 13
    suits: int = 4

    __reduce_ex__ = as_plain_data

    def __post_init__(self) -> None:
        for name, most in (("piles", MOST_PILES), ("ranks", KING), ("suits", len(SUITS))):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 1, most))

    @property
    def cards(self) -> int:
        """The number of cards in the deck."""
        return self.ranks * self.suits


STANDARD = Rules()


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise WrongType("input.rules", value=quoted(rules))
    return rules


@cache
def ordered_deck(rules: Rules) -> tuple[Card, ...]:
    """The deck by rank, aces first, with suits C D H S within a rank."""
    ranks = range(1, rules.ranks + 1)
    return tuple(Card(rank, suit) for rank in ranks for suit in SUITS[: rules.suits])

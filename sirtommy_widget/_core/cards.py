"""Cards, and reading them as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .errors import BadInput, WrongType, as_int, quoted, whole_number
from .words import Message

SUITS = "CDHS"
KING = 13
LONGEST_TEXT = 65_536

# Cyrillic Т is туз, the ace. Cyrillic А, С and Н can only be meant as their Latin doubles.
_RANKS = {str(rank): rank for rank in range(1, KING + 1)} | {
    "A": 1, "T": 10, "J": 11, "Q": 12, "K": 13, "Т": 1, "А": 1, "В": 11, "Д": 12, "К": 13,
}  # fmt: skip
_SUITS = {
    sign: suit
    for suit, signs in zip(SUITS, ("C♣♧С", "D♦♢", "H♥♡Н", "S♠♤"), strict=True)
    for sign in signs
}
_SEPARATORS = re.compile(r"[\s,;\[\]()'\"“”‘’«»]+")


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A card.

    Args:
        rank: From 1 (ace) to 13 (king).
        suit: "C", "D", "H" or "S".

    >>> st.Card(12, "H")
    Q♥
    """

    rank: int
    suit: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", whole_number("rank", self.rank, 1, KING))
        if self.suit not in tuple(SUITS):
            raise BadInput("cards.bad_suit", value=quoted(self.suit))

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card as people write it.

        Args:
            text: The rank and then the suit, as in "TD", "10d", "10♦" or "Д♥".

        >>> st.Card.parse("10d").rank
        10
        """
        if not isinstance(text, str):
            raise WrongType("cards.unreadable", value=quoted(text))
        (written,) = read_cards([text])
        if written.suit is None:
            raise BadInput("cards.no_suit", value=quoted(text))
        return cls(written.rank, written.suit)

    def __repr__(self) -> str:
        return Message("cards.one", card=code(self)).worded("en")


class Written(NamedTuple):
    """A card as someone wrote it, perhaps without its suit."""

    rank: int
    suit: str | None = None


def code(card: Card | Written) -> str:
    """Write a card as messages and the front end take it, such as "12H"."""
    return f"{card.rank}{card.suit or ''}"


def codes(cards: Iterable[Card | Written]) -> list[str]:
    return [code(card) for card in cards]


def read_cards(cards: object) -> list[Written]:
    """Read a line of text, or a list of cards, ranks and texts."""
    return read_card_groups([cards])[0]


def read_rank(text: str) -> int:
    word = visible_text(text[:99]).strip().upper()
    if word not in _RANKS:
        raise BadInput("cards.not_a_rank", value=quoted(text))
    return _RANKS[word]


def read_card_groups(groups: Iterable[object]) -> list[list[Written]]:
    """Read several lists that one person wrote together, and so in one alphabet."""
    items = [_items(group) for group in groups]
    letters = "".join(item for group in items for item in group if isinstance(item, str)).upper()
    if "T" in letters and re.search("[А-Я]", letters):
        raise BadInput("cards.ambiguous_t")
    return [[_read(item) for item in group] for group in items]


def visible_text(text: str) -> str:
    """Text without a BOM, zero-width marks or emoji selectors, and with plain letters."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").replace("\ufe0e", "")
    return "".join(sign for sign in text if unicodedata.category(sign) != "Cf")


def _items(cards: object) -> list[object]:
    if isinstance(cards, str):
        if len(cards) > LONGEST_TEXT:
            raise BadInput("cards.too_many")
        cards = [word for word in _SEPARATORS.split(visible_text(cards)) if word]
    if not isinstance(cards, Iterable) or isinstance(cards, bytes | set | frozenset | dict):
        raise WrongType("cards.not_cards", value=quoted(cards))
    items = list(islice(cards, 1001))
    if len(items) > 1000 or any(isinstance(i, str) and len(i) > LONGEST_TEXT for i in items):
        raise BadInput("cards.too_many")
    return items


def _read(item: object) -> Written:
    if isinstance(item, Card):
        return Written(item.rank, item.suit)
    if (rank := as_int(item)) is not None and 1 <= rank <= KING:
        return Written(rank)
    if isinstance(item, str):
        word = _SEPARATORS.sub("", visible_text(item)).upper()
        if word in _RANKS:
            return Written(_RANKS[word])
        if word[:-1] in _RANKS and word[-1] in _SUITS:
            return Written(_RANKS[word[:-1]], _SUITS[word[-1]])
    raise BadInput("cards.unreadable", value=quoted(item))

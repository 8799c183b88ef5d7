"""Deal numbers, ours and PySolFC's. The deck that a number gives must never change."""

import random
import re
import secrets
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from .._base.errors import BadInput, WrongType, as_int, quoted
from .cards import KING, Card, visible_text
from .rules import STANDARD, Rules, ordered_deck

Deal: TypeAlias = int | str
Item = TypeVar("Item")

LAST_DEAL = 2**64 - 1
SHORT_DEALS = 999_999
GOLDEN_GAMMA = 0x9E3779B97F4A7C15

_FIRST_LONG_PYSOL = 32_000  # PySolFC's lower numbers are Microsoft FreeCell's
_LAST_PYSOL = 10**20
_LAST_MICROSOFT = 2**33 - 1
_DEAL_TEXT = re.compile(r"(pysol(?:fc)?:?)?(#)?(ms)?([0-9]{1,40})")


def random_deal() -> int:
    """A number short enough to read out, whatever `random.seed` was given."""
    return secrets.randbelow(SHORT_DEALS) + 1


def canonical_deal(deal: object) -> Deal:
    """Our number as an int, or PySolFC's as "pysol:24" or "pysol:ms32000"."""
    if isinstance(deal, str):
        return _read_deal(deal)
    found = as_int(deal)
    if found is None:
        raise WrongType("deal.unreadable", value=quoted(deal))
    if not 0 <= found <= LAST_DEAL:
        raise BadInput("deal.out_of_range", value=quoted(found), last=str(LAST_DEAL))
    return found


def _read_deal(text: str) -> Deal:
    cleaned = "".join(visible_text(text[:200]).lower().split()).strip("'\"“”«»")
    found = _DEAL_TEXT.fullmatch(re.sub(r"(?<=\d)[,_](?=\d{3}(?!\d))", "", cleaned))
    if not found or len(text) > 200:
        raise BadInput("deal.unreadable", value=quoted(text))
    pysol, hash_sign, microsoft, digits = found.groups()
    value = int(digits)
    if not (pysol or hash_sign or microsoft):
        return canonical_deal(value)
    if not 1 <= value <= (_LAST_MICROSOFT if microsoft else _LAST_PYSOL):
        raise BadInput("deal.pysol_range", value=quoted(text))
    return f"pysol:ms{value}" if microsoft and value >= _FIRST_LONG_PYSOL else f"pysol:{value}"


def dealt_deck(deal: Deal, rules: Rules) -> tuple[Card, ...]:
    """The cards of a canonical deal, in the order dealt."""
    if isinstance(deal, int):
        return shuffled(ordered_deck(rules), deal)
    if rules.cards != STANDARD.cards:
        raise BadInput("deal.pysol_deck", deal=deal)
    name = deal.removeprefix("pysol:")
    value = int(name.removeprefix("ms"))
    if name.startswith("ms") or value < _FIRST_LONG_PYSOL:
        return _swapped(ordered_deck(rules), _microsoft_numbers(value))[::-1]
    source = random.Random(value)
    by_suit = [Card(rank, suit) for suit in "CSHD" for rank in range(1, KING + 1)]
    return _swapped(by_suit, (int(source.random() * size) for size in range(52, 1, -1)))[::-1]


def shuffled(cards: Iterable[Item], seed: int) -> tuple[Item, ...]:
    return _swapped(cards, _splitmix_numbers(seed))


def mix(z: Any) -> Any:
    """SplitMix64's output function, for an int or for an array of uint64."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & LAST_DEAL
    z = (z ^ z >> 27) * 0x94D049BB133111EB & LAST_DEAL
    return z ^ z >> 31


def _swapped(cards: Iterable[Item], numbers: Iterator[int]) -> tuple[Item, ...]:
    deck = list(cards)
    for i in range(len(deck) - 1, 0, -1):
        j = next(numbers) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    return tuple(deck)


def _splitmix_numbers(state: int) -> Iterator[int]:
    while True:
        state = (state + GOLDEN_GAMMA) & LAST_DEAL
        yield mix(state)


def _microsoft_numbers(seed: int) -> Iterator[int]:
    state = seed % 2**32
    while True:
        state = (214_013 * state + 2_531_011) % 2**32
        high = state >> 16
        if seed < 2**31:
            yield high & 0x7FFF
        elif seed < 2**32:
            yield high | 0x8000
        else:
            yield high + 1

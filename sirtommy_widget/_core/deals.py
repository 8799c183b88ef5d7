"""Where every card lies, and how a game starts: from a deal's number, a deck or a written position.

Deal numbers are ours or PySolFC's. The deck that a number gives must never change.
"""

import random
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

from .cards import (
    KING,
    SUITS,
    Card,
    Written,
    code,
    codes,
    read_card_groups,
    read_cards,
    visible_text,
)
from .errors import BadInput, IllegalMove, WrongType, as_int, quoted, whole_number
from .position import Position, check, foundation_for, from_pile, replaced
from .rules import MOST_PILES, STANDARD, Move, Rules, ordered_deck

Cards: TypeAlias = tuple[Card, ...]


@dataclass(frozen=True)
class Layout:
    stock: Cards = field(repr=False)  # in the order dealt
    card: Card | None
    piles: tuple[Cards, ...]
    foundations: tuple[Cards, ...]

    @classmethod
    def face_down(cls, deck: Cards, rules: Rules) -> "Layout":
        return cls(deck, None, ((),) * rules.piles, ((),) * rules.suits)

    @cached_property
    def position(self) -> Position:
        piles = tuple(tuple(card.rank for card in pile) for pile in self.piles)
        foundations = tuple(map(len, self.foundations))
        cards = len(self.stock) + (self.card is not None) + sum(map(len, piles)) + sum(foundations)
        unseen = [0] * (cards // len(foundations) + 1)
        for card in self.stock:
            unseen[card.rank] += 1
        tops = tuple(pile[-1] if pile else 0 for pile in piles)
        return Position(self.card.rank if self.card else 0, tops, piles, foundations, tuple(unseen))

    def moved_card(self, move: Move) -> Card:
        """The face-up card that a build or a placement takes."""
        if move.kind == "build" and move.pile is not None:
            return self.piles[move.pile][-1]
        assert self.card is not None
        return self.card

    def covered_by(self, pile: int) -> list[Card]:
        """The cards that the waiting one would bury on this pile."""
        return [card for card in self.piles[pile] if card.rank < self.position.card]

    def after(self, move: Move) -> "Layout":
        self._check(move)
        if move.kind == "draw":
            return Layout(self.stock[1:], self.stock[0], self.piles, self.foundations)
        card, piles, foundations = self.moved_card(move), self.piles, self.foundations
        if move.kind == "build":
            index = foundation_for(self.position, card.rank)
            foundations = replaced(foundations, index, (*foundations[index], card))
        if move.pile is not None:
            pile = piles[move.pile]
            piles = replaced(piles, move.pile, pile[:-1] if from_pile(move) else (*pile, card))
        return Layout(self.stock, self.card if from_pile(move) else None, piles, foundations)

    def _check(self, move: Move) -> None:
        try:
            check(self.position, move)
        except IllegalMove as refusal:
            if "card" in refusal.params:  # a position knows the rank; add the suit
                refusal.params["card"] = code(self.moved_card(move))
            raise IllegalMove(refusal.key, **refusal.params) from None


Deal: TypeAlias = int | str
Item = TypeVar("Item")

LAST_DEAL = 2**64 - 1
SHORT_DEALS = 999_999
GOLDEN_GAMMA = 0x9E3779B97F4A7C15

_FIRST_LONG_PYSOL = 32_000  # PySolFC's lower numbers are Microsoft FreeCell's
_LAST_PYSOL = 10**20
_LAST_MICROSOFT = 2**33 - 1
_DEAL_TEXT = re.compile(r"(pysol(?:fc)?:?)?(#)?(ms)?([0-9]{1,40})")


class RandomDeal(int):
    """A number that was picked at random. A room keeps the first pick when a cell is run again."""

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return int, (int(self),)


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


def given_deck(deck: object, rules: Rules) -> Cards:
    written = read_cards(deck)
    check_cards(written, rules, whole=True)
    return with_suits(written)


def deck_starting_with(first: object, seed: object, rules: Rules) -> Cards:
    written = read_cards(first)
    check_cards(written, rules, whole=False)
    cards = with_suits(written)
    return cards + _rest_shuffled(cards, seed, rules)


def set_position(
    foundations: object, piles: object, card: object, seed: object, rules: Rules
) -> Layout:
    if isinstance(piles, str) or not isinstance(piles, Iterable):
        raise WrongType("setup.piles_not_a_list", value=quoted(piles))
    if isinstance(foundations, list | tuple):
        foundations = [top for top in map(_top, foundations) if top]
    waiting = [card] if card else []
    tops, drawn, *heaps = read_card_groups([foundations, waiting, *islice(piles, MOST_PILES + 1)])
    if len(tops) > rules.suits:
        raise BadInput("setup.too_many_foundations", given=len(tops), most=rules.suits)
    if len(heaps) > rules.piles:
        raise BadInput("setup.too_many_piles", most=rules.piles)

    groups = [[*map(Written, range(1, top.rank)), top] for top in tops]
    groups = [*_padded(groups, rules.suits), *_padded(heaps, rules.piles), drawn]
    written = list(chain.from_iterable(groups))
    check_cards(written, rules, whole=False)
    shown = with_suits(written)
    cards = iter(shown)
    *laid, last = (tuple(islice(cards, len(group))) for group in groups)
    return Layout(
        stock=_rest_shuffled(shown, seed, rules),
        card=last[0] if last else None,
        piles=tuple(laid[rules.suits :]),
        foundations=tuple(laid[: rules.suits]),
    )


def check_cards(written: list[Written], rules: Rules, *, whole: bool) -> None:
    """Name any card that is foreign or doubled and, in a `whole` deck, any that is missing."""
    deck = ordered_deck(rules)
    suits = (None, *SUITS[: rules.suits])
    if foreign := [card for card in written if card.rank > rules.ranks or card.suit not in suits]:
        raise BadInput("setup.foreign", cards=codes(dict.fromkeys(foreign)), rules=repr(rules))

    if all(card.suit for card in written):
        given, expected = Counter(codes(written)), Counter(codes(deck))
    else:
        given = Counter(str(card.rank) for card in written)
        expected = Counter(str(card.rank) for card in deck)
    named = Counter(code(card) for card in written if card.suit)
    doubled = list(given - expected) or [name for name, count in named.items() if count > 1]
    missing = list((expected - given).elements()) if whole else []
    if doubled and missing:
        raise BadInput("setup.doubled_and_missing", doubled=doubled, missing=missing)
    if doubled:
        raise BadInput("setup.doubled", doubled=doubled, suits=rules.suits)
    if missing:
        raise BadInput("setup.missing", missing=missing, given=len(written), cards=rules.cards)


def with_suits(written: list[Written]) -> Cards:
    """Keep named suits, and give each other card the first that is free for its rank."""
    taken = {card for card in written if card.suit}
    cards = []
    for rank, suit in written:
        suit = suit or next(free for free in SUITS if (rank, free) not in taken)
        taken.add(Written(rank, suit))
        cards.append(Card(rank, suit))
    return tuple(cards)


def _padded(groups: list[list[Written]], count: int) -> list[list[Written]]:
    return groups + [[] for _ in range(count - len(groups))]


def _top(foundation: object) -> object:
    """A foundation may be given by its top, or whole, as `Game.foundations` has it."""
    return foundation[-1] if isinstance(foundation, list | tuple) and foundation else foundation


def _rest_shuffled(used: Cards, seed: object, rules: Rules) -> Cards:
    seed = random_deal() if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
    return shuffled((card for card in ordered_deck(rules) if card not in used), seed)

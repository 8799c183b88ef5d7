"""Starting layouts from a deck or a position that someone wrote down."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice

from .._base.errors import BadInput, WrongType, quoted, whole_number
from .cards import SUITS, Card, Written, code, codes, read_card_groups, read_cards
from .deals import LAST_DEAL, random_deal, shuffled
from .layout import Cards, Layout
from .rules import MOST_PILES, Rules, ordered_deck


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

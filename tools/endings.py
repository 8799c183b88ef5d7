"""Finds the endings to count, and prints their list: python -m tools.endings

The list is `_assets/endings.json`. Users' worksheets name an ending by its place, so the released
list never changes, and `tools.regenerate` leaves it alone.

It lays out the last few cards at random and solves each layout exactly, which takes a minute.
"""

import json
import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from math import factorial
from typing import NamedTuple, TypeAlias

from sirtommy_widget import Game
from sirtommy_widget._core.cards import KING
from sirtommy_widget._core.lookahead import is_locked
from sirtommy_widget._core.position import replaced
from sirtommy_widget.strategies import closest

Ranks: TypeAlias = tuple[int, ...]
Piles: TypeAlias = tuple[Ranks, ...]
Row: TypeAlias = tuple[Ranks, Piles, int, list[str]]

EACH = 120
SIZES = (2, 3, 4)
# The two unfinished foundations. With one, or two far apart, the traditional advice is right.
UNFINISHED = ((8, 9), (8, 8), (7, 9), (7, 8), (6, 9), (7, 7), (6, 8), (5, 9))
# The traditional advice is right in one ending of five, or students could simply rule it out.
ADVICE_RIGHT = EACH // 5


class Layout(NamedTuple):
    foundations: Ranks
    piles: Piles
    card: int
    hidden: frozenset[int]


is_lost = lru_cache(maxsize=200_000)(is_locked)


def builds(foundations: Ranks, piles: Piles, card: int) -> Iterator[tuple[Ranks, Piles, int]]:
    """The foundations, the piles and the waiting card after each move that sends a card up."""

    def raised(rank: int) -> Ranks:
        return tuple(sorted(replaced(foundations, foundations.index(rank - 1), rank)))

    if card - 1 in foundations:
        yield raised(card), piles, 0
    for at, pile in enumerate(piles):
        if pile and pile[-1] - 1 in foundations:
            yield raised(pile[-1]), tuple(sorted(replaced(piles, at, pile[:-1]))), card


def placements(piles: Piles, card: int) -> list[Piles]:
    return [tuple(sorted(replaced(piles, at, (*pile, card)))) for at, pile in enumerate(piles)]


@lru_cache(maxsize=200_000)
def wins_blind(foundations: Ranks, piles: Piles, card: int, hidden: frozenset[int]) -> int:
    """How many orders are won by a player who sees none, and never holds a card back."""
    if built := list(builds(foundations, piles, card)):
        return max(wins_blind(*after, hidden) for after in built)
    if card:
        return max(wins_blind(foundations, after, 0, hidden) for after in placements(piles, card))
    if hidden and not is_lost(piles, foundations):
        return sum(wins_blind(foundations, piles, rank, hidden - {rank}) for rank in hidden)
    return not any(piles)


@lru_cache(maxsize=200_000)
def can_win(foundations: Ranks, piles: Piles, card: int, order: Ranks) -> bool:
    """Whether any play at all wins this order."""
    if any(can_win(*after, order) for after in builds(foundations, piles, card)):
        return True
    if card:
        return any(can_win(foundations, after, 0, order) for after in placements(piles, card))
    if order and not is_lost(piles, foundations):
        return can_win(foundations, piles, order[0], order[1:])
    return not any(piles)


def random_layout(luck: random.Random, size: int) -> Layout:
    """No pile is empty. Too few cards are hidden if two of them have one rank."""
    foundations = (*luck.choice(UNFINISHED), KING, KING)
    cards = [rank for top in foundations for rank in range(top + 1, KING + 1)]
    luck.shuffle(cards)
    hidden, (card, *laid) = frozenset(cards[:size]), cards[size:]
    piles = [[rank] for rank in laid[:4]]
    for rank in laid[4:]:
        luck.choice(piles).append(rank)
    return Layout(foundations, tuple(map(tuple, piles)), card, hidden)


def swapped(luck: random.Random, layout: Layout) -> Layout:
    """The layout with two or three of its cards in each other's places, and its piles reordered."""
    groups = [[layout.card], sorted(layout.hidden), *map(list, layout.piles)]
    places = [(group, at) for group in groups for at in range(len(group))]
    first, at = luck.choice(places)
    for second, to in luck.sample(places, luck.randint(1, 2)):
        first[at], second[to] = second[to], first[at]
    (card,), hidden, *piles = groups
    luck.shuffle(piles)
    return Layout(layout.foundations, tuple(map(tuple, piles)), card, frozenset(hidden))


def wins_if_good(layout: Layout) -> list[str] | None:
    """A line for each pile, with a 1 for every order that it wins. None if the ending won't do."""
    foundations, piles, card, hidden = layout
    if any(builds(foundations, piles, card)):
        return None
    placed = placements(piles, card)
    counts = [wins_blind(foundations, after, 0, hidden) for after in placed]
    second, best = sorted(counts)[-2:]
    if not second or best - second < factorial(len(hidden)) / 6:
        return None
    orders = list(permutations(sorted(hidden)))
    wins = []
    for after, count in zip(placed, counts, strict=True):
        wins.append("".join("01"[can_win(foundations, after, 0, order)] for order in orders))
        if wins[-1].count("1") > count:  # Seeing the order, or holding a card back, would gain.
            return None
    return wins


def good_endings(size: int) -> Iterator[tuple[Layout, list[str]]]:
    """Good layouts are rare, but lie close together, so many tries start from a known one."""
    luck = random.Random(size)
    known: dict[Ranks, list[Layout]] = {}
    while True:
        layout = random_layout(luck, size)
        if layout.foundations in known and luck.random() < 0.9:
            layout = swapped(luck, luck.choice(known[layout.foundations][-30:]))
        if len(layout.hidden) == size and (wins := wins_if_good(layout)):
            alike = known.setdefault(layout.foundations, [])
            if all(sorted(it.piles) != sorted(layout.piles) for it in alike):
                alike.append(layout)
                yield layout, wins


def chosen_endings(size: int) -> list[Row]:
    """For variety, no two differ only in the piles that are not the best."""
    wanted = {True: ADVICE_RIGHT, False: EACH - ADVICE_RIGHT}
    rows: dict[object, Row] = {}
    endings = good_endings(size)
    while len(rows) < EACH:
        (foundations, piles, card, hidden), wins = next(endings)
        best = wins.index(max(wins, key=lambda line: line.count("1")))
        advised = closest(Game.from_position(foundations, piles, card, seed=1).position)
        key = (foundations, card, hidden, piles[best])
        if key not in rows and wanted[advised == best]:
            wanted[advised == best] -= 1
            rows[key] = (foundations, piles, card, wins)
    return random.Random(size).sample(list(rows.values()), EACH)


if __name__ == "__main__":
    lists = [
        f'"{size}": [\n' + ",\n".join(map(json.dumps, chosen_endings(size))) + "\n]"
        for size in SIZES
    ]
    print("{\n" + ",\n".join(lists) + "\n}")

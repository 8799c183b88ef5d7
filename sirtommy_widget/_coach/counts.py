"""Simple counts of what makes a position harder to win, and how much each of them weighs.

No count is a good guide alone: a pile that buries nothing is the better one only half of the time.
"""

from itertools import pairwise
from typing import NamedTuple

from .._rules.position import Position
from .sight import Sight

_FARTHEST_TOP = 4  # a top that is further above a card is no better a place than any other


class Counts(NamedTuple):
    """More of each is worse."""

    crowding: float  # how early the unseen cards would have to go up, from their best piles
    hurry: float  # the same for the cards in the piles
    pressure: float  # how few foundations the unseen cards could let pass
    steps_up: float  # from a card to a higher one that lies on it, squared
    evenness: float  # of the piles' lengths
    twins: float  # cards that lie on their own rank
    breaks: float  # less the cards that lie on the next higher rank
    gaps: float  # from each unseen card up to the nearest top
    cards: float  # in the piles


# A logistic fit to which of two options the champion prefers, on 360 deals from 5,000,000 up.
WEIGHTS = Counts(0.51, 0.33, 0.23, 0.066, 0.14, 1.0, 1.4, 0.062, 1.1)


def counts_of(sight: Sight, floor: int) -> Counts:
    """`floor` is the lowest foundation where the ways that are compared part."""
    position, laid = sight.position, sight.laid.values()
    suits, unseen = len(position.foundations), position.unseen
    ranks = [rank for rank, count in enumerate(unseen) if count]
    pairs = [pair for pile in position.piles for pair in pairwise((len(unseen), *pile))]
    return Counts(
        crowding=sum(crowding(sight, rank, floor) for rank in ranks),
        hurry=sum((suits - card.deadline) * unseen[card.face.rank] for card in laid),
        pressure=sum(
            unseen[rank] * _pressure(max(sight.deadlines_for(rank)), sight.up(rank), suits)
            for rank in ranks
            if not position.fits(rank)
        ),
        steps_up=sum((above - below) ** 2 for below, above in pairs if above > below),
        evenness=-sum(len(pile) ** 2 for pile in position.piles),
        twins=sum(above == below for below, above in pairs),
        breaks=-sum(above == below - 1 for below, above in pairs),
        gaps=sum(unseen[rank] * _wait(rank, floor) * _gap(position, rank) for rank in ranks),
        cards=len(laid),
    )


def crowding(sight: Sight, rank: int, floor: int) -> float:
    """Lays the unseen cards of a rank one by one, each where it can wait longest."""
    offers, suits = sorted(sight.deadlines_for(rank)), len(sight.position.foundations)
    earliness = 0
    for _ in range(sight.position.unseen[rank]):
        earliness += suits - offers[-1]
        offers = sorted([*offers[:-1], max(0, offers[-1] - 1)])
    return _wait(rank, floor) * earliness


def _wait(rank: int, floor: int) -> float:
    """A low card soon needs no pile."""
    return (rank - 1 - floor) / 12


def _pressure(deadline: int, up: int, suits: int) -> float:
    return 2.0 ** min(1, up + 1 - deadline) if deadline < suits else 0


def _gap(position: Position, rank: int) -> int:
    if position.fits(rank):
        return 0
    tops = [top or len(position.unseen) for top in position.tops]
    return min([_FARTHEST_TOP, *(abs(top - rank - 1) for top in tops if top >= rank)])

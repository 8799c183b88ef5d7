"""The simple things that make a position that is not yet lost harder to win.

Each drawback is weighed in both of two positions. The weights come from a logistic fit to which of
two options the champion prefers, on 150 deals from 5,000,000 up.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from .._base.words import Message
from .sight import Sight

_STRANDED_CARD = 1.2  # an unseen card that no pile could take
_EARLIER_OFFER = (0.55, 0.24, 0.08)  # a step in the deadlines that its three best piles offer it
_EARLIER_DEADLINE = 0.15  # a step in the deadline of a card in a pile
_RANK_STEPPED_UP = 0.27  # from a card to a higher one that lies on it
_MOST_NAMED = 3


class Drawback(NamedTuple):
    """How much worse off one position is than another in one respect. It may be below 0."""

    kind: Literal["no_pile", "cramped", "few_piles", "buried"]
    weight: float
    says: Message | None  # None where nothing simple can be said


def drawbacks(before: Sight, worse: Sight, better: Sight) -> Iterator[Drawback]:
    yield Drawback("buried", _disorder(worse) - _disorder(better), _burial(before, worse, better))
    for rank, count in enumerate(before.position.unseen):
        if count:
            yield from _lack_of_room(rank, before, _offers(worse, rank), _offers(better, rank))


def place_of(rank: int, deadline: int) -> Message:
    """A deadline in words, such as "one of the first two queens up"."""
    return Message("cause.place", rank=rank, count=deadline)


def _offers(sight: Sight, rank: int) -> list[int]:
    """The three latest deadlines that piles could give this rank, with 0 for no pile."""
    if sight.position.fits(rank):  # it needs none
        return [len(sight.position.foundations)] * 3
    return [*sorted(sight.offers(rank), reverse=True), 0, 0, 0][:3]


def _lack_of_room(
    rank: int, before: Sight, worse: list[int], better: list[int]
) -> Iterator[Drawback]:
    count = before.position.unseen[rank]
    wait = (rank - 1 - min(before.position.foundations)) / 12  # a low card soon needs no pile
    weights = [
        count * wait * step * (b - w)
        for step, w, b in zip(_EARLIER_OFFER, worse, better, strict=True)
    ]
    if better[0] and not worse[0]:
        says = Message("cause.no_pile", rank=rank, count=count)
        yield Drawback("no_pile", weights[0] + count * _STRANDED_CARD, says)
    elif worse[0] and not better[0]:
        yield Drawback("no_pile", weights[0] - count * _STRANDED_CARD, None)
    elif worse[0]:
        says = Message("cause.cramped", rank=rank, count=count, place=place_of(rank, worse[0]))
        yield Drawback("cramped", weights[0], says)
    for piles in (1, 2):
        deadline = min(worse[piles - 1], better[piles])  # just so many piles still offer this
        key = "cause.few_late_piles" if worse[piles] else "cause.few_piles"
        how_many = Message("cause.piles", count=piles)
        says = Message(key, piles=how_many, rank=rank, count=count, deadline=deadline)
        yield Drawback("few_piles", weights[piles], says if deadline > worse[piles] else None)


def _disorder(sight: Sight) -> float:
    suits = len(sight.position.foundations)
    steps = [above - below for pile in sight.position.piles for below, above in pairwise(pile)]
    earliness = sum(suits - card.deadline for card in sight.laid.values())
    return (
        _RANK_STEPPED_UP * sum(step for step in steps if step > 0) + _EARLIER_DEADLINE * earliness
    )


def _burial(before: Sight, worse: Sight, better: Sight) -> Message | None:
    unseen = before.position.unseen
    victims = [
        face
        for face, card in before.laid.items()
        if face in worse.laid and worse.laid[face].buried and not card.buried
        if face not in better.laid or not better.laid[face].buried
    ]
    for victim in victims:
        if victim not in better.laid:
            return Message("cause.buries_builder", card=victim.name)
    if early := _early_deadline(before, worse, better, latest=2 if victims else 3):
        return early
    for victim in victims:
        if not unseen[victim.rank]:
            return Message("cause.buries_last", card=victim.name, rank=victim.rank)
    if len(victims) > _MOST_NAMED:
        return Message("cause.buries_many", count=len(victims))
    return Message("cause.buries", cards=[face.name for face in victims]) if victims else None


def _early_deadline(before: Sight, worse: Sight, better: Sight, latest: int) -> Message | None:
    placed = worse.laid.get(before.card) if before.card else None
    if placed is None or not 0 < placed.deadline <= latest:
        return None
    other = better.laid.get(placed.face)
    if other is None:
        instead = Message("cause.could_go_up")
    elif other.deadline > placed.deadline:
        instead = Message("cause.could_wait", pile=other.pile)
    else:
        return None
    place = place_of(placed.face.rank, placed.deadline)
    return Message("cause.early", card=placed.face.name, place=place, instead=instead)

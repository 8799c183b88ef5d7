"""What one way of playing a card gives up that another keeps, in a game that is not yet lost.

Each finder checks that its sentence is true of the worse move, and not of the better way.
"""

from collections.abc import Iterator

from .counts import WEIGHTS, Counts, counts_of, crowding
from .parting import Cause, Kind, Parting, cause, hold, place_of
from .sight import Laid

# How far the better way's own drawbacks may outweigh the worse way's, for a kind still to be given.
# Each is set so that its kind speaks against the worse of two moves four times in five, or more.
_MOST_OUTWEIGHED: dict[Kind, float] = {
    "no_pile": 3,
    "empty_pile": 2,
    "run": 4,
    "buried": 1.5,
    "cramped": 0,
    "took_place": 0,
    "short_pile": -0.6,
    "hurried": -1,
}
_PLAINNESS = {"cause.buries": 4, "cause.run": 2}  # a beginner sees these on the cards
_LEAST_WEIGHT = 0.1
_LONG_PILE = 4


def chief_drawback(parting: Parting) -> Cause | None:
    """The weightiest of those that carry weight, with the plainest kinds counting more."""
    worse, better = (counts_of(end, parting.floor) for end in (parting.worse, parting.better))
    weights = Counts(*(w * (a - b) for w, a, b in zip(WEIGHTS, worse, better, strict=True)))
    weighty = [
        (weight * _PLAINNESS.get(found.says.key, 1), found)
        for weight, found in _drawbacks(parting, weights)
        if found and weight >= _LEAST_WEIGHT and sum(weights) > -_MOST_OUTWEIGHED[found.kind]
    ]
    return max(weighty, key=lambda each: each[0])[1] if weighty else None


def _drawbacks(parting: Parting, weights: Counts) -> Iterator[tuple[float, Cause | None]]:
    placed, other = parting.worse.laid.get(parting.card), parting.better.laid.get(parting.card)
    room = weights.crowding + weights.pressure
    yield room + 1, _no_pile(parting)  # a loss on the next card weighs more than its counts
    if parting.holds_back:
        yield sum(weight for weight in weights if weight > 0), _took_place(parting)
    else:
        yield weights.breaks, _missed_run(parting)
    if placed:
        yield room, _spoiled_pile(parting, placed)
    if placed and other:
        yield weights.steps_up, _buried(parting, placed, other)
        yield weights.evenness, _short_pile(parting, placed, other)
        yield weights.hurry, _hurried(parting, placed, other)


def _took_place(parting: Parting) -> Cause | None:
    """Holding a card back keeps a foundation for another of its rank in the piles.

    Keeping it for one that is still to come is right only half of the time, and so is no cause.
    """
    worse, better, card = parting.worse, parting.better, parting.card
    for rival in worse.of_rank(card.rank):
        if rival.face not in better.laid and rival.face != parting.before.card:
            return hold("hold_for", card=card.name, rival=rival.face.name, pile=rival.pile)
    return None


def _no_pile(parting: Parting) -> Cause | None:
    for rank, count in reversed(list(enumerate(parting.before.position.unseen))):
        if count and parting.better.has_place_for(rank) and not parting.worse.has_place_for(rank):
            return cause("no_pile", "no_pile", rank=rank, count=count)
    return None


def _missed_run(parting: Parting) -> Cause | None:
    worse, better, card = parting.worse, parting.better, parting.before.card
    if card is None or card not in worse.laid or card not in better.laid:
        return None
    missed, taken = better.under(card), worse.under(card)
    if missed and missed.rank == card.rank + 1 and not (taken and taken.rank == missed.rank):
        return cause("run", "run", card=card.name, top=missed.name)
    return None


def _spoiled_pile(parting: Parting, placed: Laid) -> Cause | None:
    worse, better, pile = parting.worse, parting.better, placed.pile
    unseen = worse.position.unseen
    harm = {
        rank: crowding(worse, rank, parting.floor) - crowding(better, rank, parting.floor)
        for rank in range(len(unseen) - 1, placed.face.rank - 1, -1)
        if worse.deadlines_for(rank)[pile] < better.deadlines_for(rank)[pile]
    }
    rank = max(harm, key=harm.__getitem__, default=None)
    if rank is None or harm[rank] <= 0:
        return None
    facts = {"card": placed.face.name, "pile": pile, "rank": rank, "count": unseen[rank]}
    if parting.before.piles[pile] or better.piles[pile]:
        return cause("cramped", "spoils", **facts)
    return cause("empty_pile", "empty_pile", **facts)


def _buried(parting: Parting, placed: Laid, other: Laid) -> Cause | None:
    card, victim = placed.face, parting.worse.under(placed.face)
    if victim is None or victim.rank >= card.rank or placed.pile == other.pile:
        return None
    facts = {"card": card.name, "victim": victim.name, "pile": placed.pile, "other": other.pile}
    instead = parting.better.under(card)
    if instead is None or instead.rank >= card.rank:
        return cause("buried", "buries", **facts)
    if instead.rank > victim.rank:
        return cause("buried", "buries_lower", instead=instead.name, **facts)
    return None


def _short_pile(parting: Parting, placed: Laid, other: Laid) -> Cause | None:
    short, long = len(parting.worse.beneath(placed.face)), len(parting.better.beneath(other.face))
    if placed.pile == other.pile or long < max(_LONG_PILE, short + 2):
        return None
    name = "short_pile" if short else "long_or_empty"
    kind: Kind = "short_pile" if short else "empty_pile"
    return cause(kind, name, card=placed.face.name, pile=placed.pile, other=other.pile)


def _hurried(parting: Parting, placed: Laid, other: Laid) -> Cause | None:
    if placed.pile == other.pile or not 0 < placed.deadline < other.deadline:
        return None
    card, under = placed.face, parting.worse.hurried_by(placed.face)
    facts = {"card": card.name, "under": under.name, "pile": placed.pile, "other": other.pile}
    return cause("hurried", "hurried", place=place_of(card.rank, placed.deadline), **facts)

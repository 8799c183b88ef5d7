"""Why one way of playing a card is worse than another.

A move that loses is explained by the cards that it locks. Any other is explained by what it gives
up that the better way keeps, or else by the next card that would show the difference most.
"""

from .._base.words import Message
from .._champion.judge import Judge, Line
from .._display.report import shown_chance
from .._rules.deadlines import can_be_met
from .._rules.moves import Move
from .._rules.position import turned
from .drawbacks import chief_drawback
from .knots import knot
from .parting import Cause, Parting, cause, hold, place_of
from .sight import Face, Sight

_MOST_NAMED = 6
# A next card is worth naming if it costs this much of the chance, and this part of the move's loss.
_LEAST_SWING, _LEAST_PART = 0.03, 0.5


def cause_of(before: Sight, move: Move, worse: Line, better: Line, judge: Judge) -> Cause:
    """What speaks against `move`, which begins the `worse` line."""
    parting = Parting(before, move, before.after(worse.moves), before.after(better.moves))
    is_lost = worse.exact and worse.chance == 0
    swing = max(_LEAST_SWING, _LEAST_PART * (better.chance - worse.chance))
    return (
        (_loss(parting) if is_lost else chief_drawback(parting))
        or _next_card(parting, judge, swing, is_exact=worse.exact and better.exact)
        or _unclear(parting)
    )


def why_lost(sight: Sight) -> Message | None:
    """The cards that lock each other in a position, if that can be proved."""
    names = [face.name for face in knot(sight)]
    if not names:
        return None
    if len(names) > _MOST_NAMED:
        others = names[_MOST_NAMED:]  # the sentence only counts them, but the table marks them
        return Message(
            "cause.big_knot", cards=names[:_MOST_NAMED], others=others, count=len(others)
        )
    return Message("cause.knot", cards=names)


def _loss(parting: Parting) -> Cause | None:
    """Looks at the move alone, since the rest of a lost line is played only for cards."""
    card, after = parting.card, parting.before.after([parting.move])
    if parting.move.kind == "place":
        what = _missed_deadline(card, after) or why_lost(after)
        return cause("locked", "loses", what=what, pile=parting.move.pile) if what else None
    what = _lost_foundation(card, after) or why_lost(after)
    if what is None and after.card:
        what = Message("cause.no_place_left", card=after.card.name)
    if what is None:
        return None
    if parting.holds_back:
        return hold("hold_or_lose", card=card.name, what=what)
    return cause("locked", "too_soon", card=card.name, what=what)


def _lost_foundation(card: Face, after: Sight) -> Message | None:
    """The card went up into the place that another of its rank could not do without."""
    for place, rival in enumerate(after.of_rank(card.rank), after.up(card.rank) + 1):
        if rival.deadline < place:
            return Message("cause.needs_foundation", rival=rival.face.name, pile=rival.pile)
    return None


def _missed_deadline(card: Face, after: Sight) -> Message | None:
    """The card was put where it, or another of its rank, cannot go up in time."""
    deadline, up = after.laid[card].deadline, after.up(card.rank)
    if deadline <= up:
        under = after.hurried_by(card).name
        return Message("cause.never_up", card=card.name, rank=card.rank, under=under)
    rivals = [each for each in after.of_rank(card.rank) if each.deadline <= deadline]
    if can_be_met([each.deadline for each in rivals], up):
        return None
    return Message(
        "cause.late_clash" if up else "cause.clash",
        cards=[each.face.name for each in rivals],
        place=place_of(card.rank, deadline),
        count=up,
    )


def _next_card(parting: Parting, judge: Judge, swing: float, *, is_exact: bool) -> Cause | None:
    """The rank that would cost most if it came next, if that is at least `swing` of the chance.

    Where chances are only estimates, it must want the very pile or foundation that the move takes.
    """
    worse, better, card = parting.worse.position, parting.better.position, parting.card
    found = []
    for rank in (rank for rank, count in enumerate(better.unseen) if count):
        kept = judge.best(turned(better, rank))
        wants_pile = parting.move.kind == "place" and parting.move in kept.moves
        if wants_pile or is_exact or (parting.holds_back and rank == card.rank):
            lost = judge.best(turned(worse, rank))
            found.append((kept.chance - lost.chance, rank, kept, lost, wants_pile))
    if not found or max(found)[0] < swing:
        return None
    _, rank, kept, lost, wants_pile = max(found)
    facts = {
        "card": card.name,
        "rank": rank,
        "better": shown_chance(kept.chance, exact=kept.exact, digits=0),
        "worse": shown_chance(lost.chance, exact=lost.exact, digits=0),
    }
    if parting.holds_back:
        return hold("hold_for_next", **facts)._replace(kind="next_card")
    if parting.move.kind == "build":
        return cause("next_card", "next_after_build", **facts)
    name = "wanted_pile" if wants_pile else "next_card"
    return cause("next_card", name, pile=parting.move.pile, **facts)


def _unclear(parting: Parting) -> Cause:
    """What holding a card back keeps can be said even where it is not known to be the cause."""
    card, worse, better = parting.card, parting.worse, parting.better
    if parting.holds_back and better.up(card.rank) < worse.up(card.rank):
        for rival in worse.of_rank(card.rank):
            names = {"card": card.name, "rival": rival.face.name, "pile": rival.pile}
            if rival.face != parting.before.card:
                return hold("held_for", **names)._replace(kind="unclear")
        if worse.position.unseen[card.rank]:
            is_last = better.position.fits(card.rank) and not worse.position.fits(card.rank)
            name = "held_last_place" if is_last else "held_for_unseen"
            return hold(name, card=card.name, rank=card.rank)._replace(kind="unclear")
    if parting.holds_back:
        return hold("held", card=card.name)._replace(kind="unclear")
    return cause("unclear", "unclear", card=card.name)

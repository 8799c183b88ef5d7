"""The built-in players. Each is an ordinary function of a `Position`: copy one and improve it."""

from ._core.position import Position
from ._core.rules import Move
from ._core.strategy import Reason, every_move, rating
from ._core.words import Message

# `random` is left out, since it would hide the standard module.
__all__ = [
    "champion",
    "closest",
    "king_pile",
    "least_buried",
    "nearest",
    "patient",
    "scorecard",
]


def random(position: Position) -> int:
    """Any pile at all. The choice is a hash of the position, so a deal always goes the same way.

    Args:
        position: What the player can see.

    >>> st.strategies.random(st.Game.from_position(card="7").position) in range(4)
    True
    """
    noise = position.card
    for number in position.unseen + position.tops:
        noise = (noise * noise + number + 12_345) % 1_000_003
    return noise % len(position.tops)


def closest(position: Position) -> int:
    """Keep close ranks together: choose the lowest top that is at least the card.

    Failing that it takes an empty pile, and failing that the highest top.

    Args:
        position: What the player can see.

    >>> st.strategies.closest(st.Game.from_position(piles=["K", "8"], card="7").position)
    1
    """
    best, least = 0, 99
    for pile, top in enumerate(position.tops):
        if top >= position.card:
            cost = top
        elif top == 0:
            cost = 20
        else:
            cost = 40 - top
        if cost < least:
            best, least = pile, cost
    return best


def king_pile(position: Position) -> int:
    """Keep the last pile for kings, and for any other card that has no safe place.

    Args:
        position: What the player can see.

    >>> st.strategies.king_pile(st.Game.from_position(card="K").position)
    3
    """
    best, least = len(position.tops) - 1, 99
    for pile, top in enumerate(position.tops[:-1]):
        cost = top or 20
        if position.card < 13 and position.card <= cost < least:
            best, least = pile, cost
    return best


def least_buried(position: Position) -> int:
    """Don't put a card on those needed sooner: choose the pile with the fewest lower cards.

    Args:
        position: What the player can see.

    >>> st.strategies.least_buried(st.Game.from_position(piles=["2", "9"], card="7").position)
    1
    """
    best = 0
    for pile in range(len(position.piles)):
        if position.buries(pile) < position.buries(best):
            best = pile
    return best


@every_move
def patient(position: Position) -> str:
    """Hold cards back by counting what lies beneath them, with no deadlines.

    Send a card up only if that leaves a place for each card of its rank that lies on more lower
    cards than it does. To place a card, count points for each pile and take the fewest:

    - the step down from its top, with an empty pile as a king;
    - for each lower card in it, the step up from that card, plus 4, less the unseen cards of the
      two ranks (burying hurts less while others can still come);
    - the step up from its lowest card, once more;
    - less 4 for each card of the same rank in it, or 2 if that is its top.

    Args:
        position: What the player can see.

    >>> st.strategies.patient(st.Game.from_position(piles=["K", "8"], card="7").position)
    'place 1'
    """
    card, piles, unseen = position.card, position.piles, position.unseen

    def points(pile: tuple[int, ...]) -> int:
        step_down = max(0, (pile[-1] if pile else 13) - card)
        burials = sum(card - r + 4 - unseen[r] - unseen[card] for r in pile if r < card)
        twins = pile.count(card) + pile[:-1].count(card)
        return step_down + burials + card - min((*pile, card)) - 2 * twins

    def may_go_up(rank: int, under: tuple[int, ...]) -> bool:
        beneath = [pile[:at] for pile in piles for at, r in enumerate(pile) if r == rank]
        rivals = sum(sum(r < rank for r in b) > sum(r < rank for r in under) for b in beneath)
        return (
            position.foundations.count(rank - 1) > rivals or rank == min(position.foundations) + 1
        )

    if card:
        best = min(piles, key=points)
        return "build" if may_go_up(card, best) else f"place {piles.index(best)}"
    for number, pile in enumerate(piles):
        if pile and may_go_up(pile[-1], pile[:-1]):
            return f"build {number}"
    return "draw" if position.stock_size else str(position.legal_moves[0])


@every_move
def nearest(position: Position) -> str:
    """The method of the printed card, which needs no sums. It passes over any move that locks.

    Send up the tops that fit, digging for the lowest card, and send up the waiting card if it fits.
    Otherwise put it on a top that is one higher, or else on the pile whose lowest card is nearest
    in rank. An empty pile counts as a 14, and a tie goes to the leftmost pile.

    Args:
        position: What the player can see.

    >>> st.strategies.nearest(st.Game.from_position(piles=["K", "6 9"], card="7").position)
    'place 1'
    """
    card, piles, empty = position.card, range(len(position.piles)), len(position.unseen)

    def is_safe(move: str) -> bool:
        return not position.after(move).locked or position.locked  # a lost game plays for cards

    def lowest(pile: int) -> int:
        return min((*position.piles[pile], empty))

    def distance(pile: int) -> int:
        return -1 if (position.tops[pile] or empty) == card + 1 else abs(lowest(pile) - card)

    ready = [p for p in piles if position.fits(position.tops[p]) and is_safe(f"build {p}")]
    if ready:
        return f"build {min(ready, key=lowest)}"
    if not card:
        return "draw" if position.stock_size else str(position.legal_moves[0])
    if position.fits(card) and is_safe("build"):
        return "build"
    safe = [p for p in piles if is_safe(f"place {p}")]
    return f"place {min(safe, key=distance) if safe else 0}"


@rating
def scorecard(
    position: Position,
    card: float = 2,
    gap: float = 1,
    burial: float = 1,
    run: float = 3,
    twin: float = 1,
    urgent: float = 4,
    face: float = 1,
) -> tuple[float, Reason]:
    """A rating made of seven counts. It plays the turn that leaves the fewest points.

    Its number is minus the points, and its reason shows their sum. An empty pile counts as a 14.
    The points are keywords, so `tune` can start from them.

    Args:
        position: What the player can see.
        card: The points for each card in a pile.
        gap: For each rank between a card and a higher one that it lies directly on.
        burial: For each rank between a card and each lower one anywhere beneath it.
        run: Taken off for each card that lies directly on the next higher rank.
        twin: Taken off for each card of the same rank beneath a card.
        urgent: For each card whose deadline is early, and says that it must be its rank's next.
        face: For each unseen card of the three highest ranks, and each step by which the best
            pile's deadline for it is early.

    >>> number, reason = st.strategies.scorecard(st.Game.from_position(piles=["K 8 J"]).position)
    >>> print(number, reason)
    -9 cards 6 + gaps 4 + burials 2 − runs 3 − twins 0 + urgent 0 + faces 0 = 9
    """
    latest, piles = len(position.foundations), position.piles
    cards = gaps = burials = runs = twins = due = faces = 0
    for pile, deadlines in zip(piles, position.deadlines):  # noqa: B905
        under = len(position.unseen)
        for at, rank in enumerate(pile):
            cards += 1
            gaps += max(0, under - rank - 1)
            runs += under == rank + 1
            for lower in pile[:at]:
                burials += max(0, rank - lower - 1)
                twins += lower == rank
            if deadlines[at] < latest:
                due += deadlines[at] == 1 + sum(up >= rank for up in position.foundations)
            under = rank
    for rank in range(max(1, len(position.unseen) - 3), len(position.unseen)):
        best = max(position.deadline_for(rank, pile) for pile in range(len(piles)))
        faces += position.unseen[rank] * (latest - best)
    total = card * cards + gap * gaps + burial * burials - run * runs - twin * twins
    total += urgent * due + face * faces
    return -total, Message(
        "strategy.scorecard",
        cards=round(card * cards, 2),
        gaps=round(gap * gaps, 2),
        burials=round(burial * burials, 2),
        runs=round(run * runs, 2),
        twins=round(twin * twins, 2),
        urgent=round(urgent * due, 2),
        faces=round(face * faces, 2),
        total=round(total, 2),
    )


@every_move
def champion(position: Position) -> tuple[Move, Reason]:
    """A network that taught itself by self-play. It holds cards back when that pays.

    Like every strategy, it sees only the position. `advise` shows how it rates each option.

    Args:
        position: What the player can see.

    >>> st.strategies.champion(st.Game.from_position(card="A").position)[0]
    Move('build')
    """
    from ._players.coach.advice import champions_move  # loads NumPy and the weights

    return champions_move(position)

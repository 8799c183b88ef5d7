"""The built-in players. Each is an ordinary function of a `Position`: copy one and improve it."""

from ._game.strategy import Reason, every_move
from ._rules.moves import Move
from ._rules.position import Position

__all__ = [
    "champion",
    "closest",
    "king_pile",
    "least_buried",
]  # `random` would hide the standard module


def random(position: Position) -> int:
    """Any pile at all. The choice is a hash of the position, so a deal always goes the same way."""
    noise = position.card
    for number in position.unseen + position.tops:
        noise = (noise * noise + number + 12_345) % 1_000_003
    return noise % len(position.tops)


def closest(position: Position) -> int:
    """Keep close ranks together: the lowest top that is at least the card.

    Failing that an empty pile, and failing that the highest top.
    """
    best, least = 0, 99
    for pile, top in enumerate(position.tops):
        cost = top if top >= position.card else 20 if top == 0 else 40 - top
        if cost < least:
            best, least = pile, cost
    return best


def king_pile(position: Position) -> int:
    """Keep the last pile for kings, and for any other card that has no safe place."""
    best, least = len(position.tops) - 1, 99
    for pile, top in enumerate(position.tops[:-1]):
        cost = top or 20
        if position.card < 13 and position.card <= cost < least:
            best, least = pile, cost
    return best


def least_buried(position: Position) -> int:
    """Don't put a card on those needed sooner: the pile with the fewest lower cards."""
    best = 0
    for pile in range(len(position.piles)):
        if position.buries(pile) < position.buries(best):
            best = pile
    return best


@every_move
def champion(position: Position) -> tuple[Move, Reason]:
    """A network that taught itself by self-play. It holds cards back when that pays.

    Like every strategy, it sees only the position. `advise` shows how it rates each option.
    """
    from ._analysis.advice import champions_move  # loads NumPy and the weights

    return champions_move(position)

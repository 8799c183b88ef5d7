"""A strategy that only says how good a position is."""

from collections.abc import Callable

from .._rules.moves import DRAW, Move
from .._rules.position import Position
from .strategy import Answer, Arguments, RatedTurn, Strategy, best_turn, marked_as


def rating(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Mark a function that says how good a position is, which makes it a strategy.

    Of the position's `turns()`, it plays the one that it rates highest, or the first of those that
    tie. It always takes a turn that wins, and it locks the game only if every turn does.

    Args:
        function: A function from a position to a number, where higher is better. It may add a
            reason, as in `return 5, "tidy"`. A class of such callable objects can be marked too.

    >>> @st.rating
    ... def roomy(position):
    ...     return sum(position.tops)
    >>> st.Game.from_position(piles=["K", "8", "Q", "J"], card="7").step(roomy).moves
    (Move('place', 1),)
    """
    return marked_as("rating", function)


def rated_moves(position: Position, strategy: Strategy) -> dict[Move, RatedTurn]:
    """For each legal move, the turn that a rating would play if it had to begin with that move."""
    rated = {}
    for move in position.legal_moves:
        if move == DRAW:
            rated[move] = best_turn(strategy, [((), position)])
        else:
            rests = position.after(move).turns()
            rated[move] = best_turn(strategy, [((move, *rest), end) for rest, end in rests])
    return rated

"""Puts questions about a `Position` to the engine, and gets answers in the rules' own terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import factorial
from typing import Any

from .._engine import state as flat
from .._engine.choice import best_line
from .._engine.endings import is_ending, new_memo
from .._engine.network import champion_network
from .._errors import BadInput, WrongType, quoted
from .._game.game import Game, store_of
from .._game.history import History
from .._language import Message, number
from .._rules.moves import BUILD, BUILD_FROM, PLACE, Move
from .._rules.position import Position, stock_orders
from .._rules.rules import STANDARD

# The exact recursion takes a few face-down cards, or a few cards in all.
MOST_UNSEEN, MOST_PILES = 4, 4
MOST_CARDS, MOST_ORDERS = 12, 120_000

_MOVES = (*PLACE, *BUILD_FROM, BUILD)  # by the engine's numbers


@dataclass(frozen=True)
class Option:
    """One way to play up to the next draw.

    `moves` lists its moves, and `chance` is that of winning if the champion plays on from there.
    `exact` says whether that chance was worked out or only estimated.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> best = st.advise(game)[0]
    >>> round(best.chance, 3), best.exact
    (0.417, True)
    """

    moves: tuple[Move, ...]
    chance: float
    exact: bool


class Judge:
    """Remembers exact endings, so keep one for related questions. It sees only positions."""

    def __init__(self) -> None:
        self._memo = new_memo()

    def best(self, position: Position, seen_from: Position | None = None) -> Option:
        """The champion's choice. Options compared from one position are all judged its way."""
        return self._best(position, exact=works_out_exactly(seen_from or position))

    def exact_chance(self, position: Position) -> Fraction:
        orders = factorial(position.stock_size)
        return Fraction(round(self._best(position, exact=True).chance * orders), orders)

    def _best(self, position: Position, *, exact: bool) -> Option:
        state = flat.state_of(position)
        network: Any = None if exact else champion_network()
        line, chance, exact = best_line(state, network, exact, self._memo)
        return Option(spelled_out(state, line), float(chance), exact)


def works_out_exactly(position: Position) -> bool:
    """Whether advice here is by exact recursion. Raises if there can be none at all."""
    if position.rules == STANDARD:
        return is_ending(flat.state_of(position))
    if not has_advice(position):
        raise BadInput("advice.none", rules=repr(position.rules), size=size_limit())
    return True


def has_advice(position: Position) -> bool:
    return position.rules == STANDARD or is_small(position)


def is_small(position: Position) -> bool:
    stock, left = position.stock_size, position.rules.cards - position.score
    few_unseen = stock <= MOST_UNSEEN and len(position.piles) <= MOST_PILES
    return few_unseen or (left <= MOST_CARDS and stock_orders(position) <= MOST_ORDERS)


def size_limit() -> Message:
    return Message(
        "advice.size",
        unseen=MOST_UNSEEN,
        piles=MOST_PILES,
        cards=MOST_CARDS,
        orders=number(MOST_ORDERS),
    )


def spelled_out(state: list[int], line: Iterable[int]) -> tuple[Move, ...]:
    """Play one of the engine's lines on `state`, and list its moves with the safe builds put in."""
    moves: list[Move] = []
    chosen = iter(line)
    while True:
        move = flat.safe_build(state)
        if move == flat.NO_MOVE:
            move = next(chosen, flat.NO_MOVE)
        if move == flat.NO_MOVE:
            return tuple(moves)
        flat.play(state, move)
        moves.append(_MOVES[move])


def position_of(game: object) -> Position:
    if isinstance(game, Game):
        return game.position
    if not isinstance(game, Position):
        raise WrongType("advice.not_a_position", value=quoted(game))
    return game


def history_of(game: object) -> History:
    if not isinstance(game, Game):
        raise WrongType("advice.not_a_game", value=quoted(game))
    return store_of(game).history

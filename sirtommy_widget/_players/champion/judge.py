"""Puts questions about a `Position` to the engine, and gets answers in the rules' own terms."""

from collections.abc import Iterable
from fractions import Fraction
from math import factorial
from typing import Any, NamedTuple

from ..._core.errors import BadInput, WrongType, quoted
from ..._core.game import Game, store_of
from ..._core.history import History
from ..._core.position import Position, stock_orders
from ..._core.rules import BUILD, BUILD_FROM, DRAW, PLACE, STANDARD, Move
from ..._core.words import Message, number
from . import state as flat
from .endings import is_ending, new_memo, winning_orders

# The exact recursion takes a few face-down cards, or a few cards in all.
MOST_UNSEEN, MOST_PILES = 4, 4
MOST_CARDS, MOST_ORDERS = 12, 120_000

_MOVES = (*PLACE, *BUILD_FROM, BUILD)  # by the engine's numbers


class Plan(NamedTuple):
    """A way to play up to the next draw, with its chance of winning."""

    moves: tuple[Move, ...]
    chance: float
    exact: bool

    @property
    def first_move(self) -> Move:
        return self.moves[0] if self.moves else DRAW


class Judge:
    """Remembers its answers, so keep one for related questions. It sees only positions."""

    def __init__(self) -> None:
        self._endings = new_memo()
        self._answers: dict[tuple[Position, bool], Plan] = {}

    def best(self, position: Position) -> Plan:
        """The champion's choice."""
        return self._best(position, exact=works_out_exactly(position))

    def lines(self, position: Position) -> dict[Move, Plan]:
        """Each legal move with the best way to go on from it, the champion's choice first."""
        exact = works_out_exactly(position)  # options that are compared are all judged one way
        best = self._best(position, exact=exact)
        lines = {best.first_move: best}
        for move in position.legal_moves:
            if move == DRAW:  # a build can always wait for the next card
                lines.setdefault(move, Plan((), best.chance, best.exact))
            elif move not in lines:
                rest = self._best(position.after(move), exact=exact)
                # A move that skips a safe build can look better only through the network's noise.
                chance = min(rest.chance, best.chance)
                lines[move] = Plan((move, *rest.moves), chance, rest.exact or best.exact)
        return dict(sorted(lines.items(), key=lambda item: -item[1].chance))

    def _best(self, position: Position, *, exact: bool) -> Plan:
        if (position, exact) not in self._answers:
            from .choice import best_line  # these load NumPy
            from .network import champion_correction, champion_networks, corrected

            state = flat.state_of(position)
            networks: Any = None if exact else champion_networks()  # they take time to load
            line, chance, is_exact = best_line(state, networks, exact, self._endings)
            if 0 < chance < 1 and not is_exact:
                chance = corrected(chance, position.stock_size, champion_correction())
            self._answers[position, exact] = Plan(spelled_out(state, line), float(chance), is_exact)
        return self._answers[position, exact]


def exact_chance(position: Position) -> Fraction:
    """The chance of winning with the best blind play, in a position that `is_small`."""
    return Fraction(winning_orders(flat.state_of(position), {}), factorial(position.stock_size))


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

"""Teaches Numba a `Position`'s methods. Tests tie each to the original."""

from typing import Any

from numba import njit, types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import overload_attribute, overload_method

from ..._champion.state import BUILD, BUILD_TOP
from ..._rules.position import Position
from .numba_guards import whole
from .numba_moves import DRAW, Move, as_move
from .numba_pile import fresh_pile


def _for_positions(register: Any, name: str) -> Any:
    def add(implementation: Any) -> Any:
        def without_arguments(position: Any) -> Any:
            return implementation if _is_position(position) else None

        def with_an_argument(position: Any, value: Any) -> Any:
            return without_arguments(position)

        takes_one = implementation.__code__.co_argcount == 2
        chooser = with_an_argument if takes_one else without_arguments
        register(types.NamedTuple, name, strict=False)(chooser)
        return implementation

    return add


def _is_position(kind: Any) -> bool:
    return getattr(kind, "instance_class", None) is Position


@_for_positions(overload_method, "fits")
def _fits(position: Any, value: Any) -> Any:
    rank = whole(value)
    return rank - 1 in position.foundations and rank < len(position.unseen)


@_for_positions(overload_method, "buries")
def _buries(position: Any, value: Any) -> Any:
    if whole(value) < 0:
        raise IndexError
    lower = 0
    for rank in position.piles[value]:
        lower += rank < position.card
    return lower


@_for_positions(overload_attribute, "stock_size")
def _stock_size(position: Any) -> Any:
    return sum(position.unseen)


@_for_positions(overload_attribute, "score")
def _score(position: Any) -> Any:
    return sum(position.foundations)


@_for_positions(overload_attribute, "status")
def _status(position: Any) -> Any:
    if position.card or position.stock_size or first_build(position) >= 0:
        return "playing"
    return "lost" if max(position.tops) else "won"


@_for_positions(overload_attribute, "legal_moves")
def _legal_moves(position: Any) -> Any:
    moves = [Move(DRAW)] * (2 * len(position.tops) + 1)
    count = 0
    if position.fits(position.card):
        moves[0], count = Move(BUILD), 1
    for pile, top in enumerate(position.tops):
        if position.fits(top):
            moves[count], count = Move(BUILD_TOP + pile), count + 1
    if position.card:
        for pile in range(len(position.tops)):
            moves[count], count = Move(pile), count + 1
    elif position.stock_size:
        count += 1
    del moves[count:]
    return moves


@_for_positions(overload_attribute, "deadlines")
def _deadlines(position: Any) -> Any:
    deadlines = position.piles
    for index, pile in enumerate(position.piles):
        found = fresh_pile(pile, len(pile))
        for at, rank in enumerate(pile):
            least = len(position.foundations) + 1
            for under in range(at):
                if pile[under] <= rank:
                    least = min(least, found[under])
            found._ranks[at] = max(0, least - 1)
        deadlines = tuple_setitem(deadlines, index, found)
    return deadlines


@_for_positions(overload_method, "after")
def _after(position: Any, value: Any) -> Any:
    return played(position, as_move(value).code)


@_for_positions(overload_method, "settle")
def _settle(position: Any) -> Any:
    while True:
        build = first_build(position)
        if build < 0:
            return position
        position = played(position, build)


@njit(forceinline=True)
def first_build(position: Any) -> int:
    if position.fits(position.card):
        return BUILD
    for pile, top in enumerate(position.tops):
        if position.fits(top):
            return BUILD_TOP + pile
    return -1


@njit
def played(position: Any, move: int) -> Any:
    card, tops, piles, foundations, unseen = position
    index = move % BUILD_TOP
    rank = tops[index] if BUILD_TOP <= move < BUILD else card
    if move == DRAW or not rank:
        raise ValueError
    if move >= BUILD_TOP:
        foundations = tuple_setitem(foundations, foundations.index(rank - 1), rank)
    if move < BUILD:
        pile = piles[index] + (rank,) if move < BUILD_TOP else piles[index][:-1]
        piles = tuple_setitem(piles, index, pile)
        tops = tuple_setitem(tops, index, pile[-1] if pile else 0)
    return Position(card if BUILD_TOP <= move < BUILD else 0, tops, piles, foundations, unseen)

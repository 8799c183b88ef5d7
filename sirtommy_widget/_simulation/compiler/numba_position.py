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

_NO_CARDS = (2**62,) * 4


def for_positions(register: Any, name: str) -> Any:
    def add(implementation: Any) -> Any:
        def without_arguments(position: Any) -> Any:
            return implementation if _is_position(position) else None

        def with_an_argument(position: Any, value: Any) -> Any:
            return without_arguments(position)

        def with_a_rank_and_a_pile(position: Any, rank: Any, pile: Any) -> Any:
            return without_arguments(position)

        choosers = without_arguments, with_an_argument, with_a_rank_and_a_pile
        chooser = choosers[implementation.__code__.co_argcount - 1]
        register(types.NamedTuple, name, strict=False)(chooser)
        return implementation

    return add


def _is_position(kind: Any) -> bool:
    return getattr(kind, "instance_class", None) is Position


@for_positions(overload_method, "fits")
def _fits(position: Any, value: Any) -> Any:
    rank = whole(value)
    return rank - 1 in position.foundations and rank < len(position.unseen)


@for_positions(overload_method, "buries")
def _buries(position: Any, value: Any) -> Any:
    if whole(value) < 0:
        raise IndexError
    lower = 0
    for rank in position.piles[value]:
        lower += rank < position.card
    return lower


@for_positions(overload_attribute, "stock_size")
def _stock_size(position: Any) -> Any:
    return sum(position.unseen)


@for_positions(overload_attribute, "score")
def _score(position: Any) -> Any:
    return sum(position.foundations)


@for_positions(overload_attribute, "status")
def _status(position: Any) -> Any:
    if position.card or position.stock_size or first_build(position) >= 0:
        return "playing"
    return "lost" if max(position.tops) else "won"


@for_positions(overload_attribute, "legal_moves")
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


@for_positions(overload_attribute, "deadlines")
def _deadlines(position: Any) -> Any:
    deadlines = position.piles
    for index, pile in enumerate(position.piles):
        found, lowest = fresh_pile(pile, len(pile)), _NO_CARDS
        for at, rank in enumerate(pile):
            found._ranks[at], lowest = _laid_on(lowest, rank, len(position.foundations))
        deadlines = tuple_setitem(deadlines, index, found)
    return deadlines


@for_positions(overload_method, "deadline_for")
def _deadline_for(position: Any, rank: Any, pile: Any) -> Any:
    if whole(pile) < 0:
        raise IndexError
    suits, lowest = len(position.foundations), _NO_CARDS
    for under in position.piles[pile]:
        _, lowest = _laid_on(lowest, under, suits)
    return _laid_on(lowest, whole(rank), suits)[0]


@for_positions(overload_attribute, "locked")
def _locked(position: Any) -> Any:
    suits = len(position.foundations)
    first = second = third = 0  # four bits for each rank count the cards that are due by then
    for pile in position.piles:
        lowest = _NO_CARDS
        for rank in pile:
            deadline, lowest = _laid_on(lowest, rank, suits)
            if deadline == suits:
                continue
            up, bits = 0, 4 * rank
            for top in position.foundations:
                up += top >= rank
            first += (deadline <= 1) << bits
            second += (deadline <= 2) << bits
            third += 1 << bits
            for place, due in enumerate((first, second, third), 1):
                if deadline <= place < suits and up + (due >> bits & 15) > place:
                    return True
            if deadline == 0:
                return True
    return False


@njit(forceinline=True)
def _laid_on(lowest: Any, rank: int, suits: int) -> Any:
    """A card's deadline, and the new `lowest`: for each deadline, latest first, its lowest card."""
    a, b, c, d = lowest
    steps = (a <= rank) + (b <= rank) + (c <= rank) + (d <= rank)
    return max(0, suits - steps), (
        rank if steps == 0 else a,
        rank if steps == 1 else b,
        rank if steps == 2 else c,
        rank if steps == 3 else d,
    )


@for_positions(overload_method, "after")
def _after(position: Any, value: Any) -> Any:
    return played(position, as_move(value).code)


@for_positions(overload_method, "settle")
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

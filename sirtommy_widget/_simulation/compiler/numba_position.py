"""Teaches Numba a `Position`'s methods and a rating's choice. Tests tie each to the original.

A turn's moves are kept as a `Pile` of their numbers, which takes no time to make.
"""

from typing import Any

from numba import njit, types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import overload_attribute, overload_method, register_jitable

from ..._core.lookahead import is_deadlocked, lift_harmless_cards, lift_top
from ..._core.position import Position
from ..._players.champion.state import BUILD, BUILD_TOP
from .numba_guards import whole
from .numba_moves import DRAW, Move, as_move
from .numba_sequences import count, fresh_pile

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


for _part in (is_deadlocked, lift_harmless_cards, lift_top):
    register_jitable(_nrt=True)(_part)  # the search needs lists, even in a strategy that has none


@for_positions(overload_attribute, "deadlocked")
def _deadlocked(position: Any) -> Any:
    return position.locked or is_deadlocked(position.piles, position.foundations)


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


MOST_REACHED = 4096  # past this, plain Python takes over, which finds a position by its hash


@for_positions(overload_method, "turns")
def _turns(position: Any) -> Any:
    return [([Move(code) for code in moves], end) for moves, end in turn_ends(position)]


@njit
def turn_ends(start: Any) -> Any:
    """It follows `_core/lookahead.py`, down to the order of the turns."""
    piles, can_draw = len(start.tops), start.stock_size > 0
    reached = [_with_safe_builds(start.piles[0][:0], start)]
    outlines = [_outline(reached[0][1])]
    searched = ends = 0
    while searched < len(reached):
        moves, position = reached[searched]
        searched += 1
        for choice in range(2 * piles + 1):
            if choice == 0:
                move, is_legal = BUILD, position.fits(position.card)
            elif choice <= piles:
                move, is_legal = BUILD_TOP + choice - 1, position.fits(position.tops[choice - 1])
            else:
                move, is_legal = choice - piles - 1, position.card > 0
            if not is_legal:
                continue
            turn = _with_safe_builds(moves + (move,), played(position, move))  # noqa: RUF005
            outline = _outline(turn[1])
            for at in range(len(outlines)):
                if outlines[at] == outline and _have_the_same_piles(reached[at][1], turn[1]):
                    break
            else:
                if len(reached) == MOST_REACHED:
                    raise MemoryError
                reached.append(turn)
                outlines.append(outline)
    for at in range(len(reached)):
        position = reached[at][1]
        if not position.card and (can_draw or first_build(position) < 0):
            reached[ends] = reached[at]
            ends += 1
    while len(reached) > ends:
        reached.pop()
    return reached


@njit
def _with_safe_builds(moves: Any, position: Any) -> Any:
    while True:
        safe, move = min(position.foundations) + 1, -1
        for pile in range(len(position.tops) - 1, -1, -1):
            move = BUILD_TOP + pile if position.tops[pile] == safe else move
        move = BUILD if position.card == safe else move
        if move < 0:
            return moves, position
        moves, position = moves + (move,), played(position, move)  # noqa: RUF005


@njit(forceinline=True)
def _outline(position: Any) -> int:
    """A hash of the waiting card and the piles, which ignores the piles' order."""
    outline = 0
    for pile in range(len(position.tops)):
        outline += (len(position.piles[pile]) * 16 + position.tops[pile]) ** 3
    return int(outline * 16 + position.card)


@njit
def _have_the_same_piles(one: Any, other: Any) -> bool:
    for pile in one.piles:  # noqa: SIM110
        if count(one.piles, pile) != count(other.piles, pile):
            return False
    return True


def best_turn_by(rate: Any) -> Any:
    """`best_turn` around one compiled rating."""

    @njit
    def best_turn(position: Any, arena: Any, numbers: Any) -> Any:
        turns = turn_ends(position)
        best, highest = -1, 0.0
        standings = [_standing(end) for _, end in turns]
        allowed, used = max(standings), arena[0]
        for at in range(len(turns)):
            if standings[at] == allowed:
                number = rate(0, turns[at][1], numbers)
                arena[0] = used
                if number != number:
                    raise ValueError
                if best < 0 or number > highest:
                    best, highest = at, number
        return turns[best]

    return best_turn


@njit
def _standing(position: Any) -> int:
    if not max(position.tops) and not position.stock_size:
        return 2
    return 0 if position.locked else 1

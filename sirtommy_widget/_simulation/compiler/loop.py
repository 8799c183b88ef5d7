"""Plays whole games in code that Numba compiles around the strategy itself. Imports Numba."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numba
import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem
from numpy.typing import NDArray

from ..._champion.state import BUILD, BUILD_TOP
from ..._game.strategy import Kind
from ..._rules.deals import GOLDEN_GAMMA, mix
from ..._rules.position import Position, opening_position
from ..._rules.rules import Rules
from .jit import jit
from .machine_code import compiled_entry, refusal_from
from .numba_moves import DRAW
from .numba_pile import ARENA_SIZE, piles_of
from .numba_position import first_build, played
from .numba_sequences import as_tuple
from .numba_turns import best_turn_by
from .outcomes import SCORE_BITS, with_move
from .program import Program

Outcomes: TypeAlias = NDArray[np.int32]
Loop: TypeAlias = Callable[[NDArray[np.int8]], Outcomes]  # releases the GIL, for threads to share

FAILED = -1  # the outcome of a game that has to be played in plain Python

_with_move = jit(with_move)


def strategys_loop(
    program: Program, numbers: tuple[object, ...], kind: Kind, start: Position
) -> Loop:
    """Raises `Refused` if Numba cannot compile the program."""
    rules = start.rules
    play = _compiled(program, kind, rules, is_opening=start == opening_position(rules))
    for array in numbers:
        if isinstance(array, np.ndarray):
            array.flags.writeable = False  # so that a strategy that writes to it does not compile
    cards = np.zeros((rules.piles, rules.cards), np.int64)
    for row, pile in zip(cards, start.piles, strict=True):
        row[: len(pile)] = pile
    flat = start.card, start.tops, tuple(map(len, start.piles)), start.foundations, start.unseen

    def loop(decks: NDArray[np.int8]) -> Outcomes:
        outcomes, done = np.full(len(decks), FAILED, np.int32), np.zeros(1, np.int64)
        arena = np.empty(ARENA_SIZE, np.int64)
        while done[0] < len(decks):
            try:
                play(decks, outcomes, done, arena, numbers, cards.copy(), flat)
            except Exception:  # the game that raised keeps its FAILED
                done[0] += 1
        return outcomes

    try:
        nothing = np.empty((0, 0), np.int8), np.empty(0, np.int32), np.zeros(1, np.int64)
        play(*nothing, np.empty(1, np.int64), numbers, cards, flat)
    except Exception as error:  # Numba has many kinds, and lets Python's own through
        raise refusal_from(error, program) from None
    return loop


@lru_cache(maxsize=32)
def _compiled(program: Program, kind: Kind, rules: Rules, *, is_opening: bool) -> Any:
    choose = compiled_entry(program)
    if kind == "piles" and is_opening:
        return _placing_loop(choose, rules)
    if kind == "rating":
        return _general_loop(_turn_player(choose))
    return _general_loop(_move_player(choose, rules, decides_every_move=kind == "every move"))


def _placing_loop(choose: Any, rules: Rules) -> Any:
    """Tuned: the rules again over arrays changed in place. A test ties it to `Game.finish`.

    `cards[pile]` holds a pile's ranks, bottom first, and `up[rank]` counts that rank's cards on
    the foundations. The leftmost foundation that a rank fits is then number `up[rank]`, because
    foundations filled from the left stay sorted.
    """
    piles, suits, slots, size = rules.piles, rules.suits, rules.ranks + 1, rules.cards

    @numba.njit(nogil=True)
    def loop(
        decks: Any, outcomes: Any, done: Any, arena: Any, numbers: Any, cards: Any, _: Any
    ) -> None:
        heights, tops = np.zeros(piles, np.int64), np.zeros(piles, np.int64)
        foundations = np.zeros(suits, np.int64)
        unseen, up = np.zeros(slots, np.int64), np.zeros(slots, np.int64)
        for game in range(done[0], len(decks)):
            heights[:] = tops[:] = foundations[:] = up[:] = 0
            unseen[:] = up[0] = suits
            unseen[0] = score = checksum = 0
            for turn in range(size):
                card: Any = np.int64(np.uint8(decks[game, turn]))
                unseen[card] -= 1
                if up[card] == up[card - 1]:
                    position = Position(
                        card,
                        as_tuple(tops, piles),
                        piles_of(cards, as_tuple(heights, piles), arena),
                        as_tuple(foundations, suits),
                        as_tuple(unseen, slots),
                    )
                    arena[0] = 1
                    pile = choose(0, position, numbers)
                    if not 0 <= pile < piles:
                        raise ValueError
                    cards[pile, heights[pile]] = tops[pile] = card
                    heights[pile] += 1
                    checksum = _with_move(checksum, pile)
                    continue
                while card:
                    foundations[up[card]] = card
                    up[card] += 1
                    score += 1
                    card = 0
                    for source in range(piles):
                        top = tops[source]
                        if top and up[top] < up[top - 1]:
                            card = top
                            heights[source] -= 1
                            height = heights[source]
                            tops[source] = cards[source, height - 1] if height else 0
                            break
            outcomes[game] = checksum << SCORE_BITS | score
            done[0] = game + 1

    return loop


def _turn_player(rate: Any) -> Any:
    """`play_card` for a rating."""
    best_turn = best_turn_by(rate)

    @numba.njit
    def play_card(position: Any, checksum: int, arena: Any, numbers: Any, more: bool) -> Any:
        moves, position = best_turn(position, arena, numbers)
        for move in moves:
            checksum = _with_move(checksum, move)
        return position, checksum

    return play_card


def _move_player(choose: Any, rules: Rules, *, decides_every_move: bool) -> Any:
    """`play_card` for the other strategies. A test ties it to the original."""
    piles = rules.piles

    @numba.njit
    def play_card(position: Any, checksum: int, arena: Any, numbers: Any, more: bool) -> Any:
        while position.card or more or first_build(position) >= 0:
            used = arena[0]
            if decides_every_move:
                move = choose(0, position, numbers)
            elif position.card and not position.fits(position.card):
                move = choose(0, position, numbers)
                move = move if move < piles else -1
            else:
                move = first_build(position)
                move = DRAW if move < 0 else move
            arena[0] = used
            if move == DRAW and more and not position.card:
                break
            if not 0 <= move <= BUILD:
                raise ValueError
            position = played(position, move)
            if decides_every_move or move < BUILD_TOP:
                checksum = _with_move(checksum, move)
        return position, checksum

    return play_card


def _general_loop(play_card: Any) -> Any:
    """For any strategy and any start."""

    @numba.njit(nogil=True)
    def loop(
        decks: Any, outcomes: Any, done: Any, arena: Any, numbers: Any, cards: Any, flat: Any
    ) -> None:
        card, tops, heights, foundations, unseen = flat
        size = decks.shape[1]
        for game in range(done[0], len(decks)):
            arena[0], checksum = 1, 0
            position = Position(card, tops, piles_of(cards, heights, arena), foundations, unseen)
            if card or not size:
                position, checksum = play_card(position, checksum, arena, numbers, size > 0)
            for turn in range(size):
                rank: Any = np.int64(decks[game, turn])
                left = tuple_setitem(position.unseen, rank, position.unseen[rank] - 1)
                position = Position(rank, position.tops, position.piles, position.foundations, left)
                position, checksum = play_card(position, checksum, arena, numbers, turn + 1 < size)
            outcomes[game] = checksum << SCORE_BITS | position.score
            done[0] = game + 1

    return loop


@cache
def compiled_shuffle(
    size: int,
) -> Callable[[NDArray[np.uint64], NDArray[np.int8]], NDArray[np.int8]]:
    """`shuffled_ranks` again, a deal at a time, which is the quicker way once compiled."""
    gamma, mixed = np.uint64(GOLDEN_GAMMA), jit(mix)

    @numba.njit(nogil=True, error_model="numpy")
    def shuffle(deals: Any, ordered: Any) -> Any:
        decks = np.empty((len(deals), size), np.int8)
        for row in range(len(deals)):
            for i in range(size):
                decks[row, i] = ordered[i]
            state = deals[row]
            for i in range(size - 1, 0, -1):
                state += gamma
                j = mixed(state) % np.uint64(i + 1)
                decks[row, i], decks[row, j] = decks[row, j], decks[row, i]
        return decks

    return shuffle

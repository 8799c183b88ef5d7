"""Plays whole games in code that Numba compiles around the strategy itself. Imports Numba.

A rating's loop takes long to compile, so all ratings share one, which is kept on disk.
Numba's complaints about a `Program` are put into words that help.
"""

import ast
import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, TypeAlias

import numba
import numpy as np
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import register_jitable
from numpy.typing import NDArray

from ..._core.deals import GOLDEN_GAMMA, mix
from ..._core.position import Position, opening_position
from ..._core.rules import Rules
from ..._core.strategy import Kind
from ..._players.champion.state import BUILD, BUILD_TOP
from . import numba_calls, numba_guards, numba_moves, numba_position, numba_sequences
from .jit import compiling_shown, facts_of_modules, jit, keep_on_disk, load_or_compile
from .numba_moves import DRAW
from .numba_position import best_turn_by, first_build, played
from .numba_sequences import ARENA_SIZE, as_tuple, piles_of
from .program import SCORE_BITS, Program, with_move
from .rewriting import ENTRY
from .source import Refused, quoted_line


def compiled_entry(program: Program) -> Any:
    namespace: dict[str, Any] = {
        "_guards": numba_guards,
        "_moves": numba_moves,
        "_sequences": numba_sequences,
        **program.constants,
    }
    for name, (file, function) in program.functions.items():
        module = ast.Module([function], [])
        _keep_only_lines(module, 1)
        exec(compile(module, file or "<strategy>", "exec"), namespace)
        inlined = not program.recurs
        namespace[name] = numba.njit(
            namespace[name],
            forceinline=inlined,
            boundscheck=True,
            no_cpython_wrapper=True,
            no_cfunc_wrapper=name == ENTRY,  # Any other function might be passed as a value.
        )
    return namespace[ENTRY]


def _keep_only_lines(node: Any, line: int) -> None:
    """New nodes take the line of the node around them. Their columns would mean nothing."""
    node.lineno = node.end_lineno = getattr(node, "lineno", None) or line
    node.col_offset = node.end_col_offset = 0
    for child in ast.iter_child_nodes(node):
        _keep_only_lines(child, node.lineno)


def refusal_from(error: Exception, program: Program) -> Refused:
    """The heart of one of Numba's long reports: the innermost cause, and the user's line."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    if own := re.search(r"advice_to_compile\.(\w+)", report):
        refusal = Refused(own[1])
    elif unknown := re.search(r"Unknown attribute '(\w+)'", report):
        refusal = Refused("attribute", name=unknown[1])
    elif unset := re.search(r"Variable '(\w+)_\d+' is not defined", report):
        refusal = Refused("unset", name=unset[1])
    elif re.search("unify|imprecise|Cannot infer the type", report):
        refusal = Refused("mixed_kinds")
    else:
        lines = [line.strip() for line in report.splitlines() if line.strip()]
        noise = ("Failed in", "No implementation of function Function")
        cause = next((line for line in lines if not line.startswith(noise)), type(error).__name__)
        cause = re.sub(r"Position\(int64.*?\)\)", "Position", cause.removeprefix(">>> "))
        refusal = Refused("numba", cause=cause[:200])
    files = {file for file, _ in program.functions.values() if file}
    places = [
        (found.start(), file, int(found[1]))
        for file in files
        for found in re.finditer(re.escape(file) + r" \((\d+)\)", report)
    ]
    if places:
        refusal.line = quoted_line(*min(places)[1:])
    return refusal


Outcomes: TypeAlias = NDArray[np.int32]
Loop: TypeAlias = Callable[[NDArray[np.int8]], Outcomes]  # releases the GIL, for threads to share

FAILED = -1  # the outcome of a game that has to be played in plain Python

_with_move, _mix = jit(with_move), jit(mix)
_best_turn = best_turn_by(numba_calls.rated)
_EXTENSIONS = numba_calls, numba_guards, numba_moves, numba_position, numba_sequences
_FACTS = facts_of_modules([sys.modules[__name__], *_EXTENSIONS])


def strategys_loop(
    program: Program,
    numbers: tuple[object, ...],
    kind: Kind,
    start: Position,
    progress: bool | None = False,
) -> Loop:
    """Raises `Refused` if Numba cannot compile the program."""
    rules = start.rules
    choose, play = _compiled(program, kind, rules, is_opening=start == opening_position(rules))
    for array in numbers:
        if isinstance(array, np.ndarray):
            array.flags.writeable = False  # so that a strategy that writes to it does not compile
    cards = np.zeros((rules.piles, rules.cards), np.int64)
    for row, pile in zip(cards, start.piles, strict=True):
        row[: len(pile)] = pile
    flat = start.card, start.tops, tuple(map(len, start.piles)), start.foundations, start.unseen

    def as_passed() -> object:
        return numba_calls.handle_of(choose, numbers, rules) if kind == "rating" else numbers

    def loop(decks: NDArray[np.int8]) -> Outcomes:
        outcomes, done = np.full(len(decks), FAILED, np.int32), np.zeros(1, np.int64)
        arena, passed = np.empty(ARENA_SIZE, np.int64), as_passed()
        while done[0] < len(decks):
            try:
                play(decks, outcomes, done, arena, passed, cards.copy(), flat)
            except Exception:  # the game that raised keeps its FAILED
                done[0] += 1
        return outcomes

    nothing = np.empty((0, 0), np.int8), np.empty(0, np.int32), np.zeros(1, np.int64)
    wanted = False if progress is False else None  # There may be nothing left to compile.
    try:
        with compiling_shown([choose, play], wanted, "compile.unit"):
            first_call = partial(play, *nothing, np.empty(1, np.int64), as_passed(), cards, flat)
            if kind == "rating":
                load_or_compile(play, first_call)
            else:
                first_call()
    except Exception as error:  # Numba has many kinds, and lets Python's own through
        raise refusal_from(error, program) from None
    return loop


@lru_cache(maxsize=32)
def _compiled(program: Program, kind: Kind, rules: Rules, *, is_opening: bool) -> tuple[Any, Any]:
    """The strategy and its loop. Each compiles when first needed."""
    choose = compiled_entry(program)
    if kind == "piles" and is_opening:
        return choose, _placing_loop(choose, rules)
    if kind == "rating":
        return choose, _ratings_loop(rules)
    play_card = _move_player(choose, rules, decides_every_move=kind == "every move")
    return choose, _general_loop(play_card)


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


@cache
def _ratings_loop(rules: Rules) -> Any:
    loop = _general_loop(_play_turn)
    keep_on_disk([loop, _with_move], _FACTS, Position._fields, rules)
    return loop


@register_jitable  # Numba would not know a compiled function again in another process.
def _play_turn(position: Any, checksum: int, arena: Any, handle: Any, more: bool) -> Any:
    """`play_card` for a rating."""
    moves, position = _best_turn(position, arena, handle)
    for move in moves:
        checksum = _with_move(checksum, move)
    return position, checksum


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
    gamma = np.uint64(GOLDEN_GAMMA)

    @numba.njit(nogil=True, error_model="numpy")
    def shuffle(deals: Any, ordered: Any) -> Any:
        decks = np.empty((len(deals), size), np.int8)
        for row in range(len(deals)):
            for i in range(size):
                decks[row, i] = ordered[i]
            state = deals[row]
            for i in range(size - 1, 0, -1):
                state += gamma
                j = _mix(state) % np.uint64(i + 1)
                decks[row, i], decks[row, j] = decks[row, j], decks[row, i]
        return decks

    def shuffled(deals: Any, ordered: Any) -> Any:
        return shuffle(np.array(deals), np.array(ordered))  # Copies are all of one type.

    keep_on_disk([shuffle, _mix], _FACTS, size)
    load_or_compile(shuffle, lambda: shuffled(np.empty(0, np.uint64), np.empty(0, np.int8)))
    return shuffled

"""Plays whole games in code that Numba compiles around the strategy itself. Imports Numba."""

import inspect
import re
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType
from typing import Any, TypeAlias

import numba
import numpy as np
from numba.np.unsafe.ndarray import to_fixed_tuple
from numpy.typing import NDArray

from .._engine.choice import play_decks
from .._engine.network import champion_networks
from .._engine.state import opening_state
from .._errors import BadInput
from .._game.strategy import Strategy
from .._language import Message
from .._rules.deals import GOLDEN_GAMMA, mix
from .._rules.position import Position
from .._rules.rules import STANDARD, Rules
from ..strategies import champion
from .jit import jit
from .numba_position import pile_in, piles_of

Loop: TypeAlias = Callable[[NDArray[np.int8]], NDArray[np.int16]]

FAILED = -1  # the score of a game in which the strategy gave no pile


def compile_loop(strategy: Strategy, rules: Rules) -> Loop:
    """A function from decks to scores. It releases the GIL, so threads can share it."""
    if strategy.function is champion and rules == STANDARD:
        play = jit(play_decks, nogil=True, fastmath=True, error_model="numpy")
        return partial(play, champion_networks(), opening_state())
    try:
        loop = _loop_around(_compiled_call(strategy), rules)
        loop(np.empty((0, rules.cards), np.int8))
    except Exception as error:  # Numba has many kinds, and lets Python's own through
        cause = error.message if isinstance(error, BadInput) else _complaint(error)
        raise BadInput("compile.refused", name=strategy.name, cause=cause) from None
    return loop


def _compiled_call(strategy: Strategy) -> Any:
    """The strategy as a compiled function of the position alone."""
    if strategy.kind == "every move":
        raise BadInput("compile.every_move")
    plain: Any = strategy.function
    before: tuple[object, ...] = ()
    keywords: dict[str, object] = {}
    if isinstance(plain, partial):
        plain, before, keywords = plain.func, plain.args, plain.keywords
    plain = getattr(plain, "py_func", plain)  # one that its author compiled already
    if not isinstance(plain, FunctionType):
        raise BadInput("compile.not_a_function")
    call = inspect.signature(plain, follow_wrapped=False).bind(*before, None, **keywords)
    call.apply_defaults()
    after = (*call.args[len(before) + 1 :], *call.kwargs.values())
    function = jit(plain, forceinline=True, boundscheck=True)

    @numba.njit(forceinline=True)
    def choose(position: Any) -> Any:
        return pile_in(function(*(before + (position,) + after)))  # noqa: RUF005

    return choose


def _loop_around(choose: Any, rules: Rules) -> Loop:
    """Tuned: the rules again over arrays changed in place. A test ties it to `Game.finish`.

    `cards[pile]` holds a pile's ranks, bottom first, and `up[rank]` counts that rank's cards on
    the foundations. The leftmost foundation that a rank fits is then number `up[rank]`, because
    foundations filled from the left stay sorted.
    """
    piles, suits, slots, size = rules.piles, rules.suits, rules.ranks + 1, rules.cards

    @numba.njit(nogil=True)
    def loop(decks: Any) -> Any:
        scores = np.empty(len(decks), np.int16)
        cards = np.zeros((piles, size), np.int64)
        heights, tops = np.zeros(piles, np.int64), np.zeros(piles, np.int64)
        foundations = np.zeros(suits, np.int64)
        unseen, up = np.zeros(slots, np.int64), np.zeros(slots, np.int64)
        for game in range(len(decks)):
            heights[:] = tops[:] = foundations[:] = up[:] = 0
            unseen[:] = up[0] = suits
            unseen[0] = score = 0
            for turn in range(size):
                card: Any = np.int64(decks[game, turn])
                unseen[card] -= 1
                if up[card] == up[card - 1]:
                    position = Position(
                        card,
                        to_fixed_tuple(tops, piles),
                        piles_of(cards, to_fixed_tuple(heights, piles)),
                        to_fixed_tuple(foundations, suits),
                        to_fixed_tuple(unseen, slots),
                    )
                    pile = np.int64(choose(position))
                    if not 0 <= pile < piles:
                        score = FAILED
                        break
                    cards[pile, heights[pile]] = tops[pile] = card
                    heights[pile] += 1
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
            scores[game] = score
        return scores

    return loop


@cache
def compiled_shuffle(rules: Rules) -> Callable[[NDArray[np.uint64]], NDArray[np.int8]]:
    """`dealt_ranks` again, a deal at a time, which is the quicker way once compiled."""
    size, suits, gamma, mixed = rules.cards, rules.suits, np.uint64(GOLDEN_GAMMA), jit(mix)

    @numba.njit(nogil=True, error_model="numpy")
    def shuffle(deals: Any) -> Any:
        decks = np.empty((len(deals), size), np.int8)
        for row in range(len(deals)):
            for i in range(size):
                decks[row, i] = i // suits + 1
            state = deals[row]
            for i in range(size - 1, 0, -1):
                state += gamma
                j = mixed(state) % np.uint64(i + 1)
                decks[row, i], decks[row, j] = decks[row, j], decks[row, i]
        return decks

    return shuffle


def _complaint(error: Exception) -> Message:
    """The heart of one of Numba's long reports: the innermost cause, and the user's line."""
    report = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = [line.strip() for line in report.splitlines() if line.strip()]
    noise = ("Failed in", "No implementation of function Function")
    cause = next((line for line in lines if not line.startswith(noise)), type(error).__name__)
    cause = re.sub(r"Position\(int64.*?\)\)", "Position", cause.removeprefix(">>> "))
    quoted_lines = re.findall(r"\n(.*)\n *\^", report)
    line = quoted_lines[0].strip() if quoted_lines else "?"
    return Message("compile.numba_says", cause=cause[:300], line=line)

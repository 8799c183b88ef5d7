"""Moves, and a strategy's answers, in compiled code. A move is one number, as in the engine."""

import math
from typing import Any, NamedTuple

from numba import njit, types
from numba.extending import overload_attribute

from ..._core.rules import MOST_PILES
from ..._players.champion.state import BUILD, BUILD_TOP
from .numba_guards import compiled_only
from .program import LARGEST, TEXTS

DRAW = BUILD + 1
NOT_A_MOVE = -1


class Move(NamedTuple):
    code: int


def is_move(kind: Any) -> bool:
    return getattr(kind, "instance_class", None) is Move


@overload_attribute(types.NamedUniTuple, "kind", strict=False)
def _kind(move: Any) -> Any:
    def kind(move: Any) -> str:
        if move.code < BUILD_TOP:
            return "place"
        return "draw" if move.code == DRAW else "build"

    return kind if is_move(move) else None


@overload_attribute(types.NamedUniTuple, "pile", strict=False)
def _pile(move: Any) -> Any:
    def pile(move: Any) -> Any:
        return move.code % BUILD_TOP if move.code < BUILD else None

    return pile if is_move(move) else None


@compiled_only
def on_pile(first_code: Any, pile: Any) -> Any:
    """The move that f"place {pile}" or f"build {pile}" stands for."""

    def move(first_code: int, pile: Any) -> Move:
        if not 0 <= pile < MOST_PILES:
            raise ValueError
        return Move(first_code + pile)

    return move if isinstance(getattr(pile, "type", pile), types.Integer) else None


@compiled_only
def new_move(kind: Any, pile: Any) -> Any:
    if pile == types.none:
        return lambda kind, pile: as_move(kind)
    return lambda kind, pile: as_move(kind + " " + text(pile))


@njit
def _read(words: str) -> Move:
    for code, known in enumerate(TEXTS):
        if words == known:
            return Move(code)
    raise ValueError


@compiled_only
def as_move(move: Any) -> Any:
    """From a move, its text, or the number of a pile to place on."""
    if is_move(move):
        return lambda move: move
    if isinstance(move, types.UnicodeType):
        return lambda move: _read(move)
    if isinstance(getattr(move, "type", move), types.Integer):
        return lambda move: on_pile(0, move)
    return None


@compiled_only
def text(value: Any) -> Any:
    """`str`, for the kinds of value that Numba would word as Python does."""
    if is_move(value):
        return lambda value: TEXTS[value.code]
    if isinstance(value, types.Optional):
        return lambda value: "None" if value is None else text(value + 0)
    if isinstance(value, types.Integer | types.UnicodeType):
        return lambda value: str(value)
    return None


def _has_a_reason(answer: Any) -> bool:
    is_pair = isinstance(answer, types.BaseTuple) and len(answer) == 2
    return is_pair and isinstance(types.unliteral(answer[1]), types.UnicodeType)


@compiled_only
def pile_in(answer: Any) -> Any:
    """What a plain strategy's answer means. Anything doubtful is left to plain Python."""
    if isinstance(answer, types.Integer):
        return lambda answer: types.int64(answer)
    if isinstance(answer, types.Optional):
        return lambda answer: NOT_A_MOVE if answer is None else pile_in(answer + 0)
    if _has_a_reason(answer):
        return lambda answer: pile_in(answer[0])
    return lambda answer: NOT_A_MOVE


@compiled_only
def move_in(answer: Any) -> Any:
    """What the answer of a strategy that decides every move means."""
    if _has_a_reason(answer):
        return lambda answer: move_in(answer[0])
    if is_move(getattr(answer, "type", None)):
        return lambda answer: NOT_A_MOVE if answer is None else answer.code
    is_a_pile = isinstance(getattr(answer, "type", answer), types.Integer)
    if is_a_pile or is_move(answer) or isinstance(answer, types.UnicodeType):
        return lambda answer: as_move(answer).code
    return lambda answer: NOT_A_MOVE


@compiled_only
def number_in(answer: Any) -> Any:
    """A rating's answer as a float. Anything that is not a number becomes NaN."""

    def number(answer: Any) -> float:
        if LARGEST < abs(answer + 0.0) < math.inf:  # Python would compare all of an int's digits
            return math.nan
        return float(answer + 0.0)

    if _has_a_reason(answer):
        return lambda answer: number_in(answer[0])
    kind = getattr(answer, "type", answer)
    if not isinstance(kind, types.Boolean | types.Integer | types.Float):
        return lambda answer: math.nan
    return number


@njit(forceinline=True)
def despite(answer: Any, _reason: Any) -> Any:
    """A reason is not worded, but what it would show is worked out, in case that fails."""
    return answer

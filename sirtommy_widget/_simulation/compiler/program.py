"""What Numba is given: a strategy and all that it calls, as plain functions over constants.

What the strategy returns is rewritten into one number, so that no text need be made. A game's
outcome is one number too: its score, and above that a checksum of the strategy's choices. By it, a
game that is played again is known to be the game that was counted.
"""

import ast
import builtins
import pickle
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from itertools import count
from types import FunctionType
from typing import Any

import numpy as np

from ..._core.rules import BUILD_FROM, PLACE, Move
from ..._core.strategy import Kind, Strategy
from ..._players.champion.state import BUILD, BUILD_TOP
from .source import Refused, Unsure, call, expression, own_nodes

LARGEST = 2**53  # whole numbers up to this survive being taken for floats
_LONGEST_TUPLE = 1000  # Numba's limit


@dataclass(eq=False)
class Program:
    """It holds the values of the globals, so two equal programs play alike."""

    piles: int
    functions: dict[str, tuple[str, ast.FunctionDef]] = field(default_factory=dict)  # with files
    constants: dict[str, object] = field(default_factory=dict)
    linked: dict[object, str] = field(default_factory=dict)  # a function's name, for each use
    recurs: bool = False

    def __post_init__(self) -> None:
        self._numbers = count()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"linked": {}, "_numbers": None}

    def __hash__(self) -> int:
        return hash(self._identity())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Program) and self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        sources = [ast.dump(function) for _, function in self.functions.values()]
        return self.piles, *sources, *map(pickle.dumps, self.constants.values())

    def unique(self, name: str) -> str:
        return f"{name}_{next(self._numbers)}"

    def constant(self, value: object) -> ast.expr:
        """An expression for a value from outside the function."""
        if _is_ragged(value):  # a tuple's items must be alike, if it is to be indexed
            assert isinstance(value, list | tuple)
            heights = tuple(map(len, value))
            rows = np.array([[*row, *[0] * (max(heights) - len(row))] for row in value], np.int64)
            no_arena = np.zeros(1, np.int64)
            return call("_sequences.piles_of", *map(self.constant, (rows, heights, no_arena)))
        name = self.unique("_constant")
        self.constants[name] = _frozen(value)
        return expression(name)


def outside_of(function: FunctionType) -> Mapping[str, object]:
    """What the names mean that a function does not bind itself."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    closure = {name: cell.cell_contents for name, cell in cells}
    return ChainMap(closure, function.__globals__, vars(builtins))


def is_number(value: object) -> bool:
    return type(value) is float or (type(value) is int and abs(value) <= LARGEST)


def as_argument(value: object) -> object:
    """A number, or a tuple or an array of numbers, as compiled code is handed it. Else None."""
    if isinstance(value, np.ndarray):
        return value.copy() if value.dtype.kind in "iuf" else None
    if type(value) is not tuple:
        return value if is_number(value) or isinstance(value, np.number) else None
    items = tuple(map(as_argument, value))
    if not 0 < len(items) <= _LONGEST_TUPLE or _is_ragged(value):
        return None
    is_plain = not any(item is None or isinstance(item, np.ndarray) for item in items)
    return _frozen(value) if is_plain else None


def home_of(value: object) -> str:
    """The package that a function comes from."""
    if isinstance(value, np.ufunc):
        return "numpy"
    owner = getattr(value, "__self__", None)
    module = getattr(value, "__module__", None) or type(owner).__module__
    return "random" if "random" in module.replace("_", ".").split(".") else module.split(".")[0]


def _is_ragged(value: object) -> bool:
    if not isinstance(value, list | tuple) or not all(type(row) in (list, tuple) for row in value):
        return False
    are_whole = all(type(item) is int and is_number(item) for row in value for item in row)
    return are_whole and len(set(map(len, value))) > 1


def _frozen(value: object) -> object:
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        if len(value) > _LONGEST_TUPLE:
            raise Refused("long_list", most=_LONGEST_TUPLE)
        items = tuple(map(_frozen, value))
        return tuple(map(float, value)) if {*map(type, items)} == {int, float} else items
    if type(value) is int and not is_number(value):
        raise Unsure("large_number")
    if isinstance(value, np.ndarray):
        return value.copy()
    if value is None or isinstance(value, int | float | str | np.generic):
        return value
    if callable(value) and home_of(value) in ("builtins", "math", "numpy", "_operator"):
        return value
    refusal = Unsure if isinstance(value, tuple | Enum) else Refused
    raise refusal("value", kind=type(value).__name__)


TEXTS = (*map(str, PLACE), *map(str, BUILD_FROM), "build", "draw")  # by the moves' numbers
_READERS: dict[Kind, str] = {"piles": "pile_in", "every move": "move_in", "rating": "number_in"}


def as_answer(
    node: ast.expr,
    kind: Kind,
    rewritten: Callable[[ast.expr], ast.expr],
    condition: Callable[[ast.expr], ast.expr],
    answer_of: Callable[[ast.Call], ast.expr | None],
) -> ast.expr:
    """Each branch is read by itself, since Numba would take True beside a number for 1."""

    def answer(node: ast.expr, *, may_have_reason: bool) -> ast.expr:
        match node:
            case ast.IfExp(test, one, other):
                branches = (answer(each, may_have_reason=may_have_reason) for each in (one, other))
                return ast.IfExp(condition(test), *branches)
            case ast.BoolOp(way, [first, *rest]):
                later = ast.BoolOp(way, rest) if len(rest) > 1 else rest[0]
                one, other = (first, later) if isinstance(way, ast.Or) else (later, first)
                return answer(ast.IfExp(first, one, other), may_have_reason=may_have_reason)
            case ast.Tuple([choice, ast.JoinedStr() | ast.Constant(str()) as reason]) if (
                may_have_reason
            ):
                shown = [
                    part.value
                    for part in getattr(reason, "values", [])
                    if isinstance(part, ast.FormattedValue)
                ]
                values = ast.Tuple(list(map(rewritten, shown)), ast.Load())
                return call("_moves.despite", answer(choice, may_have_reason=False), values)
            case ast.Constant(str(text)) if kind == "every move" and text in TEXTS:
                return ast.Constant(TEXTS.index(text))
            case ast.JoinedStr(
                [ast.Constant("place " | "build " as verb), ast.FormattedValue(pile, -1, None)]
            ) if kind == "every move":
                first_code = 0 if verb == "place " else BUILD_TOP
                return expression(f"_moves.on_pile({first_code}, PILE).code", PILE=rewritten(pile))
            case ast.Call() if may_have_reason and (passed_on := answer_of(node)):
                return passed_on
        return call(f"_moves.{_READERS[kind]}", rewritten(node))

    return answer(node, may_have_reason=True)


def answered_names(body: list[ast.stmt]) -> set[str]:
    """The variables that a function returns as they are."""
    returned = [node.value for node in own_nodes(body) if isinstance(node, ast.Return)]
    choices = [
        node.elts[0] if isinstance(node, ast.Tuple) and node.elts else node for node in returned
    ]
    return {node.id for node in choices if isinstance(node, ast.Name)}


SCORE_BITS = 6
SCORE_MASK = 2**SCORE_BITS - 1

_FACTOR, _CHECKSUM_MASK = 1_000_003, 2**25 - 1  # an outcome fits an int32


def with_move(checksum: int, code: int) -> int:
    return (checksum * _FACTOR + code + 1) & _CHECKSUM_MASK


def outcome_of(score: int, moves: Iterable[Move], strategy: Strategy) -> int:
    checksum, chooses_builds = 0, strategy.kind != "piles"
    for move in moves:
        if move.kind == "place":
            checksum = with_move(checksum, move.pile or 0)
        elif chooses_builds and move.kind == "build":
            checksum = with_move(checksum, BUILD if move.pile is None else BUILD_TOP + move.pile)
    return checksum << SCORE_BITS | score

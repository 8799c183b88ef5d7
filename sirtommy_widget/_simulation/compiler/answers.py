"""Rewrites what a strategy returns into one number, so that no text need be made."""

import ast
from collections.abc import Callable

from ..._champion.state import BUILD_TOP
from ..._game.strategy import Kind
from ..._rules.moves import BUILD_FROM, PLACE
from .source import call, expression
from .variables import own_nodes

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

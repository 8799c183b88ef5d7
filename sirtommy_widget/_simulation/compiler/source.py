"""Finds a function's source, makes pieces of new source, and refuses lines."""

import ast
import linecache
from copy import deepcopy
from types import FunctionType

from ..._base.words import Message

Definition = ast.FunctionDef | ast.Lambda


class Refused(Exception):
    """`advice` names the entry of the catalogue that says how else to write this."""

    def __init__(self, advice: str, **params: object) -> None:
        self.advice = Message(f"advice_to_compile.{advice}", **params)
        self.line = ""  # filled in by the innermost piece of source that it passes through


class Unsure(Refused):
    """Numba might take this, but not with Python's answer. So the strategy is played plainly."""


def quoted_line(file: str, number: int) -> str:
    return f"{number}: {linecache.getline(file, number).strip()}"


def filled(template: str, **parts: ast.AST) -> list[ast.stmt]:
    """Statements from source, with each name in capitals replaced by the part of that name."""

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            return deepcopy(parts.get(node.id, node))

    tree = ast.parse(template)
    for node in ast.walk(tree):  # so that they take the line of the source that they replace
        for place in ("lineno", "end_lineno", "col_offset", "end_col_offset"):
            vars(node).pop(place, None)
    return list(Filler().visit(tree).body)


def expression(template: str, **parts: ast.AST) -> ast.expr:
    (statement,) = filled(template, **parts)
    assert isinstance(statement, ast.Expr)
    return statement.value


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(expression(function), list(arguments), [])


def definition_of(function: FunctionType) -> Definition:
    code = function.__code__
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename, function.__globals__)))
    except SyntaxError:
        raise Unsure("no_source") from None
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, Definition)
        and getattr(node, "name", "<lambda>") == code.co_name
        and min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        == code.co_firstlineno
    ]
    if len(found) > 1:  # several lambdas on one line: take the smallest that holds all the code
        spots = [
            (line, column)
            for line, _, column, end in code.co_positions()
            if line and column is not None and end
        ]
        found = [node for node in found if all(_holds(node.body, spot) for spot in spots)][-1:]  # type: ignore[arg-type]
    if not found:
        raise Unsure("no_source")
    return deepcopy(found[0])


def _holds(node: ast.expr, spot: tuple[int, int]) -> bool:
    return (node.lineno, node.col_offset) <= spot < (node.end_lineno or 0, node.end_col_offset or 0)

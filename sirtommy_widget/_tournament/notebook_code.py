"""Runs the imports, definitions and plain values of a student's notebook, and nothing else."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_PLAIN_CALLS = re.compile(
    r"range|list|dict|tuple|set|frozenset|len|sorted|reversed|zip|enumerate|min|max|sum|abs|int|float"
    r"|round|(\w+\.)?(partial|every_move|array|zeros|arange|Fraction|fromkeys)|math\.\w+"
)
_CHANGING_METHODS = re.compile(
    r"append|extend|insert|pop|remove|update|add|sort|reverse|clear|discard|setdefault|fill"
)
_IPYTHON_ONLY = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?+)$", re.MULTILINE)


class NotebookRun:
    """A line that is left out takes with it all that it would change, so no stale value plays."""

    def __init__(self, namespace: dict[str, Any], left_out: dict[str, str]) -> None:
        self._namespace = namespace
        self._left_out = left_out  # each name that was taken away, and the line to blame
        self._functions: dict[str, ast.FunctionDef] = {}

    def run_cell(self, source: str, name: str) -> None:
        for statement in _statements(source, name):
            if isinstance(statement, ast.FunctionDef):
                self._functions[statement.name] = statement
            if not _is_plain(statement):
                self._leave_out(statement)
                continue
            try:
                exec(compile(ast.Module([statement], []), name, "exec"), self._namespace)
            except Exception as error:
                if isinstance(statement, _DEFINITIONS) and statement.name == "strategy":
                    raise
                self._leave_out(statement, blamed_line(error, self._left_out))

    def _leave_out(self, statement: ast.stmt, blamed: str | None = None) -> None:
        # Trying out the strategy is no way of setting it up, whatever it keeps count of.
        altered = self._altered_by(statement, followed={"strategy"})
        values = {name for name in altered if not isinstance(self._namespace.get(name), ModuleType)}
        for name in values | _bound_by(statement):
            self._namespace.pop(name, None)
            self._left_out[name] = blamed or ast.unparse(statement).partition("\n")[0][:100]

    def _altered_by(self, statement: ast.stmt, followed: set[str]) -> set[str]:
        """The names whose values it changes in place, or through the notebook's own functions."""
        altered: set[str] = set()
        for node in _run_at_once(statement):
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                    altered |= _roots(node)
                case ast.Call(ast.Name("shuffle") | ast.Attribute(attr="shuffle"), arguments):
                    altered |= _roots(*arguments)
                case ast.Call(ast.Attribute(owner, method)) if _CHANGING_METHODS.fullmatch(method):
                    altered |= _roots(owner)
                case ast.Call(ast.Name(name)) if name in self._functions.keys() - followed:
                    altered |= self._altered_by_call(node, self._functions[name], followed | {name})
        return altered

    def _altered_by_call(
        self, call: ast.Call, function: ast.FunctionDef, followed: set[str]
    ) -> set[str]:
        altered = {name for line in function.body for name in self._altered_by(line, followed)}
        bound = {name for line in function.body for name in _bound_by(line)}
        parameters = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
        declared = [node.names for node in ast.walk(function) if isinstance(node, ast.Global)]
        outside = (altered - bound - parameters).union(*declared)
        if altered & parameters:
            outside |= _roots(*call.args, *(keyword.value for keyword in call.keywords))
        return outside


def blamed_line(error: BaseException, left_out: dict[str, str]) -> str | None:
    """The line that was not run, if that is why a name is missing."""
    return left_out.get(error.name or "") if isinstance(error, NameError) else None


def _statements(source: str, name: str) -> list[ast.stmt]:
    with suppress(SyntaxError):
        return ast.parse(source, name).body
    try:
        return ast.parse(_IPYTHON_ONLY.sub(r"\1pass", source), name).body
    except SyntaxError:
        if re.search(r"^(def strategy\b|strategy *=)", source, re.MULTILINE):
            raise
        return []


def _is_plain(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return isinstance(statement, (ast.Import, ast.ImportFrom, *_DEFINITIONS))
    calls = [node.func for node in _run_at_once(statement) if isinstance(node, ast.Call)]
    return all(_PLAIN_CALLS.fullmatch(ast.unparse(function)) for function in calls)


def _bound_by(statement: ast.stmt) -> set[str]:
    bound = set()
    for node in _run_at_once(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                bound.add(name)
    return bound


def _roots(*nodes: ast.expr) -> set[str]:
    """The names that these begin with: `table[0].size` begins with `table`."""
    roots = set()
    for node in nodes:
        while isinstance(node, ast.Subscript | ast.Attribute):
            node = node.value
        if isinstance(node, ast.Name):
            roots.add(node.id)
    return roots


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """All within a node but the bodies of functions, and the variables that loops count with."""
    yield node
    if not isinstance(node, (ast.Lambda, *_DEFINITIONS)):
        counter = node.target if isinstance(node, ast.For | ast.comprehension) else None
        for child in ast.iter_child_nodes(node):
            if child is not counter:
                yield from _run_at_once(child)

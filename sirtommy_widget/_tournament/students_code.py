"""Gets the `strategy` out of a student's script or notebook."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .._class_files.bundles import File
from .._errors import BadInput
from .._files import decode

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_PLAIN_CALLS = re.compile(
    r"range|list|dict|tuple|set|frozenset|len|sorted|reversed|zip|enumerate|min|max|sum|abs|int|float"
    r"|round|(\w+\.)?(partial|every_move|array|zeros|arange|Fraction|fromkeys)|math\.\w+"
)
_CHANGES = {"append", "extend", "insert", "pop", "remove", "update", "add", "sort", "reverse"}
_IPYTHON_ONLY = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?+)$", re.MULTILINE)


@dataclass(frozen=True)
class StudentsCode:
    sources: dict[str, str]  # by the name that a traceback gives: the file's, or a cell's
    is_notebook: bool

    @classmethod
    def of(cls, file: File) -> "StudentsCode":
        text = decode(file.data).text
        if file.path.suffix.lower() == ".py":
            return cls({str(file.path): text}, is_notebook=False)
        try:
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            sources = {
                f"{file.path} [{n}]": "".join(cell["source"]) for n, cell in enumerate(cells, 1)
            }
        except (ValueError, LookupError, TypeError, RecursionError):
            raise BadInput("tournament.not_a_notebook") from None
        return cls(sources, is_notebook=True)

    def strategy(self) -> object:
        namespace: dict[str, Any] = {"__name__": "student"}
        for name, source in self.sources.items():
            if self.is_notebook:
                _run_cell(source, name, namespace)
            else:
                exec(compile(source, name, "exec"), namespace)
        if "strategy" not in namespace:
            raise BadInput(
                "tournament.no_plain_strategy" if self.is_notebook else "tournament.no_strategy"
            )
        return namespace["strategy"]


def _run_cell(source: str, name: str, namespace: dict[str, Any]) -> None:
    """What is left out must not leave an older value behind, to be played by mistake."""
    for statement in _statements(source, name):
        if _is_plain(statement):
            try:
                exec(compile(ast.Module([statement], []), name, "exec"), namespace)
                continue
            except Exception:
                if "strategy" in _changed_by(statement) and isinstance(statement, _DEFINITIONS):
                    raise
        for changed in _changed_by(statement):
            namespace.pop(changed, None)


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


def _changed_by(statement: ast.stmt) -> set[str]:
    changed = set()
    for node in _run_at_once(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                changed.add(name)
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                changed.add(name)
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGES:
                changed.add(name)
    return changed


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """All within a node but the bodies of functions, and the variables that loops count with."""
    yield node
    if not isinstance(node, (ast.Lambda, *_DEFINITIONS)):
        counter = node.target if isinstance(node, ast.For | ast.comprehension) else None
        for child in ast.iter_child_nodes(node):
            if child is not counter:
                yield from _run_at_once(child)

"""Hands a `Program` to Numba, and puts its complaints into words that help."""

import ast
import re
from typing import Any

import numba

from . import numba_guards, numba_moves, numba_pile, numba_sequences, numba_turns  # noqa: F401
from .program import Program
from .rewriting import ENTRY
from .source import Refused, quoted_line


def compiled_entry(program: Program) -> Any:
    namespace: dict[str, Any] = {
        "_guards": numba_guards,
        "_moves": numba_moves,
        "_piles": numba_pile,
        "_sequences": numba_sequences,
        **program.constants,
    }
    for name, (file, function) in program.functions.items():
        module = ast.Module([function], [])
        _keep_only_lines(module, 1)
        exec(compile(module, file or "<strategy>", "exec"), namespace)
        inlined = not program.recurs
        namespace[name] = numba.njit(
            namespace[name], forceinline=inlined, boundscheck=True, no_cpython_wrapper=True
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

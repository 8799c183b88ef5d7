"""What a function's variables do: which it binds, which may be unset, and which never change."""

import ast
from collections.abc import Iterable, Iterator

Scope = ast.FunctionDef | ast.Lambda | ast.ListComp | ast.GeneratorExp

_READERS = {"min", "max", "sum", "len", "any", "all", "sorted", "enumerate", "zip", "reversed"}


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all within them, but nothing inside an inner function or a comprehension."""
    for node in nodes:
        yield node
        if not isinstance(node, Scope):
            yield from own_nodes(ast.iter_child_nodes(node))


def bound_in(nodes: Iterable[ast.AST]) -> list[str]:
    names = [node for node in own_nodes(nodes) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def read_in(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes take from outside any inner function or comprehension."""
    read = set()
    for node in own_nodes(nodes):
        if isinstance(node, ast.Name):
            read.add(node.id)
        elif isinstance(node, ast.ListComp | ast.GeneratorExp):
            targets = bound_in(loop.target for loop in node.generators)
            read |= read_in([node.generators[0].iter])
            read |= read_in([node.elt, *node.generators]) - set(targets)
        elif isinstance(node, ast.FunctionDef | ast.Lambda):
            body = node.body if isinstance(node, ast.FunctionDef) else [node.body]
            own = {*parameters_of(node), *bound_in(body)}
            read |= read_in([node.args]) | (read_in(body) - own)
    return read


def parameters_of(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    arguments = function.args
    return [each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)]


def maybe_unset(body: list[ast.stmt], parameters: Iterable[str]) -> set[str]:
    """The local variables that some path might read before it sets them."""
    local, doubtful = set(bound_in(body)), set()

    def follow(block: list[ast.stmt], known: set[str]) -> set[str]:
        for statement in block:
            if isinstance(statement, ast.For | ast.While | ast.If):
                head = statement.iter if isinstance(statement, ast.For) else statement.test
                doubtful.update(read_in([head]) - known)
                target = bound_in([statement.target]) if isinstance(statement, ast.For) else []
                one, other = (
                    follow(statement.body, known | {*target}),
                    follow(statement.orelse, known),
                )
                known = one & other if isinstance(statement, ast.If) else known
            elif isinstance(statement, ast.Assign):
                stores = [
                    part for part in statement.targets if not isinstance(part, ast.Name | ast.Tuple)
                ]
                doubtful.update(read_in([statement.value, *stores]) - known)
                known = known | set(bound_in(statement.targets))
            else:
                doubtful.update(read_in([statement]) - known)
                if isinstance(statement, ast.Return | ast.Raise | ast.Break | ast.Continue):
                    return known | local
        return known

    follow(body, set(parameters))
    return doubtful & local


def is_only_read(name: str, body: list[ast.stmt]) -> bool:
    """Whether a list in this variable is used only in ways in which a tuple would do as well."""
    harmless: list[ast.AST] = []
    everything = [node for statement in body for node in ast.walk(statement)]
    for node in everything:
        match node:
            case ast.Call(ast.Name(reader), arguments) if reader in _READERS:
                harmless += arguments
            case ast.Attribute(value, "index" | "count"):
                harmless.append(value)
            case ast.Subscript(value, index, ast.Load()) if not isinstance(index, ast.Slice):
                harmless.append(value)
            case ast.For(iter=items) | ast.comprehension(iter=items):
                harmless.append(items)
    uses = [node for node in everything if isinstance(node, ast.Name) and node.id == name]
    return sum(use not in harmless for use in uses) == 1  # that one is where it is set

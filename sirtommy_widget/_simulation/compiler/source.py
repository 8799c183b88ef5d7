"""Reads a function's source: its lines, what its variables do, and what each name stands for.

It also makes pieces of new source, and refuses the lines that cannot be compiled.
"""

import ast
import linecache
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from types import FunctionType, ModuleType

from ..._core.fingerprint import Definition, source_of
from ..._core.words import Message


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
    if not (found := source_of(function)):
        raise Unsure("no_source")
    return deepcopy(found)


_NodeWithScope = ast.FunctionDef | ast.Lambda | ast.ListComp | ast.GeneratorExp

_READERS = {"min", "max", "sum", "len", "any", "all", "sorted", "enumerate", "zip", "reversed"}


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all within them, but nothing inside an inner function or a comprehension."""
    for node in nodes:
        yield node
        if not isinstance(node, _NodeWithScope):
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


UNKNOWN = object()


@dataclass(frozen=True)
class Variable:
    name: str  # unique in the program, so that an inner function can be handed it


@dataclass(eq=False)
class Inner:
    """A function defined inside another."""

    definition: Definition
    scope: "Scope"


@dataclass(frozen=True)
class Known:
    value: object


class Scope:
    def __init__(self, outside: "Scope | Mapping[str, object]") -> None:
        self._outside = outside
        self.own: dict[str, Variable | Inner | Known] = {}

    def meaning(self, name: str) -> Variable | Inner | Known | None:
        if name in self.own:
            return self.own[name]
        if isinstance(self._outside, Scope):
            return self._outside.meaning(name)
        return Known(self._outside[name]) if name in self._outside else None

    def known(self, node: ast.AST) -> object:
        """The value of an expression that is the same at every move, or else UNKNOWN."""
        match node:
            case ast.Name(name) if isinstance(meaning := self.meaning(name), Known):
                return meaning.value
            case ast.Attribute(owner, name) if isinstance(module := self.known(owner), ModuleType):
                return getattr(module, name, UNKNOWN)
            case ast.Subscript(owner, ast.Constant(key)) if (
                type(table := self.known(owner)) is dict
            ):
                return table.get(key, UNKNOWN)
            case ast.Dict():
                with suppress(ValueError):
                    return ast.literal_eval(node)
        return UNKNOWN

    def take_definitions(self, body: list[ast.stmt], parameters: list[str]) -> list[ast.stmt]:
        """Note the inner functions and the tables of constants, and return the other statements."""
        defined = [node.name for node in own_nodes(body) if isinstance(node, ast.FunctionDef)]
        bound, rest = [*parameters, *bound_in(body), *defined], []
        for statement in body:
            match statement:
                case ast.FunctionDef(name, decorator_list=[]) if bound.count(name) == 1:
                    self.own[name] = Inner(statement, self)
                case ast.Assign([ast.Name(name)], value) if bound.count(name) == 1 and (
                    meaning := self._definition(name, value, body)
                ):
                    self.own[name] = meaning
                case _:
                    rest.append(statement)
        return rest

    def _definition(self, name: str, value: ast.expr, body: list[ast.stmt]) -> Inner | Known | None:
        if isinstance(value, ast.Lambda):
            return Inner(value, self)
        if isinstance(value, ast.Dict) or (
            isinstance(value, ast.List) and is_only_read(name, body)
        ):
            with suppress(ValueError):
                return Known(ast.literal_eval(value))
        return None


def captured_by(inner: Inner) -> list[str]:
    """The variables that an inner function takes from outside, through those it calls too."""
    seen, variables = [inner], set()
    for each in seen:
        for name in read_in([each.definition]):
            meaning = each.scope.meaning(name)
            if isinstance(meaning, Variable):
                variables.add(meaning.name)
            elif isinstance(meaning, Inner) and meaning not in seen:
                seen.append(meaning)
    return sorted(variables)


def bound_arguments(
    definition: Definition, arguments: list[ast.expr], keywords: dict[str, ast.expr]
) -> dict[str, ast.expr]:
    """A call's arguments, by the parameters that they go to. Defaults are left to the caller."""
    taken, names = definition.args, parameters_of(definition)
    by_place = names[: len(names) - len(taken.kwonlyargs)]
    is_starred = any(isinstance(argument, ast.Starred) for argument in arguments)
    if taken.vararg or taken.kwarg or is_starred:
        raise Unsure("stars")
    if len(arguments) > len(by_place) or keywords.keys() - {*names[len(arguments) :]}:
        raise Refused("arguments", name=getattr(definition, "name", "lambda"))
    return dict(zip(by_place, arguments, strict=False)) | keywords

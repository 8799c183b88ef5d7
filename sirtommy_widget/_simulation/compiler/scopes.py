"""What each name in a function stands for: a variable, an inner function or a known value."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType

from .source import Definition, Refused, Unsure
from .variables import bound_in, is_only_read, own_nodes, parameters_of, read_in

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

"""The one step before Numba: a strategy's source becomes a `Program` of flat functions.

Inner functions, lambdas and comprehensions become functions of their own, which are handed the
variables that they use. Wherever compiled code might not give Python's answer, it is made to raise.
"""

import ast
import inspect
import sys
from functools import partial
from types import FunctionType
from typing import Any

from ... import strategies
from ..._core.fingerprint import Definition
from ..._core.strategy import Kind, Strategy, unmarked
from .expressions import GUARDS, Expressions, Rewritten
from .program import Program, answered_names, as_answer, as_argument, home_of, outside_of
from .reductions import as_tuple, short_length
from .source import (
    UNKNOWN,
    Inner,
    Known,
    Refused,
    Scope,
    Unsure,
    Variable,
    bound_arguments,
    bound_in,
    call,
    captured_by,
    definition_of,
    expression,
    filled,
    is_only_read,
    maybe_unset,
    parameters_of,
)

ENTRY = "_choose"
MOST_DEPTH, MOST_ROUNDS = 200, 10**7  # past these, plain Python takes over, which can be stopped

_REFUSED: dict[type[ast.AST], tuple[type[Refused], str]] = {
    **dict.fromkeys((ast.Global, ast.Nonlocal), (Unsure, "memory")),
    **dict.fromkeys((ast.Import, ast.ImportFrom), (Refused, "import")),
    **dict.fromkeys((ast.Set, ast.SetComp), (Unsure, "set")),
    **dict.fromkeys((ast.Dict, ast.DictComp), (Unsure, "dict")),
    **dict.fromkeys((ast.GeneratorExp, ast.Yield, ast.YieldFrom), (Unsure, "generator")),
    **dict.fromkeys((ast.FunctionDef, ast.Lambda), (Unsure, "inner_function")),
    **dict.fromkeys((ast.NamedExpr, ast.Match, ast.Delete, ast.Starred), (Unsure, "statement")),
    **dict.fromkeys((ast.With, ast.ClassDef), (Refused, "statement")),
    ast.Try: (Unsure, "try"),
}


def program_of(strategy: Strategy, piles: int) -> tuple[Program, tuple[object, ...]]:
    """The program, and apart from it the numbers for its `ENTRY`, so that tuning compiles once."""
    program, function = Program(piles), _plain(strategy.function)
    if not _has_source(function):
        raise Refused("not_a_function")
    numbers: list[object] = []
    known: dict[str, object] = {}

    def passed(value: object) -> str:
        if (argument := as_argument(value)) is None:
            known[name := f"_known_{len(known)}"] = value
            return name
        numbers.append(argument)
        return f"_numbers[{len(numbers) - 1}]"

    before: list[object] = []
    keywords: dict[str, object] = {}
    while isinstance(function, partial):
        before, keywords = [*function.args, *before], function.keywords | keywords
        function = _plain(function.func)
    by_place = list(inspect.signature(function, follow_wrapped=False).parameters)[: len(before) + 1]
    keywords = _with_defaults(function) | keywords
    arguments = [*map(passed, before), "_position"]
    arguments += [f"{name}={passed(keywords[name])}" for name in keywords if name not in by_place]
    (entry,) = filled(f"def {ENTRY}(_position, _numbers): return _strategy({', '.join(arguments)})")
    assert isinstance(entry, ast.FunctionDef)
    scope = Scope({"_strategy": function, **known})
    Rewriter(program, scope, "", strategy.kind, is_guarded=False).write(ENTRY, entry, [], {})
    return program, tuple(numbers)


class Rewriter(Expressions):
    """Rewrites one function. With a `kind`, its result is the strategy's answer, as a number."""

    def __init__(
        self, program: Program, outside: Scope, file: str, kind: Kind | None, *, is_guarded: bool
    ) -> None:
        self.program, self.scope, self.file = program, Scope(outside), file
        self.kind, self.is_guarded = kind, is_guarded
        self._doubtful: set[str] = set()
        self._answered: set[str] = set()
        self._body: list[ast.stmt] = []

    def write(
        self, name: str, definition: Definition, captured: list[str], known: dict[str, object]
    ) -> None:
        """Add the function to the program. The parameters in `known` become constants."""
        body: list[ast.stmt]
        if isinstance(definition, ast.Lambda):
            body = [ast.copy_location(ast.Return(definition.body), definition)]
        else:
            body = definition.body
        parameters = parameters_of(definition)
        self._body = body
        self.scope.own |= {name: Known(value) for name, value in known.items()}
        body = self.scope.take_definitions(body, parameters)
        variables = [
            name
            for name in dict.fromkeys([*parameters, *bound_in(body)])
            if name not in self.scope.own
        ]
        renamed = {name: self.program.unique(name) for name in variables}
        self.scope.own |= {name: Variable(new) for name, new in renamed.items()}
        self._doubtful = {
            renamed[name] for name in maybe_unset(body, parameters) - {"_best", "_best_key"}
        }
        self._answered = set() if self.kind in (None, "rating") else answered_names(body)

        taken = ["_depth", *captured, *(renamed[name] for name in parameters if name in renamed)]
        (function,) = filled(
            f"def {name}({', '.join(taken)}): _depth = _guards.counted(_depth, {MOST_DEPTH})"
        )
        assert isinstance(function, ast.FunctionDef)
        function.body += filled(
            "\n".join(f"{name}_is_set = False" for name in sorted(self._doubtful))
        )
        function.body += self._block(body)
        if self.kind:
            function.body += self._block([ast.Return(None)])
        self.program.functions[name] = self.file, ast.copy_location(function, definition)

    def function_in(self, node: ast.expr) -> object:
        if isinstance(node, ast.Lambda):
            return Inner(node, self.scope)
        if isinstance(node, ast.Name) and isinstance(inner := self.scope.meaning(node.id), Inner):
            return inner
        function = self.scope.known(node)
        return function if _has_source(function) else None

    def called(
        self,
        function: object,
        arguments: list[ast.expr],
        keywords: dict[str, ast.expr],
        kind: Kind | None = None,
    ) -> ast.expr:
        if isinstance(function, partial):
            fixed = {name: self._named(value) for name, value in function.keywords.items()}
            return self.called(
                function.func,
                [*map(self._named, function.args), *arguments],
                fixed | keywords,
                kind,
            )
        if isinstance(function, Inner):
            definition, outside, file = function.definition, function.scope, self.file
            captured, is_guarded, defaults = (
                captured_by(function),
                self.is_guarded,
                _constant_defaults(function),
            )
        else:
            function = _plain(function)
            definition, outside, file = (
                definition_of(function),
                Scope(outside_of(function)),
                function.__code__.co_filename,
            )
            captured, is_guarded, defaults = (
                [],
                home_of(function) != "sirtommy_widget",
                _with_defaults(function),
            )
        given = bound_arguments(definition, arguments, keywords)
        given = {name: self._named(value) for name, value in defaults.items()} | given
        if given.keys() != set(parameters_of(definition)):
            raise Refused("arguments", name=getattr(definition, "name", "lambda"))
        known = {name: self.scope.known(node) for name, node in given.items()}
        known = {
            name: value
            for name, value in known.items()
            if isinstance(value, list | dict | set) or callable(value)
        }

        use = function, kind, *((name, id(value)) for name, value in known.items())
        if use not in self.program.linked:
            name = self.program.linked[use] = self.program.unique(
                getattr(definition, "name", "_lambda")
            )
            Rewriter(self.program, outside, file, kind, is_guarded=is_guarded).write(
                name, definition, captured, known
            )
        self.program.recurs |= self.program.linked[use] not in self.program.functions
        passed = [
            self.visit(given[name]) for name in parameters_of(definition) if name not in known
        ]
        return call(
            self.program.linked[use], expression("_depth"), *map(self.variable, captured), *passed
        )

    def _named(self, value: object) -> ast.expr:
        name = f"_given_{id(value)}"
        self.scope.own[name] = Known(value)
        return expression(name)

    def variable(self, name: str) -> ast.expr:
        return expression(
            f"_guards.if_set({name}, {name}_is_set)" if name in self._doubtful else name
        )

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return list(self.generic_visit(ast.Module(statements, [])).body)  # type: ignore[attr-defined]

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Unlike the inherited method, this leaves the source unchanged, to be used again."""
        if type(node) in _REFUSED:
            refusal, advice = _REFUSED[type(node)]
            raise refusal(advice)
        fields = {
            name: list(value) if isinstance(value, list) else value
            for name, value in ast.iter_fields(node)
        }
        return super().generic_visit(type(node)(**fields))

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if not self.kind:
            return self.generic_visit(node)
        answer = node.value or ast.Constant(None)
        return ast.Return(as_answer(answer, self.kind, self.visit, self.condition, self._answer_of))

    def _answer_of(self, node: ast.Call) -> ast.expr | None:
        function = self.function_in(node.func)
        if not function or any(keyword.arg is None for keyword in node.keywords):
            return None
        return self.called(
            function, node.args, {str(each.arg): each.value for each in node.keywords}, self.kind
        )

    def visit_Raise(self, node: ast.Raise) -> list[ast.stmt]:
        return filled("raise ValueError")

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        return filled("if not TEST: raise ValueError", TEST=self.visit(node.test))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:
        return self.visit(ast.Assign([node.target], node.value) if node.value else ast.Pass())

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        before = self.visit(expression(ast.unparse(node.target)))
        guard = GUARDS.get(type(node.op))
        in_place = "i" if guard in ("add", "subtract", "multiply") else ""
        if guard and (self.is_guarded or in_place):
            value: ast.expr = call(f"_guards.{in_place}{guard}", before, self.visit(node.value))
        elif isinstance(node.target, ast.Name):
            return [ast.Expr(before), self.generic_visit(node)]
        else:
            value = ast.BinOp(before, node.op, self.visit(node.value))
        return self.visit(ast.Assign([node.target], Rewritten(value)))

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        value = self._as_tuple(node) or self.visit(node.value)
        if self._answered & {target.id for target in node.targets if isinstance(target, ast.Name)}:
            value = call("_guards.not_a_truth", value)
        after: list[ast.stmt] = []
        targets = [self._target(target, after) for target in node.targets]
        return [ast.Assign(targets, value), *after]

    def _as_tuple(self, node: ast.Assign) -> ast.expr | None:
        """A short list that is only read becomes a tuple, which takes no time to make."""
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.ListComp(_, [ast.comprehension(ifs=[]) as loop]) as items
            ):
                length = short_length(loop.iter, self.program.piles)
                if length and is_only_read(name, self._body):
                    function, calls = as_tuple(items, length)
                    inner = Inner(function, self.scope)
                    return ast.Tuple([self.called(inner, each, {}) for each in calls], ast.Load())
        return None

    def _target(self, node: ast.expr, after: list[ast.stmt]) -> ast.expr:
        """What to assign to. Whatever must then be done is added to `after`."""
        if isinstance(node, ast.Tuple | ast.List):
            return ast.Tuple([self._target(item, after) for item in node.elts], ast.Store())
        if (
            isinstance(node, ast.Subscript | ast.Attribute)
            and self.scope.known(node.value) is not UNKNOWN
        ):
            raise (
                Unsure("dict")
                if isinstance(self.scope.own.get(ast.unparse(node.value)), Known)
                else Refused("memory")
            )
        if isinstance(node, ast.Subscript):
            value, index = self.program.unique("_value"), self.visit(node.slice)
            if isinstance(index, ast.Slice):
                ends = (index.lower, index.upper, *filter(None, [index.step]))
                index = call("slice", *(end or ast.Constant(None) for end in ends))
            after.append(
                ast.Expr(call("_sequences.put", self.visit(node.value), index, expression(value)))
            )
            return ast.Name(value, ast.Store())
        target: ast.expr = self.visit(node)
        if isinstance(target, ast.Name) and target.id in self._doubtful:
            after += filled(f"{target.id}_is_set = True")
        return target

    def visit_For(self, node: ast.For) -> ast.stmt:
        first: list[ast.stmt] = []
        target = self._target(node.target, first)
        return ast.For(
            target, self.items(node.iter), first + self._block(node.body), self._block(node.orelse)
        )

    def visit_If(self, node: ast.If) -> ast.stmt:
        return ast.If(self.condition(node.test), self._block(node.body), self._block(node.orelse))

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        rounds = self.program.unique("_rounds")
        body = filled(f"{rounds} = _guards.counted({rounds}, {MOST_ROUNDS})") + self._block(
            node.body
        )
        return [
            *filled(f"{rounds} = 0"),
            ast.While(self.condition(node.test), body, self._block(node.orelse)),
        ]


def _plain(function: object) -> Any:
    function = unmarked(function)
    return getattr(function, "py_func", function)  # one that its author compiled already


def _has_source(function: object) -> bool:
    """Whether this is the user's own function, or a built-in strategy that can be rewritten."""
    function = _plain(function)
    if isinstance(function, partial):
        return _has_source(function.func)
    if not isinstance(function, FunctionType):
        return False
    if home_of(function) == "sirtommy_widget":
        return function.__module__ == strategies.__name__ and function.__name__ != "champion"
    return home_of(function) not in {"numpy", *sys.stdlib_module_names} - {"__main__"}


def _with_defaults(function: Any) -> dict[str, object]:
    parameters = inspect.signature(_plain(function), follow_wrapped=False).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not each.empty}


def _constant_defaults(inner: Inner) -> dict[str, object]:
    taken = inner.definition.args
    names = parameters_of(inner.definition)
    defaults = [*taken.defaults, *taken.kw_defaults]
    try:
        return {
            name: ast.literal_eval(node)
            for name, node in zip(names[::-1], defaults[::-1], strict=False)
            if node
        }
    except ValueError:
        raise Unsure("inner_function") from None

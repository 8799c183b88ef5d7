"""Rewrites expressions into forms that Numba takes, and that mean there what they do in Python."""

import ast
import math
from collections.abc import Iterable
from functools import reduce
from typing import Any

from ..._core.rules import Move
from .program import Program, home_of
from .reductions import REDUCTIONS, as_loop
from .source import UNKNOWN, Inner, Refused, Scope, Unsure, Variable, call, expression, quoted_line

GUARDS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Pow: "power",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
}
_CHANGES = (
    "append",
    "extend",
    "insert",
    "pop",
    "remove",
    "clear",
    "sort",
    "reverse",
    "update",
    "add",
)
_OTHER_DIGITS = (math.hypot, math.gamma, math.lgamma)  # Python has its own of these


class Expressions(ast.NodeTransformer):
    """`Rewriter` adds statements, and calls to functions that have source."""

    program: Program
    scope: Scope
    file: str
    is_guarded: bool  # the built-in strategies need no checks on their arithmetic

    def called(
        self, function: object, arguments: list[ast.expr], keywords: dict[str, ast.expr]
    ) -> ast.expr:
        raise NotImplementedError

    def visit(self, node: ast.AST) -> Any:
        try:
            value = self.scope.known(node)
            new = super().visit(node) if value is UNKNOWN else self._known(value, node)
        except Refused as refusal:
            if getattr(node, "lineno", None) and not refusal.line:
                refusal.line = quoted_line(self.file, node.lineno)  # type: ignore[attr-defined]
            raise
        for each in new if isinstance(new, list) else [new]:
            if getattr(node, "lineno", None):
                ast.copy_location(each, node)
        return new

    def _known(self, value: object, node: ast.AST) -> ast.expr:
        if isinstance(getattr(node, "ctx", None), ast.Store):
            raise Refused("memory")
        if isinstance(value, dict | set | frozenset):
            raise Unsure("dict" if isinstance(value, dict) else "set")
        if isinstance(value, Move):
            return call("_moves.as_move", ast.Constant(str(value)))
        if home_of(value) == "random":
            raise Refused("random")
        return self.program.constant(value)

    def items(self, node: ast.expr, *, in_order: bool = True) -> ast.expr:
        """Something to loop over or to look in, which is where a dict stands for its keys."""
        value = self.scope.known(node)
        if type(value) is dict or (isinstance(value, set | frozenset) and not in_order):
            return self.program.constant(list(value))
        if isinstance(node, ast.List) or (isinstance(node, ast.Set) and not in_order):
            if all(isinstance(item, ast.Constant) for item in node.elts):
                return self.program.constant(list(map(ast.literal_eval, node.elts)))
            node = ast.List(node.elts, ast.Load())
        return self.visit(expression("[*ITEMS]", ITEMS=node) if self._generator(node) else node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        meaning = self.scope.meaning(node.id)
        if isinstance(meaning, Variable):
            return (
                self.variable(meaning.name)
                if isinstance(node.ctx, ast.Load)
                else ast.Name(meaning.name, node.ctx)
            )
        if meaning is None and node.id == "_guards":
            return node
        raise Refused("function_as_value" if meaning else "undefined", name=node.id)

    def variable(self, name: str) -> ast.expr:
        return expression(name)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return (
            self.program.constant(node.value)
            if isinstance(node.value, int) and node.value >> 53
            else node
        )

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        left, right = self._operand(node.left), self._operand(node.right)
        if self.is_guarded and type(node.op) in GUARDS:
            return call(f"_guards.{GUARDS[type(node.op)]}", left, right)
        return ast.BinOp(left, node.op, right)

    def _operand(self, node: ast.expr) -> ast.expr:
        """A global list is a tuple when compiled, so it is made a list again where that shows."""
        is_list = isinstance(self.scope.known(node), list)
        return self.visit(expression("[*ITEMS]", ITEMS=node) if is_list else node)

    def condition(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, list(map(self.condition, node.values)))
        test: ast.expr = self.visit(node)
        return test if isinstance(node, ast.Compare) else call("_guards.truth", test)

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        return ast.IfExp(self.condition(node.test), self.visit(node.body), self.visit(node.orelse))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        if isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, self.condition(node.operand))
        if isinstance(node.operand, ast.Constant):
            return ast.UnaryOp(node.op, self.visit(node.operand))
        return ast.UnaryOp(node.op, call("_guards.number", self.visit(node.operand)))

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn() as test], [right]):
                found = call(
                    "_sequences.contains", self.items(right, in_order=False), self.visit(left)
                )
                return found if isinstance(test, ast.In) else ast.UnaryOp(ast.Not(), found)
            case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(None)]):
                pass
            case _ if any(isinstance(test, ast.Is | ast.IsNot) for test in node.ops):
                raise Unsure("identity")
        return ast.Compare(
            self._operand(node.left), node.ops, list(map(self._operand, node.comparators))
        )

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        table, index = self.scope.known(node.value), self.visit(node.slice)
        if type(table) is dict:
            return self._looked_up(table, index)
        items = self.visit(node.value)
        if isinstance(index, ast.Slice | ast.Tuple):
            return ast.Subscript(items, index, node.ctx)
        if isinstance(getattr(index, "operand", index), ast.Constant):  # a tuple's items may differ
            return ast.Subscript(call("_sequences.holding", items, index), index, ast.Load())
        return call("_sequences.item", items, index)

    def _looked_up(self, table: dict[object, object], key: ast.expr) -> ast.expr:
        keys, values = self.program.constant(list(table)), self.program.constant([*table.values()])
        return expression("VALUES[_sequences.index(KEYS, KEY)]", VALUES=values, KEYS=keys, KEY=key)

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        if not _unpacks(node):
            return self.generic_visit(node)
        parts = [
            item.value if isinstance(item, ast.Starred) else ast.Tuple([item], ast.Load())
            for item in node.elts
        ]
        return _added(map(self.visit, parts))

    def visit_List(self, node: ast.List) -> ast.AST:
        if not _unpacks(node):
            return self.generic_visit(node)
        parts = [
            self.reduced("list", item.value, {})
            if isinstance(item, ast.Starred)
            else ast.List([self.visit(item)], ast.Load())
            for item in node.elts
        ]
        return _added(parts)

    def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
        return self.reduced("list", node, {})

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return _added([expression('""'), *map(self.visit, node.values)])

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        if node.format_spec or node.conversion != -1:
            raise Refused("format")
        return call("_moves.text", self.visit(node.value))

    def reduced(self, name: str, items: ast.expr, keywords: dict[str, ast.expr]) -> ast.expr:
        function, arguments = as_loop(name, self._generator(items) or items, keywords)
        arguments[0] = Rewritten(self.items(arguments[0]))
        result = self.called(Inner(function, self.scope), arguments, {})
        # A compiled function cannot return an iterator, so this one is made by its caller.
        return call("iter", result) if name == "reversed" else result

    def _generator(self, node: ast.expr) -> ast.expr | None:
        """The same items as a generator expression, if they are made only when asked for."""
        match node:
            case ast.Call(function, [each, items], []) if self.scope.known(function) is map:
                return expression("(EACH(_x) for _x in ITEMS)", EACH=each, ITEMS=items)
            case ast.Call(function, [each, items], []) if self.scope.known(function) is filter:
                return expression("(_x for _x in ITEMS if EACH(_x))", EACH=each, ITEMS=items)
        return node if isinstance(node, ast.GeneratorExp) else None

    def visit_Rewritten(self, node: "Rewritten") -> ast.expr:
        return node.result

    def visit_Call(self, node: ast.Call) -> ast.expr:
        if any(keyword.arg is None for keyword in node.keywords):
            raise Unsure("stars")
        keywords = {str(keyword.arg): keyword.value for keyword in node.keywords}
        if function := self.function_in(node.func):
            return self.called(function, node.args, keywords)
        function = self.scope.known(node.func)
        if function is not UNKNOWN:
            return self._library_call(function, node, keywords)
        if isinstance(node.func, ast.Attribute):
            return self._method_call(node.func.value, node.func.attr, node, keywords)
        return self._as_it_is(node)

    def function_in(self, node: ast.expr) -> object:
        """The function that an expression names, if it is one to rewrite too."""
        raise NotImplementedError

    def _as_it_is(self, node: ast.Call) -> ast.expr:
        keywords = [ast.keyword(each.arg, self.visit(each.value)) for each in node.keywords]
        return ast.Call(self.visit(node.func), list(map(self.visit, node.args)), keywords)

    def _library_call(
        self, function: object, node: ast.Call, keywords: dict[str, ast.expr]
    ) -> ast.expr:
        home, name, arguments = home_of(function), getattr(function, "__name__", ""), node.args
        match home, name, arguments:
            case "builtins", "min" | "max", [_, _, *_] if not keywords:
                guard = "_guards.lesser" if name == "min" else "_guards.greater"
                return reduce(
                    lambda one, other: call(guard, one, other), map(self.visit, arguments)
                )
            case "builtins", "min" | "max", [_, _, *_]:
                return self.reduced(name, ast.Tuple(arguments, ast.Load()), keywords)
            case "builtins", "sum" | "next", [items, extra]:
                return self.reduced(name, items, {REDUCTIONS[name].keyword: extra})
            case "builtins", "next", [items] if not self._generator(items):
                raise Unsure("generator")
            case "builtins", _, [items] if name in REDUCTIONS:
                return self.reduced(name, items, keywords)
            case "builtins", "len", [ast.Call(inner, [items])] if self.scope.known(inner) is set:
                return self.reduced("distinct", items, {})
            case "builtins", "len" | "enumerate" | "zip", _ if name != "zip" or not keywords:
                return call(name, *map(self.items, [*arguments, *keywords.values()]))
            case "builtins", "pow", [base, exponent]:
                return self.visit(ast.BinOp(base, ast.Pow(), exponent))
            case "builtins", "str", [value]:
                return call("_moves.text", self.visit(value))
            case ("builtins", "int" | "round", [value]) | (
                "math",
                "floor" | "ceil" | "trunc",
                [value],
            ) if not keywords:
                return ast.Call(
                    self.visit(node.func), [call("_guards.roundable", self.visit(value))], []
                )
            case "builtins", "set" | "frozenset" | "dict" | "print" | "round" | "isinstance", _:
                raise Unsure("set" if "set" in name else name)
            case "numpy", "argsort", _:
                raise Unsure("argsort")
            case "numpy", "sum" | "mean", [array] if not keywords:
                return ast.Call(
                    self.visit(node.func), [call("_sequences.summable", self.visit(array))], []
                )
            case "math", _, _ if function in _OTHER_DIGITS:
                raise Unsure("digits", name=name)
            case "math", _, _:
                return call("_guards.finite", self._as_it_is(node))
            case "sirtommy_widget", "Move", [kind, *pile]:
                piles = [*pile, *keywords.values(), ast.Constant(None)]
                return call("_moves.new_move", self.visit(kind), self.visit(piles[0]))
            case "sirtommy_widget", "Message", _:  # a built-in strategy's reason
                return ast.Constant("")
            case "builtins" | "numpy" | "_operator" | "random", _, _:
                return self._as_it_is(node)
        raise Refused("library", name=ast.unparse(node.func))

    def _method_call(
        self, owner: ast.expr, name: str, node: ast.Call, keywords: dict[str, ast.expr]
    ) -> ast.expr:
        known = self.scope.known(owner)
        if known is not UNKNOWN and name in _CHANGES:
            raise Refused("memory")
        if type(known) is dict:
            return self._dict_call(known, name, list(map(self.visit, node.args)))
        match name, node.args:
            case "index" | "count" | "remove", [wanted]:
                return call(f"_sequences.{name}", self.visit(owner), self.visit(wanted))
            case "__getitem__", [index]:
                return self.visit(ast.Subscript(owner, index, ast.Load()))
            case "sort", []:
                in_order = self.reduced("sorted", owner, keywords)
                return call(
                    "_sequences.put", self.visit(owner), expression("slice(None, None)"), in_order
                )
            case "sum" | "mean", [] if not keywords:
                return expression(f"_sequences.summable(ARRAY).{name}()", ARRAY=self.visit(owner))
            case "argsort", _:
                raise Unsure("argsort")
            case "draws", _:
                raise Refused("draws")
        return self._as_it_is(node)

    def _dict_call(
        self, table: dict[object, object], name: str, arguments: list[ast.expr]
    ) -> ast.expr:
        keys, values = self.program.constant(list(table)), self.program.constant([*table.values()])
        match name, arguments:
            case "get", [key, *default]:
                return expression(
                    "FOUND if _sequences.contains(KEYS, KEY) else DEFAULT",
                    FOUND=self._looked_up(table, key),
                    KEYS=keys,
                    KEY=key,
                    DEFAULT=default[0] if default else ast.Constant(None),
                )
            case "keys" | "values" | "items", []:
                return {"keys": keys, "values": values, "items": call("zip", keys, values)}[name]
        raise Refused("memory")


def _unpacks(node: ast.Tuple | ast.List) -> bool:
    has_a_star = any(isinstance(item, ast.Starred) for item in node.elts)
    return has_a_star and not isinstance(node.ctx, ast.Store)


def _added(parts: Iterable[ast.expr]) -> ast.expr:
    return reduce(lambda one, other: ast.BinOp(one, ast.Add(), other), parts)


class Rewritten(ast.expr):
    """An expression that needs no more work."""

    def __init__(self, result: ast.expr) -> None:
        self.result = result

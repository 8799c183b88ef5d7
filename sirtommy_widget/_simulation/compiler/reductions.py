"""Turns `min`, `sum`, `sorted`, comprehensions and their like into functions with plain loops."""

import ast
from typing import NamedTuple

from .source import Refused, bound_in, expression, filled, read_in


class Reduction(NamedTuple):
    """The lines to run first, for each `_item`, and last. `KEY` stands for the item's key."""

    first: str
    each: str
    last: str
    keyword: str = ""  # the argument that arrives as `_extra`
    usual_extra: str = ""  # without one, a call that gives none raises where it is needed


def _extreme(sign: str) -> Reduction:
    each = f"""
_key = KEY
if not _found:
    _best, _best_key, _found = _item, _key, True
elif _key {sign} _best_key:
    _best, _best_key = _item, _key
"""
    return Reduction("_found = False", each, "if _found: return _best\nreturn _extra", "default")


_INSERT = """
_key = KEY
_at = len(_items)
_keys.append(_key)
_items.append(_item)
while _at > 0 and (_keys[_at - 1] < _key if _extra else _key < _keys[_at - 1]):
    _keys[_at], _items[_at] = _keys[_at - 1], _items[_at - 1]
    _at -= 1
_keys[_at], _items[_at] = _key, _item
"""
_SUM = "_total, _lost = _guards.add_to_sum(_total, _lost, _item)"

REDUCTIONS = {
    "min": _extreme("<"),
    "max": _extreme(">"),
    "sorted": Reduction("_keys = []\n_items = []", _INSERT, "return _items", "reverse", "False"),
    "sum": Reduction("_total, _lost = _extra, 0", _SUM, "return _total + _lost", "start", "0"),
    "any": Reduction("", "if _item: return True", "return False"),
    "all": Reduction("", "if not _item: return False", "return True"),
    "next": Reduction("", "return _item", "return _extra", "default"),
    "reversed": Reduction("_items = []", "_items.append(_item)", "return _items[::-1]"),
    "distinct": Reduction(
        "_items = []",
        "_items.append(_item)\nif _items.count(_item) > 1: _items.pop()",
        "return len(_items)",
    ),
    "list": Reduction("_items = []", "_items.append(_item)", "return _items"),
}


def as_loop(
    name: str, items: ast.expr, keywords: dict[str, ast.expr]
) -> tuple[ast.FunctionDef, list[ast.expr]]:
    """A function that does what the built-in `name` would, and the arguments to call it with."""
    first, each, last, keyword, usual_extra = REDUCTIONS[name]
    if keywords.keys() - {keyword, "key" if "KEY" in each else keyword}:
        raise Refused("arguments", name=name)
    if not isinstance(items, ast.GeneratorExp | ast.ListComp):
        items = expression("(_each for _each in ITEMS)", ITEMS=items)
    assert isinstance(items, ast.GeneratorExp | ast.ListComp)
    key = keywords.get("key")
    if key and read_in([key]) & set(bound_in(loop.target for loop in items.generators)):
        raise Refused("same_name")

    body = filled("_item = ITEM", ITEM=items.elt)
    body += filled(each, KEY=expression("KEY(_item)", KEY=key) if key else expression("_item"))
    for loop in reversed(items.generators):
        for condition in reversed(loop.ifs):
            body = [ast.If(condition, body, [])]
        source = expression("_source") if loop is items.generators[0] else loop.iter
        body = [ast.For(loop.target, source, body, [])]

    extra = keywords.get(keyword) or (expression(usual_extra) if usual_extra else None)
    if not extra:
        last = last.replace("return _extra", "raise ValueError")
    (function,) = filled(f"def _{name}(_source{', _extra' if extra else ''}): pass")
    assert isinstance(function, ast.FunctionDef)
    function.body = [*filled(first), *body, *filled(last)]
    return function, [items.generators[0].iter, *([extra] if extra else [])]


def short_length(items: ast.expr, piles: int) -> int | None:
    """How many items there are, if that is plain to see and they are few."""
    match items:
        case ast.Attribute(attr="tops" | "piles"):
            return piles
        case ast.Call(ast.Name("range"), [ast.Constant(int(count))]) if 0 < count <= 16:
            return count
        case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [inner])]):
            return short_length(inner, piles)
        case ast.Call(ast.Name("enumerate"), [ast.Attribute() as inner], []):
            return short_length(inner, piles)
    return None


def as_tuple(items: ast.ListComp, length: int) -> tuple[ast.FunctionDef, list[list[ast.expr]]]:
    """For a list of `short_length`: a function that makes one item, and each call's arguments."""
    (loop,) = items.generators
    (function,) = filled("def _one(_each): return ITEM", ITEM=items.elt)
    assert isinstance(function, ast.FunctionDef)
    function.body.insert(0, ast.Assign([loop.target], expression("_each")))
    match loop.iter:
        case ast.Call(ast.Name("range")):
            form, source = "{0}", loop.iter
        case ast.Call(args=[source]):
            form = "({0}, ITEMS[{0}])"
        case source:
            form = "ITEMS[{0}]"
    return function, [[expression(form.format(at), ITEMS=source)] for at in range(length)]

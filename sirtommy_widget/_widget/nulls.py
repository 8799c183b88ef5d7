"""A kernel in the browser drops None from what it sends, and gets null as an object of its own."""

import sys

JS_NULL: object = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def with_nulls(value: object, _widget: object = None) -> object:
    return _swapped(value, None, JS_NULL)


def without_nulls(value: object) -> object:
    return _swapped(value, JS_NULL, None)


def _swapped(value: object, old: object, new: object) -> object:
    if old is new:
        return value
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value

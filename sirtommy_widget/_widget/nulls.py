"""A kernel in the browser drops None from what it sends, and gets null as an object of its own."""

import sys

JS_NULL: object = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def with_nulls(value: object, _widget: object = None) -> object:
    if JS_NULL is None:
        return value
    if isinstance(value, dict):
        return {key: with_nulls(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(with_nulls, value))
    return JS_NULL if value is None else value

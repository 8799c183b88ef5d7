"""Compiles an ordinary Python function, and the ordinary functions that it calls, with Numba."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ..._game.strategy import names_used


def jit(function: Callable[..., Any], **options: Any) -> Any:
    """A compiled copy of `function`. The original, and its module, are left as they were."""
    return jit_parts(function, **options)[0]


def jit_parts(function: Callable[..., Any], **options: Any) -> list[Any]:
    """That copy, and then the copies of all that it calls. Each compiles when first needed."""
    import numba

    copies: dict[FunctionType, Any] = {}

    def compiled(value: Any) -> Any:
        if not isinstance(value, FunctionType) or value.__module__ == "random":
            return value
        value = value.__dict__.get("compiles_as", value)
        if value not in copies:
            namespace = dict(value.__globals__)
            cells = tuple(CellType() for _ in value.__closure__ or ())
            copy = FunctionType(value.__code__, namespace, None, value.__defaults__, cells)
            copy.__kwdefaults__ = value.__kwdefaults__
            copies[value] = numba.njit(copy, **options)  # stored first, for recursion
            for name in sorted(namespace.keys() & names_used(value.__code__)):
                namespace[name] = compiled(namespace[name])
            for cell, original in zip(cells, value.__closure__ or (), strict=True):
                cell.cell_contents = compiled(original.cell_contents)
        return copies[value]

    compiled(function)
    return list(copies.values())


def keep_on_disk(parts: list[Any]) -> None:
    """Have Numba save the whole's machine code, and load it in later processes.

    Numba tells its own versions and processors apart, but it watches only the whole's own file. So
    the name that it saves under gets a digest of every part. That is taken from memory, since an
    upgrade may have replaced the files under a running kernel.
    """
    facts = repr([fact for part in parts for fact in _facts(part)])
    parts[0].py_func.__qualname__ += "_" + hashlib.sha256(facts.encode()).hexdigest()[:16]
    parts[0].enable_caching()


def _facts(part: Any) -> Iterator[object]:
    """All that goes into the machine code of a function with no closure."""
    function = part.py_func
    yield part.targetoptions, function.__defaults__, function.__kwdefaults__
    yield _instructions(function.__code__)
    for name in sorted(function.__globals__.keys() & names_used(function.__code__)):
        value = function.__globals__[name]
        if isinstance(value, ModuleType):
            yield value.__name__, getattr(value, "__version__", None)
        else:
            yield value.__name__ if callable(value) else pickle.dumps(value)


def _instructions(code: CodeType) -> object:
    constants = [_instructions(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.co_code, code.co_names, constants

"""Compiles an ordinary Python function, and the ordinary functions that it calls, with Numba."""

from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any

from ..._game.strategy import names_used


def jit(function: Callable[..., Any], **options: Any) -> Any:
    """A compiled copy of `function`. The original, and its module, are left as they were."""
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
            for name in namespace.keys() & names_used(value.__code__):
                namespace[name] = compiled(namespace[name])
            for cell, original in zip(cells, value.__closure__ or (), strict=True):
                cell.cell_contents = compiled(original.cell_contents)
        return copies[value]

    return compiled(function)

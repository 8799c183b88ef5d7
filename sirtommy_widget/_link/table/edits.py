"""Notices that a user has edited a strategy and run its cell again."""

import inspect
from functools import partial

from ..._game.strategy import StrategyFunction


class Edits:
    """Watches the name under which one function was defined."""

    def __init__(self, function: StrategyFunction) -> None:
        self._function = function
        self._defined = function.func if isinstance(function, partial) else function
        self._namespace = getattr(inspect.unwrap(self._defined), "__globals__", {})
        names = [name for name, value in self._namespace.items() if value is self._defined]
        own_name = getattr(self._defined, "__name__", None)
        self._name = own_name if own_name in names else min(names, key=_is_an_echo, default=None)

    def newer(self) -> StrategyFunction | None:
        """What the function's name stands for now, if that is another function."""
        now: object = self._namespace.get(self._name)
        if now is self._defined or not callable(now):
            return None
        if isinstance(self._function, partial):
            return partial(now, *self._function.args, **self._function.keywords)
        return now


def _is_an_echo(name: str) -> bool:
    return name.startswith("_")  # IPython keeps a cell's value under such names

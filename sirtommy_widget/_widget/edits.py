"""Notices that a user has edited a strategy and run its cell again."""

import inspect
from collections.abc import Callable
from functools import partial

from .._game.strategy import StrategyFunction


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


def after_each_cell(call: Callable[[], None]) -> Callable[[], None]:
    """Have IPython, if it is running, make this call. Returns the function that stops that."""
    from IPython.core.getipython import get_ipython

    shell = get_ipython()
    if shell is None:
        return lambda: None

    def on_cell(_result: object) -> None:
        call()

    shell.events.register("post_run_cell", on_cell)
    return lambda: shell.events.unregister("post_run_cell", on_cell)


def _is_an_echo(name: str) -> bool:
    return name.startswith("_")  # IPython keeps a cell's value under such names

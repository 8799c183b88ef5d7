"""Hears when a notebook's cell has run."""

from collections.abc import Callable

from IPython.core.getipython import get_ipython


def after_each_cell(call: Callable[[], None]) -> Callable[[], None]:
    """Have IPython, if it is running, make this call. Returns the function that stops that."""
    shell = get_ipython()
    if shell is None:
        return lambda: None

    def on_cell(_result: object) -> None:
        call()

    shell.events.register("post_run_cell", on_cell)
    return lambda: shell.events.unregister("post_run_cell", on_cell)

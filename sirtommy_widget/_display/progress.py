"""The progress bar. In a notebook it is plain output, since a widget would be saved with it."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from .._base.words import say


@contextmanager
def progress_bar(
    total: int, *, wanted: bool | None, unit: str = "results.unit"
) -> Iterator[Callable[[int], object]]:
    """Gives the function that counts more as done. Unasked, the bar waits for a second."""
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # no watching thread

    class NotebookBar(Bar):
        shown: Any = None

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            from IPython.display import display

            text = f"{self.n / total:.0%} · {self.format_meter(**self.format_dict | _WORDS)}"
            html = f'<progress value="{self.n}" max="{total}"></progress> {escape(text)}'
            data = {} if msg == "" else {"text/html": html, "text/plain": text}
            if self.shown:
                self.shown.update(data, raw=True)
            elif data:
                self.shown = display(data, raw=True, display_id=True)

    is_notebook = in_a_notebook()
    with (NotebookBar if is_notebook else Bar)(
        file=io.StringIO() if is_notebook else None,  # even an empty write would show there
        total=total,
        unit=say(unit),
        unit_scale=total >= 100_000,
        delay=0 if wanted else 1,
        mininterval=0.25,
        leave=False,
        disable=wanted is False,
    ) as bar:
        yield bar.update


_WORDS = {"bar_format": "{n_fmt}/{total_fmt}{unit} · {elapsed} + {remaining}"}


def in_a_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")

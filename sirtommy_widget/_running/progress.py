"""The progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .._language import say


@contextmanager
def progress_bar(total: int, *, wanted: bool | None) -> Iterator[Callable[[int], object]]:
    """Gives the function that counts more deals as done. Unasked, the bar waits for a second."""
    from tqdm.auto import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # no watching thread

    with Bar(
        total=total,
        unit=say("results.unit"),
        unit_scale=total >= 100_000,
        delay=0 if wanted else 1,
        leave=False,
        disable=wanted is False,
    ) as bar:
        yield bar.update

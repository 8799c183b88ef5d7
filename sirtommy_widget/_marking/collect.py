"""The call that reads a class's files and marks the games in them."""

from collections.abc import Iterable, Sequence
from os import PathLike

from .._class_files.sheets import Columns
from .._class_files.sources import submissions
from .._errors import WrongType, quoted
from .._rules.deals import canonical_deal
from .classwork import Classwork
from .entries import sort_out


def collect(
    path_or_text: str | PathLike[str],
    *,
    name: str | int | Sequence[str | int] | None = None,
    record: str | int | None = None,
    deals: Iterable[int | str] | None = None,
) -> Classwork:
    """Read a class's games. Every record is replayed, and a player's first try at a deal counts.

    Args:
        path_or_text: A CSV or xlsx file, a folder of saved games, or pasted text, up to 20 MB.
        name: The column of names, by its heading or its number from 0. A list joins columns.
        record: The column of records. Both columns are usually found without help.
        deals: The deal numbers that were set. With it, no other game counts.

    >>> line = st.Game(2).finish(st.strategies.closest).record()
    >>> st.collect(f"Ann: {line}").leaderboard[0].wins
    1
    """
    if isinstance(deals, str) or not isinstance(deals, Iterable | None):
        raise WrongType("class.not_deals", value=quoted(deals))
    set_deals = None if deals is None else set(map(canonical_deal, deals))
    return Classwork(*sort_out(submissions(path_or_text, Columns(name, record)), set_deals))

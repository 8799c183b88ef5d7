"""The call that reads a class's files and marks the games in them."""

from collections.abc import Iterable, Sequence
from os import PathLike

from ..._base.errors import BadInput, WrongType, quoted
from ..._base.files import as_path, checked_encoding
from ..._base.words import Message
from ..._rules.deals import canonical_deal
from ..._rules.rules import Rules, checked_rules
from ..reading.rosters import roster_rows, students_in
from ..reading.sheets import Columns
from ..reading.sources import Reader, names_a_file
from ..reading.times import in_time_order
from .classwork import Classwork
from .ledger import Ledger
from .roster import Roster


def collect(
    path_or_text: str | PathLike[str],
    *,
    name: str | int | Sequence[str | int] | None = None,
    record: str | int | None = None,
    deals: Iterable[int | str] | None = None,
    roster: Iterable[str] | str | PathLike[str] | None = None,
    encoding: str | None = None,
    rules: Rules | None = None,
) -> Classwork:
    """Read a class's games. Every game is replayed, and a player's first try at a deal counts.

    Args:
        path_or_text: A text, sheet, notebook, folder or zip with hand-in lines or records in it.
        name: The column of names for plain records, by its heading or its number from 0. A list
            joins columns.
        record: The column of plain records. Clearly headed columns are found without help.
        deals: The deal numbers that were set. With it, no other game counts.
        roster: The students' names, or a file of them.
        encoding: That of the text files, such as "cp1250". UTF-8, UTF-16, Windows-1251 and
            Windows-1252 are recognised without it.
        rules: The rules that were set. With `deals` alone, they are the standard ones.

    >>> line = st.hand_in("lee ann", [st.Game(2).finish(st.strategies.closest)])
    >>> work = st.collect(f"Here is mine: {line}", roster=["Ann Lee", "Bo Smith"])
    >>> work.leaderboard[0].name, work.missing
    ('Ann Lee', ['Bo Smith'])
    """
    if isinstance(deals, str) or not isinstance(deals, Iterable | None):
        raise WrongType("class.not_deals", value=quoted(deals))
    set_deals = None if deals is None else list(map(canonical_deal, deals))
    rules = None if rules is None else checked_rules(rules)
    reader = Reader(Columns(name, record), checked_encoding(encoding))
    students = Roster() if roster is None else roster_of(roster, reader)
    submissions, notes = students.named(reader.submissions(path_or_text, students.student))
    notes += [Message(f"class.{code}", files=files[:50]) for code, files in reader.guessed.items()]
    return Classwork(Ledger(in_time_order(submissions), set_deals, students, rules), notes)


def roster_of(given: object, reader: Reader | None = None) -> Roster:
    reader = reader or Reader(Columns(), None)
    if isinstance(given, str) and "\n" in given and not names_a_file(given):
        roster = Roster(students_in(roster_rows("\n".join(given.splitlines()))))
    elif isinstance(given, str | PathLike):
        roster = Roster(reader.roster(as_path(given)))
    else:
        names = list(given) if isinstance(given, Iterable) else [given]
        for name in names:
            if not isinstance(name, str):
                raise WrongType("class.not_roster", value=quoted(name))
        roster = Roster((str(name), {}) for name in names)
    if not roster.names:
        raise BadInput("class.empty_roster")
    return roster

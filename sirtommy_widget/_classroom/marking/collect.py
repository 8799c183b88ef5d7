"""The call that reads a class's files and marks the work in them."""

from collections.abc import Iterable, Sequence
from itertools import chain
from os import PathLike

from ..._base.errors import BadInput, WrongType, quoted
from ..._base.files import as_path, checked_encoding
from ..._base.words import Message
from ..._rules.deals import Deal, canonical_deal
from ..._rules.rules import Rules, checked_rules
from ..._worksheets.parts import Part, Table
from ..._worksheets.work import Work
from ..._worksheets.worksheet import Worksheet, version_with_id
from ..reading.rosters import roster_rows, students_in
from ..reading.sheets import Columns
from ..reading.sources import Reader, names_a_file
from ..reading.submission import Submission
from ..reading.times import in_time_order
from .classwork import Classwork
from .ledger import Ledger
from .paper_report import Pooled
from .papers import Papers
from .roster import Roster


def collect(
    path_or_text: str | PathLike[str] | Sequence[str],
    *,
    name: str | int | Sequence[str | int] | None = None,
    record: str | int | None = None,
    deals: Iterable[int | str] | None = None,
    roster: Iterable[str] | str | PathLike[str] | None = None,
    encoding: str | None = None,
    rules: Rules | None = None,
    worksheet: Worksheet | None = None,
) -> Classwork:
    """Read a class's work. Every game is replayed, and a player's first try at a deal counts.

    Args:
        path_or_text: A text, sheet, notebook, folder or zip with hand-in lines or records in it,
            or a list of lines.
        name: The column of names for plain records, by its heading or its number from 0. A list
            joins columns.
        record: The column of plain records. Clearly headed columns are found without help.
        deals: The deal numbers that were set. With it, no other game counts.
        roster: The students' names, or a file of them.
        encoding: That of the text files, such as "cp1250". UTF-8, UTF-16, Windows-1251 and
            Windows-1252 are recognised without it.
        rules: The rules that were set. With `deals` alone, they are the standard ones.
        worksheet: Your own copy of the worksheet that was set. The answers are marked against it.

    >>> line = st.hand_in("lee ann", [st.Game(2).finish(st.strategies.closest)])
    >>> work = st.collect(f"Here is mine: {line}", roster=["Ann Lee", "Bo Smith"])
    >>> work.leaderboard[0].name, work.missing
    ('Ann Lee', ['Bo Smith'])
    """
    if not isinstance(worksheet, Worksheet | None):
        raise WrongType("paper.not_a_worksheet", value=quoted(worksheet))
    if isinstance(path_or_text, list | tuple) and all(isinstance(it, str) for it in path_or_text):
        path_or_text = "\n".join(path_or_text)
    set_deals, rules = _what_was_set(deals, rules, worksheet.parts if worksheet else ())
    reader = Reader(Columns(name, record), checked_encoding(encoding))
    students = Roster() if roster is None else roster_of(roster, reader)
    submissions, notes = students.named(reader.submissions(path_or_text, students.student))
    notes += [Message(f"class.{code}", files=files[:50]) for code, files in reader.guessed.items()]
    if worksheet is None:
        return Classwork(Ledger(in_time_order(submissions), set_deals, students, rules), notes)

    def parts_of(sheet_id: str) -> Sequence[Part] | None:
        version = version_with_id(worksheet, sheet_id)
        return version.parts if version else None

    papers = Papers(worksheet.parts)
    ledger = Ledger(in_time_order(submissions), set_deals, students, rules, papers, parts_of)
    return Classwork(ledger, notes, Pooled(papers, worksheet.parts))


def marked(
    works: Iterable[tuple[str, Work]],
    parts: Sequence[Part],
    roster: Roster | None = None,
    deals: Iterable[int | str] | None = None,
    rules: Rules | None = None,
) -> Classwork:
    """Work that needs no reading, under names that are certain."""
    submissions = (
        Submission(name, name, " ".join(chain(*work["games"].values())), paper=("", work))
        for name, work in works
    )
    set_deals, rules = _what_was_set(deals, rules, parts)
    papers = Papers(parts)
    ledger = Ledger(submissions, set_deals, roster or Roster(), rules, papers, lambda _: parts)
    return Classwork(ledger, [], Pooled(papers, parts))


def _what_was_set(
    deals: Iterable[int | str] | None, rules: Rules | None, parts: Sequence[Part]
) -> tuple[list[Deal] | None, Rules | None]:
    """A worksheet says so itself if all its tables were given `deals=`."""
    if isinstance(deals, str) or not isinstance(deals, Iterable | None):
        raise WrongType("class.not_deals", value=quoted(deals))
    tables = [part for part in parts if isinstance(part, Table)]
    starts = [start for table in tables for start in table.starts]
    if rules is None and len({start.rules for start in starts}) == 1:
        rules = starts[0].rules
    if deals is None and rules and tables and all(table.is_set for table in tables):
        deals = [start.deal for start in starts if start.deal is not None]
    set_deals = None if deals is None else list(map(canonical_deal, deals))
    return set_deals, None if rules is None else checked_rules(rules)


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

"""Finds the names and the records in a form's export."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from .._errors import BadInput, as_int, quoted
from .._rules.cards import visible_text
from .submission import Submission, has_record

Rows: TypeAlias = list[list[str]]

_NAME = re.compile(
    r"\b(\w*name|student|pupil|player|who|имя|ф\.? ?и\.? ?о?|фамилия|ученик|учащийся|студент|игрок"
    r"|участник|кто|зовут)\b"
)
_NOT_A_NAME = re.compile(
    r"(user|file|team|class|group|school|teacher|strategy)('s)? ?name|name of (?!.*(student|pupil))"
    r"|имя (пользователя|файла|учителя|стратегии)|mail|\bid\b|\[|who (?!are)|кто (?!вы|ты)"
)
_GIVEN_NAME = re.compile(r"first|given|имя")
_FAMILY_NAME = re.compile(r"last|family|surname|фамилия")
_RECORD = re.compile(r"record|game|запись|записи|партия|партии")
_CLOCK = re.compile(r"\d:\d\d")
_ONLY_RECORDS = re.compile(r"\W{0,9}STMY.*END\W{0,9}", re.IGNORECASE | re.DOTALL)


class Columns(NamedTuple):
    """The columns that the teacher named, by heading or by number from 0."""

    name: str | int | Sequence[str | int] | None = None
    record: str | int | None = None


def likeness(rows: Rows, columns: Columns) -> float:
    """How much these rows look like a sheet: 0.5 and over is convincing."""
    filled = [[cell for cell in row if cell.strip()] for row in rows[:200]]
    handed_in = [row for row in filled if any(map(has_record, row))]
    tidy = sum(len(row) > 1 and any(map(_ONLY_RECORDS.fullmatch, row)) for row in handed_in)
    wide = sum(len(row) > 1 for row in handed_in) * 2 >= len(handed_in)
    return tidy / max(1, len(handed_in)) + (wide and _heading_row(rows, columns) is not None)


def from_sheet(rows: Rows, columns: Columns) -> list[Submission]:
    top = _heading_row(rows, columns)
    first = 0 if top is None else top + 1
    width = max(map(len, rows), default=0)
    headings = [] if top is None else [_plain(cell) for cell in rows[top]]
    headings += [""] * (width - len(headings))
    body = {
        number: row
        for number, row in enumerate(rows[first:], first + 1)
        if any(cell.strip() for cell in row) and (top is None or row != rows[top])
    }
    cells: list[list[str]] = [[] for _ in range(width)]
    for row in body.values():
        for column, cell in enumerate(row):
            if cell.strip():
                cells[column].append(cell)

    if columns.record is None:
        records = [column for column in range(width) if any(map(has_record, cells[column]))]
    else:
        records = [_named("record", columns.record, headings)]
    if columns.name is None:
        # A record pasted into the wrong box does not stop that column being the names.
        others = [c for c in range(width) if sum(map(has_record, cells[c])) * 2 < len(cells[c])]
        names = _name_columns(headings, cells, others)
    else:
        names = [_named("name", column, headings) for column in _listed(columns.name)]

    def joined(row: list[str], chosen: list[int], between: str) -> str:
        return between.join(row[column] for column in chosen if column < len(row))

    return [
        Submission(n, joined(row, names, " "), joined(row, records, " | "))
        for n, row in body.items()
    ]


def _heading_row(rows: Rows, columns: Columns) -> int | None:
    """Of the rows above the first record, the one that reads most like headings."""
    given = {
        _plain(column)
        for column in (*_listed(columns.name), columns.record)
        if isinstance(column, str)
    }
    best, most = None, (0, 0)
    for index, row in enumerate(rows):
        if any(map(has_record, row)):
            break
        cells = [_plain(cell) for cell in row if cell.strip()]
        kinds = sum(any(map(kind.search, cells)) for kind in (_NAME, _RECORD))
        merit = (2 * len(given.intersection(cells)) + kinds * (len(cells) > 1), len(cells))
        if merit[0] and merit > most:
            best, most = index, merit
    return best


def _name_columns(headings: list[str], cells: Rows, candidates: list[int]) -> list[int]:
    candidates = [c for c in candidates if not all(map(_CLOCK.search, cells[c]))]
    titled = [
        c for c in candidates if _NAME.search(headings[c]) and not _NOT_A_NAME.search(headings[c])
    ]
    kinds = [
        [c for c in titled if kind.search(headings[c])] for kind in (_GIVEN_NAME, _FAMILY_NAME)
    ]
    if len(titled) == 2 and sorted(kinds) == [[column] for column in titled]:
        return titled
    # With no heading to go by, names are words, and differ from row to row.
    wordy = [c for c in candidates if sum(map(_is_wordy, cells[c])) * 2 > len(cells[c])]
    found = titled or [c for c in wordy if len(set(cells[c])) > 1] or wordy
    if len({tuple(cells[column]) for column in found}) > 1 or (not found and candidates):
        choices = [quoted(headings[column] or column) for column in found or candidates]
        raise BadInput("class.which_names", choices=choices)
    return found[:1]


def _is_wordy(cell: str) -> bool:
    return bool(re.search(r"[^\W\d]", cell)) and not _CLOCK.search(cell)


def _named(argument: str, column: str | int, headings: list[str]) -> int:
    index = (
        headings.index(_plain(column))
        if isinstance(column, str) and _plain(column) in headings
        else as_int(column)
    )
    if index is None or not 0 <= index < len(headings):
        choices = [quoted(heading or at) for at, heading in enumerate(headings)]
        raise BadInput("class.no_column", argument=argument, value=quoted(column), choices=choices)
    return index


def _listed(columns: str | int | Sequence[str | int] | None) -> list[str | int]:
    if columns is None:
        return []
    if isinstance(columns, Sequence) and not isinstance(columns, str):
        return list(columns)
    return [columns]


def _plain(heading: str) -> str:
    return " ".join(visible_text(heading).replace("_", " ").casefold().split())

"""Finds the names and the plain records in a form's export, or the names in a roster."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import dropwhile, islice
from typing import NamedTuple

from .._errors import BadInput, as_int, quoted
from .._rules.cards import visible_text
from .grids import Rows
from .names import is_group, is_label
from .submission import Submission, has_game, has_record

_NAME = re.compile(
    r"\b(\w*name|student|pupil|player|who|имя|ф\.? ?и\.? ?о?|фамилия|ученик|учащийся|студент|игрок"
    r"|участник|participant|обучающийся|кто|зовут)\d*\b"
)
_NOT_A_NAME = re.compile(
    r"(user|file|team|class|group|school|teacher|strategy)('s)? ?name|name of (?!.*(student|pupil))"
    r"|имя (пользователя|файла|учителя|стратегии)|mail|\bid\b|\[|who (?!are)|кто (?!вы|ты)"
    r"|parent|родител|учител|руководител"
)
_OWN_NAME = re.compile(r"name|имя|фамилия|\bф\.? ?и")
_GROUPS = re.compile(r"\b(class|group|team|form|year|класс|группа|команда)\b")
_GIVEN_NAME = re.compile(r"first|given|имя|^(your )?name\d*\W*$")
_FAMILY_NAME = re.compile(r"last|family|surname|фамилия")
_MIDDLE_NAME = re.compile(r"middle|patronymic|^отчество")
_DEAL = re.compile(r"STMY\d-\w+-\w+", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#[^\sa-zа-я]{3,}[!?]?|Err:\d+")
_RECORD = re.compile(r"record|game|запись|записи|партия|партии")
_GAME = re.compile(r"(?i)\b(game|deal|партия|расклад)\b")
_CLOCK = re.compile(r"\d:\d\d")
_ONLY_RECORDS = re.compile(r"\W{0,9}STMY.*(END|FIN)\W{0,9}", re.IGNORECASE | re.DOTALL)


class Columns(NamedTuple):
    """The columns that the teacher named, by heading or by number from 0."""

    name: str | int | Sequence[str | int] | None = None
    record: str | int | None = None


def likeness(rows: Rows, columns: Columns) -> float:
    """How much these rows look like a sheet: 0.5 and over is convincing."""
    filled = ([cell for cell in row if cell.strip()] for row in rows.values())
    handed_in = list(islice((row for row in filled if any(map(has_game, row))), 200))
    tidy = sum(len(row) > 1 and any(map(_ONLY_RECORDS.fullmatch, row)) for row in handed_in)
    wide = sum(len(row) > 1 for row in handed_in) * 2 >= len(handed_in)
    return tidy / max(1, len(handed_in)) + (wide and _heading_row(rows, columns) is not None)


def has_headings(rows: Rows) -> bool:
    return _heading_row(rows, Columns()) is not None


class Sheet:
    def __init__(self, rows: Rows, columns: Columns) -> None:
        self._columns = columns
        top = _heading_row(rows, columns) or 0
        self._body = {n: row for n, row in rows.items() if n > top and row != rows.get(top)}
        width = max(map(len, rows.values()), default=0)
        self._headings = [*map(_plain, rows.get(top, []))]
        self._headings += [""] * (width - len(self._headings))
        self._cells: list[dict[int, str]] = [{} for _ in range(width)]
        for number, row in self._body.items():
            for column, cell in enumerate(row):
                if cell.strip():
                    self._cells[column][number] = cell

    def submissions(self) -> list[Submission]:
        """One for each row, whether or not it holds a record."""
        games = [sum(map(has_game, cells.values())) for cells in self._cells]
        if self._columns.record is None:
            chosen = [column for column, count in enumerate(games) if count]
        else:
            chosen = [_named("record", self._columns.record, self._headings)]
        records = {number: self._joined(number, chosen, " | ") for number in self._body}
        # A record pasted into the wrong box does not stop that column being the names.
        others = [c for c, count in enumerate(games) if count * 2 < len(self._cells[c])]
        try:
            names = self._name_columns(others, records)
        except BadInput:
            if self._columns.name is not None or any(map(has_record, records.values())):
                raise
            names = []  # hand-in lines hold their own names
        if not any(self._headings) and not any(map(has_record, records.values())):
            # Above the first line lie headings that there was no need to recognise.
            records = dict(dropwhile(lambda row: not has_game(row[1]), records.items()))
        found = self._names(names)
        return [Submission(n, found[n], text) for n, text in records.items()]

    def names(self) -> list[str]:
        """Those in a sheet that has no games."""
        columns = self._name_columns([c for c, cells in enumerate(self._cells) if cells], {})
        return list(self._names(columns).values())

    def _joined(self, row: int, columns: list[int], between: str) -> str:
        return between.join(self._cells[column].get(row, "") for column in columns)

    def _names(self, columns: list[int]) -> dict[int, str]:
        """A column of patronymics is added where it tells two people apart."""
        names = {row: self._name(row, columns) for row in self._body}
        middle = [c for c, heading in enumerate(self._headings) if _MIDDLE_NAME.search(heading)]
        if self._columns.name is not None or set(middle) <= set(columns):
            return names
        in_full = {row: self._name(row, [*columns, *middle]) for row in names}
        people = Counter(
            name for name, _ in set(zip(names.values(), in_full.values(), strict=True))
        )
        return {row: in_full[row] if people[name] > 1 else name for row, name in names.items()}

    def _name(self, row: int, columns: list[int]) -> str:
        parts = [self._cells[column].get(row, "").strip() for column in columns]
        is_unsure = any(_FORMULA_ERROR.fullmatch(part) or has_game(part) for part in parts)
        is_unsure |= any(_GAME.search(part) and is_label(part) for part in parts)  # "First game"
        return "" if is_unsure else " ".join(parts).strip()

    def _name_columns(self, candidates: list[int], records: dict[int, str]) -> list[int]:
        headings, cells = self._headings, self._cells
        if self._columns.name is not None:
            return [_named("name", column, headings) for column in _listed(self._columns.name)]
        candidates = [c for c in candidates if not self._holds_groups_or_times(c)]
        titled = [
            c
            for c in candidates
            if _is_name_heading(headings[c]) and not _MIDDLE_NAME.search(headings[c])
        ]
        kinds = [[c for c in titled if k.search(headings[c])] for k in (_GIVEN_NAME, _FAMILY_NAME)]
        if len(titled) == 2 and sorted(kinds) == [[column] for column in titled]:
            return titled
        found = titled
        if not titled:  # then names are words, and differ from row to row
            candidates = [c for c in candidates if not _has_few_values(cells[c], records)]
            wordy = [c for c in candidates if _mostly(cells[c], _is_wordy)]
            found = [c for c in wordy if len(set(cells[c].values())) > 1] or wordy
        if len({tuple(cells[c].items()) for c in found}) > 1 or (not found and candidates):
            choices = [quoted(_called(column, headings)) for column in found or candidates]
            raise BadInput("class.which_names", choices=choices)
        return found[:1]

    def _holds_groups_or_times(self, column: int) -> bool:
        heading, cells = self._headings[column], self._cells[column]
        if _OWN_NAME.search(heading) and not _NOT_A_NAME.search(heading):
            return all(map(is_group, cells.values())) and len(set(cells.values())) * 2 <= len(cells)
        is_titled_so = bool(_GROUPS.search(heading))
        return is_titled_so or _mostly(cells, is_group) or all(map(_CLOCK.search, cells.values()))


def _heading_row(rows: Rows, columns: Columns) -> int | None:
    """Of the rows above the first game, the one that reads most like headings."""
    given = {
        _plain(column)
        for column in (*_listed(columns.name), columns.record)
        if isinstance(column, str)
    }
    best, most = None, (0, 0)
    for number, row in islice(rows.items(), 200):
        if any(map(has_game, row)):
            break
        cells = [_plain(cell) for cell in row if cell.strip()]
        kinds = any(map(_is_name_heading, cells)) + any(map(_RECORD.search, cells))
        is_alone = len(cells) == 1 and not _NAME.fullmatch(cells[0].split()[-1].strip(":"))
        merit = (2 * len(given.intersection(cells)) + kinds * (not is_alone), len(cells))
        if merit[0] and merit > most:
            best, most = number, merit
    return best


def _is_name_heading(heading: str) -> bool:
    return bool(_NAME.search(heading)) and not _NOT_A_NAME.search(heading)


def _has_few_values(cells: dict[int, str], records: dict[int, str]) -> bool:
    """Whether half the games would be second tries, were these the players."""
    found = {row: _DEAL.search(records.get(row, "")) for row in cells}
    tries = [(cells[row], deal[0]) for row, deal in found.items() if deal]
    return len(tries) >= 4 and len(set(tries)) * 2 <= len(tries)


def _mostly(cells: dict[int, str], test: Callable[[str], bool]) -> bool:
    return sum(map(test, cells.values())) * 2 > len(cells)


def _is_wordy(cell: str) -> bool:
    return not is_label(cell.strip()) and not _CLOCK.search(cell)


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


def _called(column: int, headings: list[str]) -> str | int:
    return (
        headings[column] if headings[column] and headings.count(headings[column]) == 1 else column
    )


def _listed(columns: str | int | Sequence[str | int] | None) -> list[str | int]:
    if columns is None:
        return []
    if isinstance(columns, Sequence) and not isinstance(columns, str):
        return list(columns)
    return [columns]


def _plain(heading: str) -> str:
    return " ".join(visible_text(heading).replace("_", " ").casefold().split())

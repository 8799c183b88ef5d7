"""A sheet's columns, known by their headings."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from ..._base.errors import BadInput, as_int, quoted
from ..._base.names import folded
from .grids import Rows
from .headings import ACCOUNT_KINDS, NAME_KINDS, kind_of
from .names import Accounts
from .submission import Submission, has_game, has_record

_FORMULA_ERROR = re.compile(r"#[^\sa-zа-я]{3,}[!?]?|Err:\d+")
_ONLY_GAMES = re.compile(r"\W{0,9}STMY.*(END|FIN)\W{0,9}", re.IGNORECASE | re.DOTALL)
_MOMENT = re.compile(r"\d+[./-]\d+[./-]\d+\D{1,3}\d\d?:\d\d.{0,20}")


class Columns(NamedTuple):
    """The columns that the teacher named, by heading or by number from 0."""

    name: str | int | Sequence[str | int] | None = None
    record: str | int | None = None

    @property
    def names(self) -> list[str | int]:
        if isinstance(self.name, Sequence) and not isinstance(self.name, str):
            return list(self.name)
        return [] if self.name is None else [self.name]


def likeness(rows: Rows, columns: Columns) -> float:
    """How much these rows look like a sheet: 0.5 and over is convincing."""
    handed_in = list(islice((row for row in rows.values() if any(map(has_game, row))), 200))
    wide = [row for row in handed_in if len(row) > 1]
    # A colon that ends a word belongs to a chat.
    tidy = sum(
        any(map(_ONLY_GAMES.fullmatch, row)) and not re.search(r":\s", " ".join(row))
        for row in wide
    )
    is_headed = len(rows.get(heading_row(rows, columns), [])) > 1 and len(wide) * 2 > len(handed_in)
    return tidy / max(1, len(handed_in)) + is_headed


def heading_row(rows: Rows, columns: Columns) -> int:
    """Of the rows above the first game, the first with the most known headings; or else 0."""
    given = {folded(c) for c in (*columns.names, columns.record) if isinstance(c, str)}
    top = takewhile(lambda row: not any(map(has_game, rows[row])), islice(rows, 50))
    above = (n for n in top if not re.search(r"\S@\S|^\d+:\d\d", " ".join(rows[n])))
    merits = {n: sum(2 * (folded(c) in given) + bool(kind_of(c)) for c in rows[n]) for n in above}
    return max(filter(merits.get, merits), key=merits.__getitem__, default=0)


class Sheet:
    def __init__(self, rows: Rows, columns: Columns) -> None:
        self._columns = columns
        self.top = heading_row(rows, columns)
        headings = rows.get(self.top, [])
        self.body = {n: row for n, row in rows.items() if n > self.top and row != headings}
        width = max(map(len, rows.values()), default=0)
        self._headings = [*map(folded, headings), *[""] * (width - len(headings))]
        self._kinds = list(map(kind_of, self._headings))
        self.cells: list[dict[int, str]] = [{} for _ in range(width)]
        for number, row in self.body.items():
            for column, cell in enumerate(row):
                if cell.strip():
                    self.cells[column][number] = cell.strip()

    def submissions(self) -> list[Submission]:
        """One for each row, whether or not it holds a record."""
        chosen = [c for c, cells in enumerate(self.cells) if any(map(has_game, cells.values()))]
        if self._columns.record is not None:
            chosen = [self._named("record", self._columns.record)]
        records = {row: " | ".join(self._at(row, chosen)) for row in self.body}
        names = [self._named("name", column) for column in self._columns.names]
        names = names or self.name_columns()
        times = (self.of_kind("time") or self._dated())[:1] or self.of_kind("date")[:2]
        if not names and any(map(has_record, records.values())):  # lines hold their own names
            others = [c for c, cells in enumerate(self.cells) if cells and c not in chosen + times]
            if others := self.of_kind(*NAME_KINDS) or others:
                raise BadInput("class.which_names", choices=list(map(self.called, others)))
        return [
            Submission(
                row,
                self.name(row, names),
                text,
                accounts=self.accounts(row),
                time=" ".join(self._at(row, times)),
            )
            for row, text in records.items()
        ]

    def name_columns(self) -> list[int]:
        """The columns that make up a name, or none if the headings leave any doubt."""
        given, family, middle, name, person = map(self.of_kind, NAME_KINDS)
        first = given if given and family else name or person or given
        if len({tuple(self.cells[column].items()) for column in first}) > 1 or len(family) > 1:
            return []
        return sorted([*first[:1], *family, *middle[:1]]) if first or family else []

    def name(self, row: int, columns: list[int]) -> str:
        parts = self._at(row, columns)
        if any(_FORMULA_ERROR.fullmatch(part) or has_game(part) for part in parts):
            return ""
        # "Anna Lee" under "Name" already holds the "Lee" under "Surname".
        return " ".join(p for p in parts if p and not any(p in o.split()[1:] for o in parts))

    def accounts(self, row: int) -> Accounts:
        columns = [column for kind in ACCOUNT_KINDS for column in self.of_kind(kind)[:1]]
        found = zip(columns, self._at(row, columns), strict=True)
        accounts = {self._kinds[c]: cell for c, cell in found if cell and not has_game(cell)}
        if "@" not in accounts.get("address", "@"):  # Microsoft Forms writes "anonymous"
            del accounts["address"]
        return accounts

    def of_kind(self, *kinds: str) -> list[int]:
        return [c for c, kind in enumerate(self._kinds) if kind in kinds and self.cells[c]]

    def called(self, column: int) -> str:
        """As `name=` takes it. A number comes with an example of what it holds."""
        heading = self._headings[column]
        if heading and self._headings.count(heading) == 1:
            return quoted(heading)
        return f"{column} ({quoted(next(iter(self.cells[column].values()), ''))})"

    def _at(self, row: int, columns: list[int]) -> list[str]:
        return [self.cells[column].get(row, "") for column in columns]

    def _dated(self) -> list[int]:
        """A column of dates with times needs no heading that we know. A deadline never varies."""
        varied = ((c, set(cells.values())) for c, cells in enumerate(self.cells))
        return [c for c, cells in varied if len(cells) > 1 and all(map(_MOMENT.fullmatch, cells))]

    def _named(self, argument: str, column: str | int) -> int:
        headings = self._headings
        is_heading = isinstance(column, str) and folded(column) in headings
        index = headings.index(folded(str(column))) if is_heading else as_int(column)
        if index is None or not 0 <= index < len(headings):
            choices = list(map(self.called, range(len(headings))))
            raise BadInput(
                "class.no_column", argument=argument, value=quoted(column), choices=choices
            )
        return index

"""Reads the cells of CSV, xlsx and ods files, without the empty rows that fill such files."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, TypeAlias

from ..._base.errors import BadInput, quoted
from ..._base.words import number
from .bundles import check_size

Rows: TypeAlias = dict[int, list[str]]  # by their numbers from 1

MOST_CELLS = 2_000_000  # in one sheet, where a row itself counts as several
MOST_UNPACKED_MEGABYTES = {"xlsx": 30, "ods": 10}  # an ods file is parsed whole

_CELLS_FOR_A_ROW = 4
_MOST_SCANNED = 30_000_000  # rows and cells in one workbook, the empty ones included
_OLD_OFFICE, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_OLD_OFFICE, _ZIP))


def sheets_in(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    """One at a time, with their titles. A formula gives the value that was saved with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            kind = "ods" if "content.xml" in archive.namelist() else "xlsx"
            parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        check_size(sum(part.file_size for part in parts), MOST_UNPACKED_MEGABYTES[kind])
        yield from _ods_sheets(data) if kind == "ods" else _xlsx_sheets(data)
    except BadInput:
        raise
    except Exception as error:  # the libraries let their ZIP and XML readers' errors through
        raise BadInput("class.bad_workbook", value=quoted(name)) from error


def csv_rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return _filled(enumerate(reader, 1))
    except csv.Error:  # a stray quote must not swallow the rows after it
        lines = (line.split(delimiter) for line in io.StringIO(text))
        return _filled(enumerate(([cell.strip(' "\n') for cell in line] for line in lines), 1))


def _filled(rows: Iterable[tuple[int, Sequence[object]]]) -> Rows:
    filled, size = {}, 0
    for row, values in rows:
        cells = ["" if value is None else str(value) for value in values]
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            filled[row], size = cells, size + len(cells) + _CELLS_FOR_A_ROW
            _check_cells(size)
    return filled


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise BadInput("class.too_many_cells", most=number(MOST_CELLS))


def _xlsx_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    scanned = 0

    def rows_of(sheet: Any) -> Iterator[tuple[int, Sequence[object]]]:
        nonlocal scanned
        sheet.reset_dimensions()  # some exporters state them wrongly
        for row, values in enumerate(sheet.iter_rows(values_only=True), 1):
            scanned += 1 + len(values)
            if scanned > _MOST_SCANNED:
                _check_cells(scanned)
            if values.count(None) < len(values):
                yield row, values

    workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in workbook.worksheets:
        yield sheet.title, _filled(rows_of(sheet))


def _ods_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    try:
        from odfdo import Document
    except ImportError:  # a kernel in the browser has none
        raise BadInput("class.no_ods") from None

    def rows_of(table: Any) -> Iterator[tuple[int, Sequence[object]]]:
        first = 1
        for row in table.get_elements("descendant::table:table-row"):
            cells, count = _ods_cells(row), row.repeated or 1
            _check_cells(count * len(cells))
            yield from enumerate(repeat(cells, count if cells else 0), first)
            first += count

    for table in Document(io.BytesIO(data)).body.tables:
        yield str(table.name), _filled(rows_of(table))


def _ods_cells(row: Any) -> list[str]:
    """The file stores equal neighbours once, with a count."""
    cells: list[str] = []
    width = 0
    for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
        text = "\n".join(line.inner_text.strip() for line in cell.get_elements("text:p"))
        count = cell.repeated or 1
        if text := text or ("" if cell.value is None else str(cell.value)):
            _check_cells(width + count)
            cells += [""] * (width - len(cells)) + [text] * count
        width += count
    return cells

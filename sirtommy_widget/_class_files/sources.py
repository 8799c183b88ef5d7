"""Turns whatever a teacher has (a file, a folder, pasted text) into submissions."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .._errors import BadInput, quoted
from .._files import as_path, decode
from .chats import from_chat, is_plainly_chat
from .sheets import Columns, Rows, from_sheet, likeness
from .submission import Submission, has_record

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS, MOST_COLUMNS = 200_000, 200


def submissions(source: object, columns: Columns) -> list[Submission]:
    if isinstance(source, str):
        _check_size(len(source))
        if not _names_a_file(source):
            if not has_record(source):
                raise BadInput("class.nothing_there", value=quoted(source))
            return _from_text(source, columns)
    path = as_path(source)
    if not path.exists():
        raise BadInput("class.nothing_there", value=quoted(str(path)))
    found = list(_from_folder(path)) if path.is_dir() else _from_file(path, columns)
    if not any(has_record(submission.text) for submission in found):
        raise BadInput("class.no_records", value=quoted(path.name))
    return found


def _names_a_file(text: str) -> bool:
    try:
        return bool(text.strip()) and as_path(text).exists()
    except (OSError, ValueError, RuntimeError):  # too long for a path, or a "~" with no home
        return False


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadInput("class.too_large", most=MOST_MEGABYTES)


def _from_file(path: Path, columns: Columns) -> list[Submission]:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    _check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):  # the old .xls, or a workbook with a password
        raise BadInput("class.bad_workbook", value=quoted(path.name))
    if not data.startswith(b"PK\x03\x04"):
        return _from_text(decode(data).text, columns)
    sheets = {title: rows for title, rows in _sheets(data, path.name) if _holds_records(rows)}
    return [
        submission._replace(row=f"{title}!{submission.row}") if len(sheets) > 1 else submission
        for title, rows in sheets.items()
        for submission in from_sheet(rows, columns)
    ]


def _holds_records(rows: Rows) -> bool:
    return any(has_record(cell) for row in rows for cell in row)


def _sheets(data: bytes, name: str) -> list[tuple[str, Rows]]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()) // 5)
        # Formulas are read as typed: a name such as "=1+1" is a name.
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        sheets = []
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some exporters state them wrongly
            rows = islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1)
            cells = [
                ["" if cell is None else str(cell) for cell in row[:MOST_COLUMNS]] for row in rows
            ]
            if any(map(any, cells[MOST_ROWS:])):
                raise BadInput("class.too_large", most=MOST_MEGABYTES)
            sheets.append((sheet.title, cells))
    except BadInput:
        raise
    except Exception as error:  # openpyxl lets its ZIP and XML readers' errors through
        raise BadInput("class.bad_workbook", value=quoted(name)) from error
    return sheets


def _from_text(text: str, columns: Columns) -> list[Submission]:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    text = re.sub(r"(?m)^```\w*$", "", text)  # a chat's code fences
    readings = [_cells(text, delimiter) for delimiter in "\t;,"]
    rows = max(readings, key=lambda rows: likeness(rows, columns))
    if columns != Columns() or (likeness(rows, columns) >= 0.5 and not is_plainly_chat(text)):
        return from_sheet(rows, columns)
    return from_chat(text)


def _cells(text: str, delimiter: str) -> Rows:
    try:
        return list(
            csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        )
    except csv.Error:  # a stray quote must not swallow the rows after it
        return [[cell.strip(' "') for cell in line.split(delimiter)] for line in text.split("\n")]


def _from_folder(folder: Path) -> Iterator[Submission]:
    """A file is named after its player, or lies in a folder that is."""
    inside = [path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX"))]
    if len(inside) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
        yield from _from_folder(inside[0])  # an unpacked archive's own folder
        return
    paths = [path.relative_to(folder) for path in islice(folder.rglob("*"), MOST_ROWS + 1)]
    shown = [path for path in paths if not any(part.startswith(".") for part in path.parts)]
    files = [path for path in shown if (folder / path).is_file()]
    sizes = ((folder / path).stat().st_size for path in files)
    _check_size(sum(sizes) if len(paths) <= MOST_ROWS else MOST_BYTES + 1)
    for path in sorted(files, key=lambda path: (path.parent, path.stem)):
        # A browser names a second download "Anna (1)".
        name = path.parts[0] if len(path.parts) > 1 else re.sub(r" \(\d+\)$", "", path.stem)
        try:
            yield Submission(path.as_posix(), name, decode((folder / path).read_bytes()).text)
        except BadInput:  # a picture, say, which is then reported as holding no record
            yield Submission(path.as_posix(), name, "")

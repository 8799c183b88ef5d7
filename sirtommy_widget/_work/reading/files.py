"""Opens the files that were handed in. Other modules find out whose they are.

It finds the files in a folder or a zip, the cells of CSV, xlsx and ods files, and the texts inside
JSON, notebooks, HTML and mail.
"""

import csv
import email
import html
import io
import json
import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, TypeAlias

from ..._core.errors import BadInput, quoted
from ..._core.files import decode
from ..._core.words import number

MOST_MEGABYTES, MOST_MEGABYTES_IN_ALL = 20, 100
MOST_FILES, MOST_NESTED_ZIPS = 20_000, 3

_UTF8_NAME = 0x800  # a zip's flag
_UTF8_FIELD = 0x7075  # where WinRAR and 7-Zip repeat a name
_DOCUMENT_MARKS = {"[Content_Types].xml", "content.xml"}  # office documents are zips too


class File(NamedTuple):
    path: PurePosixPath  # within the folder or the zip
    data: bytes
    within: tuple[str, ...] = ()  # the folders above that path, which all the files share


def files_in(path: Path) -> list[File]:
    """A zip stands for its files, and any other file for itself."""
    unpacker = _Unpacker()
    if path.is_dir():
        files = list(unpacker.folder(path))
    else:
        files = list(unpacker.file(PurePosixPath(path.name), unpacker.bytes_of(path), 0))
        if is_bundle(path, files):
            files = [File(PurePosixPath(*file.path.parts[1:]), file.data) for file in files]
    while len({file.path.parts[0] for file in files}) == 1 and all(
        f.path.parent.parts for f in files
    ):
        top = files[0].path.parts[0]
        files = [File(f.path.relative_to(top), f.data, (*f.within, top)) for f in files]
    return sorted(files, key=lambda file: (file.path.parent, file.path.stem))


def is_bundle(path: Path, files: list[File]) -> bool:
    return path.is_dir() or [file.path.as_posix() for file in files] != [path.name]


def check_size(size: int, megabytes: int = MOST_MEGABYTES) -> None:
    if size > megabytes * 2**20:
        raise BadInput("class.too_large", most=megabytes)


class _Unpacker:
    """Counts sizes before it reads, so that too much is refused quickly."""

    def __init__(self) -> None:
        self._files = self._size = 0

    def _count(self, files: int, size: int) -> None:
        self._files, self._size = self._files + files, self._size + size
        check_size(self._size, MOST_MEGABYTES_IN_ALL)
        if self._files > MOST_FILES:
            raise BadInput("class.too_many_files", most=number(MOST_FILES))

    def bytes_of(self, path: Path) -> bytes:
        size = path.stat().st_size if path.is_file() else MOST_MEGABYTES_IN_ALL * 2**20
        check_size(size, MOST_MEGABYTES_IN_ALL)
        with path.open("rb") as file:
            data = file.read(size + 1)
        check_size(len(data), MOST_MEGABYTES_IN_ALL)
        return data

    def folder(self, folder: Path) -> Iterator[File]:
        found = list(islice(folder.rglob("*"), MOST_FILES + 1))
        paths = [
            path for path in found if path.is_file() and _is_shown(path.relative_to(folder).parts)
        ]
        self._count(len(found), sum(path.stat().st_size for path in paths))
        for path in paths:
            yield from self.file(
                _composed(path.relative_to(folder).as_posix()), self.bytes_of(path), 0
            )

    def file(self, path: PurePosixPath, data: bytes, depth: int) -> Iterator[File]:
        if not data.startswith(b"PK\x03\x04") or path.suffix.lower() == ".npz":
            yield File(path, data)
            return
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
            members = [member for member in archive.infolist() if not member.is_dir()]
            self._count(len(members), sum(member.file_size for member in members))
            if _DOCUMENT_MARKS & set(archive.namelist()):
                yield File(path, data)
                return
            if depth == MOST_NESTED_ZIPS:
                raise BadInput("class.nested_zips", most=MOST_NESTED_ZIPS)
            for member, inner in zip(members, map(_composed, _names_of(members)), strict=True):
                if _is_shown(inner.parts):
                    yield from self.file(
                        path.with_suffix("") / inner, archive.read(member), depth + 1
                    )
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):  # damaged, or locked
            yield File(path, data)


def _names_of(members: list[zipfile.ZipInfo]) -> list[str]:
    """Unmarked names are UTF-8 from a Mac, and a DOS code page from Windows."""
    marked = list(map(_marked_name, members))
    unmarked = [m.orig_filename for m, name in zip(members, marked, strict=True) if not name]
    data = "\n".join(name.replace("\n", " ") for name in unmarked).encode("cp437")
    decoded = iter(decode(data, ("utf-8", "cp866", "cp850")).text.split("\n"))
    return [name or next(decoded) for name in marked]


def _marked_name(member: zipfile.ZipInfo) -> str:
    extra = member.extra
    while len(extra) >= 4:  # zipfile reads these fields only from Python 3.12 on
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UTF8_FIELD:
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return member.filename if member.flag_bits & _UTF8_NAME else ""


def _composed(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/").lstrip("/")))


def _is_shown(parts: tuple[str, ...]) -> bool:
    litter = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "~$")
    return bool(parts) and not any(part.startswith((".", *litter)) for part in parts)


Rows: TypeAlias = dict[int, list[str]]  # by their numbers from 1

MOST_CELLS = 2_000_000  # in one sheet, where a row itself counts as several
MOST_UNPACKED_MEGABYTES = {"xlsx": 30, "ods": 10}  # an ods file is parsed whole

_CELLS_FOR_A_ROW = 4
_MOST_SCANNED = 30_000_000  # rows and cells in one workbook, the empty ones included
_OLD_OFFICE, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_OLD_OFFICE, _ZIP))


def sheets_in(data: bytes, name: str) -> Iterator[tuple[str, Rows]]:
    """Yield each sheet with its title. A formula gives the value that was saved with it."""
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


_PAGE = re.compile(r"\s*<(!doctype|\?xml|html|head|meta|body|div|p|table)\b", re.IGNORECASE)
_WORD_BREAK = re.compile(r"<w?br\s*/?>", re.IGNORECASE)  # mail puts them into long lines


class Texts(NamedTuple):
    shown: list[str]
    hidden: list[str]  # a notebook's saved widgets, whose plain records nobody meant to hand in


def texts_in(text: str) -> Texts | None:
    """The texts inside an HTML page or JSON, or None if it is neither."""
    if _PAGE.match(text):
        return Texts(html.unescape(_WORD_BREAK.sub("", text)).split("\n"), [])
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            data = json.loads(text)
            hidden = data.pop("metadata", {}) if isinstance(data, dict) and "cells" in data else {}
            return Texts(list(_strings(data)), list(_strings(hidden)))
    return None


def texts_in_mail(data: bytes) -> Texts:
    bodies = (part.get_payload(decode=True) for part in email.message_from_bytes(data).walk())
    texts = [body.decode(errors="replace") for body in bodies if isinstance(body, bytes)]
    return Texts([_WORD_BREAK.sub("", text) for text in texts], [])


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _strings(item)

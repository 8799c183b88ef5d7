"""Knows our own files again: to replace them if they are unedited, and never to mark them.

A seal is a digest of what was written. A page or a workbook ends with its seal. A CSV file has no
place for one, so its seal lies in a hidden file beside it.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from .errors import BadInput, quoted
from .files import write_atomically
from .words import LANGUAGES, Message

MARK = "sirtommy-widget report"  # in a page's head and a workbook's properties, where edits keep it
CSV_COLUMNS = ("name", "deal", "score", "status", "hints", "undos")

_LARGEST = 100_000_000
_CSV_HEAD = re.compile(rb"\W*" + rb"\W+".join(map(str.encode, CSV_COLUMNS)) + rb"\b")
_WORKBOOK_PARTS = ("docProps/core.xml", "xl/workbook.xml", "meta.xml")  # the last is an .ods file's


def check_replaceable(path: Path, is_unedited: Callable[[bytes], bool] | None = None) -> None:
    """Refuse a path at which writing would destroy something. By default the seal decides."""
    if not path.exists():
        return
    if path.is_file() and path.stat().st_size <= _LARGEST:
        data = path.read_bytes()
        if not data or (is_unedited or _is_sealed)(data):
            return
    raise BadInput("input.file_kept", path=quoted(str(path)))


def write_sealed(path: Path, body: bytes) -> None:
    check_replaceable(path)
    write_atomically(path, body + _seal(body))


def write_workbook(path: Path, workbook: bytes) -> None:
    """The seal becomes the zip's comment, whose length is the last field of a zip."""
    write_sealed(path, workbook[:-2] + len(_seal(b"")).to_bytes(2, "little"))


def write_csv(path: Path, text: str) -> None:
    data = text.encode("utf-8-sig")  # Excel needs the mark
    beside = path.parent / f".{path.name}.seal"
    seal = beside.read_bytes() if beside.is_file() else b""
    check_replaceable(path, lambda old: old == data or _seal(old) == seal)
    write_atomically(path, data)
    write_atomically(beside, _seal(data))


def is_our_report(data: bytes) -> bool:
    """Whether this is a gradebook, a feedback page or a CSV file of ours, edited or not.

    One that has lost its mark, or never had one, is known by its sheets or by its footnote.
    """
    if data.startswith(b"PK"):
        text = _workbook_parts(data)
        sheets = ("gradebook.marks", "gradebook.problems", "gradebook.games")
        return MARK in text or _says(text, 'name="{}"', *sheets)
    text = " ".join(data.decode(errors="replace").split())
    is_page = f'content="{MARK}"' in text or _says(text, "<small>{}</small>", "feedback.method")
    return is_page or bool(_CSV_HEAD.match(data))


def _says(text: str, form: str, *keys: str) -> bool:
    return any(
        all(form.format(Message(key).worded(language)) in text for key in keys)
        for language in LANGUAGES
    )


def _workbook_parts(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            names = set(book.namelist()).intersection(_WORKBOOK_PARTS)
            return "".join(book.open(name).read(100_000).decode(errors="replace") for name in names)
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        return ""  # whoever reads it next says what is wrong with it


def _is_sealed(data: bytes) -> bool:
    return data.endswith(_seal(data[: -len(_seal(b""))]))


def _seal(body: bytes) -> bytes:
    return f"\n<!-- sirtommy seal 1 {sha256(body).hexdigest()} -->\n".encode()

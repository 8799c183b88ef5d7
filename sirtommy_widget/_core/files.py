"""Reads and writes users' files, and knows our own again by their seals.

A seal is a digest of what was written. A page or a workbook ends with its seal. A CSV file has no
place for one, so its seal lies in a hidden file beside it. A sealed file is replaced only if it is
unedited. A report also carries a mark that survives editing, so it is never taken for a student's
work.
"""

import errno
import io
import math
import os
import re
import secrets
import shutil
import zipfile
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from .errors import BadInput, WrongType, quoted

USUAL_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252")

_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,20}")


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongType("input.path", value=quoted(path))
    return Path(path).expanduser()


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encodings: Sequence[str] = USUAL_ENCODINGS) -> Decoded:
    try:
        encoding = _likeliest_encoding(data, encodings)
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except (UnicodeError, LookupError):
        raise BadInput("input.not_text") from None


def _likeliest_encoding(data: bytes, encodings: Sequence[str]) -> str:
    if b"\0" not in data and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        with suppress(UnicodeError):
            data.decode()
            return "utf-8"
        # Code pages differ only in these words, and one short name must weigh enough to decide.
        data = b" ".join(_WORD_BEYOND_ASCII.findall(data)[:200] * 20)
        encodings = [name for name in encodings if not name.startswith("utf")]
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=list(encodings), threshold=math.inf).best()
    return best.encoding if best else ""


def decode_as(data: bytes, encoding: str | None) -> Decoded:
    """Decode with the encoding that the user named, or else with the likeliest one."""
    if encoding is None:
        return decode(data)
    try:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    except UnicodeError:
        raise BadInput("input.not_in_encoding", encoding=quoted(encoding)) from None


def checked_encoding(encoding: Any) -> str | None:
    try:
        if encoding is not None:
            "".encode(encoding)
    except (LookupError, TypeError):
        raise BadInput("input.encoding", value=quoted(encoding)) from None
    return encoding if encoding is None else str(encoding)


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens midway."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        if target.exists() and _is_read_only(target):  # replacing it would go past its protection
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:  # name the user's file, not the draft
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _is_read_only(path: Path) -> bool:
    return not (
        os.access(path, os.W_OK) and path.stat().st_mode & 0o222
    )  # Root passes the first test.


MARK = "sirtommy-widget report"  # It is in a page's head or a workbook's properties.
CSV_COLUMNS = ("name", "deal", "score", "status", "hints", "undos")

_LARGEST = 100_000_000
_CSV_HEAD = re.compile(rb"\W*" + rb"\W+".join(map(str.encode, CSV_COLUMNS)) + rb"\b")
_WORKBOOK_PARTS = ("docProps/core.xml", "meta.xml")  # the last is an .ods file's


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
    data = text.encode("utf-8-sig")  # Excel needs the byte order mark.
    beside = path.parent / f".{path.name}.seal"
    seal = beside.read_bytes() if beside.is_file() else b""
    check_replaceable(path, lambda old: old == data or _seal(old) == seal)
    write_atomically(path, data)
    write_atomically(beside, _seal(data))


def is_our_report(data: bytes) -> bool:
    """Whether this is a gradebook, a feedback page or a CSV file of ours, edited or not."""
    if data.startswith(b"PK"):
        return MARK in _workbook_parts(data)
    return f'content="{MARK}"'.encode() in data or bool(_CSV_HEAD.match(data))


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

"""Reading and writing users' files."""

import errno
import os
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .errors import BadInput, WrongType, quoted

USUAL_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252")


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongType("input.path", value=quoted(path))
    return Path(path).expanduser()


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(data: bytes, encodings: Sequence[str] = USUAL_ENCODINGS) -> Decoded:
    from chardet import detect

    found = detect(data, max_bytes=len(data) + 1, include_encodings=encodings, compat_names=False)
    try:
        return Decoded(data.decode(found["encoding"] or ""), found["encoding"] or "")
    except (UnicodeError, LookupError):
        raise BadInput("input.not_text") from None


def decode_as(data: bytes, encoding: str | None) -> Decoded:
    """With the encoding that a user named, if they did."""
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
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)  # root has all access

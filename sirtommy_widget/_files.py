"""Reading and writing users' text files."""

import errno
import math
import os
import secrets
import shutil
from pathlib import Path

from ._errors import BadInput, WrongType, quoted

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251"]


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongType("input.path", value=quoted(path))
    return Path(path).expanduser()


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1251."""
    from charset_normalizer import from_bytes

    # Without these two arguments, short Russian files are misread.
    reading = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if reading is None:
        raise BadInput("input.not_text")
    return str(reading)


def write_atomically(path: Path, text: str) -> None:
    """Leave either the old file or the whole new one, whatever happens midway."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        if target.exists() and _is_read_only(target):  # replacing it would go past its protection
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("x", encoding="utf-8") as file:
            file.write(text)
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

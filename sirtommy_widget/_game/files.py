"""Reading and writing users' text files."""

import codecs
import os
import secrets
import shutil
from pathlib import Path

from .._errors import WrongType, quoted


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise WrongType("input.path", value=quoted(path))
    return Path(path).expanduser()


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1251. Guessing libraries misread short Russian files."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    even_zeros, odd_zeros = data[:4096:2].count(0), data[1:4096:2].count(0)
    if max(even_zeros, odd_zeros) > len(data[:4096]) / 20:  # UTF-16 without its mark
        return data.decode("utf-16-be" if even_zeros > odd_zeros else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1251", errors="replace")


def write_atomically(path: Path, text: str) -> None:
    """Leave either the old file or the whole new one, whatever happens midway."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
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

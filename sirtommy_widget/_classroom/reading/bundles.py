"""The files in a folder or a zip."""

import io
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..._base.errors import BadInput
from ..._base.files import decode
from ..._base.words import number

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
    reader = _Reader()
    if path.is_dir():
        files = list(reader.folder(path))
    else:
        files = list(reader.file(PurePosixPath(path.name), reader.bytes_of(path), 0))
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


class _Reader:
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

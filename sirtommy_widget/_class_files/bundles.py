"""The files in a folder or a zip, and whose each of them is."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from .._errors import BadInput
from .._files import decode
from .._language import number
from .names import is_full_name, is_label

MOST_MEGABYTES, MOST_MEGABYTES_IN_ALL = 20, 100
MOST_FILES, MOST_NESTED_ZIPS = 20_000, 3

_UTF8_NAME = 0x800  # a zip's flag
_DOCUMENT_MARKS = {"[Content_Types].xml", "content.xml"}  # office documents are zips too
_COPY = re.compile(r" ?\(\d+\)$")
_SITE_NAMES = (
    re.compile(r"(.+?)_\d+_assignsubmission_.*"),  # Moodle
    re.compile(r"([^\W_]+)_(?:LATE_)?\d+_(?:\d+_.*|text\.html)"),  # Canvas
)


class File(NamedTuple):
    path: PurePosixPath  # within the folder or the zip
    data: bytes

    @property
    def account(self) -> str:
        """The student from whom a course site says that it came, if one does."""
        found = (site.fullmatch(part) for part in self.path.parts for site in _SITE_NAMES)
        return next((match[1] for match in found if match), "")

    @property
    def owner(self) -> str:
        """A file is named after its student, or lies in a folder that is. "game1" names nobody."""
        # A browser names a second download "Anna (1)".
        *folders, stem = (_COPY.sub("", part) for part in (*self.path.parts[:-1], self.path.stem))
        is_an_export = self.path.suffix.lower() in (".json", ".html")  # in a folder of its own
        names = [*filter(is_full_name, [*folders, stem]), *([] if is_an_export else folders), stem]
        return self.account or next((name for name in names if not is_label(name)), "")


def files_in(path: Path) -> list[File]:
    """A zip stands for its files, and any other file for itself."""
    reader = _Reader()
    if path.is_dir():
        files = list(reader.folder(path))
    else:
        files = list(reader.file(PurePosixPath(path.name), reader.bytes_of(path), 0))
        if is_bundle(path, files):
            files = [File(PurePosixPath(*file.path.parts[1:]), file.data) for file in files]
    while files and all(_has_common_top(file, files[0]) for file in files):
        files = [File(PurePosixPath(*file.path.parts[1:]), file.data) for file in files]
    return sorted(files, key=lambda file: (file.path.parent, file.path.stem))


def is_bundle(path: Path, files: list[File]) -> bool:
    return path.is_dir() or [file.path.as_posix() for file in files] != [path.name]


def check_size(size: int, megabytes: int = MOST_MEGABYTES) -> None:
    if size > megabytes * 2**20:
        raise BadInput("class.too_large", most=megabytes)


def _has_common_top(file: File, first: File) -> bool:
    """Whether both lie in an archive's own folder, which names no student."""
    top, *rest = file.path.parts
    return bool(rest) and top == first.path.parts[0] and not _SITE_NAMES[0].fullmatch(top)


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
        if not data.startswith(b"PK\x03\x04"):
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
            for member in members:
                inner = _composed(_name_of(member))
                if _is_shown(inner.parts):
                    yield from self.file(
                        path.with_suffix("") / inner, archive.read(member), depth + 1
                    )
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):  # damaged, or locked
            yield File(path, data)


def _name_of(member: zipfile.ZipInfo) -> str:
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    # Unmarked names are UTF-8 from a Mac, and the DOS code page from Russian Windows.
    return decode(member.filename.encode("cp437"), ("utf_8", "cp866")).text


def _composed(name: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", name.replace("\\", "/").lstrip("/")))


def _is_shown(parts: tuple[str, ...]) -> bool:
    litter = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "~$")
    return bool(parts) and not any(part.startswith((".", *litter)) for part in parts)

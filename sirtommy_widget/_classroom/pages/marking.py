"""Marks what a teacher pastes or drops into the page. The files live in the browser's memory."""

import base64
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from ..._base.errors import BadInput
from ..._base.words import say
from ..marking.collect import collect
from .tasks import Opened

File: TypeAlias = Sequence[str]  # its name, and its bytes in base64


class Marked:
    def __init__(self, work: Opened, lines: str, files: Sequence[File], roster: str | File) -> None:
        if not (lines.strip() or files):
            raise BadInput("site.nothing_to_mark")
        self._title = work.title or say("pages.name")
        with _in_a_new_folder():
            self._class = collect(
                _handed_in(lines, files),
                deals=work.deals,
                worksheet=work.sheet,
                roster=_roster(roster),
            )

    def report(self) -> str:
        return self._class._repr_html_()

    def gradebook(self) -> File:
        with _in_a_new_folder():
            self._class.to_excel("marks.xlsx")
            return self._named("site.gradebook_file", Path("marks.xlsx").read_bytes())

    def feedback(self) -> File:
        packed = io.BytesIO()
        with _in_a_new_folder(), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for page in self._class.feedback("pages"):
                archive.write(page, page.name)
        return self._named("site.feedback_file", packed.getvalue())

    def _named(self, key: str, data: bytes) -> File:
        """The browser makes the name safe for its file system."""
        return say(key, title=self._title), base64.b64encode(data).decode()


@contextmanager
def _in_a_new_folder() -> Iterator[None]:
    """So that a message names a file as the teacher knows it, with no path."""
    with TemporaryDirectory() as folder, chdir(folder):
        yield


def _handed_in(lines: str, files: Sequence[File]) -> str | Path:
    if not files:
        return f"{lines}\n"
    if len(files) == 1 and not lines.strip():
        return _written(files[0], Path())
    folder = Path(say("site.handed_in"))
    for file in files:
        _written(file, folder)
    if lines.strip():
        _written(("0.txt", base64.b64encode(lines.encode(errors="replace")).decode()), folder)
    return folder


def _roster(roster: str | File) -> str | Path | None:
    if isinstance(roster, str):
        return f"{roster}\n" if roster.strip() else None
    return _written(roster, Path())


def _written(file: File, folder: Path) -> Path:
    name, content = file
    path = first = folder / (re.sub(r"[/\\\0]", "_", name).strip(". ") or "_")
    copies = 1
    while path.exists():
        copies += 1
        path = first.with_stem(f"{first.stem} ({copies})")
    folder.mkdir(exist_ok=True)
    path.write_bytes(base64.b64decode(content))
    return path

"""Turns what a browser sends into files that a gradebook reads, and its exports into downloads."""

import base64
import re
import shutil
import warnings
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ..._core.errors import BadInput
from ..._core.words import say
from ..._work.marking.classwork import Classwork
from ..._work.marking.gradebook import Gradebook, keeper_of
from .protocol import File

_PAGE = (
    '<!doctype html><meta charset="utf-8">'
    "<style>body { font-family: sans-serif; margin: 2em } th, td { padding: .15em .6em }</style>"
)


def source_of(text: str, files: Sequence[File], folder: Path) -> str | Path:
    """Text ends with a line break, so that it is never taken for a path."""
    if not files:
        return f"{text}\n"
    if len(files) == 1 and not text.strip():
        return written(files[0], folder)
    folder /= say("screen.handed_in")
    for file in files:
        written(file, folder)
    if text.strip():
        written(("0.txt", base64.b64encode(text.encode(errors="replace")).decode()), folder)
    return folder


def exported(gradebook: Gradebook, what: str, title: str, folder: Path) -> File:
    if what == "workbook":
        gradebook.to_excel(path := folder / "marks.xlsx")
    elif what == "csv":
        with warnings.catch_warnings(action="ignore"):  # The screen says which answers wait.
            gradebook.to_csv(path := folder / "marks.csv")
    elif what == "report":
        report = Classwork(gradebook, keeper_of(gradebook).read)._repr_html_(None)
        (path := folder / "report.html").write_text(
            f"{_PAGE}<h1>{escape(title)}</h1>{report}", encoding="utf-8"
        )
    else:
        gradebook.feedback(folder / "pages")
        path = Path(shutil.make_archive(str(folder / "pages"), "zip", folder / "pages"))
    return sent(path, title)


def sent(path: Path, title: str) -> File:
    """The browser makes the name safe for its file system."""
    return title + path.suffix, base64.b64encode(path.read_bytes()).decode()


def written(file: File, folder: Path) -> Path:
    name, content = file
    safe = re.sub(r'[<>:"/\\|?*\0-\x1f\ud800-\udfff]', "_", name).strip(". ") or "_"
    path = first = folder / safe
    folder.mkdir(exist_ok=True)
    copies = 1
    try:
        while path.exists():
            copies += 1
            path = first.with_stem(f"{first.stem} ({copies})")
        path.write_bytes(base64.b64decode(content))
    except (OSError, ValueError):
        raise BadInput("screen.unreadable", name=safe) from None
    return path

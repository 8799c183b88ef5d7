"""Finds the pictures that a teacher's notebook shows, to be served beside it."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from html.parser import HTMLParser
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from ..._base.errors import BadInput, quoted

_NAMED_IN_CODE = re.compile(
    r"""["']([^"'\n]+\.(?:png|jpe?g|gif|svg|webp|bmp))["']""", re.IGNORECASE
)


def pictures_of(notebook: Path, cells: Sequence[Mapping[str, Any]], place: str) -> dict[str, bytes]:
    """By their places among JupyterLite's files, where the notebook is in the folder `place`."""
    pictures = {}
    for name in _names(notebook, cells):
        file, there = notebook.parent / name, posixpath.normpath(posixpath.join(place, name))
        facts = {"value": quoted(notebook.name), "picture": quoted(name)}
        if there.startswith(("/", "../")) or ":" in name or "\\" in name:
            raise BadInput("site.far_picture", **facts)
        if not file.is_file():
            raise BadInput("site.no_picture", **facts)
        pictures[there] = file.read_bytes()
    return pictures


def _names(notebook: Path, cells: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for cell in cells:
        if cell["cell_type"] == "markdown":
            finder = _Images()
            finder.feed(MarkdownIt().render(cell["source"]))
            for address in map(urlsplit, finder.addresses):
                if address.scheme not in ("attachment", "data") and not address.netloc:
                    yield unquote(address._replace(query="", fragment="").geturl())
        elif cell["cell_type"] == "code":  # one that is not there may be one that the cell writes
            named = _NAMED_IN_CODE.findall(cell["source"])
            yield from (name for name in named if (notebook.parent / name).is_file())


class _Images(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (address := dict(attrs).get("src")):
            self.addresses.append(address)

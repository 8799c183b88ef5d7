"""The notebooks on a site."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..._base.errors import BadInput, quoted
from ..lessons.notebooks import ANSWERS_MARK, SITE_KERNEL, lesson_names, notebook


class Notebook(NamedTuple):
    path: str
    text: str
    title: str


def _titled(path: str, text: str, name: str) -> Notebook:
    """Its title is its first heading, or else its file's name."""
    cells = json.loads(text)["cells"]
    prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return Notebook(path, text, heading[1] if heading else name)


def our_notebooks(language: str) -> list[Notebook]:
    """The game, the strategies and then the lessons."""
    names = ("play", "strategies", *lesson_names())
    texts = {name: notebook(name, language, with_answers=False, on_site=True) for name in names}
    return [_titled(f"{language}/{name}.ipynb", text, name) for name, text in texts.items()]


def teachers_notebooks(paths: Sequence[Path]) -> list[Notebook]:
    notebooks = list(map(_read, paths))
    places = [each.path.casefold() for each in notebooks]
    for path, place in zip(paths, places, strict=True):
        if places.count(place) > 1:
            raise BadInput("site.same_name", value=quoted(path.name))
    return notebooks


def _read(path: Path) -> Notebook:
    """Outputs are cleared: they may show answers, and their widgets would be dead."""
    import nbformat

    try:
        content = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        cells, metadata = content.cells, content.metadata
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        raise BadInput("site.not_a_notebook", value=quoted(str(path))) from None
    is_our_copy = path.resolve().parent.name == "teacher" and path.stem in lesson_names()
    if metadata.get(ANSWERS_MARK) or is_our_copy:
        raise BadInput("site.has_answers", value=quoted(str(path)))
    content.metadata = {"kernelspec": SITE_KERNEL, "language_info": {"name": "python"}}
    for cell in cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    name = re.sub(r"[^\w-]+", "-", path.stem)  # JupyterLite cannot open a name with a # in it
    text = json.dumps(content, ensure_ascii=False, indent=1)
    return _titled(f"class/{name}.ipynb", text, path.stem)

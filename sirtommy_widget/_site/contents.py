"""The notebooks on a site."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from .._errors import BadInput, quoted
from .._lessons.notebooks import ANSWERS_MARK, SITE_KERNEL, lesson_names, notebook


class Notebook(NamedTuple):
    path: str
    text: str

    @property
    def title(self) -> str:
        """Its first heading, or else its file's name."""
        cells = json.loads(self.text)["cells"]
        prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
        return heading[1] if heading else Path(self.path).stem


def our_notebooks(language: str) -> list[Notebook]:
    """The game, the strategies and then the lessons."""
    return [
        Notebook(
            f"{language}/{name}.ipynb", notebook(name, language, with_answers=False, on_site=True)
        )
        for name in ("play", "strategies", *lesson_names())
    ]


def teachers_notebooks(paths: Sequence[Path]) -> list[Notebook]:
    names = [path.name.casefold() for path in paths]
    for path in paths:
        if names.count(path.name.casefold()) > 1:
            raise BadInput("site.same_name", value=quoted(path.name))
    return list(map(_read, paths))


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
    return Notebook(f"class/{path.stem}.ipynb", json.dumps(content, ensure_ascii=False, indent=1))

"""The worksheets and notebooks on a site, ours and the teacher's, with the pictures they show."""

import json
import posixpath
import re
import traceback
from collections.abc import Iterator, Mapping, Sequence
from html.parser import HTMLParser
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from ..._core.errors import BadInput, quoted
from ..._work.course import NUMBERS, worksheet
from ..._work.worksheet import Worksheet
from ..lessons import ANSWERS_MARK, SITE_KERNEL, lesson_names, notebook
from ..pages.tasks import Task, worksheets_in, write_link

_CLASS = "class"  # JupyterLite's folder for the teacher's notebooks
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
        elif cell["cell_type"] == "code":  # A missing file may be one that the cell writes.
            named = _NAMED_IN_CODE.findall(cell["source"])
            yield from (name for name in named if (notebook.parent / name).is_file())


class _Images(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (address := dict(attrs).get("src")):
            self.addresses.append(address)


class Notebook(NamedTuple):
    path: str
    text: str
    title: str


class SiteWorksheet(NamedTuple):
    page: str
    task: Task
    worksheet: Worksheet


class Added(NamedTuple):
    notebooks: list[Notebook]
    pictures: dict[str, bytes]  # by their places among JupyterLite's files
    sheets: list[SiteWorksheet]
    sources: dict[str, bytes]  # of the sheets, by their files' names


def our_sheets(language: str) -> list[SiteWorksheet]:
    return [
        SiteWorksheet(
            f"worksheet-{number}.{language}.html",
            {"kind": "worksheet", "number": number, "language": language, "check": True},
            worksheet(number, language=language),
        )
        for number in NUMBERS
    ]


def our_test(language: str) -> dict[str, object]:
    """The end test has no page of its own. Only a teacher's link leads to it."""
    task = {"kind": "test", "language": language, "check": False}
    title = worksheet("test", language=language).title
    return {"title": title, "address": f"play.html#{write_link(task)}", "task": task}


def our_exercises(language: str) -> list[dict[str, object]]:
    """The exercises of the lessons with Python, which the teacher's page can mark."""
    return [
        {
            "title": worksheet(lesson=number, language=language).title,
            "task": {"kind": "lesson", "number": number, "language": language, "check": True},
        }
        for number in range(1, len(lesson_names()) + 1)
    ]


def _titled(path: str, text: str, name: str) -> Notebook:
    """Its title is its first heading, or else its file's name."""
    cells = json.loads(text)["cells"]
    prose = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return Notebook(path, text, heading[1] if heading else name)


def our_notebooks(language: str) -> list[Notebook]:
    """The first is the game's, which only Jupyter's own list of files shows."""
    names = ("play", *lesson_names(), "strategies")
    texts = {name: notebook(name, language, with_answers=False, on_site=True) for name in names}
    return [_titled(f"{language}/{name}.ipynb", text, name) for name, text in texts.items()]


def teachers_files(paths: Sequence[Path]) -> Added:
    """A folder stands for the notebooks and the Python files that lie directly in it."""
    added, named = Added([], {}, [], {}), set()
    for path in dict.fromkeys(file for given in paths for file in _files_in(given)):
        name = re.sub(r"[^\w-]+", "-", path.stem)  # JupyterLite cannot open a name with a # in it
        if (key := (name + path.suffix).casefold()) in named:
            raise BadInput("site.same_name", value=quoted(path.name))
        named.add(key)
        if path.suffix.lower() == ".py":
            added.sheets.extend(_run(path, name))
            added.sources[name] = path.read_bytes()
            continue
        added.notebooks.append(_read(path, name))
        cells = json.loads(added.notebooks[-1].text)["cells"]
        for place, data in pictures_of(path, cells, _CLASS).items():
            if added.pictures.setdefault(place, data) != data:
                raise BadInput("site.same_name", value=quoted(Path(place).name))
    return added


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.iterdir() if not file.name.startswith("."))
    return sorted(file for file in files if file.suffix.lower() in (".ipynb", ".py"))


def _run(path: Path, name: str) -> list[SiteWorksheet]:
    try:
        found, language = worksheets_in(path)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f"{path.name}:{frame.lineno}: " for frame in frames if frame.filename == str(path)]
        cause = f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
        raise BadInput("site.file_failed", value=quoted(path.name), cause=cause) from None
    if not found:
        raise BadInput("site.no_worksheet", value=quoted(path.name))
    task = {"kind": "own", "file": name, "check": True} | (
        {"language": language} if language else {}
    )
    return [
        SiteWorksheet(f"class.{name}.{key}.html", task | {"name": key}, sheet)
        for key, sheet in found.items()
    ]


def _read(path: Path, name: str) -> Notebook:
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
    text = json.dumps(content, ensure_ascii=False, indent=1)
    return _titled(f"{_CLASS}/{name}.ipynb", text, path.stem)

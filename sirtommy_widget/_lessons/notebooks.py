"""Makes each lesson's four notebooks (two languages, with and without answers) from one source.

A source in `_assets/lessons` is a run of cells, each opened by a line `%% text` or `%% code`, with
`answer` added for the teacher's version alone. Text is English, a line `%% ru`, then Russian.
A number in the text is written `[[shown|expression]]`, and the tests check it by running that.
"""

import json
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from .._language import LANGUAGES

CHECKED_NUMBER = re.compile(r"\[\[([^|\n]+)\|(.+?)\]\](?!\])")

_SOURCES = files("sirtommy_widget") / "_assets" / "lessons"
_CELL_START = re.compile(r"^%% (text|code)( answer)?\n", re.MULTILINE)
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


class Cell(NamedTuple):
    is_code: bool
    is_answer: bool
    source: str


def lesson_names() -> list[str]:
    return sorted(path.name[:-4] for path in _SOURCES.iterdir() if path.name.endswith(".txt"))


def lesson_cells(name: str, language: str) -> Iterator[Cell]:
    _, *parts = _CELL_START.split((_SOURCES / f"{name}.txt").read_text(encoding="utf-8"))
    for kind, answer, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if kind == "text":
            body = dict(zip(LANGUAGES, body.split("%% ru\n"), strict=True))[language]
        yield Cell(
            is_code=kind == "code",
            is_answer=bool(answer),
            source=body.strip().replace("{language}", language),
        )


def notebook(name: str, language: str, *, with_answers: bool) -> str:
    cells: list[dict[str, Any]] = []
    for index, (is_code, is_answer, source) in enumerate(lesson_cells(name, language)):
        hidden = is_answer and not with_answers
        cell: dict[str, Any]
        if is_code:  # a hidden answer leaves an empty cell to work in
            cell = {"cell_type": "code", "execution_count": None, "outputs": []}
            source = "" if hidden else source
        elif hidden:
            continue
        else:
            cell, source = {"cell_type": "markdown"}, CHECKED_NUMBER.sub(r"\1", source)
        cells.append(
            cell
            | {"id": f"cell-{index}", "metadata": {}, "source": source.splitlines(keepends=True)}
        )
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    whole = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def lesson_files(languages: Sequence[str], *, with_answers: bool) -> Iterator[tuple[Path, str]]:
    for language in languages:
        for name in lesson_names():
            yield Path(language, f"{name}.ipynb"), notebook(name, language, with_answers=False)
            if with_answers:
                yield (
                    Path(language, "teacher", f"{name}.ipynb"),
                    notebook(name, language, with_answers=True),
                )
    if with_answers:
        yield Path("sample-class.csv"), (_SOURCES / "sample-class.csv").read_text(encoding="utf-8")


def copy_lessons(folder: Path, languages: Sequence[str], *, with_answers: bool) -> tuple[int, int]:
    """How many files were written, and how many were there already and so left alone."""
    written = kept = 0
    for path, text in lesson_files(languages, with_answers=with_answers):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (folder / path).open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
            written += 1
        except FileExistsError:
            kept += 1
    return written, kept

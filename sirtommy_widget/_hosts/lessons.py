"""Makes the lessons' notebooks in each language, and checks their exercises from code.

A source in `_assets/lessons` or `_assets/examples` is a run of cells, each opened by a line:

    %% text, %% code    English and then, after a line such as `%% ru`, each other language
    %% exercise 1.2     for the teacher: that exercise's text, from `exercises.toml`
    %% check 1.2        for the teacher: its check, with the answer as the body

One more word may follow `text` or `code`. `answer` is for the teacher's version alone and `student`
for the other, `covered` is folded away, `site` is only for the site, and `installed` is left out
there. A number in the text is written `[[shown|expression]]`, and the tests run that.
"""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from .._core.errors import BadInput, quoted
from .._core.words import Message, current_language, in_language
from .._work.checking import Verdict, verdict
from .._work.course import exercise as question_for
from .._work.course import exercises, sources

CHECKED_NUMBER = re.compile(r"\[\[([^|\n]+)\|(.+?)\]\](?!\])")
ANSWERS_MARK = "sirtommy_answers"  # in the metadata of a teacher's notebook
SITE_KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}

_ASSETS = files("sirtommy_widget") / "_assets"
_CELL_START = re.compile(r"^%% (text|code|exercise|check) ?(\S*)\n", re.MULTILINE)
_LANGUAGE_START = re.compile(r"^%% ([a-z]{2,3})\n", re.MULTILINE)
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


class Cell(NamedTuple):
    is_code: bool
    source: str


def lesson_names() -> list[str]:
    sources = (_ASSETS / "lessons").iterdir()
    return sorted(path.name[:-4] for path in sources if path.name.endswith(".txt"))


def cells_of(
    name: str, language: str, *, with_answers: bool, on_site: bool = False
) -> Iterator[Cell]:
    source = _ASSETS / ("lessons" if name[0].isdigit() else "examples") / f"{name}.txt"
    _, *parts = _CELL_START.split(source.read_text(encoding="utf-8"))
    left_out = ("installed" if on_site else "site", "student" if with_answers else "answer")
    for kind, tag, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        english, *others = _LANGUAGE_START.split(body)
        versions = {"en": english, **dict(zip(others[::2], others[1::2], strict=True))}
        body = in_language(versions, language).strip().replace("{language}", language)
        if kind == "exercise":
            body, tag = f"**{tag}.** {in_language(exercises()[tag]['text'], language)}", "answer"
        elif kind == "check":
            body, tag = f'st.check("{tag}", {body})', "answer"
        elif tag == "covered":
            summary = Message("lessons.uncover").worded(language)
            body = f"<details><summary><b>{summary}</b></summary>\n\n{body}\n\n</details>"
        if tag not in left_out:
            yield Cell(is_code=kind in ("code", "check"), source=body)


def notebook(name: str, language: str, *, with_answers: bool, on_site: bool = False) -> str:
    cells = []
    written = cells_of(name, language, with_answers=with_answers, on_site=on_site)
    for index, (is_code, source) in enumerate(written):
        cell: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
        if not is_code:
            cell, source = {"cell_type": "markdown"}, CHECKED_NUMBER.sub(r"\1", source)
        lines = source.splitlines(keepends=True)
        cells.append(cell | {"id": f"cell-{index}", "metadata": {}, "source": lines})
    metadata: dict[str, object] = {ANSWERS_MARK: True} if with_answers else {}
    metadata["kernelspec"] = SITE_KERNEL if on_site else _KERNEL
    metadata["language_info"] = {"name": "python"}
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
        for script, text in sources(language).items() if with_answers else ():
            yield Path(language, "teacher", "worksheets", script.name), text
    if with_answers:
        sample = _ASSETS / "lessons" / "sample-class.csv"
        yield Path("sample-class.csv"), sample.read_text(encoding="utf-8")


def students_zip(language: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in lesson_files([language], with_answers=False):
            archive.writestr(path.name, text)
    return packed.getvalue()


def copy_lessons(folder: Path, languages: Sequence[str], *, with_answers: bool) -> tuple[int, int]:
    """How many files were written, and how many were there already and so left alone."""
    written = kept = 0
    texts = lesson_files(languages, with_answers=with_answers)
    zips = ((Path(f"students-{language}.zip"), students_zip(language)) for language in languages)
    for path, data in [*((path, text.encode()) for path, text in texts), *zips]:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (folder / path).open("xb") as file:
                file.write(data)
            written += 1
        except FileExistsError:
            kept += 1
    return written, kept


def check(exercise: str | float, answer: object = ..., *more: object) -> Verdict:
    """Say whether the answer to a lesson's exercise is right. A wrong one gets a nudge.

    Args:
        exercise: Its number, such as "1.2" for the second exercise of lesson 1.
        answer: A number, or text such as "1/4", "0.25", "25%" or "yes". A decimal may be rounded to
            two significant digits or more.
        more: There should be none. `0,25` outside quotes arrives as two numbers, and is explained.

    >>> st.check("1.2", "0.45%")
    ✓ Right.
    >>> st.check("1.2", 1 / 169)
    ✗ Not yet. Once the first ace is out, how many aces and how many cards are left?
    """
    number = str(exercise).strip()
    if number not in exercises():
        raise BadInput("check.unknown", value=quoted(exercise), last=max(exercises()))
    if answer is ...:
        return verdict("empty", Message("check.empty"))
    if more:
        return verdict("ambiguous", Message("check.comma"))
    return question_for(number, current_language()).check(answer)

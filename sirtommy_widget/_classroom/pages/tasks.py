"""What a plain page opens. A task is plain data, from the build or from a link, and never code."""

import re
import runpy
import site
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._base.errors import BadInput, SirTommyError, quoted
from ..._base.words import LANGUAGES, choose_language, chosen_language

if TYPE_CHECKING:  # the game's page starts sooner without it
    from ..._worksheets.worksheet import Worksheet

Task: TypeAlias = Mapping[str, Any]

OWN_FOLDER = "sirtommy_class"  # the teacher's own .py files, among the browser's packages
LONGEST_TITLE = 100

_MARKDOWN = re.compile(r"[\\*_`\[]|<(?=\S+>)|&(?=#?\w+;)|^[#>+=~|:-]")


@dataclass(frozen=True)
class Opened:
    """A worksheet, or else a table: with no deals, the plain game."""

    title: str = ""
    language: str | None = None  # None is the student's own
    sheet: "Worksheet | None" = None
    checks: bool = True
    deals: list[int] | None = None
    settings: Mapping[str, object] = field(default_factory=dict)


def opened(task: Task) -> Opened:
    match task:
        case {"kind": "game"}:
            return Opened()
        case {"kind": "deals", "title": str(title), "deals": list(deals)}:
            undo, hints, odds = (_switch(task, name) for name in ("undo", "hints", "odds"))
            settings = {"undo": undo, "hints": hints, "odds": "shown" if odds else "hidden"}
            return Opened(_title(title), deals=deals, settings=settings)
        case {"kind": "worksheet", "number": int(number), "language": str(language)}:
            from ..._worksheets.school.course import worksheet

            return _sheet(worksheet(number, language=_known(language)), task)
        case {"kind": "lesson", "number": int(number), "language": str(language)}:
            from ..._worksheets.school.course import worksheet

            return _sheet(worksheet(lesson=number, language=_known(language)), task)
        case {"kind": "own", "file": str(file), "name": str(name)}:
            return _sheet(_own(file, name), task)
        case {
            "kind": "questions",
            "title": str(title),
            "text": str(text),
            "questions": list(asked),
        }:
            return _sheet(_typed(_title(title), text, asked), task)
    raise BadInput("site.bad_link")


def worksheets_in(file: Path) -> tuple[dict[str, "Worksheet"], str | None]:
    """Runs a teacher's file. Gives its worksheets by their names, and the language that it set."""
    from ..._worksheets.worksheet import Worksheet

    before = chosen_language()
    choose_language(None)  # so that it makes the same worksheets for every student
    try:
        names, language = runpy.run_path(str(file)), chosen_language()
    finally:
        choose_language(before)
    found: dict[str, Worksheet] = {}
    for name, value in names.items():
        listed = enumerate(value, 1) if isinstance(value, list | tuple) else []
        for key, each in [(name, value), *((f"{name}-{at}", item) for at, item in listed)]:
            if isinstance(each, Worksheet) and each not in found.values():
                found[key] = each
    return found, language


def _sheet(sheet: "Worksheet", task: Task) -> Opened:
    language = _known(task["language"]) if "language" in task else None
    return Opened(sheet.title, language, sheet, _switch(task, "check"))


@cache
def _own(file: str, name: str) -> "Worksheet":
    """A link can only choose among the files that the site was built with."""
    files = {path.stem: path for path in Path(site.getsitepackages()[0], OWN_FOLDER).glob("*.py")}
    sheets = worksheets_in(files[file])[0] if file in files else {}
    if name not in sheets:
        raise BadInput("site.sheet_gone", value=quoted(file))
    return sheets[name]


def _typed(title: str, text: str, questions: list[object]) -> "Worksheet":
    from ..._worksheets.plain_data import from_data

    def sheet(*parts: object) -> "Worksheet":
        return from_data({"version": 1, "title": title, "parts": list(parts)})

    parts: list[object] = [_as_markdown(text)] if text.strip() else []
    for number, question in enumerate(questions, 1):
        match question:
            case {"text": str(asked), **rest} if rest.keys() <= {"choices", "answer", "tolerance"}:
                parts.append({"question": _as_markdown(asked), **rest})
            case _:
                raise BadInput("site.bad_link")
        try:
            sheet(parts[-1])
        except SirTommyError as error:
            raise BadInput("site.in_question", number=number, cause=error.message) from None
    return sheet(*parts)


def _as_markdown(text: str) -> str:
    """It shows as typed. Lines name a worksheet by its wording, so this must never change."""
    lines = (_MARKDOWN.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
    return "  \n".join(re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", line) for line in lines)


def _title(title: str) -> str:
    if not 0 < len(title.strip()) <= LONGEST_TITLE:
        raise BadInput("site.title", most=LONGEST_TITLE)
    return title.strip()


def _known(language: object) -> str:
    return language if isinstance(language, str) and language in LANGUAGES else LANGUAGES[0]


def _switch(task: Task, name: str) -> bool:
    if not isinstance(task.get(name), bool):
        raise BadInput("site.bad_link")
    return bool(task[name])

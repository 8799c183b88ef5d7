"""What a plain page opens, and the links for the work that a teacher sets.

A task is plain data, from the build or from a link, and never code. A link holds its task after the
"#". That is a stored format, which docs/site.md defines.
"""

import base64
import json
import random
import re
import runpy
import site
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core.deals import LAST_DEAL
from ..._core.errors import BadInput, SirTommyError, quoted, whole_number
from ..._core.words import LANGUAGES, choose_language, chosen_language
from ..._simulation.plain_loop import pick_deal
from ..._views.site.protocol import Links
from ..._views.table.settings import MOST_DEALS

if TYPE_CHECKING:
    from ..._work.worksheet import Worksheet

Task: TypeAlias = Mapping[str, Any]

OWN_FOLDER = "sirtommy_class"  # the teacher's own .py files, among the browser's packages
LONGEST_TITLE = 100
VERSION = 1  # of a link
LONGEST_LINK = 8000  # in letters, though mail and chats may cut a much shorter one

_MOST_BYTES = 100_000  # in a link, once it is unpacked
_ANSWERS = ("answer", "tolerance")
_OPTIONAL = ("tolerance", "unit")
_QUESTION_FIELDS = {"choices", "answer", "tolerance", "unit", "decimals", "form", "written"}
_MARKDOWN = re.compile(r"[\\*_`\[]|<(?=\S+>)|&(?=#?\w+;)|^[#>+=~|:-]")


@dataclass(frozen=True)
class Opened:
    """A worksheet, an assignment's deals, or with neither the plain game."""

    title: str = ""
    language: str | None = None  # With None, the student's own is used.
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
        case {"kind": "worksheet" | "lesson" as kind, "number": int(number), "language": str(code)}:
            from ..._work.course import worksheet

            which = {"lesson" if kind == "lesson" else "number": number}
            return _sheet(worksheet(**which, language=_known(code)), task)
        case {"kind": "test", "language": str(code)}:
            from ..._work.course import worksheet

            return _sheet(worksheet("test", language=_known(code)), task)
        case {"kind": "own", "file": str(file), "name": str(name)}:
            return _sheet(_own(file, name), task)
        case {
            "kind": "questions",
            "title": str(title),
            "text": str(text),
            "questions": list(asked),
        }:
            return _sheet(typed_sheet(_title(title), text, asked), task)
    raise BadInput("site.bad_link")


def worksheets_in(file: Path) -> tuple[dict[str, "Worksheet"], str | None]:
    """Runs a teacher's file. Gives its worksheets by their names, and the language that it set."""
    from ..._work.worksheet import Worksheet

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


def typed_sheet(title: str, text: str, questions: list[object]) -> "Worksheet":
    from ..._work.plain_data import from_data

    def sheet(*parts: object) -> "Worksheet":
        return from_data({"version": 2, "title": title, "parts": list(parts)})

    parts: list[object] = [_as_markdown(text)] if text.strip() else []
    for number, question in enumerate(questions, 1):
        match question:
            case {"text": str(asked), **rest} if rest.keys() <= _QUESTION_FIELDS:
                parts.append({"question": _as_markdown(asked), **rest})
            case _:
                raise BadInput("site.bad_link")
        try:
            sheet(parts[-1])
        except SirTommyError as error:
            raise BadInput("site.in_question", number=number, cause=error.message) from None
    return sheet(*parts)


def _as_markdown(text: str) -> str:
    """Escape it to show as typed. Ids are made from the result, so this must never change."""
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


def write_link(task: Task) -> str:
    data = json.dumps(task, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    link = f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    if len(link) > LONGEST_LINK or len(data) > _MOST_BYTES:
        raise BadInput("site.long_link")
    return link


def read_link(link: str) -> dict[str, object]:
    """A full stop or a bracket that a chat has added to its end does no harm."""
    found = re.match(r"([0-9]{1,4})\.([A-Za-z0-9_-]*)", link)
    if found and int(found[1]) > VERSION:
        raise BadInput("site.newer_link")
    if not found or int(found[1]) != VERSION or len(found[0]) > LONGEST_LINK:
        raise BadInput("site.bad_link")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(found[2] + "=="), _MOST_BYTES + 1)
        task = json.loads(data) if unpacker.eof else None  # only then was its checksum right
    except (ValueError, zlib.error, RecursionError):
        task = None
    if not isinstance(task, dict):
        raise BadInput("site.bad_link")
    return task


def task_from(form: Task) -> Task:
    """A form becomes a task once its seed has picked the deals and its blank fields are gone."""
    task = dict(form)
    if task["kind"] == "deals":
        count, difficulty = task.pop("count"), task.pop("difficulty")
        seeds = random.Random(task.pop("seed", None))
        deals: set[int] = set()
        while len(deals) < whole_number("count", count, 1, MOST_DEALS):
            deals.add(pick_deal(difficulty, seeds.randint(0, LAST_DEAL)))
        task["deals"] = sorted(deals)
    elif task["kind"] == "questions":
        task["questions"] = [
            {key: it for key, it in question.items() if key not in _OPTIONAL or it.strip()}
            for question in task["questions"]
        ]
        _refuse_flaws(task)
    return task


def _refuse_flaws(task: Task) -> None:
    """Only a new link is refused. One that was already given out must still open."""
    from ..._work.question import refuse_flaws

    sheet = opened(task).sheet
    for number, question in enumerate(sheet.questions if sheet else [], 1):
        try:
            refuse_flaws(question)
        except BadInput as error:
            raise BadInput("site.in_question", number=number, cause=error.message) from None


def links_to(task: Task, home: str) -> Links:
    title, students = opened(task).title, _for_students(task)
    address = f"{home}play.html#{write_link(students)}"
    return {
        "title": title,
        "students": address,
        "marking": f"{home}teacher.html#{write_link(task)}",
        "qr": _qr_code(address),
        "secret": students != task,
    }


def check_markable(task: Task) -> None:
    """Marked against the students' link, every answer would pass for a prediction."""
    if task.get("withheld"):
        raise BadInput("site.students_link", value=quoted(opened(task).title))


def _for_students(task: Task) -> Task:
    if task["kind"] != "questions" or task["check"]:
        return task
    asked = [{k: v for k, v in each.items() if k not in _ANSWERS} for each in task["questions"]]
    return task if asked == task["questions"] else {**task, "questions": asked, "withheld": True}


def _qr_code(address: str) -> str | None:
    import segno

    try:
        return str(segno.make_qr(address, error="L").png_data_uri(scale=10))
    except segno.DataOverflowError:
        return None

"""The worksheets that come with the package: the school course, and the lessons' exercises.

Each school worksheet is a script in `_assets/worksheets`. It is written as a teacher would write
it, but each string that a student reads is a `phrase`. The exercises are in
`_assets/lessons/exercises.toml`.
"""

import ast
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, TypeAlias

from .._core.errors import BadInput, whole_number
from .._core.language import checked_language
from .._core.words import LANGUAGES, Message, in_language, speaking
from .experiment import Experiment
from .question import Question
from .released import shipped
from .worksheet import NAMED, Worksheet, translated


@cache
def exercises() -> dict[str, dict[str, Any]]:
    """By their numbers, such as "1.2"."""
    source = files("sirtommy_widget") / "_assets" / "lessons" / "exercises.toml"
    return tomllib.loads(source.read_text(encoding="utf-8"))


def lesson_numbers() -> set[int]:
    return {int(number.partition(".")[0]) for number in exercises()}


def exercise(number: str, language: str) -> Question:
    known = exercises()[number]
    return Question(
        in_language(known["text"], language),
        known["right"],
        tolerance=known.get("tolerance"),
        wrong={each["value"]: in_language(each, language) for each in known.get("wrong", [])},
        nudge=in_language(known["nudge"], language),
        chance=known.get("chance", False),
        unit=in_language(known.get("unit", {"en": ""}), language),
        id=number,
    )


def exercise_sheets(lesson: int) -> dict[str, Worksheet]:
    numbers = [number for number in exercises() if number.startswith(f"{lesson}.")]
    return {
        language: Worksheet(
            Message("lessons.exercises", lesson=lesson).worded(language),
            [exercise(number, language) for number in numbers],
            id=f"lesson-{lesson}",
        )
        for language in LANGUAGES
    }


_SCRIPTS = sorted((Path(__file__).parents[1] / "_assets" / "worksheets").glob("*.py"))
_LINE_LENGTH = 100

NUMBERS = range(1, len(_SCRIPTS))  # The last script is the test's.
Number: TypeAlias = int | Literal["test"]
COURSE: tuple[Number, ...] = (*NUMBERS, "test")
TEST_ID = "school-test"  # No page or phone checks the worksheet with this id.


def phrase(**versions: str) -> str:
    """The version for the current language, or else the English one."""
    return in_language(versions)


def worksheet(
    number: Number | None = None, *, lesson: int | None = None, language: str | None = None
) -> Worksheet:
    """Give a worksheet of the school course, or the exercises of a lesson with Python.

    `collect` marks its lines in whichever language they were written.

    Args:
        number: From 1 to 8, for the school course, or "test" for its end test, which only saves
            the answers.
        lesson: From 1 to 8, in place of `number`, for the exercises of that lesson of the sequel.
        language: "en" or "ru". By default it is the current one.

    >>> st.worksheet(2).title
    '2. A heart or a king?'
    >>> len(st.worksheet(lesson=3, language="ru").questions)
    4
    """
    language = None if language is None else checked_language(language)
    if (number is None) == (lesson is None):
        raise BadInput("school.which", sheets=len(NUMBERS), lessons=len(lesson_numbers()))
    if lesson is not None:
        lesson = whole_number("lesson", lesson, 1, len(lesson_numbers()))
        return translated(exercise_sheets(lesson), language)
    if number == "test":
        return translated({code: _made_by(_SCRIPTS[-1], code) for code in LANGUAGES}, language)
    number = whole_number("number", number, 1, len(NUMBERS))
    versions = {code: _made_by(_SCRIPTS[number - 1], code) for code in LANGUAGES}
    for code, version in versions.items():
        for part in version.parts:
            if isinstance(part, Experiment):
                part.school = number, code
    return translated(versions, language)


def school_sheet(ids: Sequence[str], language: str) -> Worksheet | None:
    """The one that is known by any of these ids, or by a released digest among them."""
    known = {*ids, *(NAMED + it["id"] for it in shipped() if set(it["digests"]) & set(ids))}
    numbers = (number for number in COURSE if f"{NAMED}school-{number}" in known)
    return next((shared_copy(number, language) for number in numbers), None)


@cache
def shared_copy(number: Number, language: str) -> Worksheet:
    return worksheet(number, language=language)


@cache
def school_experiments(number: int, language: str) -> dict[str, Experiment]:
    """By their ids. A class's file holds no code, so it gets these from the package."""
    parts = shared_copy(number, language).parts
    return {part.id: part for part in parts if isinstance(part, Experiment)}


def sources(language: str) -> dict[Path, str]:
    """Each script in order, and the teacher's copy of it, which has only this language."""
    return {script: _teachers_copy(script, language) for script in _SCRIPTS}


def _made_by(script: Path, language: str) -> Worksheet:
    names: dict[str, Worksheet] = {}
    with speaking(language):
        exec(compile(script.read_bytes(), script, "exec"), names)
    return names["sheet"]


def _teachers_copy(script: Path, language: str) -> str:
    """The script with a plain string in place of each phrase. The rest keeps its layout."""
    source = script.read_text(encoding="utf-8")
    lines = source.encode().splitlines(keepends=True)  # The parser counts columns in bytes.
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    phrases = [call for call in calls if getattr(call.func, "id", None) == phrase.__name__]
    # Going backwards leaves the earlier phrases where the parser found them.
    for call in sorted(phrases, key=lambda call: (call.lineno, call.col_offset), reverse=True):
        string = in_language({str(each.arg): each.value for each in call.keywords}, language)
        before, _, after = _cut_at(call, lines)
        _, written, _ = _cut_at(string, lines)
        line = before + _laid_out(written, before) + after
        lines[call.lineno - 1 : call.end_lineno] = line.encode().splitlines(keepends=True)
    own_import = f"from {__name__} import {phrase.__name__}"
    return b"".join(lines).decode().replace(own_import, f'\nst.set_language("{language}")')


def _cut_at(node: ast.expr, lines: list[bytes]) -> tuple[str, str, str]:
    """What is before the node on its first line, the node, and what is after it on its last."""
    own = lines[node.lineno - 1 : node.end_lineno]
    before, after = own[0][: node.col_offset], own[-1][node.end_col_offset :]
    written = b"".join(own).removeprefix(before).removesuffix(after)
    return before.decode(), written.decode(), after.decode()


def _laid_out(string: str, before: str) -> str:
    """A string moves out by one level, or gets brackets if it cannot end its line."""
    fits = "\n" not in string and len(before + string) < _LINE_LENGTH
    if fits or before.isspace():
        return string.replace("\n    ", "\n")
    indent = before.removesuffix(before.lstrip())
    return f"(\n{indent}    {string}\n{indent})"

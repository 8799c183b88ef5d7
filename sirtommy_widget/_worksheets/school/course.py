"""The school course. Each worksheet is a teacher's script in `_assets/worksheets/LANGUAGE`."""

from pathlib import Path

from ..._base.errors import BadInput, whole_number
from ..._base.language import checked_language
from ..._base.words import LANGUAGES, choose_language, chosen_language
from ..worksheet import Worksheet, translated
from .exercises import exercise_sheets, lesson_numbers

_SOURCES = Path(__file__).parents[2] / "_assets" / "worksheets"


def sources(language: str) -> list[Path]:
    """The scripts in order, in English where the language has none."""
    own = {path.name: path for path in (_SOURCES / language).glob("*.py")}
    return [own.get(path.name, path) for path in sorted((_SOURCES / "en").glob("*.py"))]


NUMBERS = range(1, len(sources("en")) + 1)


def worksheet(
    number: int | None = None, *, lesson: int | None = None, language: str | None = None
) -> Worksheet:
    """Give a worksheet of the school course, or the exercises of a lesson with Python.

    `collect` marks its lines in whichever language they were written.

    Args:
        number: From 1 to 6, for the school course.
        lesson: From 1 to 8, in place of `number`, for that lesson's exercises.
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
    at = whole_number("number", number, 1, len(NUMBERS)) - 1
    paths = (sources(code)[at] for code in LANGUAGES)
    return translated({path.parent.name: _made_by(path) for path in dict.fromkeys(paths)}, language)


def _made_by(script: Path) -> Worksheet:
    names: dict[str, Worksheet] = {}
    language = chosen_language()
    try:
        exec(compile(script.read_bytes(), script, "exec"), names)
    finally:
        choose_language(language)  # a script sets its own
    return names["sheet"]

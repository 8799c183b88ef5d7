"""The exercises of the lessons with Python, which `_assets/lessons/exercises.toml` holds."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from ..._base.words import LANGUAGES, Message, in_language
from ..question import Question
from ..worksheet import Worksheet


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
    )


def exercise_sheets(lesson: int) -> dict[str, Worksheet]:
    numbers = [number for number in exercises() if number.startswith(f"{lesson}.")]
    return {
        language: Worksheet(
            Message("lessons.exercises", lesson=lesson).worded(language),
            [exercise(number, language) for number in numbers],
        )
        for language in LANGUAGES
    }

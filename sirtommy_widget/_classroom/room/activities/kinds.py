"""The activities by name, and how each comes back from the room's file."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ...._base.words import LANGUAGES
from ...._rules.rules import Rules
from ...._worksheets.experiment import Experiment
from ...._worksheets.parts import Absent, Part
from ...._worksheets.plain_data import from_data
from ...._worksheets.school.course import NUMBERS, worksheet
from ...._worksheets.worksheet import Worksheet, in_its_language
from .activity import Activity, Surroundings
from .ask import Ask
from .give import Give
from .play import Play
from .run import Run
from .vote import Vote

KINDS: dict[str, Callable[..., Activity]] = {
    kind.kind: kind for kind in (Ask, Run, Play, Vote, Give)
}


def restored(room: Surroundings, plan: dict[str, Any]) -> Activity:
    """The file holds no code, so a teacher's own experiment waits for its cell to be run again."""
    kind = plan["kind"]
    if kind == "play":
        return Play(room, plan["deals"], Rules(*plan["rules"]), plan["settings"])
    if kind == "vote":
        return Vote(room, plan["record"])
    sheet = from_data(plan["sheet"])
    parts = list(map(_present, sheet.parts))
    return KINDS[kind](room, Worksheet(sheet.title, parts) if kind == "give" else parts[0])


def _present(part: Part) -> Part:
    return _school_experiments().get(part.identity, part) if isinstance(part, Absent) else part


@cache
def _school_experiments() -> dict[str, Experiment]:
    sheets = [worksheet(number) for number in NUMBERS]
    return {
        part.identity: part
        for sheet in sheets
        for language in LANGUAGES
        for part in in_its_language(sheet, language).parts
        if isinstance(part, Experiment)
    }

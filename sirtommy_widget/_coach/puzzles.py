"""The store of puzzles: positions from real play with one clearly best move.

`python -m tools.puzzles` finds them, confirms them and labels them.
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

from .._base.errors import BadInput, quoted
from .._game.history import History
from .._game.record import read_record
from .._rules.moves import Move, as_move
from .parting import THEMES

Level: TypeAlias = Literal["easy", "medium", "hard"]

LEVELS: tuple[Level, ...] = get_args(Level)
STORE = Path(__file__).parents[1] / "_assets" / "puzzles.json"


class Stored(NamedTuple):
    record: str
    answer: str
    theme: str
    level: Level

    @property
    def best(self) -> Move:
        return as_move(self.answer)

    def history(self) -> History:
        """As a set position, with no moves to undo."""
        played = read_record(self.record)
        return replace(played, deal=None, start=played.layout, line=(), at=0, committed=0)


@cache
def all_puzzles() -> list[Stored]:
    return [Stored(*row) for row in json.loads(STORE.read_text(encoding="utf-8"))]


def puzzle_themes() -> list[str]:
    return [theme for theme in THEMES if any(each.theme == theme for each in all_puzzles())]


def picked(seed: int, theme: object, level: object) -> Stored:
    """Seeds in a row give different puzzles, until all that fit have been given."""
    fitting = all_puzzles()
    for name, asked in {"theme": theme, "level": level}.items():
        if asked is not None:
            choices = sorted({getattr(each, name) for each in fitting})
            if asked not in choices:
                shown = list(map(repr, choices))
                raise BadInput("settings.choice", name=name, value=quoted(asked), choices=shown)
            fitting = [each for each in fitting if getattr(each, name) == asked]
    return fitting[seed % len(fitting)]


def nearest_level(level: Level, theme: object) -> Level:
    """A rare theme may have no puzzle at some level."""
    there = {each.level for each in all_puzzles() if theme in (None, each.theme)} or {level}
    return min(sorted(there), key=lambda other: abs(LEVELS.index(other) - LEVELS.index(level)))

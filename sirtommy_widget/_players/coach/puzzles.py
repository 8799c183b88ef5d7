"""Positions to learn from: the store of puzzles, and the steps of "Learn to play".

A puzzle is a position from real play with one clearly best move. A seed names one by its place, so
the list, its themes and its levels must never change. The catalogue's section `learn` has the
sentence for each step.
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

from ..._core.errors import BadInput, quoted
from ..._core.game import Game, store_of
from ..._core.history import History
from ..._core.record import read_record
from ..._core.rules import Move, as_move
from .sight import THEMES

Level: TypeAlias = Literal["easy", "medium", "hard"]

LEVELS: tuple[Level, ...] = get_args(Level)
STORE = Path(__file__).parents[2] / "_assets" / "puzzles.json"


class StoredPuzzle(NamedTuple):
    record: str
    answer: str
    theme: str
    level: Level

    @property
    def best(self) -> Move:
        return as_move(self.answer)

    def history(self) -> History:
        """The puzzle as a set position, with no moves to undo."""
        played = read_record(self.record)
        return replace(played, deal=None, start=played.layout, line=(), at=0, committed=0)


@cache
def all_puzzles() -> list[StoredPuzzle]:
    return [StoredPuzzle(*row) for row in json.loads(STORE.read_text(encoding="utf-8"))]


def puzzle_themes() -> list[str]:
    return [theme for theme in THEMES if any(each.theme == theme for each in all_puzzles())]


def picked(seed: int, theme: object, level: object) -> StoredPuzzle:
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


class LessonStep(NamedTuple):
    name: str
    right: tuple[str, ...]
    foundations: str = ""
    piles: tuple[str, ...] = ()
    card: str | None = None
    meant: tuple[str, ...] = ()  # the cards that its sentences name

    def history(self) -> History:
        if self.name == "turn":
            return store_of(Game.starting_with("AH", seed=1)).history
        game = Game.from_position(self.foundations, self.piles, self.card, seed=1)
        return store_of(game).history


STEPS = (
    LessonStep("turn", ("draw",)),
    LessonStep("ace", ("build",), card="AH", meant=("1H",)),
    LessonStep("lay", ("place 0", "place 1", "place 2", "place 3"), "AH", (), "9S", ("9S",)),
    LessonStep("top", ("build 1",), "4D", ("9S", "6C 5H", "KD", "J"), None, ("5H", "6C")),
    LessonStep("bury", ("place 2",), "A", ("4", "6 5", "8D", "6"), "7S", ("7S", "8D")),
    LessonStep("close", ("place 1",), "2", ("KC", "10H", "QD", "5"), "9S", ("9S", "10H")),
    LessonStep("empty", ("place 1",), "2", ("5", "JD", "7 6", ""), "10S", ("10S", "11D")),
    LessonStep("must", ("place 3",), "A", ("4 3", "5", "6 4", "9D"), "10S", ("10S", "9D")),
    LessonStep(
        "hold",
        ("place 1", "place 2", "place 3", "build 0"),
        "K K 6 5",
        ("6H 7H",),
        "7S",
        ("7S", "7H", "6H"),
    ),
)

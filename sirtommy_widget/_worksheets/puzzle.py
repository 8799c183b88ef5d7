"""A puzzle, which is a table by itself and a question in a worksheet or a room."""

import secrets
from functools import cached_property
from importlib import import_module
from typing import Any

from .._base.errors import whole_number
from .._base.words import say
from .._coach.advice import Choices
from .._coach.puzzles import Level, Stored, picked
from .._coach.sight import Sight
from .._display.report import shown_chance
from .._game.game import Game, game_of
from .._game.narration import instruction
from .._rules.deals import LAST_DEAL
from .._rules.moves import Move
from .question import Question
from .variant import Variant


class Puzzle(Question):
    """What `puzzle` returns. Show it to play it, or put it in a worksheet, or ask it in a room.

    `game` is at the puzzle's position, and `best` is the move to find. `theme` names the cause
    that speaks against a tempting move, and `level` is "easy", "medium" or "hard".

    >>> puzzle = st.puzzle(1)
    >>> puzzle.best in puzzle.game.legal_moves
    True
    """

    def __init__(self, stored: Stored, asked_theme: str | None) -> None:
        self.game: Game = game_of(stored.history())
        self.best: Move = stored.best
        self.theme: str = stored.theme
        self.level: Level = stored.level
        self._stored, self._asked_theme, self._sizes = stored, asked_theme, {}

    @cached_property
    def _variants(self) -> list[Variant]:  # type: ignore[override]  # only a question needs advice
        history = self._stored.history()
        layout, choices = history.layout, Choices(Sight.of(history.layout))
        labels = {move: str(instruction(layout, move)) for move in layout.position.legal_moves}
        labels = {move: label[0].upper() + label[1:] for move, label in labels.items()}
        reasons = {labels[move]: str(choices.reason(move)) for move in choices.lines}
        solution = [
            f"- **{labels[move]}: {shown_chance(line.chance, exact=line.exact, digits=0)}.** "
            + reasons[labels[move]]
            for move, line in choices.lines.items()
        ]
        return Question(
            say("puzzle.find"),
            labels[self.best],
            choices=labels.values(),
            wrong={label: why for label, why in reasons.items() if label != labels[self.best]},
            solution="\n".join([say("puzzle.chances"), "", *solution]),
            game=game_of(history),
        ).variants

    def __repr__(self) -> str:
        return f"{say('puzzle.find')}\n{game_of(self._stored.history())!r}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        table = import_module("sirtommy_widget._widget.table").puzzle_table
        return table(self._stored, self._asked_theme)._repr_mimebundle_(**options)


def puzzle(seed: int | None = None, theme: str | None = None, level: Level | None = None) -> Puzzle:
    """Pick a position from real play in which one move is at least 15 points better than any other.

    Args:
        seed: A number that fixes which puzzle is picked. Numbers in a row give different ones.
        theme: The `kind` of a cause, as `diagnose` gives it.
        level: "easy", "medium" or "hard".

    >>> st.puzzle(7, level="hard").level
    'hard'
    """
    seed = secrets.randbits(32) if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
    return Puzzle(picked(seed, theme, level), theme)

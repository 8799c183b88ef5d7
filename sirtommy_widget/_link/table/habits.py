"""What a player's kept games have in common, worked out in the background."""

from collections.abc import Callable
from typing import Literal

from ..._base.errors import BadInput
from ..._champion.judge import has_advice
from ..._coach.habits import Study, costliest_habits, study
from ..._coach.puzzles import puzzle_themes
from ..._game.history import History
from ..._game.record import read_record
from ..._solver.solver import Work
from ..background import Background
from . import protocol

_MOST_GAMES = 50


class Habits:
    """`records` come oldest first."""

    def __init__(self, records: object, on_news: Callable[[], None]) -> None:
        if not isinstance(records, list) or len(records) > _MOST_GAMES:
            raise BadInput("table.not_understood")
        games = [game for game in map(read_record, records) if has_advice(game.start.position)]
        self._work = Background(_studying(games), on_news)

    def cancel(self) -> None:
        self._work.cancel()

    def to_data(self) -> protocol.Habits | Literal["thinking"]:
        return self._work.result or "thinking"


def _studying(games: list[History]) -> Work[protocol.Habits]:
    studies: list[Study] = []
    for game in games:
        studies.append((yield from study(game)))
    return {
        "games": [{"accuracy": each.accuracy, "won": each.won} for each in studies],
        "habits": [
            {
                "kind": habit.kind,
                "points": max(1, round(100 * habit.loss)),
                "count": habit.count,
                "hasPuzzles": habit.kind in puzzle_themes(),
            }
            for habit in costliest_habits(studies)
        ],
    }

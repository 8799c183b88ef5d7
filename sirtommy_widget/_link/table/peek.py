"""The answer to "Can this still be won?", and the way on from it."""

from collections.abc import Callable
from typing import Literal

from ..._game.history import History
from ..._game.strategy import every_move
from ..._rules.layout import Layout
from ..._rules.moves import Move
from ..._rules.position import Position
from ..._solver.solver import Solution, Work, deadline_in, last_winnable, solving
from ..background import Background
from . import protocol

SOLVER_SECONDS = 30


class Peek:
    """After a "no", it goes on to find the last position from which the game could be won."""

    def __init__(self, history: History, on_news: Callable[[], None]) -> None:
        self.solution: Solution | None = None
        self._back_to: int | Literal["thinking", "never", "undecided"] = "thinking"
        self._history = history
        self._work = Background(self._asking(history, on_news), on_news)

    @property
    def verdict(self) -> protocol.Verdict | Literal["thinking"]:
        return self.solution.verdict if self.solution else "thinking"

    def cancel(self) -> None:
        self._work.cancel()

    def to_data(self) -> protocol.Peek:
        back_to = self._back_to if self.verdict == "unwinnable" else None
        data: protocol.Peek = {"verdict": self.verdict, "backTo": back_to}
        if isinstance(back_to, int):
            data["card"] = self._history.rules.cards - len(self._history.layout_at(back_to).stock)
        return data

    def _asking(self, history: History, on_news: Callable[[], None]) -> Work[None]:
        self.solution = yield from solving(history.layout, deadline_in(SOLVER_SECONDS))
        if self.solution.verdict == "unwinnable":
            on_news()
            last = yield from last_winnable(history, deadline_in(SOLVER_SECONDS), lost=history.at)
            self._back_to = "never" if last is None else last


class WinningLine:
    """The solver's moves as a strategy, so that the table marks and steps them like any other."""

    NAME = "winning_line"

    def __init__(self, layout: Layout, solution: Solution) -> None:
        self._moves: dict[Position, Move] = {}
        for move in solution.moves:
            self._moves[layout.position] = move
            layout = layout.after(move)

        @every_move
        def winning_line(position: Position) -> Move:
            return self._moves[position]

        self.strategy = winning_line

    def next_move(self, position: Position) -> Move | None:
        """None once the game has left the line, or is won."""
        return self._moves.get(position)

"""A review on the table, worked out in the background."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Literal

from ..._base.errors import IllegalMove
from ..._coach.mistakes import Mistake, Weighed, fall_of
from ..._coach.review import card_of, reviewing, solvers_verdict, summary
from ..._game.history import History
from ..._game.narration import instruction
from ..._solver.solver import deadline_in
from ..background import Background
from ..messages import message_data
from . import protocol
from .peek import SOLVER_SECONDS


class Reviewer:
    """`original` is the game that was first played, which `reviewed` may be a retry of."""

    def __init__(self, reviewed: History, original: History, on_news: Callable[[], None]) -> None:
        self.reviewed, self.original = reviewed, original
        self._work = Background(reviewing(reviewed, deadline_in(SOLVER_SECONDS)), on_news)

    def cancel(self) -> None:
        self._work.cancel()

    def follow(self, now: History) -> None:
        """An original that is not over may be played on."""
        if now.attempt == self.original.attempt:
            self.original = now.as_played()

    def mistake_at(self, at: object) -> tuple[Weighed, Weighed | None]:
        """A mistake that is to be tried again, and the next worst."""
        mistakes = self._work.result[1] if self._work.result else []
        for mistake, following in zip_longest(mistakes, mistakes[1:]):
            if mistake.at == at:
                return mistake, following
        raise IllegalMove("table.stale")

    def to_data(self, now: History) -> protocol.Review | Literal["thinking"]:
        if self._work.result is None:
            return "thinking"
        (story, weighed), reviewed = self._work.result, self.reviewed
        strayed = not now.holds(reviewed.moves)
        is_current = not strayed and now.at <= reviewed.at
        return {
            "points": [
                (0, story.start),
                *((d.at + len(d.moves), d.chance) for d in story.decisions),
            ],
            "summary": [message_data(sentence) for sentence in summary(story)],
            "marks": [
                self._mistake(mistake, move, card_of(story, mistake.at).number)
                for mistake, move in zip(story.mistakes, weighed, strict=True)
            ],
            "peek": message_data(solvers_verdict(story, reviewed)) if is_current else None,
            "strayed": strayed,
            "retrying": not now.holds(self.original.moves),
        }

    def _mistake(self, mistake: Mistake, weighed: Weighed, number: int) -> protocol.Mistake:
        layout = self.reviewed.layout_at(mistake.at)
        return {
            "at": mistake.at,
            "number": number,
            "mark": mistake.mark,
            "before": mistake.chance,
            "loss": mistake.loss,
            "fall": "{before} → {after}".format(**fall_of(mistake)),
            "move": message_data(instruction(layout, mistake.move)),
            "better": message_data(instruction(layout, mistake.better)),
            "reason": message_data(weighed.choices.cause(mistake.move).says),
        }

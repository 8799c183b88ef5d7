"""A position with one thing to do: a puzzle, a step of the first lesson, or a mistake to mend."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Literal

from ..._core.deals import Layout
from ..._core.history import History
from ..._core.rules import Move
from ..._core.step import instruction
from ..._core.words import Message
from ..._players.coach.advice import Choices, terms_in
from ..._players.coach.causes import NOTICEABLE
from ..._players.coach.mistakes import Weighed
from ..._players.coach.puzzles import STEPS, StoredPuzzle
from ..._players.coach.sight import Sight
from ..connection import message_data
from . import protocol
from .coach import pile_chances

BEST_SCORE = 8  # a puzzle that is found adds one, and one that is missed takes one away


class Exercise(ABC):
    kind: Literal["puzzle", "lesson", "retry"]

    def __init__(self, asked: History, title: Message, task: Message) -> None:
        self.asked, self._title, self._task = asked, title, task
        self._verdict: tuple[bool, Message] | None = None
        self._shown_in: Layout | None = None

    @abstractmethod
    def judged(self, move: Move) -> tuple[bool, Message]:
        """Whether the move is right, and what to say of it."""

    def is_asked_in(self, history: History) -> bool:
        return history.start is self.asked.start and history.moves == self.asked.moves

    def answer(self, move: Move, before: History, after: History) -> History:
        """The game to go on with. A wrong move is not made."""
        self._verdict = self.judged(move)
        history = after if self._verdict[0] or self.kind == "retry" else before
        self._shown_in = history.layout
        return history

    def to_data(self, history: History) -> protocol.Exercise:
        is_answered = self._verdict is not None and history.layout is self._shown_in
        right, says = self._verdict if self._verdict and is_answered else (None, self._task)
        is_shown = is_answered or self.is_asked_in(history)
        return {
            "kind": self.kind,
            "title": message_data(self._title),
            "says": message_data(says) if is_shown else None,
            "terms": terms_in(says) if is_shown and self.kind != "lesson" else [],
            "right": right,
            "at": self.asked.at,
            "hasNext": True,
        }


class PuzzleExercise(Exercise):
    """`theme` is the one that was asked for, and `progress` is None if the browser gave none."""

    kind = "puzzle"

    def __init__(
        self, stored: StoredPuzzle, theme: str | None, progress: protocol.Progress | None = None
    ) -> None:
        task = Message("puzzle.task", level=Message(f"puzzle.{stored.level}"))
        super().__init__(stored.history(), Message("puzzle.title"), task)
        self._best, self._theme, self._progress = stored.best, theme, progress
        self._is_scored = False

    @cached_property
    def _choices(self) -> Choices:
        return Choices(Sight.of(self.asked.layout))

    def judged(self, move: Move) -> tuple[bool, Message]:
        if move != self._best:
            return False, Message("puzzle.wrong", reason=self._choices.reason(move))
        return True, Message("puzzle.right", reason=self._choices.reason(move))

    def answer(self, move: Move, before: History, after: History) -> History:
        history = super().answer(move, before, after)
        if self._progress and not self._is_scored:
            is_found = move == self._best and not before.hints
            score = self._progress["score"] + (1 if is_found else -1)
            self._progress = {**self._progress, "score": max(0, min(score, BEST_SCORE))}
        self._is_scored = True
        return history

    def to_data(self, history: History) -> protocol.Exercise:
        data = super().to_data(history)
        data["theme"], data["progress"] = self._theme, self._progress
        if data["right"] is not None:
            data["piles"] = pile_chances(self._choices)
        if data["right"] is False:
            data["move"] = str(self._best)
        return data


class LessonExercise(Exercise):
    kind = "lesson"

    def __init__(self, number: int) -> None:
        self.number, self._step = number, STEPS[number]
        title = Message("learn.title", number=number + 1, steps=len(STEPS))
        super().__init__(self._step.history(), title, self._sentence("task"))

    def judged(self, move: Move) -> tuple[bool, Message]:
        if str(move) in self._step.right:
            return True, self._sentence("done")
        position = self.asked.layout.position
        if move.kind == "place" and move.pile is not None and position.card:
            is_avoidable = not all(map(position.buries, range(len(position.piles))))
            if is_avoidable and position.buries(move.pile):
                return False, Message("learn.buries", task=self._task)
        return False, Message("learn.again", task=self._task)

    def to_data(self, history: History) -> protocol.Exercise:
        data = super().to_data(history)
        data["hasNext"] = self.number < len(STEPS) - 1
        if data["right"] is False:
            data["move"] = self._step.right[0]
        return data

    def _sentence(self, part: str) -> Message:
        gives_it_away = part == "task" and self._step.name != "hold"  # Named cards are lit.
        cards = dict(zip("a" if gives_it_away else "abc", self._step.meant, strict=False))
        return Message(f"learn.{self._step.name}_{part}", **cards)


class RetryExercise(Exercise):
    """Any move is made, so that the player can see where it leads."""

    kind = "retry"

    def __init__(self, asked: History, mistake: Weighed, following: Weighed | None) -> None:
        task = Message("retry.task", move=instruction(asked.layout, mistake.move))
        super().__init__(asked, Message("retry.title"), task)
        self._mistake, self.following = mistake, following

    def judged(self, move: Move) -> tuple[bool, Message]:
        choices = self._mistake.choices
        loss, reason = self._mistake._replace(move=move).loss, choices.reason(move)
        if loss < NOTICEABLE:
            return True, Message("retry.found", reason=reason)
        is_better = loss < self._mistake.loss - NOTICEABLE
        return False, Message("retry.better" if is_better else "retry.no_better", reason=reason)

    def to_data(self, history: History) -> protocol.Exercise:
        return {**super().to_data(history), "hasNext": self.following is not None}

"""The actions that teach: puzzles, the first lesson, a second try at a mistake, and habits."""

import secrets
from collections.abc import Callable

from ..._base.errors import BadInput, IllegalMove, whole_number
from ..._coach.first_lesson import STEPS
from ..._coach.puzzles import LEVELS, nearest_level, picked
from .coach_actions import coach_of, reviewer_of, revisit
from .deal_actions import graded_deal
from .exercises import BEST_SCORE, LessonExercise, PuzzleExercise, RetryExercise
from .session import Session


def _puzzle(session: Session, theme: object, progress: object) -> None:
    """`progress` is what the last puzzle gave the browser to keep."""
    coach_of(session)
    kept = progress if isinstance(progress, dict) else {"seed": secrets.randbits(20), "score": 0}
    seed = whole_number("seed", kept.get("seed"), 0, 2**50) + 1
    score = whole_number("score", kept.get("score"), 0, BEST_SCORE)
    if not isinstance(theme, str | None):
        raise BadInput("table.not_understood")
    level = nearest_level(LEVELS[score * len(LEVELS) // (BEST_SCORE + 1)], theme)
    stored = picked(seed, theme, level)
    session.begin(PuzzleExercise(stored, theme, {"seed": seed, "score": score}))


def _lesson(session: Session) -> None:
    session.begin(LessonExercise(0))


def _try_again(session: Session, at: int) -> None:
    reviewer = reviewer_of(session)
    mistake, following = reviewer.mistake_at(at)
    revisit(session, at)
    session.exercise = RetryExercise(session.history, mistake, following)


def _next_exercise(session: Session) -> None:
    match session.exercise:
        case LessonExercise(number=number) if number + 1 < len(STEPS):
            session.begin(LessonExercise(number + 1))
        case LessonExercise():
            graded_deal(session, "easy")
        case RetryExercise(following=following) if following:
            _try_again(session, following.at)
        case _:
            raise IllegalMove("table.stale")


def _habits(session: Session, records: object) -> None:
    coach_of(session).study_habits(records)
    session.settings.panel = "habits"


ON_ANY_GAME: dict[str, Callable[..., None]] = {
    "try_again": _try_again,
    "next_exercise": _next_exercise,
    "leave_exercise": lambda session: session.leave_exercise(),
}
HANDLERS: dict[str, Callable[..., None]] = {
    **ON_ANY_GAME,
    "puzzle": _puzzle,
    "lesson": _lesson,
    "habits": _habits,
}

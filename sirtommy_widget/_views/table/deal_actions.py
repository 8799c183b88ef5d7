"""The actions that put another game on the table: a deal, an assignment's deal or an exercise."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal

from ..._core.errors import BadInput, IllegalMove, whole_number
from ..._core.history import BY_HAND, History
from ..._core.names import checked_name
from ..._core.position import Position, first_safe_build
from ..._core.record import read_record
from ..._core.rules import DRAW, STANDARD, Move
from ..._players.champion.judge import has_advice
from ..._players.coach.puzzles import LEVELS, STEPS, nearest_level, picked
from ..._simulation.plain_loop import pick_deal
from ..copies import checked_list, corrected_name
from .coach_actions import coach_of, reviewer_of, revisit, start_review
from .exercises import BEST_SCORE, LessonExercise, PuzzleExercise, RetryExercise
from .keeping import kept_in_kernel
from .session import Session
from .settings import STORED_VERSION, Assignment, Settings


def follow_up(settings: Settings, position: Position) -> Move | None:
    """The move that `auto_build` or `auto_draw` adds here."""
    if settings.auto_build and (build := first_safe_build(position)):
        return build
    return DRAW if settings.auto_draw and DRAW in position.legal_moves else None


def _restart(session: Session) -> None:
    history = session.rewindable()
    if history.at:
        session.switch_to(history.restarted())


def _new_deal(session: Session, deal: object = None) -> None:
    session.switch_to(History.of_deal(deal, session.history.rules))


def _todays_deal(session: Session) -> None:
    _new_deal(session, f"{datetime.now(UTC):%Y%m%d}")


def graded_deal(session: Session, difficulty: Literal["easy", "medium", "hard"]) -> None:
    session.switch_to(History.of_deal(pick_deal(difficulty), STANDARD))


def _open_record(session: Session, text: object) -> None:
    session.switch_to(opened(session.settings, text, by=""))


def _resume(
    session: Session,
    id: object,
    record: object,
    strategy: object,
    by_hand: object,
    review: object,
    redo: object,
    practice: object = False,
) -> None:
    """Go on with a game that the browser kept. The kernel's own copy is never the older one."""
    if kept := kept_in_kernel(id):
        history = kept.as_played().as_new_attempt()
    elif record is None:
        raise IllegalMove("table.gone")
    else:
        history = opened(
            session.settings, record, redo, by=str(strategy or (BY_HAND if by_hand else ""))
        )
    if practice:
        session.keeper.tally_keeper.leave_out(history)
    session.keeper.note_resumed(history, str(id))
    session.switch_to(history)
    if review and has_advice(history.start.position):
        start_review(session)


def _previous_game(session: Session) -> None:
    if session.game_set_aside:
        session.leave_exercise()
        return
    if not session.keeper.earlier:
        raise IllegalMove("table.no_previous")
    left, earlier = session.history, session.keeper.earlier[-1]
    was_a_slip = left == earlier.restarted()  # a restart that is taken back at once is no undo
    session.switch_to(earlier if was_a_slip else earlier.with_help_from(left))


def _forget(session: Session) -> None:
    session.keeper.forget()


def _record(session: Session) -> str:
    return session.game.record()


def opened(settings: Settings, record: object, redo: object = None, *, by: str) -> History:
    """A record does not say which moves were automatic, so take those that would have been."""
    history = read_record(record)
    if redo is not None:
        history = replace(read_record(redo).sought(history.at), committed=history.at)
    line = []
    for at, played in enumerate(history.line):
        automatic = follow_up(settings, history.layout_at(at).position)
        line.append(played._replace(follows=at > 0 and played.move == automatic, by=by))
    return replace(history, line=tuple(line))


DEAL_HANDLERS: dict[str, Callable[..., str | None]] = {
    "restart": _restart,
    "new_deal": _new_deal,
    "todays_deal": _todays_deal,
    "graded_deal": graded_deal,
    "open_record": _open_record,
    "resume": _resume,
    "previous_game": _previous_game,
    "forget": _forget,
    "record": _record,
}


_BEFORE_A_NAME = {"sign", "set", "recall", "forget", "leave"}
_LEAD_TO_OTHER_GAMES = {
    "new_deal",
    "todays_deal",
    "graded_deal",
    "open_record",
    "resume",
    "previous_game",
    "puzzle",
    "lesson",
}


def check_assignment_allows(assignment: Assignment, action: str) -> None:
    if assignment.name is None and action not in _BEFORE_A_NAME:
        raise IllegalMove("assignment.name_first")
    if action in _LEAD_TO_OTHER_GAMES:
        raise IllegalMove("assignment.only_these")


def _sign(session: Session, name: object, copies: object) -> None:
    name, copies = checked_name(name), checked_list(copies)
    if _assignment(session).name is not None:
        _leave(session)
    assignment = _assignment(session)
    assignment.name = name
    _merge(session, copies)
    if session.history != assignment.game_to_play:
        session.switch_to(assignment.game_to_play)


def _merge(session: Session, copies: object) -> None:
    assignment, deal = _assignment(session), session.history.deal
    before = dict(assignment.games)
    assignment.copies.take_in(
        copies,
        assignment.name or "",
        lambda copy: assignment.take_in(_games_in(copy["work"], session.settings)),
    )
    if deal in before and assignment.games[deal] is not before[deal]:
        session.switch_to(assignment.games[deal])


def _games_in(work: Mapping[str, Any], settings: Settings) -> list[History]:
    games = work.get("games")
    is_whole = isinstance(games, dict) and all(isinstance(it, dict) for it in games.values())
    if not is_whole or work.get("version", STORED_VERSION) != STORED_VERSION:
        raise BadInput("table.not_understood")
    return [
        opened(settings, game.get("record"), game.get("redo"), by=BY_HAND)
        for game in work["games"].values()
    ]


def _correct_name(session: Session, name: object, taken: object) -> None:
    assignment = _assignment(session)
    assignment.name = corrected_name(assignment.name or "", name, taken)


def _go_to_deal(session: Session, deal: object) -> None:
    assignment = _assignment(session)
    labels = assignment.labels(secret=session.mode == "secret")
    found = next((number for number, label in labels.items() if label == deal), None)
    if found is None:
        raise IllegalMove("assignment.only_these")
    session.switch_to(assignment.games[found])


def _leave(session: Session) -> None:
    old = _assignment(session)
    session.assignment = Assignment(old.games, old.rules)
    session.switch_to(session.assignment.game_to_play)


def _assignment(session: Session) -> Assignment:
    if session.assignment is None:
        raise BadInput("table.not_understood")
    return session.assignment


ASSIGNMENT_HANDLERS: dict[str, Callable[..., str | None]] = {
    "sign": _sign,
    "merge": _merge,
    "correct_name": _correct_name,
    "go_to_deal": _go_to_deal,
    "leave": _leave,
}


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


EXERCISES_ON_ANY_GAME: dict[str, Callable[..., None]] = {
    "try_again": _try_again,
    "next_exercise": _next_exercise,
    "leave_exercise": lambda session: session.leave_exercise(),
}
EXERCISE_HANDLERS: dict[str, Callable[..., None]] = {
    **EXERCISES_ON_ANY_GAME,
    "puzzle": _puzzle,
    "lesson": _lesson,
    "habits": _habits,
}

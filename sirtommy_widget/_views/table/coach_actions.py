"""The actions that ask for help. Those that give something away count as hints in the record."""

from collections.abc import Callable

from ..._core.errors import IllegalMove
from ..._core.history import BY_HAND, History
from ..._players.champion.judge import has_advice
from .coach import Coach, Reviewer, WinningLine, certain_finish
from .session import Session


def coach_of(session: Session) -> Coach:
    if not session.settings.hints:
        raise IllegalMove("coach.off")
    return session.coach


def _hint(session: Session) -> None:
    if coach_of(session).give_hint(session.history):
        session.count_hint()


def _peek(session: Session) -> None:
    if coach_of(session).start_peek(session.history):
        session.count_hint()


def _finish(session: Session) -> None:
    coach_of(session)
    moves = certain_finish(session.game.position)
    if not moves:
        raise IllegalMove("coach.not_certain")
    session.history = session.history.pushed_together(moves, by=BY_HAND)


def start_review(session: Session) -> None:
    coach, history = coach_of(session), session.history
    if not has_advice(history.start.position):
        raise IllegalMove("coach.no_advice")
    coach.start_review(history)
    session.count_hint()
    session.settings.panel = "history"


def revisit(session: Session, at: int) -> None:
    """Go to a position of the reviewed game, whatever has been tried since."""
    _return_to(session, reviewer_of(session).reviewed, at)


def _original(session: Session) -> None:
    reviewer = reviewer_of(session)
    _return_to(session, reviewer.original, reviewer.original.at)
    if reviewer.reviewed.moves != reviewer.original.moves:
        session.coach.start_review(session.history)


def reviewer_of(session: Session) -> Reviewer:
    reviewer = coach_of(session).reviewer
    if reviewer is None:
        raise IllegalMove("table.stale")
    return reviewer


def _return_to(session: Session, game: History, at: int) -> None:
    now = session.rewindable()
    if now.holds(game.moves) and (now.attempt == game.attempt or not game.is_over):
        session.history = now.sought(at)
    else:
        session.switch_to(game.sought(at).with_help_from(now))


def _watch(session: Session, on: object) -> None:
    coach_of(session)
    if not on:
        session.dismiss_guide()
        return
    over = session.game.status != "playing"
    if not has_advice(session.history.start.position if over else session.game.position):
        raise IllegalMove("coach.no_advice")
    if over:
        session.switch_to(session.rewindable().restarted())
    session.watch()


def _show_line(session: Session) -> None:
    peek = coach_of(session).peek
    if not (peek and peek.solution and peek.solution.moves):
        raise IllegalMove("table.stale")
    session.watch(WinningLine(session.history.layout, peek.solution))


HANDLERS: dict[str, Callable[..., None]] = {
    "hint": _hint,
    "peek": _peek,
    "show_line": _show_line,
    "finish": _finish,
    "review": start_review,
    "revisit": revisit,
    "original": _original,
    "watch": _watch,
}

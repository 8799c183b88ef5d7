"""The actions that ask for help. Those that give something away count as hints in the record."""

from collections.abc import Callable

from .._analysis.judge import has_advice
from .._errors import IllegalMove
from .coach import Coach, certain_finish
from .session import Session


def _coach(session: Session) -> Coach:
    if not session.settings.hints:
        raise IllegalMove("coach.off")
    return session.coach


def _hint(session: Session) -> None:
    if _coach(session).give_hint(session.history):
        session.count_hint()


def _peek(session: Session) -> None:
    if _coach(session).start_peek(session.history):
        session.count_hint()


def _finish(session: Session) -> None:
    _coach(session)
    moves = certain_finish(session.game.position)
    if not moves:
        raise IllegalMove("coach.not_certain")
    session.history = session.history.pushed_together(moves)


def start_review(session: Session) -> None:
    coach, history = _coach(session), session.history
    if not has_advice(history.start.position):
        raise IllegalMove("coach.no_advice")
    coach.start_review(history)
    session.count_hint()
    session.settings.panel = "history"


def _revisit(session: Session, at: int) -> None:
    """Go to a position of the reviewed game, whatever has been tried since."""
    original, now = _coach(session).reviewed, session.rewindable()
    if original is None:
        raise IllegalMove("table.stale")
    if now.holds(original.moves):
        session.history = now.sought(at)
    else:
        session.history = original.sought(at).with_help_from(now)


def _watch(session: Session, on: object) -> None:
    _coach(session)
    over = session.game.status != "playing"
    if on and not has_advice(session.history.start.position if over else session.game.position):
        raise IllegalMove("coach.no_advice")
    if on and over:
        session.switch_to(session.rewindable().restarted())
    session.watching = bool(on)
    session.count_champions_mark()
    if on:
        session.tally_keeper.leave_out(session.history)


HANDLERS: dict[str, Callable[..., None]] = {
    "hint": _hint,
    "peek": _peek,
    "finish": _finish,
    "review": start_review,
    "revisit": _revisit,
    "watch": _watch,
}

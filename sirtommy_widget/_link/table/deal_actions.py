"""The actions of the deal menu, which put another game on the table."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from ..._base.errors import IllegalMove
from ..._champion.judge import has_advice
from ..._game.history import BY_HAND, History
from ..._game.record import read_record
from ..._rules.rules import STANDARD
from ..._simulation.pick_deal import pick_deal
from .coach_actions import start_review
from .gestures import follow_up
from .keeping import kept_in_kernel
from .session import Session
from .settings import Settings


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


HANDLERS: dict[str, Callable[..., str | None]] = {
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

"""The actions of the assignment strip."""

from collections.abc import Callable

from ..._base.errors import BadInput, IllegalMove
from ..._base.names import checked_name
from ..._game.history import BY_HAND
from .assignment import Assignment
from .deal_actions import opened
from .session import Session

_BEFORE_A_NAME = {"sign", "set", "recall", "forget", "start_afresh"}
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


def check_allowed(assignment: Assignment, action: str) -> None:
    if assignment.name is None and action not in _BEFORE_A_NAME:
        raise IllegalMove("assignment.name_first")
    if action in _LEAD_TO_OTHER_GAMES:
        raise IllegalMove("assignment.only_these")


def _sign(session: Session, name: object, games: object) -> None:
    """Begin one student's work. `games` are those that the browser kept under that name."""
    name = checked_name(name)
    if not (isinstance(games, list) and all(isinstance(game, dict) for game in games)):
        raise BadInput("table.not_understood")
    kept = [
        opened(session.settings, game.get("record"), game.get("redo"), by=BY_HAND) for game in games
    ]
    if _assignment(session).name is not None:
        _start_afresh(session)
    assignment = _assignment(session)
    assignment.name = name
    for history in kept:
        assignment.follow(history)
    if kept:
        session.switch_to(assignment.next_game or [*assignment.games.values()][-1])


def _correct_name(session: Session, name: object) -> None:
    assignment = _assignment(session)
    assignment.former_name, assignment.name = assignment.name, checked_name(name)


def _go_to_deal(session: Session, deal: object) -> None:
    assignment = _assignment(session)
    labels = assignment.labels(secret=session.mode == "secret")
    found = next((number for number, label in labels.items() if label == deal), None)
    if found is None:
        raise IllegalMove("assignment.only_these")
    session.switch_to(assignment.games[found])


def _start_afresh(session: Session) -> None:
    old = _assignment(session)
    session.assignment = Assignment(old.games, old.rules)
    session.switch_to(next(iter(session.assignment.games.values())))


def _assignment(session: Session) -> Assignment:
    if session.assignment is None:
        raise BadInput("table.not_understood")
    return session.assignment


HANDLERS: dict[str, Callable[..., str | None]] = {
    "sign": _sign,
    "correct_name": _correct_name,
    "go_to_deal": _go_to_deal,
    "start_afresh": _start_afresh,
}

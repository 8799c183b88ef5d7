"""What each action from the browser does. The caller holds the game's transaction."""

from collections.abc import Callable
from dataclasses import replace
from inspect import signature

from .._errors import BadInput, IllegalMove, whole_number
from .._game.history import History
from .._game.record import read_record
from .._game.step import draw_is_due
from .._rules.cards import code
from .._rules.moves import BUILD_FROM, DRAW, PLACE, Move, as_move
from .._rules.position import Position, checked_pile, first_safe_build
from . import coach_actions
from .channel import Received
from .session import Session

# These mean the same in any position, so they are never refused as stale.
TIMELESS = {"set", "new_deal", "open_record", "record"}


def perform(session: Session, action: Received) -> str | None:
    """Carry out an action. The one that asks for the record returns it."""
    try:
        handler = HANDLERS[action.type]
        call = signature(handler).bind(session, **action.arguments)
    except (KeyError, TypeError):
        raise BadInput("table.not_understood") from None
    return handler(*call.args)


def _move(session: Session, move: object, card: object = None) -> None:
    """`card` is the one that the player aimed at, if they aimed at one."""
    move, history = as_move(move), session.history
    moved = history.pushed(move)
    if card is not None and (move == DRAW or code(history.layout.moved_card(move)) != card):
        raise IllegalMove("table.stale")
    session.history = _followed_up(session, moved)
    session.count_champions_mark()


def _tap(session: Session, pile: object) -> None:
    """A click on a top card, made before the browser could know whether that card fits."""
    position = session.game.position
    index = checked_pile(position, pile)
    _move(session, BUILD_FROM[index] if position.fits(position.tops[index]) else PLACE[index])


def _transfer(session: Session) -> None:
    raise IllegalMove("move.between_piles")


def _followed_up(session: Session, history: History) -> History:
    """Add the moves that `auto_build` and `auto_draw` make after a gesture."""
    while move := _follow_up(session, history.layout.position):
        history = history.pushed(move, follows=True)
    return history


def _follow_up(session: Session, position: Position) -> Move | None:
    if session.settings.auto_build and (build := first_safe_build(position)):
        return build
    return DRAW if session.settings.auto_draw and DRAW in position.legal_moves else None


def _undo(session: Session) -> None:
    history = session.rewindable()
    session.history = history.undone_to(history.gesture_start())


def _redo(session: Session) -> None:
    history = session.rewindable()
    session.history = history.redone_to(history.gesture_end())


def _seek(session: Session, at: int) -> None:
    session.history = session.rewindable().sought(at)


def _walk(session: Session, by: object) -> None:
    history = session.rewindable()
    at = history.at + whole_number("by", by, -1, 1)
    session.history = history.sought(max(0, min(at, len(history.line))))


def _step(session: Session) -> None:
    """Make the marked moves. Unlike `Game.step` it stops after the draw, to mark the next ones."""
    plan = session.plan()
    if plan is None:
        raise IllegalMove("table.no_strategy")
    if plan.failed:
        raise IllegalMove("table.mend_strategy")
    history = session.history.pushed_together(plan.moves or [DRAW])
    if session.settings.auto_draw and draw_is_due(history):
        history = history.pushed(DRAW, follows=True)
    session.history = history
    session.count_champions_mark()


def _restart(session: Session) -> None:
    history = session.rewindable()
    if history.at:
        session.switch_to(history.restarted())


def _new_deal(session: Session, deal: object = None) -> None:
    session.switch_to(History.of_deal(deal, session.history.rules))


def _open_record(session: Session, text: object) -> None:
    """A record does not say which moves were automatic, so take those that would have been."""
    opened = read_record(text)
    line = tuple(
        played._replace(
            follows=at > 0 and played.move == _follow_up(session, opened.layout_at(at).position)
        )
        for at, played in enumerate(opened.line)
    )
    session.switch_to(replace(opened, line=line))


def _previous_game(session: Session) -> None:
    if not session.earlier_games:
        raise IllegalMove("table.no_previous")
    session.switch_back()


def _reveal(session: Session) -> None:
    session.odds_revealed_in = session.history.layout


def _record(session: Session) -> str:
    return session.game.record()


def _set(session: Session, name: object, value: object) -> None:
    if name not in session.settings.trait_names(player_may_set=True):
        raise BadInput("table.not_understood")
    setattr(session.settings, str(name), value)


HANDLERS: dict[str, Callable[..., str | None]] = {
    "move": _move,
    "tap": _tap,
    "transfer": _transfer,
    "undo": _undo,
    "redo": _redo,
    "restart": _restart,
    "seek": _seek,
    "walk": _walk,
    "step": _step,
    "new_deal": _new_deal,
    "open_record": _open_record,
    "previous_game": _previous_game,
    "record": _record,
    "reveal": _reveal,
    "set": _set,
    **coach_actions.HANDLERS,
}

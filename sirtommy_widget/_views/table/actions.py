"""What each action from the browser does. The caller holds the game's transaction."""

from collections.abc import Callable

from ..._core.cards import code
from ..._core.errors import BadInput, IllegalMove, whole_number
from ..._core.history import BY_HAND
from ..._core.rules import DRAW, as_move
from ..._core.step import draw_is_due
from ..connection import Received, dispatch
from . import coach_actions, deal_actions
from .coach import WinningLine
from .deal_actions import follow_up
from .exercises import LessonExercise
from .session import Session
from .settings import unchosen

# These mean the same in any position, so they are never refused as stale.
TIMELESS = {
    "set",
    "recall",
    "new_deal",
    "todays_deal",
    "graded_deal",
    "open_record",
    "resume",
    "forget",
    "puzzle",
    "lesson",
    "habits",
    "record",
    *deal_actions.ASSIGNMENT_HANDLERS,
}

# These are lists of what is allowed, so that a new action is refused until it is known to be safe.
_IN_SECRET = {
    *("move", "transfer", "undo", "redo", "seek", "walk", "restart", "go_to_deal"),
    *("step", "reveal", "set", "recall", "hint", "finish"),
}
_IN_A_SET_GAME = {*_IN_SECRET, *coach_actions.HANDLERS, *deal_actions.EXERCISES_ON_ANY_GAME}
_ALLOWED = {"secret": _IN_SECRET, "set": _IN_A_SET_GAME}


def perform(session: Session, action: Received) -> str | None:
    """Carry out an action. The one that asks for the record returns it."""
    if action.type not in _ALLOWED.get(session.mode, HANDLERS):
        raise BadInput("table.not_here" if action.type in HANDLERS else "table.not_understood")
    if session.assignment:
        deal_actions.check_assignment_allows(session.assignment, action.type)
    return dispatch(HANDLERS, session, action)


def _move(session: Session, move: object, card: object = None) -> None:
    """`card` is the one that the player aimed at, if they aimed at one."""
    move, history = as_move(move), session.history
    line, exercise = session.winning_line, session.exercise
    is_an_answer = exercise is not None and exercise.is_asked_in(history)
    if is_an_answer:
        session.coach.drop_hint()  # a wrong move leaves the position, and the verdict must show
    is_astray = move.kind == "place" and not history.layout.position.card
    if is_an_answer and is_astray and isinstance(exercise, LessonExercise):
        exercise.answer(move, history, history)  # "turn a card first" would mislead here
        return
    is_peeked = line and line.next_move(history.layout.position) == move
    moved = history.pushed(move, by=WinningLine.NAME if is_peeked else BY_HAND)
    if card is not None and (move == DRAW or code(history.layout.moved_card(move)) != card):
        raise IllegalMove("table.stale")
    is_kept_still = is_an_answer and session.game_set_aside  # The verdict describes this position.
    while not is_kept_still and (added := follow_up(session.settings, moved.layout.position)):
        if line and line.next_move(moved.layout.position) not in (added, None):
            break  # An automatic move must not leave the winning line that is shown.
        moved = moved.pushed(added, follows=True)
    session.history = exercise.answer(move, history, moved) if exercise and is_an_answer else moved
    session.count_guides_mark()


def _transfer(session: Session) -> None:
    raise IllegalMove("move.between_piles")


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
    pilot = session.pilot
    if pilot is None:
        raise IllegalMove("table.no_strategy")
    marked = pilot.plan(session.history)
    if marked.failed:
        pilot.think_again()  # it may have been mended in a way that could not be noticed
        return
    pilot.follow_edits()  # a slider, say, changes a number with no cell being run
    plan = pilot.plan(session.history)
    if plan.failed or (plan.moves[:1] != marked.moves[:1] and session.settings.preview):
        return
    history = session.history.pushed_together(plan.moves or [DRAW], by=pilot.strategy.name)
    if session.settings.auto_draw and draw_is_due(history):
        history = history.pushed(DRAW, follows=True)
    session.history = history
    session.count_guides_mark()


def _take_new_strategy(session: Session) -> None:
    if session.pilot and (newer := session.pilot.edits.newer()):
        session.settings.strategy = newer


def _reveal(session: Session) -> None:
    session.odds_revealed_in = session.history.layout


def _set(session: Session, name: object, value: object) -> None:
    if name not in session.settings.trait_names(player_may_set=True):
        raise BadInput("table.not_understood")
    setattr(session.settings, str(name), value)


def _recall(session: Session, name: object, value: object) -> None:
    if name in unchosen(session.settings):  # a cell may have chosen while this was on its way
        _set(session, name, value)


HANDLERS: dict[str, Callable[..., str | None]] = {
    "move": _move,
    "transfer": _transfer,
    "undo": _undo,
    "redo": _redo,
    "seek": _seek,
    "walk": _walk,
    "step": _step,
    "take_new_strategy": _take_new_strategy,
    "reveal": _reveal,
    "set": _set,
    "recall": _recall,
    **deal_actions.DEAL_HANDLERS,
    **coach_actions.HANDLERS,
    **deal_actions.EXERCISE_HANDLERS,
    **deal_actions.ASSIGNMENT_HANDLERS,
}

"""The moves that `auto_build` and `auto_draw` add to one of the player's."""

from .._game.history import History
from .._rules.moves import DRAW, Move
from .._rules.position import Position, first_safe_build
from .settings import Settings


def followed_up(settings: Settings, history: History) -> History:
    while move := follow_up(settings, history.layout.position):
        history = history.pushed(move, follows=True)
    return history


def follow_up(settings: Settings, position: Position) -> Move | None:
    if settings.auto_build and (build := first_safe_build(position)):
        return build
    return DRAW if settings.auto_draw and DRAW in position.legal_moves else None

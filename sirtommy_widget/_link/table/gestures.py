"""The moves that `auto_build` and `auto_draw` add to one of the player's."""

from ..._game.history import History
from ..._rules.moves import DRAW, Move
from ..._rules.position import Position, first_safe_build
from .peek import WinningLine
from .settings import Settings


def followed_up(settings: Settings, history: History, line: WinningLine | None) -> History:
    """While a winning line is shown, only those of the moves that keep to it are added."""
    while move := follow_up(settings, history.layout.position):
        if line and line.next_move(history.layout.position) not in (move, None):
            break
        history = history.pushed(move, follows=True)
    return history


def follow_up(settings: Settings, position: Position) -> Move | None:
    if settings.auto_build and (build := first_safe_build(position)):
        return build
    return DRAW if settings.auto_draw and DRAW in position.legal_moves else None

"""A strategy at the table. The browser asks for each step, so autoplay never holds the kernel."""

from dataclasses import dataclass

from .._errors import SirTommyError
from .._game.history import History
from .._game.narration import narrate
from .._game.step import planned
from .._game.strategy import Strategy
from .._language import Message
from .._rules.layout import Layout
from .._rules.moves import Move
from . import protocol
from .messages import message_data


@dataclass(frozen=True)
class Plan:
    """Kept until the position changes, so that the move marked is the move made."""

    strategy: Strategy
    layout: Layout
    moves: tuple[Move, ...] = ()
    says: Message | None = None
    failed: bool = False

    def to_data(self) -> protocol.Plan:
        return {
            "name": self.strategy.name,
            "move": str(self.moves[0]) if self.moves else None,
            "says": message_data(self.says) if self.says else None,
            "failed": self.failed,
        }


def make_plan(history: History, strategy: Strategy) -> Plan:
    layout = history.layout
    try:
        moves, reason = planned(history, strategy)
    except Exception as error:  # shown on the table, since no cell would show it
        cause = (
            error.message
            if isinstance(error, SirTommyError)
            else f"{type(error).__name__}: {error}"
        )
        return Plan(
            strategy, layout, says=Message("table.strategy_failed", cause=cause), failed=True
        )
    if not moves:
        return Plan(strategy, layout)
    says = narrate(layout, moves[:1])
    if reason:
        says = Message("step.because", sentence=says, reason=reason)
    return Plan(strategy, layout, tuple(moves), says)

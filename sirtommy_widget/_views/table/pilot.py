"""A strategy at the table, which follows the user's edits to its cell.

The browser asks for each step, so autoplay never holds the kernel.
"""

import inspect
import io
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import lru_cache, partial

from ..._core.deals import Layout
from ..._core.errors import SirTommyError
from ..._core.fingerprint import fingerprint
from ..._core.history import History
from ..._core.position import Position
from ..._core.report import shown_chance
from ..._core.rules import PLACE, Move
from ..._core.step import instruction, narrate, planned
from ..._core.strategy import Strategy, StrategyFunction, failing_line, number_for, resolved
from ..._core.words import Message
from ..._players.champion.judge import Judge, has_advice
from ..._players.coach.advice import Choices
from ..._players.coach.causes import NOTICEABLE
from ..._players.coach.sight import Sight
from ..connection import message_data
from . import protocol
from .coach import pile_chances


class Edits:
    """Watches the name under which one function was defined."""

    def __init__(self, function: StrategyFunction) -> None:
        self._function = function
        self._defined = function.func if isinstance(function, partial) else function
        self._namespace = getattr(inspect.unwrap(self._defined), "__globals__", {})
        names = [name for name, value in self._namespace.items() if value is self._defined]
        own_name = getattr(self._defined, "__name__", None)
        self._name = (
            own_name if own_name in names else min(names, key=_is_an_output_name, default=None)
        )

    def newer(self) -> StrategyFunction | None:
        """What the function's name stands for now, if that is another function."""
        now: object = self._namespace.get(self._name)
        if now is self._defined or not callable(now):
            return None
        if isinstance(self._function, partial):
            return partial(now, *self._function.args, **self._function.keywords)
        return now


def _is_an_output_name(name: str) -> bool:
    return name.startswith("_")  # IPython keeps a cell's value under such names


_MOST_PRINTED = 2000


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Kept until the position changes, so that the move marked is the move made."""

    layout: Layout
    moves: tuple[Move, ...] = ()
    says: Message | None = None
    failed: bool = False
    printed: str = ""
    numbers: tuple[str | None, ...] = ()  # a rating's for each pile; None where the game locks


class Pilot:
    def __init__(self, function: StrategyFunction) -> None:
        self.strategy = resolved(function)
        self.edits = Edits(function)
        self._plan: Plan | None = None
        self._fingerprint = b""  # It is taken after each call, which may change what it uses.

    def plan(self, history: History) -> Plan:
        """What the strategy would do now. No cell would show its errors or its prints."""
        layout, printed = history.layout, _Tail()
        if self._plan and self._plan.layout is layout:
            return self._plan
        try:
            with redirect_stdout(printed):
                moves, reason = planned(history, self.strategy)
            with redirect_stdout(_Tail()):
                numbers = _numbers(layout.position, self.strategy)
        except BaseException as error:
            self._plan = Plan(
                layout=layout, says=_failure(error), failed=True, printed=printed.text
            )
            if isinstance(error, KeyboardInterrupt):  # it must still stop a running cell
                raise
            return self._plan
        finally:
            self._fingerprint = fingerprint(self.strategy.function)
        says = narrate(layout, moves[:1]) if moves else None
        if says and reason:
            says = Message("step.because", sentence=says, reason=reason)
        self._plan = Plan(
            layout=layout, moves=tuple(moves), says=says, printed=printed.text, numbers=numbers
        )
        return self._plan

    def follow_edits(self) -> None:
        """Drop the plan if anything that the strategy uses has changed since it was made."""
        if fingerprint(self.strategy.function) != self._fingerprint:
            self.think_again()

    def think_again(self) -> None:
        self._plan = None

    def to_data(self, history: History, *, preview: bool, hints: bool) -> protocol.Plan:
        plan = self.plan(history)
        if not (preview or plan.failed):
            plan = Plan(layout=plan.layout)
        is_judged = hints and preview and has_advice(plan.layout.position)
        is_advised = is_judged and plan.numbers
        disagreement = _disagreement(plan.layout, plan.moves) if is_judged else None
        return {
            "numbers": list(plan.numbers),
            "piles": _champions_chances(plan.layout.position) if is_advised else [],
            "judged": is_judged,
            "disagreement": message_data(disagreement) if disagreement else None,
            "name": self.strategy.name,
            "move": str(plan.moves[0]) if plan.moves else None,
            "says": message_data(plan.says) if plan.says else None,
            "failed": plan.failed,
            "printed": plan.printed.rstrip(),
            "outdated": self.edits.newer() is not None,
        }


def _numbers(position: Position, strategy: Strategy) -> tuple[str | None, ...]:
    """A card that fits is taken as held on the pile. Sent on, it would rate alike on all."""
    if strategy.kind != "rating" or not position.card:
        return ()
    numbers = []
    for pile, cards in enumerate(position.piles):
        ends = [end for _, end in position.after(PLACE[pile]).turns()]
        if position.fits(position.card):
            ends = [end for end in ends if len(end.piles[pile]) > len(cards)] or ends
        rated = [number_for(strategy, end) for end in ends if not end.locked]
        numbers.append(f"{max(rated):.4g}" if rated else None)
    return tuple(numbers)


@lru_cache(maxsize=4)
def _champions_chances(position: Position) -> list[protocol.Chance]:
    return pile_chances(Choices(Sight.of(position)))


@lru_cache(maxsize=4)
def _disagreement(layout: Layout, moves: tuple[Move, ...]) -> Message | None:
    """The champion's answer to the first of these moves that `diagnose` would count."""
    judge = Judge()
    for move in moves:
        lines = judge.lines(layout.position)
        (better, best), own = next(iter(lines.items())), lines[move]
        if best.chance - own.chance >= NOTICEABLE:
            return Message(
                "table.disagrees",
                move=instruction(layout, better),
                best=shown_chance(best.chance, exact=best.exact, digits=0),
                own=shown_chance(own.chance, exact=own.exact, digits=0),
            )
        layout = layout.after(move)
    return None


class _Tail(io.StringIO):
    """Keeps only the end of what is printed, since a strategy may print in an endless loop."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text
        if len(self.text) > _MOST_PRINTED:
            self.text = "…" + self.text[-_MOST_PRINTED:]
        return len(text)


def _failure(error: BaseException) -> Message:
    line = failing_line(error)
    where = Message("table.at_line", number=line.lineno, code=line.line or "") if line else ""
    if isinstance(error, KeyboardInterrupt):
        return Message("table.strategy_interrupted", where=where)
    cause = (
        error.message if isinstance(error, SirTommyError) else f"{type(error).__name__}: {error}"
    )
    return Message("table.strategy_failed", cause=cause, where=where)

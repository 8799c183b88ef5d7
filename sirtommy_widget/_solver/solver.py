"""Whether a game can be won by a player who knows the stock's order."""

import time
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from numbers import Real
from typing import Literal, TypeAlias, TypeVar

from .._base.errors import BadInput, quoted
from .._base.extras import can_import
from .._base.words import say
from .._champion.deadlock import is_deadlocked
from .._champion.judge import history_of
from .._champion.state import state_of
from .._display.report import Report, Reported
from .._game.game import Game
from .._game.history import History
from .._rules.layout import Layout
from .._rules.moves import Move
from .._rules.rules import STANDARD
from .fixed_slots import fixed_slot_search

Result = TypeVar("Result")
# Long work that pauses often, so that a table can do other things between its slices.
Work: TypeAlias = Generator[None, None, Result]

DEFAULT_SECONDS = 10
_FIXED_SLOT_TRIES = ((16, 13), (12, 5), (12, 3), (80, 9))  # each is a width and a lag
_FIRST_WIDTHS = (1, 4, 16)
_WIDTHS_WITHOUT_SAT = (60, 250, 1500, 10_000, 60_000)


@dataclass(frozen=True, repr=False)
class Solution(Reported):
    """What `solve` returns. `moves` win from the position that was asked about.

    `verdict` is "winnable", "unwinnable" (which is proved) or "undecided" (time ran out).

    >>> st.solve(st.Game(deck="2 3 A", rules=st.Rules(1, 3, 1))).verdict
    'unwinnable'
    """

    verdict: Literal["winnable", "unwinnable", "undecided"]
    moves: tuple[Move, ...] = ()

    def _report(self) -> Report:
        notes = [say("solver.moves", count=len(self.moves))] if self.moves else []
        if self.verdict == "undecided":
            notes = [say("solver.more_time" if can_import("pysat.solvers") else "extra.sat")]
        return Report(say(f"solver.{self.verdict}"), notes=notes)


def solve(game: Game, seconds: float = DEFAULT_SECONDS) -> Solution:
    """Find out whether a player who knew the stock's order could win from here.

    Args:
        game: The game. It is not changed.
        seconds: How long to search.

    >>> st.solve(st.Game(7)).verdict
    'winnable'
    """
    return completed(solving(history_of(game).layout, deadline_in(seconds)))


def deadline_in(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise BadInput("solver.seconds", value=quoted(seconds))
    return time.monotonic() + float(seconds)


def completed(work: Work[Result]) -> Result:
    with closing(work):
        try:
            while True:
                next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def solving(layout: Layout, deadline: float) -> Work[Solution]:
    with closing(_search(layout)) as search:
        try:
            while True:
                next(search)
                if time.monotonic() > deadline:
                    return Solution("undecided")
                yield
        except StopIteration as stop:
            solution: Solution = stop.value
            return solution


def last_winnable(
    history: History, deadline: float, lost: int | None = None
) -> Work[int | Literal["undecided"] | None]:
    """After how many moves the game could last be won. A lost one stays lost, so halving works.

    `lost` is a number of moves after which it is known to be lost.
    """
    winnable, lost = -1, history.at + 1 if lost is None else lost
    at = lost - 1
    while lost - winnable > 1:
        solution = yield from solving(history.layout_at(at), deadline)
        if solution.verdict == "undecided":
            return "undecided"
        winnable, lost = (at, lost) if solution.verdict == "winnable" else (winnable, at)
        at = (winnable + lost) // 2
    return None if winnable < 0 else winnable


def _search(layout: Layout) -> Work[Solution]:
    from .beam import beam_search  # loads NumPy

    position, stock = layout.position, [card.rank for card in layout.stock]
    if position.status == "won":
        return Solution("winnable")
    if is_deadlocked(state_of(position)):
        return Solution("unwinnable")
    if not position.score and not any(position.tops) and position.rules == STANDARD:
        for width, lag in _FIXED_SLOT_TRIES:
            yield
            waiting = [position.card] if position.card else []
            if moves := fixed_slot_search(waiting + stock, width, lag):
                return _decided(moves[len(waiting) :])
    for width in (*_FIRST_WIDTHS, *_WIDTHS_WITHOUT_SAT):
        if width == _WIDTHS_WITHOUT_SAT[0] and can_import("pysat.solvers"):  # slow in a browser
            break
        moves, complete = yield from beam_search(position, stock, width)
        if moves or complete:
            return _decided(moves)
    else:
        return Solution("undecided")
    from .sat import sat_search

    return _decided((yield from sat_search(position, stock)))


def _decided(moves: Iterable[Move] | None) -> Solution:
    return Solution("unwinnable") if moves is None else Solution("winnable", tuple(moves))

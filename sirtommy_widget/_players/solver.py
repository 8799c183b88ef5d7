"""Says whether a game can be won by a player who knows the stock's order.

The quickest search starts from empty piles, and fixes each card's foundation as it is turned. It
also fixes the order in which all the cards will go up, and gives each card one bit in that order. A
pile is then just a number, whose lowest bit is its top, and a card may go on any pile whose top is
a higher bit. This misses many wins, but needs no network and finds over half of them.
"""

import time
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from numbers import Real
from operator import itemgetter
from typing import Literal, TypeAlias, TypeVar

from .._core.deals import Layout
from .._core.errors import BadInput, can_import, quoted
from .._core.game import Game
from .._core.history import History
from .._core.report import Report, Reported
from .._core.rules import BUILD, BUILD_FROM, DRAW, PLACE, STANDARD, Move
from .._core.words import say
from .champion.endings import is_deadlocked
from .champion.judge import history_of
from .champion.state import state_of

Trail: TypeAlias = tuple["Trail", int] | None  # the bits chosen so far, the last one outermost

_FLOOR = 1 << 52  # lies under every pile, and never goes up


def fixed_slot_search(stock: Sequence[int], width: int, lag: int) -> list[Move] | None:
    """Moves that win a whole standard deck. Each foundation runs `lag` ranks behind the last."""
    bits, next_need = _order(lag)
    beam: Sequence[tuple[int, list[int], int, int, Trail]] = [
        (0, [_FLOOR] * 4, _FLOOR - 1, sum(bits[1]), None)
    ]
    for rank in stock:
        found = {}
        for _, piles, unseen, needed, trail in beam:
            for bit in bits[rank]:
                if not unseen & bit:
                    continue
                after, still_needed = piles.copy(), needed  # the piles stay sorted by their tops
                if bit & needed:
                    still_needed = _send_up(after, needed ^ next_need[bit], next_need, [])
                    after.sort(key=lambda pile: pile & -pile)
                elif (pile := _snuggest(piles, bit)) is not None:
                    after[pile] |= bit
                else:
                    continue
                left, (a, b, c, d) = unseen ^ bit, after
                a, b, c, d = a & -a, b & -b, c & -c, d & -d
                # Count the unseen cards that no pile, one pile, two and three piles could take.
                cramp = 12 * (left & -d).bit_count() + 5 * (left & -c).bit_count()
                cramp += 2 * (left & -b).bit_count() + (left & -a).bit_count()
                found[left, a, b, c, d] = (cramp, after, left, still_needed, (trail, bit))
        if not found:
            return None
        beam = sorted(found.values(), key=itemgetter(0))[:width]
    return _moves(beam[0][4], sum(bits[1]), next_need)


@cache
def _order(lag: int) -> tuple[dict[int, list[int]], dict[int, int]]:
    """Each rank's four bits, and for each bit what changes among those needed when it goes up."""
    cards = sorted((slot * lag + rank, slot, rank) for slot in range(4) for rank in range(1, 14))
    bit = {(slot, rank): 1 << place for place, (_, slot, rank) in enumerate(cards)}
    by_rank = {rank: [bit[slot, rank] for slot in range(4)] for rank in range(1, 14)}
    return by_rank, {own: own | bit.get((slot, rank + 1), 0) for (slot, rank), own in bit.items()}


def _snuggest(piles: list[int], bit: int) -> int | None:
    """The first of these sorted piles that can take the card."""
    for index, pile in enumerate(piles):
        if pile & -pile > bit:
            return index
    return None


def _send_up(piles: list[int], needed: int, next_need: dict[int, int], sources: list[int]) -> int:
    """Take every needed top off its pile, and list those piles. Returns what is needed then."""
    index = 0
    while index < 4:
        top = piles[index] & -piles[index]
        if top & needed:
            piles[index] ^= top
            needed ^= next_need[top]
            sources.append(index)
            index = 0
        else:
            index += 1
    return needed


def _moves(trail: Trail, needed: int, next_need: dict[int, int]) -> list[Move]:
    chosen = []
    while trail:
        trail, bit = trail
        chosen.append(bit)
    piles, moves = [_FLOOR] * 4, []
    for bit in reversed(chosen):
        if bit & needed:
            sources: list[int] = []
            needed = _send_up(piles, needed ^ next_need[bit], next_need, sources)
            moves += [DRAW, BUILD, *(BUILD_FROM[source] for source in sources)]
        else:
            _, index = min(
                (pile & -pile, at) for at, pile in enumerate(piles) if pile & -pile > bit
            )
            piles[index] |= bit
            moves += [DRAW, PLACE[index]]
    return moves


Result = TypeVar("Result")
# Long work that pauses often, so that a table can do other things between its slices.
Slices: TypeAlias = Generator[None, None, Result]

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


def completed(work: Slices[Result]) -> Result:
    with closing(work):
        try:
            while True:
                next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def solving(layout: Layout, deadline: float) -> Slices[Solution]:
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
) -> Slices[int | Literal["undecided"] | None]:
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


def _search(layout: Layout) -> Slices[Solution]:
    from .beam_search import beam_search  # loads NumPy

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
    from .sat_search import sat_search

    return _decided((yield from sat_search(position, stock)))


def _decided(moves: Iterable[Move] | None) -> Solution:
    return Solution("unwinnable") if moves is None else Solution("winnable", tuple(moves))

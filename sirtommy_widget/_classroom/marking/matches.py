"""Finds the games that match the champion's, the solver's or each other, beyond chance."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from math import comb, prod

from ..._base.words import say
from ..._champion.judge import has_advice
from ..._game.game import game_of
from ..._game.history import History
from ..._game.record import Unplayed, unpack
from ..._rules.moves import DRAW, PLACE
from ..._rules.position import Position, first_safe_build
from ..._solver.solver import solve
from ...strategies import champion
from .disagreements import deal_name
from .entries import Entry, positions

_SOLVERS_SECONDS = 2
_FALSE_ALARMS = 0.005  # in a whole report: with the programs, and as many between classmates


def matches(deals: dict[History, list[Entry]]) -> Iterator[str]:
    games = sum(map(len, deals.values()))
    pairs = sum(comb(len(entries), 2) for entries in deals.values())
    for start, entries in deals.items():
        players: defaultdict[tuple[Hashable, ...], list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.status != "playing" and 2 * games * _chance(entry) < _FALSE_ALARMS:
                players[_course(unpack(entry.record))].append(entry)
        has_a_win = any(alike[0].status == "won" for alike in players.values())
        solution = solve(game_of(start), _SOLVERS_SECONDS).moves if has_a_win else None
        solvers = _course(Unplayed(start, list(solution), 0, 0)) if solution else None
        for course, alike in players.items():
            facts = {"deal": deal_name(start), "names": [entry.name for entry in alike]}
            if _is_champions(start, course):
                yield say("class.like_champion", **facts)
            elif course == solvers:
                yield say("class.like_solver", **facts)
            elif len(alike) > 1 and pairs * _chance(alike[0]) < _FALSE_ALARMS:
                yield say("class.alike", **facts)


def _chance(entry: Entry) -> float:
    """That of playing this game by accident.

    Sensible players agree far more than blind ones. So half of the choices are taken to be
    obvious, and a card that fits is no choice at all.
    """
    return prod(
        (1 + 1 / len(set(position.piles))) / 2
        for position, move in positions(unpack(entry.record))
        if move in PLACE and not position.fits(position.card)
    )


def _course(game: Unplayed) -> tuple[Hashable, ...]:
    return tuple(map(_outline, _before_draws(positions(game))))


def _before_draws(steps: Iterable[tuple[Position, object]]) -> Iterator[Position]:
    return (position for position, move in steps if move in (DRAW, None))


def _outline(position: Position) -> Hashable:
    """It is the same whichever empty pile was used, and whenever the safe cards went up."""
    while build := first_safe_build(position):
        position = position.after(build)
    return tuple(sorted(position.foundations)), tuple(sorted(position.piles))


def _is_champions(start: History, course: tuple[Hashable, ...]) -> bool:
    """Most games part from the champion's within a few cards, so it plays no further."""
    if not has_advice(start.layout.position):
        return False
    game = game_of(start)
    for outline in course[0 if start.layout.card else 1 :]:
        if game.status == "playing":
            game.step(champion)
        if _outline(game.position) != outline:
            return False
    return True

"""A player's habits: the costly moves of several games, gathered by their causes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from .._base.words import Message
from .._champion.judge import Judge
from .._game.history import History
from .._game.record import read_record, write_record
from .._solver.solver import Work
from .advice import NOTICEABLE
from .mistakes import Mistake, accuracy_of, mistake_of, weighed_moves
from .parting import Kind

HABITS_SHOWN = 3


class Fault(NamedTuple):
    """A move that cost a noticeable part of the chance, and why."""

    kind: Kind
    mistake: Mistake
    says: Message


class Study(NamedTuple):
    """It keeps the game as a record, which is small, since there may be very many."""

    record: str
    won: bool
    accuracy: float
    faults: tuple[Fault, ...]


@dataclass(frozen=True)
class Habit:
    """`loss` is the chance that it costs a game. `history` stops just before the `example`."""

    kind: Kind
    loss: float
    count: int
    example: Fault
    history: History


def study(history: History) -> Work[Study]:
    """Weigh each move of a game that `has_advice`."""
    weighed, faults = [], []
    for move in weighed_moves(history, Judge()):
        weighed.append(move)
        if move.loss >= NOTICEABLE:
            cause = move.choices.cause(move.move)
            faults.append(Fault(cause.kind, mistake_of(move, history), cause.says))
        yield
    won = history.layout.position.status == "won"
    return Study(write_record(history), won, accuracy_of(weighed), tuple(faults))


def habits(studies: Sequence[Study]) -> list[Habit]:
    """One for each kind of cause that occurs, the costliest first."""
    cases: defaultdict[Kind, list[tuple[Fault, str]]] = defaultdict(list)
    for each in studies:
        for fault in each.faults:
            cases[fault.kind].append((fault, each.record))
    found = []
    for kind, alike in cases.items():
        example, record = _typical(alike)
        loss = sum(fault.mistake.loss for fault, _ in alike) / len(studies)
        found.append(Habit(kind, loss, len(alike), example, _stopped(record, example.mistake.at)))
    return sorted(found, key=lambda habit: -habit.loss)


def costliest_habits(studies: Sequence[Study]) -> list[Habit]:
    """The few that a player should work on."""
    return [habit for habit in habits(studies) if habit.kind != "unclear"][:HABITS_SHOWN]


def _typical(cases: list[tuple[Fault, str]]) -> tuple[Fault, str]:
    """Half of the loss comes from worse moves than this one, and half from milder ones."""
    cases = sorted(cases, key=lambda case: case[0].mistake.loss)
    so_far = list(accumulate(fault.mistake.loss for fault, _ in cases))
    return next(case for case, loss in zip(cases, so_far, strict=True) if 2 * loss >= so_far[-1])


def _stopped(record: str, at: int) -> History:
    """Without the later moves, so that playing on from here is no undo."""
    history = read_record(record)
    return replace(history, line=history.line[:at], at=at, committed=at)

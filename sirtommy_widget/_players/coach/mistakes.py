"""Weighs each move against the champion's, and gathers the costly ones into a player's habits.

It sees only what the player saw.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from ..._core.cards import Card
from ..._core.history import History
from ..._core.record import read_record, write_record
from ..._core.report import shown_chance
from ..._core.rules import DRAW, Move
from ..._core.step import instruction
from ..._core.words import Message
from ..champion.judge import Judge
from ..solver import Slices
from .advice import Choices
from .causes import NOTICEABLE
from .sight import Kind, Sight

Mark: TypeAlias = Literal["blunder", "mistake", "inaccuracy"]

MARKS: dict[Mark, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}  # by chance lost


@dataclass(frozen=True)
class Mistake:
    """One move that cost 5 points of the chance of winning, or more.

    `at` is the number of moves before it, for `game.seek`. `move` is the one made, with `card`,
    and `better` is the one to make instead. If that alone is no cure, `then` has the moves that
    must follow it. `loss` is the chance that it cost, from 0 to 1, out of the `chance` that there
    was. `reason` names the step of the method that it broke, or the exception that it missed.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> game.place(0)
    >>> worst = st.review(game).mistakes[0]
    >>> worst.at, worst.move, worst.better, round(worst.loss, 2)
    (0, Move('place', 0), Move('place', 2), 0.42)
    """

    at: int
    card: Card
    move: Move
    better: Move
    chance: float
    loss: float
    reason: str
    then: tuple[Move, ...] = ()

    @property
    def mark(self) -> Mark:
        """One of "blunder", "mistake" and "inaccuracy", for 15, 10 and 5 points lost."""
        return mark_for(self.loss) or "inaccuracy"


class Weighed(NamedTuple):
    """A move that was a real choice, in a game that could still be won."""

    at: int
    move: Move
    choices: Choices

    @property
    def loss(self) -> float:
        return self.choices.loss(self.move)

    @property
    def loss_at_random(self) -> float:
        """What a move picked blindly would have cost here, on average."""
        lines = self.choices.lines.values()
        return self.choices.best.chance - fmean(line.chance for line in lines)


def mark_for(loss: float) -> Mark | None:
    return next((mark for mark, least in MARKS.items() if loss >= least), None)


def weighed_moves(history: History, judge: Judge) -> Iterator[Weighed]:
    """A draw loses nothing, since a build that is put off can still be made after it."""
    for at, move in enumerate(history.moves):
        layout = history.layout_at(at)
        if move == DRAW or len(layout.position.legal_moves) == 1:
            continue
        best = judge.best(layout.position)
        if best.chance == 0 and best.exact:
            return
        if best.chance > 0:
            yield Weighed(at, move, Choices(Sight.of(layout), judge))


def worst_first(moves: Iterable[Weighed]) -> list[Weighed]:
    """The moves that are mistakes, the costliest first."""
    return sorted((move for move in moves if mark_for(move.loss)), key=lambda move: -move.loss)


def mistake_of(weighed: Weighed, history: History) -> Mistake:
    at, move, choices = weighed
    better, *then = choices.cure(move)
    return Mistake(
        at=at,
        card=history.layout_at(at).moved_card(move),
        move=move,
        better=better,
        chance=choices.best.chance,
        loss=weighed.loss,
        reason=str(choices.cause(move).says),
        then=tuple(then),
    )


def cure_of(mistake: Mistake, history: History) -> Message:
    """The better moves in words."""
    layout = history.layout_at(mistake.at)
    words = []
    for move in (mistake.better, *mistake.then):
        words.append(instruction(layout, move))
        layout = layout if move == DRAW else layout.after(move)
    return Message("coach.moves", moves=words) if mistake.then else words[0]


def accuracy_of(moves: Iterable[Weighed]) -> float:
    """1 if no move cost anything, and 0 if they cost as much as blind ones would have."""
    moves = list(moves)
    at_stake = sum(move.loss_at_random for move in moves)
    return max(0.0, 1 - sum(move.loss for move in moves) / at_stake) if at_stake > 0 else 1.0


def fall_of(mistake: Mistake) -> dict[str, str]:
    """The chance `before` and `after` it, in words. Only an exact count gives just 0 or 1."""
    chances = {"before": mistake.chance, "after": mistake.chance - mistake.loss}
    return {when: shown_chance(chance, exact=True, digits=0) for when, chance in chances.items()}


HABITS_SHOWN = 3


class Fault(NamedTuple):
    """A move that cost a noticeable part of the chance, and why."""

    kind: Kind
    mistake: Mistake


class Study(NamedTuple):
    """It keeps the game as a record, which is small, since there may be very many."""

    record: str
    chance: float  # of winning, before the first move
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


def study(history: History) -> Slices[Study]:
    """Weigh each move of a game that `has_advice`."""
    judge, weighed, faults = Judge(), [], []
    for move in weighed_moves(history, judge):
        weighed.append(move)
        if move.loss >= NOTICEABLE:
            faults.append(Fault(move.choices.cause(move.move).kind, mistake_of(move, history)))
        yield
    won = history.layout.position.status == "won"
    chance = judge.best(history.start.position).chance
    return Study(write_record(history), chance, won, accuracy_of(weighed), tuple(faults))


def habits(studies: Sequence[Study]) -> list[Habit]:
    """One for each kind of cause that occurs, the costliest first.

    Lucky draws give back a chance that the next mistake loses again. So over a few games the losses
    can add up to more than there was to win, and then all are scaled down to that.
    """
    lost = sum(fault.mistake.loss for each in studies for fault in each.faults)
    at_stake = sum(each.chance for each in studies)
    scale = at_stake / lost if lost > at_stake else 1
    cases: defaultdict[Kind, list[tuple[Fault, str]]] = defaultdict(list)
    for each in studies:
        for fault in each.faults:
            cases[fault.kind].append((fault, each.record))
    found = []
    for kind, alike in cases.items():
        example, record = _typical(alike)
        loss = scale * sum(fault.mistake.loss for fault, _ in alike) / len(studies)
        found.append(Habit(kind, loss, len(alike), example, stopped(record, example.mistake.at)))
    return sorted(found, key=lambda habit: -habit.loss)


def costliest_habits(studies: Sequence[Study]) -> list[Habit]:
    """The few habits that a player should work on."""
    return [habit for habit in habits(studies) if habit.kind != "unclear"][:HABITS_SHOWN]


def _typical(cases: list[tuple[Fault, str]]) -> tuple[Fault, str]:
    """Half of the loss comes from worse moves than this one, and half from milder ones."""
    cases = sorted(cases, key=lambda case: case[0].mistake.loss)
    so_far = list(accumulate(fault.mistake.loss for fault, _ in cases))
    return next(case for case, loss in zip(cases, so_far, strict=True) if 2 * loss >= so_far[-1])


def stopped(record: str, at: int) -> History:
    """The game without its later moves, so that playing on from here is no undo."""
    history = read_record(record)
    return replace(history, line=history.line[:at], at=at, committed=at)

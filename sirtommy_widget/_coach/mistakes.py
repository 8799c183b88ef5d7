"""Weighs each move of a game against the champion's, seeing only what the player saw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from .._champion.judge import Judge
from .._display.report import shown_chance
from .._game.history import History
from .._rules.cards import Card
from .._rules.moves import DRAW, Move
from .advice import Choices
from .sight import Sight

Mark: TypeAlias = Literal["blunder", "mistake", "inaccuracy"]

MARKS: dict[Mark, float] = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}  # by chance lost


@dataclass(frozen=True)
class Mistake:
    """One move that cost 5 points of the chance of winning, or more.

    `at` is the number of moves before it, for `game.seek`. `move` is the one made, with `card`,
    and `better` is the champion's. `loss` is the chance that it cost, from 0 to 1, out of the
    `chance` that there was. `reason` says why, in one sentence.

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
        return self.choices.best.chance - self.choices.lines[self.move].chance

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
    """Those that are mistakes."""
    return sorted((move for move in moves if mark_for(move.loss)), key=lambda move: -move.loss)


def mistake_of(weighed: Weighed, history: History) -> Mistake:
    at, move, choices = weighed
    return Mistake(
        at=at,
        card=history.layout_at(at).moved_card(move),
        move=move,
        better=choices.best_move,
        chance=choices.best.chance,
        loss=weighed.loss,
        reason=str(choices.cause(move).says),
    )


def accuracy_of(moves: Iterable[Weighed]) -> float:
    """1 if no move cost anything, and 0 if they cost as much as blind ones would have."""
    moves = list(moves)
    at_stake = sum(move.loss_at_random for move in moves)
    return max(0.0, 1 - sum(move.loss for move in moves) / at_stake) if at_stake > 0 else 1.0


def fall_of(mistake: Mistake) -> dict[str, str]:
    """The chance `before` and `after` it, in words. Only an exact count gives just 0 or 1."""
    chances = {"before": mistake.chance, "after": mistake.chance - mistake.loss}
    return {when: shown_chance(chance, exact=True, digits=0) for when, chance in chances.items()}

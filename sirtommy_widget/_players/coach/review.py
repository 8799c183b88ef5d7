"""Tells the story of a game: its mistakes, its luck, and how long it could be won."""

from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import TYPE_CHECKING, Literal

from ..._core.cards import Card, code
from ..._core.chart import BLUE, GREY, RED, Axis, Bars, Chart, Flag, Line, Panel, Series
from ..._core.game import Game
from ..._core.history import History
from ..._core.plotting import plotted
from ..._core.report import Report, Reported
from ..._core.rules import DRAW, Move
from ..._core.step import instruction
from ..._core.words import Message, number, say
from ..champion.judge import Judge, history_of
from ..solver import DEFAULT_SECONDS, Slices, completed, deadline_in, last_winnable
from .mistakes import (
    Mark,
    Mistake,
    Weighed,
    accuracy_of,
    cure_of,
    fall_of,
    mark_for,
    mistake_of,
    weighed_moves,
    worst_first,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SIGNS: dict[Mark, str] = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}
_EVEN_LUCK, _LEAST_LUCK = 0.05, 0.01  # of all the draws, and of one that is worth naming
_MISTAKES_SHOWN = 8


@dataclass(frozen=True)
class Decision:
    """One card of a review: the `luck` of turning it, the `skill` of playing it, the `chance` left.

    `at` is the number of moves after which the choice stood, for `game.seek`. `moves` are those
    played from there, and `best` are the champion's.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> game.place(0)
    >>> decision = st.review(game).decisions[0]
    >>> decision.mark, decision.best
    ('blunder', (Move('place', 2),))
    """

    number: int
    card: Card | None
    at: int
    moves: tuple[Move, ...]
    best: tuple[Move, ...]
    luck: float
    skill: float
    chance: float

    @property
    def mark(self) -> Mark | None:
        """One of "blunder", "mistake" and "inaccuracy" (15, 10 and 5 points lost), or None."""
        return mark_for(-self.skill)


@dataclass(frozen=True, repr=False)
class Review(Reported):
    """What `review` returns.

    `mistakes` lists the moves that cost most, worst first. `accuracy` runs from 0, for moves no
    better than blind ones, to 1, for moves as good as the champion's.

    `start + luck + skill` is the `final` chance of winning, and `decisions` has them card by card.
    `last_winnable` is the greatest number of moves after which the deal could be won with its order
    known. It is None if it never could, and "undecided" if time ran out.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> game.place(0)
    >>> story = st.review(game)
    >>> round(story.start, 2), round(story.skill, 2), story.final, story.accuracy
    (0.42, -0.42, 0.0, 0.0)
    """

    start: float
    decisions: tuple[Decision, ...]
    last_winnable: int | Literal["undecided"] | None
    mistakes: tuple[Mistake, ...]
    accuracy: float
    _history: History = field(compare=False)

    @property
    def luck(self) -> float:
        """What the draws added to the chance."""
        return sum(decision.luck for decision in self.decisions)

    @property
    def skill(self) -> float:
        """What the choices cost, beside the champion's: zero at best."""
        return sum(decision.skill for decision in self.decisions)

    @property
    def final(self) -> float:
        """The chance of winning after the last move."""
        return self.decisions[-1].chance if self.decisions else self.start

    def plot(self) -> "Figure":
        """Draw the chance of winning, card by card, with each change as luck or skill.

        >>> figure = st.review(st.Game(2).finish(st.strategies.closest)).plot()
        """
        return plotted(self._chart())

    def _chart(self) -> Chart:
        cards = self.decisions
        left, right = [d.number - 0.2 for d in cards], [d.number + 0.2 for d in cards]
        chances = [self.start, *(d.chance for d in cards)]
        luck, skill = [d.luck for d in cards], [d.skill for d in cards]
        drawn = [d.chance - d.skill for d in cards]
        series: list[Series] = [
            Bars(left, luck, width=0.4, bases=chances[:-1], colour=BLUE, label=say("review.luck")),
            Bars(right, skill, width=0.4, bases=drawn, colour=RED, label=say("review.skill")),
            Line([0, *right], chances, in_steps=True, colour=GREY),
        ]
        flagged = sorted(self.mistakes[:_MISTAKES_SHOWN], key=lambda mistake: mistake.at)
        for mistake, height in zip(flagged, cycle((1.03, 1.10, 1.17))):
            text = say("cards.one", card=code(mistake.card)) + _SIGNS[mistake.mark]
            card = card_of(self, mistake.at)
            series.append(Flag(text, card.number + 0.2, height, card.chance, colour=RED))
        x = Axis(say("review.card"), "whole", limits=(0, len(chances)))
        y = Axis(say("advice.chance"), "percent", limits=(0, 1.24))
        panel = Panel(say("review.chart"), x, y, series, legend="beside")
        return Chart([panel], width=9.5, height=3.8)

    def _row(self, mistake: Mistake) -> list[str]:
        layout = self._history.layout_at(mistake.at)
        return [
            str(card_of(self, mistake.at).number),
            number(100 * mistake.loss),
            str(instruction(layout, mistake.move)),
            str(cure_of(mistake, self._history)),
            mistake.reason,
        ]

    def _report(self) -> Report:
        notes = [*map(str, summary(self)), str(solvers_verdict(self, self._history))]
        if not self.mistakes:
            return Report(say("review.clean"), notes=notes)
        worst = self.mistakes[0]
        lead = say(
            "review.worst",
            card=card_of(self, worst.at).number,
            move=instruction(self._history.layout_at(worst.at), worst.move),
            **fall_of(worst),
        )
        head = [say(f"review.{name}") for name in ("card", "points", "played", "better", "why")]
        rows = [self._row(mistake) for mistake in self.mistakes[:_MISTAKES_SHOWN]]
        if len(self.mistakes) > len(rows):
            notes.insert(
                0, say("class.more", left=len(self.mistakes) - len(rows), attribute="mistakes")
            )
        return Report(lead, [head, *rows], notes, prose_columns=3)


def card_of(story: Review, at: int) -> Decision:
    """The card that was being played after so many moves."""
    begun = [decision for decision in story.decisions if decision.at <= at]
    return begun[-1] if begun else story.decisions[0]


def accuracy_in_words(accuracy: float) -> Message:
    return Message("review.accuracy", percent=round(100 * accuracy))


def summary(story: Review) -> list[Message]:
    """Skill and luck, in words."""
    return [accuracy_in_words(story.accuracy), _luck_in_words(story)]


def _luck_in_words(story: Review) -> Message:
    """Say whether the draws were lucky, and name the one that mattered most."""
    luck = "good" if story.luck > _EVEN_LUCK else "bad" if story.luck < -_EVEN_LUCK else "even"
    sign = 1 if luck == "good" else -1
    drawn = max(story.decisions, key=lambda each: sign * each.luck, default=None)
    if drawn is None or drawn.card is None or sign * drawn.luck < _LEAST_LUCK:
        return Message("review.no_luck")
    after = drawn.chance - drawn.skill
    chances = {"before": after - drawn.luck, "after": after}
    shown = {when: f"{round(100 * chance)}%" for when, chance in chances.items()}
    swing = Message("review.swing", card=code(drawn.card), number=drawn.number, **shown)
    return Message(f"review.{luck}_luck", swing=swing)


def solvers_verdict(story: Review, history: History) -> Message:
    last = story.last_winnable
    if not isinstance(last, int):
        return Message("review.never" if last is None else "review.undecided")
    if last == history.at:
        return Message("review.won" if history.layout.position.status == "won" else "review.still")
    fatal = instruction(history.layout_at(last), history.line[last].move)
    return Message("review.last", card=card_of(story, last).number, move=fatal)


def review(game: Game, seconds: float = DEFAULT_SECONDS) -> Review:
    """Go over a finished or unfinished game. Choices are judged only by what could be seen.

    Args:
        game: The game. It is not changed.
        seconds: How long the solver may search for `last_winnable`. It alone looks at the order.

    >>> st.review(st.Game(7).finish(st.strategies.champion)).accuracy
    1.0
    """
    story, _ = completed(reviewing(history_of(game), deadline_in(seconds)))
    return story


def reviewing(history: History, deadline: float) -> Slices[tuple[Review, list[Weighed]]]:
    """The review, and what its mistakes were made from, for a table to word in its language."""
    judge, weighed = Judge(), []
    for move in weighed_moves(history, judge):
        weighed.append(move)
        yield
    decisions = yield from _decisions(history, judge, {move.at: move.loss for move in weighed})
    worst, mistakes = worst_first(weighed), []
    for move in worst:
        mistakes.append(mistake_of(move, history))
        yield
    last = yield from last_winnable(history, deadline)
    start = judge.best(history.start.position).chance
    return Review(start, decisions, last, tuple(mistakes), accuracy_of(weighed), history), worst


def _decisions(
    history: History, judge: Judge, losses: dict[int, float]
) -> Slices[tuple[Decision, ...]]:
    moves = history.moves
    decisions: list[Decision] = []
    starts = [at for at, move in enumerate(moves) if move == DRAW or at == 0]
    for start, end in pairwise([*starts, len(moves)]):
        first = start + 1 if moves[start] == DRAW else start
        before, best, after = (
            judge.best(history.layout_at(at).position) for at in (start, first, end)
        )
        skill = 0.0 - sum(losses.get(at, 0.0) for at in range(first, end))
        decision = Decision(
            number=len(decisions) + 1,
            card=history.layout_at(first).card,
            at=first,
            moves=moves[first:end],
            best=best.moves,
            luck=after.chance - before.chance - skill,  # with the small jump to an exact ending
            skill=skill,
            chance=after.chance,
        )
        decisions.append(decision)
        yield
    return tuple(decisions)

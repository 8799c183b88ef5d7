"""Splits the story of a game into luck and skill."""

from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import TYPE_CHECKING, Literal, TypeAlias

from .._display.chart import BLUE, GREY, RED, Axis, Bars, Chart, Flag, Line, Panel, Series
from .._display.report import Report, Reported
from .._game.game import Game
from .._game.history import History
from .._game.narration import narrate
from .._language import Message, number, percent, say
from .._rules.cards import Card, code
from .._rules.moves import DRAW, Move
from .advice import first_of, moves_text
from .judge import Judge, history_of
from .solver import DEFAULT_SECONDS, Work, completed, deadline_in, solving

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Mark: TypeAlias = Literal["blunder", "mistake", "inaccuracy"]

MARKS: dict[Mark, float] = {
    "blunder": 0.15,
    "mistake": 0.10,
    "inaccuracy": 0.05,
}  # by the chance lost
SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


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
        return next((mark for mark, loss in MARKS.items() if -self.skill >= loss), None)


@dataclass(frozen=True, repr=False)
class Review(Reported):
    """What `review` returns. `start + luck + skill` is the `final` chance of winning.

    All four are on a scale from 0 to 1, and `decisions` has them card by card. `last_winnable` is
    the greatest number of moves after which the deal could be won with its order known. It is None
    if it never could, and "undecided" if time ran out.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> game.place(0)
    >>> story = st.review(game)
    >>> round(story.start, 2), round(story.skill, 2), story.final
    (0.42, -0.42, 0.0)
    """

    start: float
    decisions: tuple[Decision, ...]
    last_winnable: int | str | None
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
        return self._chart().drawn()

    def _chart(self) -> Chart:
        steps = self.decisions
        left, right = [d.number - 0.2 for d in steps], [d.number + 0.2 for d in steps]
        chances = [self.start, *(d.chance for d in steps)]
        luck, skill = [d.luck for d in steps], [d.skill for d in steps]
        drawn = [d.chance - d.skill for d in steps]
        series: list[Series] = [
            Bars(left, luck, width=0.4, bases=chances[:-1], colour=BLUE, label=say("review.luck")),
            Bars(right, skill, width=0.4, bases=drawn, colour=RED, label=say("review.skill")),
            Line([0, *right], chances, in_steps=True, colour=GREY),
        ]
        heights = cycle((1.03, 1.10, 1.17))
        for d in steps:
            if d.mark:
                text = card_text(d) + SIGNS[d.mark]
                series.append(Flag(text, d.number + 0.2, next(heights), d.chance, colour=RED))
        x = Axis(say("review.card"), "whole", limits=(0, len(chances)))
        y = Axis(say("advice.chance"), "percent", limits=(0, 1.24))
        panel = Panel(say("review.chart"), x, y, series, legend="beside")
        return Chart([panel], width=9.5, height=3.8)

    def _report(self) -> Report:
        points = {name: number(100 * getattr(self, name), 0, "+") for name in ("luck", "skill")}
        lead = say(
            "review.lead", start=percent(self.start, 0), final=percent(self.final, 0), **points
        )
        rows = [
            [
                f"{decision.number}. {card_text(decision)}",
                say(f"review.{decision.mark}"),
                number(100 * decision.skill, 1),
                moves_text(decision.moves),
                moves_text(decision.best),
            ]
            for decision in self.decisions
            if decision.mark
        ]
        if not rows:
            return Report(
                lead, notes=[say("review.clean"), str(solvers_verdict(self, self._history))]
            )
        head = [say(f"review.{name}") for name in ("card", "verdict", "points", "played", "better")]
        return Report(lead, [head, *rows], [str(solvers_verdict(self, self._history))])


def solvers_verdict(story: Review, history: History) -> Message:
    last = story.last_winnable
    if not isinstance(last, int):
        return Message("review.never" if last is None else "review.undecided")
    if last == history.at:
        return Message("review.won" if history.layout.position.status == "won" else "review.still")
    card = max(decision.number for decision in story.decisions if decision.at <= last)
    fatal = narrate(history.layout_at(last), [history.line[last].move])
    return Message("review.last", card=card, move=fatal)


def card_text(decision: Decision) -> str:
    return say("cards.one", card=code(decision.card)) if decision.card else ""


def review(game: Game, seconds: float = DEFAULT_SECONDS) -> Review:
    """Go over a finished or unfinished game. Choices are judged only by what could be seen.

    Args:
        game: The game. It is not changed.
        seconds: How long the solver may search for `last_winnable`. It alone looks at the order.

    >>> st.review(st.Game(7).finish(st.strategies.champion)).skill
    0.0
    """
    return completed(reviewing(history_of(game), deadline_in(seconds)))


def reviewing(history: History, deadline: float) -> Work[Review]:
    judge, moves = Judge(), history.moves
    positions = [history.layout_at(at).position for at in range(len(moves) + 1)]
    best = []
    for position in positions:
        best.append(judge.best(position))
        yield

    decisions: list[Decision] = []
    starts = [at for at, move in enumerate(moves) if move == DRAW or at == 0]
    for start, end in pairwise([*starts, len(moves)]):
        first = start + 1 if moves[start] == DRAW else start
        skill = 0.0
        for at in range(first, end):
            if moves[at] != first_of(best[at]):
                chosen = judge.best(positions[at + 1], seen_from=positions[at])
                skill += min(0.0, chosen.chance - best[at].chance)
        # Besides the draw, luck takes the one small jump from estimates to an exact ending.
        luck = best[end].chance - best[start].chance - skill
        card, played = history.layout_at(first).card, moves[first:end]
        decisions.append(
            Decision(
                len(decisions) + 1,
                card,
                first,
                played,
                best[first].moves,
                luck,
                skill,
                best[end].chance,
            )
        )
    last = yield from _last_winnable(history, deadline)
    return Review(best[0].chance, tuple(decisions), last, history)


def _last_winnable(history: History, deadline: float) -> Work[int | str | None]:
    """A lost deal stays lost, so halving finds the last winnable position."""
    winnable, lost = -1, history.at + 1
    at = history.at
    while lost - winnable > 1:
        solution = yield from solving(history.layout_at(at), deadline)
        if solution.verdict == "undecided":
            return "undecided"
        winnable, lost = (at, lost) if solution.verdict == "winnable" else (winnable, at)
        at = (winnable + lost) // 2
    return None if winnable < 0 else winnable

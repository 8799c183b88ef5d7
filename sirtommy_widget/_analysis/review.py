"""Splits the story of a game into luck and skill."""

from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from .._display.report import Report, Reported
from .._game.game import Game
from .._game.history import History
from .._game.narration import narrate
from .._language import Message, number, percent, say
from .._rules.cards import Card, code
from .._rules.moves import DRAW, Move
from .advice import first_of, moves_text
from .judge import Judge, checked_game
from .solver import DEFAULT_SECONDS, Work, completed, deadline_in, solving

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MARKS = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}  # by the chance lost
SIGNS = {"blunder": "??", "mistake": "?", "inaccuracy": "?!"}


@dataclass(frozen=True)
class Decision:
    """One card: the `luck` of turning it, the `skill` of playing it, and the `chance` left.

    `at` is the number of moves after which the choice stood, for `game.seek`. `moves` are those
    played from there, and `best` are the champion's.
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
    def mark(self) -> str | None:
        """One of "blunder", "mistake" and "inaccuracy" (15, 10 and 5 points lost), or None."""
        return next((mark for mark, loss in MARKS.items() if -self.skill >= loss), None)


@dataclass(frozen=True, repr=False)
class Review(Reported):
    """`start + luck + skill` is the `final` chance of winning, all on a scale from 0 to 1.

    `last_winnable` is the greatest number of moves after which the deal could be won with its
    order known: None if it never could, or "undecided".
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
        """The chance of winning, card by card, with each change as luck or skill."""
        from .._display import charts

        figure, (axes,) = charts.figure(width=9, height=3.8)
        numbers = [decision.number for decision in self.decisions]
        chances = [self.start, *(decision.chance for decision in self.decisions)]
        drawn = [decision.chance - decision.skill for decision in self.decisions]
        luck, skill = [d.luck for d in self.decisions], [d.skill for d in self.decisions]
        left, right = [n - 0.2 for n in numbers], [n + 0.2 for n in numbers]
        axes.bar(left, luck, 0.4, chances[:-1], color=charts.BLUE, label=say("review.luck"))
        axes.bar(right, skill, 0.4, drawn, color=charts.RED, label=say("review.skill"))
        axes.step([0, *right], chances, where="post", color=charts.GREY, lw=1, zorder=0.9)
        marked = (decision for decision in self.decisions if decision.mark)
        for decision, height in zip(marked, cycle((1.03, 1.10, 1.17))):
            x, label = decision.number + 0.2, card_text(decision) + SIGNS[decision.mark or ""]
            axes.vlines(x, decision.chance, height - 0.01, charts.RED, ":", lw=0.6)
            axes.text(x, height, label, ha="center", color=charts.RED, size=9)
        axes.set(ylim=(0, 1.24), xlim=(0, len(chances)), xlabel=say("review.card"))
        axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
        charts.in_percent(axes.yaxis)
        charts.whole_ticks(axes.xaxis)
        charts.title(axes, say("review.chart"))
        figure.legend(frameon=False, ncols=2, loc="upper right")
        return figure

    def _peek(self) -> Message:
        """What the solver found, in words."""
        history, last = self._history, self.last_winnable
        if not isinstance(last, int):
            return Message("review.never" if last is None else "review.undecided")
        if last == history.at:
            return Message(
                "review.won" if history.layout.position.status == "won" else "review.still"
            )
        card = max(decision.number for decision in self.decisions if decision.at <= last)
        fatal = narrate(history.layout_at(last), [history.entries[last].move])
        return Message("review.last", card=card, move=fatal)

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
            return Report(lead, notes=[say("review.clean"), str(self._peek())])
        head = [say(f"review.{name}") for name in ("card", "verdict", "points", "played", "better")]
        return Report(lead, [head, *rows], [str(self._peek())])


def card_text(decision: Decision) -> str:
    return say("cards.one", card=code(decision.card)) if decision.card else ""


def review(game: Game, seconds: float = DEFAULT_SECONDS) -> Review:
    """Go over a finished or unfinished game, card by card.

    Choices are judged only by what could be seen. `seconds` limits the solver, which alone looks
    at the order, to find `last_winnable`.
    """
    return completed(reviewing(checked_game(game)._history, deadline_in(seconds)))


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
        first = start + (moves[start] == DRAW)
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

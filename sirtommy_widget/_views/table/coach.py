"""The help that a table gives: hints, the chance of winning, the solver's verdict and the review.

The verdict, the review and a player's habits are worked out in the background.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from ..._core.cards import code
from ..._core.deals import Layout
from ..._core.errors import BadInput, IllegalMove
from ..._core.history import History
from ..._core.position import Position
from ..._core.record import read_record
from ..._core.report import shown_chance
from ..._core.rules import PLACE, Move
from ..._core.step import instruction
from ..._core.strategy import every_move
from ..._core.words import Message
from ..._players.champion.judge import Judge, Plan, has_advice
from ..._players.coach.advice import Choices, outlook, terms_in
from ..._players.coach.causes import why_lost
from ..._players.coach.method import ruling
from ..._players.coach.mistakes import (
    Mistake,
    Study,
    Weighed,
    costliest_habits,
    cure_of,
    fall_of,
    study,
)
from ..._players.coach.puzzles import puzzle_themes
from ..._players.coach.review import card_of, reviewing, solvers_verdict, summary
from ..._players.coach.sight import Sight
from ..._players.solver import Slices, Solution, deadline_in, last_winnable, solving
from ..connection import Background, message_data
from . import protocol

SOLVER_SECONDS = 30
_MOST_STUDIED = 50


class Peek:
    """Asks the solver if the game can be won. If not, it finds the last position that could be."""

    def __init__(self, history: History, on_news: Callable[[], None]) -> None:
        self.solution: Solution | None = None
        self._back_to: int | Literal["thinking", "never", "undecided"] = "thinking"
        self._history = history
        self.work = Background(self._asking(history, on_news), on_news)

    @property
    def verdict(self) -> protocol.Verdict | Literal["thinking"]:
        return self.solution.verdict if self.solution else "thinking"

    def to_data(self) -> protocol.Peek:
        back_to = self._back_to if self.verdict == "unwinnable" else None
        data: protocol.Peek = {"verdict": self.verdict, "backTo": back_to}
        if isinstance(back_to, int):
            data["card"] = self._history.rules.cards - len(self._history.layout_at(back_to).stock)
        return data

    def _asking(self, history: History, on_news: Callable[[], None]) -> Slices[None]:
        self.solution = yield from solving(history.layout, deadline_in(SOLVER_SECONDS))
        if self.solution.verdict == "unwinnable":
            on_news()
            last = yield from last_winnable(history, deadline_in(SOLVER_SECONDS), lost=history.at)
            self._back_to = "never" if last is None else last


class WinningLine:
    """The solver's moves as a strategy, so that the table marks and steps them like any other."""

    NAME = "winning_line"

    def __init__(self, layout: Layout, solution: Solution) -> None:
        self._moves: dict[Position, Move] = {}
        for move in solution.moves:
            self._moves[layout.position] = move
            layout = layout.after(move)

        @every_move
        def winning_line(position: Position) -> Move:
            return self._moves[position]

        self.strategy = winning_line

    def next_move(self, position: Position) -> Move | None:
        """None once the game has left the line, or is won."""
        return self._moves.get(position)


class Reviewer:
    """`original` is the game that was first played, which `reviewed` may be a retry of."""

    def __init__(self, reviewed: History, original: History, on_news: Callable[[], None]) -> None:
        self.reviewed, self.original = reviewed, original
        self.work = Background(reviewing(reviewed, deadline_in(SOLVER_SECONDS)), on_news)

    def follow(self, now: History) -> None:
        """Keep `original` up to date, since the player may go on with an unfinished game."""
        if now.attempt == self.original.attempt:
            self.original = now.as_played()

    def mistake_at(self, at: object) -> tuple[Weighed, Weighed | None]:
        """A mistake that is to be tried again, and the next worst."""
        mistakes = self.work.result[1] if self.work.result else []
        for mistake, following in zip_longest(mistakes, mistakes[1:]):
            if mistake.at == at:
                return mistake, following
        raise IllegalMove("table.stale")

    def to_data(self, now: History) -> protocol.Review | Literal["thinking"]:
        if self.work.result is None:
            return "thinking"
        (story, weighed), reviewed = self.work.result, self.reviewed
        strayed = not now.holds(reviewed.moves)
        is_current = not strayed and now.at <= reviewed.at
        scope = None
        if strayed:
            scope = Message("review.of_another_try")
        elif now.committed > reviewed.at:
            scope = Message("review.stops_early", number=len(story.decisions))
        return {
            "points": [
                (0, story.start),
                *((d.at + len(d.moves), d.chance) for d in story.decisions),
            ],
            "summary": [message_data(sentence) for sentence in summary(story)],
            "marks": [
                self._mistake(mistake, move, card_of(story, mistake.at).number)
                for mistake, move in zip(story.mistakes, weighed, strict=True)
            ],
            "peek": message_data(solvers_verdict(story, reviewed)) if is_current else None,
            "scope": message_data(scope) if scope else None,
            "strayed": strayed,
            "retrying": not now.holds(self.original.moves),
        }

    def _mistake(self, mistake: Mistake, weighed: Weighed, number: int) -> protocol.Mistake:
        layout = self.reviewed.layout_at(mistake.at)
        return {
            "at": mistake.at,
            "number": number,
            "mark": mistake.mark,
            "before": mistake.chance,
            "loss": mistake.loss,
            "fall": "{before} → {after}".format(**fall_of(mistake)),
            "move": message_data(instruction(layout, mistake.move)),
            "better": message_data(cure_of(mistake, self.reviewed)),
            "reason": message_data(weighed.choices.cause(mistake.move).says),
        }


def _studying(games: list[History]) -> Slices[protocol.Habits]:
    studies: list[Study] = []
    for game in games:
        studies.append((yield from study(game)))
    return {
        "games": [{"accuracy": each.accuracy, "won": each.won} for each in studies],
        "habits": [
            {
                "kind": habit.kind,
                "points": max(1, round(100 * habit.loss)),
                "count": habit.count,
                "hasPuzzles": habit.kind in puzzle_themes(),
            }
            for habit in costliest_habits(studies)
        ],
    }


class Coach:
    """A hint or a verdict lasts for one position, and a review for one deal."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        self.peek: Peek | None = None
        self.reviewer: Reviewer | None = None
        self._habits: Background[protocol.Habits] | None = None
        self._on_news = on_news
        self._layout: Layout | None = None
        self._hint: protocol.Hint | None = None

    def follow(self, history: History | None) -> None:
        """Drop what no longer applies to this game; with None, everything."""
        if history is None or history.layout is not self._layout:
            if self.peek:
                self.peek.work.cancel()
            self._layout = history.layout if history else None
            self._hint = self.peek = None
        if self.reviewer and (history is None or history.start is not self.reviewer.original.start):
            self.reviewer.work.cancel()
            self.reviewer = None

    def give_hint(self, history: History) -> bool:
        """True if it is new, so that asking twice in one position counts once."""
        self.follow(history)
        if self._hint is not None:
            return False
        self._hint = _hint(history.layout)
        return self._hint["move"] is not None

    def drop_hint(self) -> None:
        self._hint = None

    def start_peek(self, history: History) -> bool:
        self.follow(history)
        asked = self.peek
        if asked is None or asked.verdict == "undecided":
            self.peek = Peek(history, self._on_news)
        return asked is None

    def start_review(self, history: History) -> None:
        self.follow(history)
        original = history = history.as_played()
        if self.reviewer:
            self.reviewer.work.cancel()
            first = self.reviewer.original
            is_a_retry = not history.holds(first.moves)
            if is_a_retry and (first.is_over or not history.is_over):
                original = first
        self.reviewer = Reviewer(history, original, self._on_news)

    def update_review(self, history: History) -> None:
        """A review of an unfinished game is made again when the game ends."""
        if self.reviewer and history.start is self.reviewer.original.start:
            self.reviewer.follow(history)
            if history.is_over and not self.reviewer.reviewed.is_over:
                self.start_review(history)

    def study_habits(self, records: object) -> None:
        """The records come oldest first."""
        if not isinstance(records, list) or len(records) > _MOST_STUDIED:
            raise BadInput("table.not_understood")
        games = [game for game in map(read_record, records) if has_advice(game.start.position)]
        if self._habits:
            self._habits.cancel()
        self._habits = Background(_studying(games), self._on_news)

    def to_data(self, history: History, *, with_chance: bool, secret: bool) -> protocol.Coach:
        position = history.layout.position
        knot = why_lost(Sight.of(history.layout)) if position.status == "lost" else None
        return {
            "hint": self._hint,
            "chance": _chance(_best(position)) if with_chance and has_advice(position) else None,
            "knot": message_data(knot) if knot else None,
            "canFinish": bool(certain_finish(position)),
            "canReview": not secret and history.at > 0 and has_advice(history.start.position),
            "peek": self.peek.to_data() if self.peek else None,
            "habits": (self._habits.result or "thinking") if self._habits else None,
            "review": self.reviewer.to_data(history) if self.reviewer else None,
        }


@lru_cache(maxsize=16)  # snapshots ask again and again about one position
def _best(position: Position) -> Plan:
    return Judge().best(position)


def certain_finish(position: Position) -> tuple[Move, ...]:
    """The moves that win, if the stock is empty and there are such."""
    if position.stock_size or not has_advice(position) or _best(position).chance < 1:
        return ()
    return _best(position).moves


def _hint(layout: Layout) -> protocol.Hint:
    position = layout.position
    if position.status != "playing":
        return _no_hint(f"move.already_{position.status}")
    if not has_advice(position):
        found = ruling(Sight.of(layout))
        if found is None or position.locked:
            return _no_hint("coach.locked")
        says = Message("coach.rule_of_thumb", move=_pointed(layout, found.move), reason=found.says)
        return {
            "move": str(found.move),
            "says": message_data(says),
            "terms": terms_in(found.says),
            "piles": [],
            "options": [],
        }
    choices = Choices(Sight.of(layout))
    move, reason = choices.hinted, choices.reason(choices.hinted)
    what = _pointed(layout, move)
    if choices.best.chance > 0:
        what = Message("step.because", sentence=what, reason=outlook(position, choices.lines[move]))
    return {
        "move": str(move),
        "says": message_data(Message("coach.hint", move=what, reason=reason)),
        "terms": terms_in(reason),
        "piles": pile_chances(choices),
        "options": [_option(layout, alike, choices) for alike in choices.groups()],
    }


def _no_hint(key: str) -> protocol.Hint:
    says = Message(key)
    return {"move": None, "says": message_data(says), "terms": [], "piles": [], "options": []}


def _pointed(layout: Layout, move: Move) -> Message:
    """A move in words. A click on a top that fits would send it up, so the player is warned."""
    what, position = instruction(layout, move), layout.position
    if move.kind == "place" and move.pile is not None and position.fits(position.tops[move.pile]):
        return Message("coach.below", move=what, top=code(layout.piles[move.pile][-1]))
    return what


def pile_chances(choices: Choices) -> list[protocol.Chance]:
    return [_chance(choices.lines[place]) for place in PLACE if place in choices.lines]


def _option(layout: Layout, alike: list[Move], choices: Choices) -> protocol.Option:
    move = alike[0]
    label = instruction(layout, move)
    if move.kind == "place":
        label = Message("coach.pile", piles=[each.pile for each in alike if each.kind == "place"])
    return {
        "label": message_data(label),
        "chance": _chance(choices.lines[move]),
        "reason": message_data(choices.reason(move)),
    }


def _chance(line: Plan) -> protocol.Chance:
    shown = shown_chance(line.chance, exact=line.exact, digits=0)
    return {"value": line.chance, "exact": line.exact, "shown": shown}

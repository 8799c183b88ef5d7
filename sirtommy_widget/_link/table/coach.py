"""The help that a table gives: hints, the chance of winning, the solver's verdict, the review."""

from collections.abc import Callable
from functools import lru_cache

from ..._base.words import Message
from ..._champion.judge import Judge, Line, has_advice
from ..._coach.advice import Choices, outlook
from ..._coach.causes import why_lost
from ..._coach.sight import Sight
from ..._coach.terms import terms_in
from ..._display.report import shown_chance
from ..._game.history import History
from ..._game.narration import instruction
from ..._rules.cards import code
from ..._rules.layout import Layout
from ..._rules.moves import PLACE, Move
from ..._rules.position import Position
from ..messages import message_data
from . import protocol
from .habits import Habits
from .peek import Peek
from .reviewer import Reviewer


class Coach:
    """A hint or a verdict lasts for one position, and a review for one deal."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        self.peek: Peek | None = None
        self.reviewer: Reviewer | None = None
        self._habits: Habits | None = None
        self._on_news = on_news
        self._layout: Layout | None = None
        self._hint: protocol.Hint | None = None

    def follow(self, history: History | None) -> None:
        """Drop what no longer applies to this game; with None, everything."""
        if history is None or history.layout is not self._layout:
            if self.peek:
                self.peek.cancel()
            self._layout = history.layout if history else None
            self._hint = self.peek = None
        if self.reviewer and (history is None or history.start is not self.reviewer.original.start):
            self.reviewer.cancel()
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
        original = history.as_played()
        if self.reviewer:
            self.reviewer.cancel()
            first = self.reviewer.original
            is_a_retry = not history.holds(first.moves)
            if is_a_retry and (first.is_over or not history.is_over):
                original = first
        self.reviewer = Reviewer(history, original, self._on_news)

    def study_habits(self, records: object) -> None:
        before, self._habits = self._habits, Habits(records, self._on_news)
        if before:
            before.cancel()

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
            "habits": self._habits.to_data() if self._habits else None,
            "review": self.reviewer.to_data(history) if self.reviewer else None,
        }


@lru_cache(maxsize=16)  # snapshots ask again and again about one position
def _best(position: Position) -> Line:
    return Judge().best(position)


def certain_finish(position: Position) -> tuple[Move, ...]:
    """The moves that win, if the stock is empty and there are such."""
    if position.stock_size or not has_advice(position) or _best(position).chance < 1:
        return ()
    return _best(position).moves


def _hint(layout: Layout) -> protocol.Hint:
    position = layout.position
    if position.status != "playing" or not has_advice(position):
        key = (
            "coach.no_advice" if position.status == "playing" else f"move.already_{position.status}"
        )
        says = message_data(Message(key))
        return {"move": None, "says": says, "terms": [], "piles": [], "options": []}
    choices = Choices(Sight.of(layout))
    move, reason = choices.hinted, choices.reason(choices.hinted)
    what = instruction(layout, move)
    if move.kind == "place" and move.pile is not None and position.fits(position.tops[move.pile]):
        what = Message("coach.below", move=what, top=code(layout.piles[move.pile][-1]))
    if choices.best.chance > 0:
        what = Message("step.because", sentence=what, reason=outlook(position, choices.lines[move]))
    return {
        "move": str(move),
        "says": message_data(Message("coach.hint", move=what, reason=reason)),
        "terms": terms_in(reason),
        "piles": pile_chances(choices),
        "options": [_option(layout, alike, choices) for alike in choices.groups()],
    }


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


def _chance(line: Line) -> protocol.Chance:
    shown = shown_chance(line.chance, exact=line.exact, digits=0)
    return {"value": line.chance, "exact": line.exact, "shown": shown}

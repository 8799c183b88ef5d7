"""The help that a table gives: hints, the chance of winning, the solver's verdict, the review."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from .._analysis.advice import first_of, options_by_move, reason_for
from .._analysis.judge import Judge, Option, has_advice
from .._analysis.review import Decision, Review, reviewing, solvers_verdict
from .._analysis.solver import Solution, deadline_in, solving
from .._game.history import History
from .._game.narration import narrate
from .._language import Message
from .._rules.cards import code
from .._rules.layout import Layout
from .._rules.moves import DRAW, PLACE, Move
from .._rules.position import Position
from . import protocol
from .background import Background
from .messages import message_data

SOLVER_SECONDS = 30


class Coach:
    """A hint or a verdict lasts for one position, and a review for one deal."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self._layout: Layout | None = None
        self._hint: protocol.Hint | None = None
        self._peek: Background[Solution] | None = None
        self._review: Background[Review] | None = None
        self.reviewed: History | None = None

    def follow(self, history: History | None) -> None:
        """Drop what no longer applies to this game; with None, everything."""
        if history is None or history.layout is not self._layout:
            if self._peek:
                self._peek.cancel()
            self._layout, self._hint, self._peek = history.layout if history else None, None, None
        if self.reviewed and (history is None or history.start is not self.reviewed.start):
            self._drop_review()

    def give_hint(self, history: History) -> bool:
        """True if it is new, so that asking twice in one position counts once."""
        self.follow(history)
        if self._hint is not None:
            return False
        self._hint = _hint(history.layout)
        return self._hint["move"] is not None

    def start_peek(self, history: History) -> bool:
        self.follow(history)
        asked = self._peek
        if not asked or asked.result == Solution("undecided"):
            work = solving(history.layout, deadline_in(SOLVER_SECONDS))
            self._peek = Background(work, self._on_news)
        return not asked

    def start_review(self, history: History) -> None:
        self._drop_review()
        self.reviewed = history
        self._review = Background(reviewing(history, deadline_in(SOLVER_SECONDS)), self._on_news)

    def to_data(self, history: History, *, with_chance: bool) -> protocol.Coach:
        position = history.layout.position
        return {
            "hint": self._hint,
            "chance": _chance(_best(position)) if with_chance and has_advice(position) else None,
            "canFinish": bool(certain_finish(position)),
            "canReview": history.at > 0 and has_advice(history.start.position),
            "peek": self._verdict(),
            "review": self._review_data(history),
        }

    def _verdict(self) -> protocol.Verdict | Literal["thinking"] | None:
        if self._peek is None:
            return None
        return self._peek.result.verdict if self._peek.result else "thinking"

    def _review_data(self, history: History) -> protocol.Review | Literal["thinking"] | None:
        if not (self._review and self.reviewed):
            return None
        review, original = self._review.result, self.reviewed
        if review is None:
            return "thinking"
        return {
            "points": [
                (0, review.start),
                *((d.at + len(d.moves), d.chance) for d in review.decisions),
            ],
            "luck": review.luck,
            "skill": review.skill,
            "marks": [_mark(original, decision) for decision in review.decisions if decision.mark],
            "peek": message_data(solvers_verdict(review, original)),
            "strayed": not history.holds(original.moves),
        }

    def _drop_review(self) -> None:
        if self._review:
            self._review.cancel()
        self._review = self.reviewed = None


@lru_cache(maxsize=16)  # snapshots ask again and again about one position
def _best(position: Position) -> Option:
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
        return {"move": None, "says": message_data(Message(key)), "piles": []}
    options = options_by_move(position)
    best = next(iter(options.values()))
    move = first_of(best)
    what = Message("coach.turn") if move == DRAW else _proposal(layout, move)
    says = Message("step.because", sentence=what, reason=reason_for(position, best))
    piles = [_chance(options[place]) for place in PLACE if place in options]
    return {"move": str(move), "says": message_data(says), "piles": piles}


def _proposal(layout: Layout, move: Move) -> Message:
    if move.kind == "place":
        return narrate(layout, [move])
    return Message("coach.send_up", card=code(layout.moved_card(move)))


def _chance(option: Option) -> protocol.Chance:
    return {"value": option.chance, "exact": option.exact}


def _mark(history: History, decision: Decision) -> protocol.Mistake:
    assert decision.mark is not None
    layout = history.layout_at(decision.at)
    return {
        "at": decision.at,
        "card": code(decision.card) if decision.card else None,
        "mark": decision.mark,
        "before": decision.chance - decision.skill,
        "loss": -decision.skill,
        "better": message_data(_better(layout, decision)),
    }


def _better(layout: Layout, decision: Decision) -> Message:
    """The champion's line, up to the first move that the player did not make."""
    for move, played in zip(decision.best, (*decision.moves, None), strict=False):
        if move != played:
            if move.kind == "place":
                return Message("coach.to_pile", card=code(layout.moved_card(move)), pile=move.pile)
            return _proposal(layout, move)
        layout = layout.after(move)
    return Message("coach.hold_back")

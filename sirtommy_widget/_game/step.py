"""Playing a game one card at a time with a strategy."""

from dataclasses import dataclass, field, replace
from functools import partial

from .._base.errors import quoted
from .._base.words import Message, say
from .._display.text import layout_text
from .._rules.cards import Card
from .._rules.moves import DRAW, Move
from .history import History
from .narration import narrate
from .record import write_record
from .strategy import Reason, Strategy, StrategyFunction, play_card


@dataclass(frozen=True, repr=False)
class Step:
    """What `Game.step` did. It reads as a sentence.

    `card` is the card played, or None if there was none. `moves` has every move made, the draw
    included. `reason` is the strategy's own, or "" if it gave none.

    >>> step = st.Game(7).step(lambda position: (1, "a hunch"))
    >>> step.card, step.moves[-1], step.reason
    (5♣, Move('place', 1), 'a hunch')
    """

    card: Card | None
    moves: tuple[Move, ...]
    reason: str
    _sentence: Message = field(compare=False)

    def __repr__(self) -> str:
        return str(self._sentence)


def draw_is_due(history: History) -> bool:
    return DRAW in history.layout.position.legal_moves


def planned(history: History, strategy: Strategy) -> tuple[list[Move], Reason]:
    """What the strategy would do before the next draw, and its reason for the waiting card."""
    moves: list[Move] = []
    reason: Reason = ""
    try:
        for move, why in play_card(strategy, history.layout.position):
            moves.append(move)
            reason = (why or reason) if move.kind == "place" else (reason or why)
    except Exception as error:
        explain(error, history.pushed_together(moves), strategy)
        raise
    return moves, reason


def stepped(history: History, strategy: Strategy) -> tuple[History, Step]:
    status = history.layout.position.status
    if status != "playing":
        return history, Step(None, (), "", Message(f"move.already_{status}"))
    draw = [DRAW] if draw_is_due(history) else []
    drawn = history.pushed_together(draw)
    moves, reason = planned(drawn, strategy)
    sentence = narrate(history.layout, draw + moves)
    if reason:
        sentence = Message("step.because", sentence=sentence, reason=reason)
    after = history.pushed_together(draw + moves, by=strategy.name)
    if (status := after.layout.position.status) != "playing":
        sentence = Message(f"step.{status}", sentence=sentence, score=after.layout.position.score)
    return after, Step(drawn.layout.card, (*draw, *moves), str(reason), sentence)


def finished(
    history: History, strategy: Strategy, until: StrategyFunction | None = None
) -> History:
    while history.layout.position.status == "playing":
        if until and draw_is_due(history):
            drawn = history.pushed(DRAW)
            if until(drawn.layout.position):
                return drawn
        history, _ = stepped(history, strategy)
    return history


def explain(error: Exception, history: History, strategy: Strategy) -> None:
    """Add to a strategy's own exception where it happened, and a line that repeats it."""
    game = f'st.Game.from_record("{write_record(replace(history, hints=0, undos=0))}")'
    error.add_note(
        say(
            "strategy.happened",
            name=strategy.name,
            position=layout_text(history.layout, history.deal),
            line=_call(strategy.function, f"{game}.position"),
        )
    )


def _call(strategy: object, position: str) -> str:
    if not isinstance(strategy, partial):
        name = getattr(strategy, "__name__", "")
        return f"{name if name.isidentifier() else 'strategy'}({position})"
    keywords = [f"{name}={quoted(value)}" for name, value in strategy.keywords.items()]
    return _call(strategy.func, ", ".join([*map(quoted, strategy.args), position, *keywords]))

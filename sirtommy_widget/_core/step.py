"""Plays a game one card at a time with a strategy, and puts the moves into words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from .cards import Card, code, codes
from .deals import Layout
from .errors import quoted
from .history import History
from .picture import layout_text
from .record import write_record
from .rules import DRAW, Move
from .strategy import Reason, Strategy, StrategyFunction, play_card
from .words import Message, say


def narrate(layout: Layout, moves: Sequence[Move]) -> Message:
    """One sentence for these moves, played from `layout`."""
    parts: list[Message] = []
    for index, move in enumerate(moves):
        played = index + 1 < len(moves) and moves[index + 1] != DRAW
        if move.kind == "place":
            parts.append(_placement(layout, move))
        elif move.kind == "build":
            earlier = parts.pop().params["cards"] if parts and parts[-1].key == "step.up" else []
            cards = [*earlier, code(layout.moved_card(move))]
            parts.append(Message("step.up", cards=cards, count=len(cards)))
        elif not played:  # If the card is played next, that part names it.
            parts.append(Message("step.turned", card=code(layout.stock[0])))
        layout = layout.after(move)
    sentence = parts[0]
    for part in parts[1:]:
        sentence = Message("step.then", first=sentence, second=part)
    return sentence


def instruction(layout: Layout, move: Move) -> Message:
    """One move, as briefly as can be."""
    if move == DRAW:
        return Message("coach.turn")
    key = "coach.to_pile" if move.kind == "place" else "coach.send_up"
    return Message(key, card=code(layout.moved_card(move)), pile=move.pile or 0)


def burial(layout: Layout, pile: int) -> Message:
    """What the waiting card would bury on this pile."""
    covered = codes(layout.covered_by(pile))
    if len(covered) > 3:
        return Message("step.buries_many", count=len(covered))
    return Message("step.buries", cards=covered) if covered else Message("step.buries_nothing")


def _placement(layout: Layout, move: Move) -> Message:
    assert move.pile is not None
    card, pile = code(layout.moved_card(move)), layout.piles[move.pile]
    if not pile:
        return Message("step.to_empty", card=card, pile=move.pile)
    buries = burial(layout, move.pile)
    return Message("step.to_pile", card=card, pile=move.pile, top=code(pile[-1]), buries=buries)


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

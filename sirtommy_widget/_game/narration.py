"""Puts moves into words."""

from collections.abc import Sequence

from .._base.words import Message
from .._rules.cards import code, codes
from .._rules.layout import Layout
from .._rules.moves import DRAW, Move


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
        elif not played:  # a card that is played on is named then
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

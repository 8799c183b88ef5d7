"""A position as readable text."""

from collections.abc import Iterable

from .._base.words import say
from .._rules.cards import Card, code
from .._rules.deals import Deal
from .._rules.layout import Layout


def heading(layout: Layout, deal: Deal | None) -> str:
    position = layout.position
    parts = (
        say("table.own_deal") if deal is None else say("table.deal", deal=deal),
        say("table.score", score=position.score, cards=position.rules.cards),
        say("view.stock", count=position.stock_size)
        if position.status == "playing"
        else say(f"view.{position.status}"),
    )
    return " · ".join(parts)


def layout_text(layout: Layout, deal: Deal | None) -> str:
    tops = " ".join(_cards(cards[-1:]) for cards in layout.foundations)
    rows = [
        (say("view.waiting"), _cards([layout.card] if layout.card else [])),
        (say("view.foundations"), tops),
        *((say("view.pile", pile=pile), _cards(cards)) for pile, cards in enumerate(layout.piles)),
    ]
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join([heading(layout, deal), *(label.ljust(width) + row for label, row in rows)])


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(say("cards.one", card=code(card)) for card in cards) or "–"

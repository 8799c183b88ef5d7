"""A position as readable text, and as a still SVG that is drawn with the table's own card art."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from .cards import Card, code
from .deals import Deal, Layout
from .position import foundation_for
from .rules import Move
from .words import say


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


# In the art's units, in which a card is 100 by 140.
_COLUMN, _ROW, _STRIP, _MARGIN, _TOP = 114, 154, 28, 22, 84
_PILES_LEFT = _MARGIN + 2 * _COLUMN + 24
_SCALE = 0.66
_SLOT = '<rect width="100" height="140" rx="8" fill="#000" opacity=".16"/>'


def _size(layout: Layout) -> tuple[int, int]:
    width = max(_PILES_LEFT + len(layout.piles) * _COLUMN + _MARGIN - 14, 520)
    rows = 1 + (len(layout.foundations) + 1) // 2
    return width, _TOP + 8 + max(rows * _ROW, _ROW + (max(map(len, layout.piles)) - 1) * _STRIP)


def _foundation_corner(index: int) -> tuple[int, int]:
    return _MARGIN + index % 2 * _COLUMN, _TOP + (1 + index // 2) * _ROW


def target_of(layout: Layout, move: Move) -> tuple[float, ...]:
    """Where a move is tapped: the left, top, width and height, as shares of the picture."""
    width, height = _size(layout)
    if move.kind == "draw":
        x, y, tall = _MARGIN, _TOP, 140
    elif move.kind == "build" and (layout.card or move.pile is None):
        x, y = _foundation_corner(foundation_for(layout.position, layout.moved_card(move).rank))
        tall = 140
    else:
        x, y, tall = _PILES_LEFT + (move.pile or 0) * _COLUMN, _TOP - 28, height - _TOP + 12
    return (x - 5) / width, (y - 5) / height, 110 / width, (tall + 10) / height


def layout_svg(layout: Layout, deal: Deal | None) -> str:
    width, height = _size(layout)
    parts = [
        f"<title>{escape(layout_text(layout, deal))}</title>",
        f'<rect width="{width}" height="{height}" rx="16" fill="#1c6648"/>',
        _label(heading(layout, deal), _MARGIN, 38, "start"),
        _at(_MARGIN, _TOP, _art()["back"] if layout.stock else _SLOT),
        _at(_MARGIN + _COLUMN, _TOP, _face(layout.card) if layout.card else _SLOT),
    ]
    for index, cards in enumerate(layout.foundations):
        parts.append(_at(*_foundation_corner(index), _face(cards[-1]) if cards else _SLOT))
    for index, cards in enumerate(layout.piles):
        x = _PILES_LEFT + index * _COLUMN
        parts += [_label(say("view.pile", pile=index), x + 50, _TOP - 10), _at(x, _TOP, _SLOT)]
        parts += [_at(x, _TOP + at * _STRIP, _face(card)) for at, card in enumerate(cards)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * _SCALE:.0f}" height="{height * _SCALE:.0f}">{"".join(parts)}</svg>'
    )


def poster_svg(layout: Layout) -> str:
    """For a projector. Each card is only its name, as large as the tallest pile allows."""

    def tile(cards: Sequence[Card], height: float = 84) -> str:
        if not cards:
            return f'<rect width="104" height="{height}" rx="8" fill="#000" opacity=".2"/>'
        colour, size = "#c41e2f" if cards[-1].suit in ("D", "H") else "#111", min(54, height * 0.9)
        return (
            f'<rect width="104" height="{height}" rx="8" fill="#fffefa" stroke="#1c6648" '
            f'stroke-width="3"/><text x="52" y="{height / 2 + size * 0.35}" fill="{colour}" '
            f'font-size="{size}" letter-spacing="-3">{escape(_cards(cards[-1:]))}</text>'
        )

    width = max(len(layout.piles), len(layout.foundations), 2) * _COLUMN
    strip = max(30, min(64, 256 // max(1, *map(len, layout.piles))))
    parts = [_at(at * _COLUMN, 0, tile(cards)) for at, cards in enumerate(layout.foundations)]
    for at, cards in enumerate(layout.piles):
        parts.append(f'<text x="{at * _COLUMN + 52}" y="142" font-size="44">{at}</text>')
        tiles = [tile([card], strip) for card in cards] or [tile([], strip)]
        parts += [_at(at * _COLUMN, 154 + row * strip, it) for row, it in enumerate(tiles)]
    bottom = 184 + strip * max(2, *map(len, layout.piles))
    parts.append(f'<path d="M0 {bottom - 15}h{width}" stroke="#fff" stroke-width="2"/>')
    parts.append(_at(_COLUMN, bottom, tile([layout.card] if layout.card else [])))
    parts.append(_at(0, bottom, '<rect width="104" height="84" rx="8" fill="#a3303a"/>'))
    parts.append(f'<text x="52" y="{bottom + 58}" font-size="44">{len(layout.stock)}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width - 10} {bottom + 84}" '
        'font-family="Arial,sans-serif" font-weight="bold" text-anchor="middle" fill="#fff">'
        f"{''.join(parts)}</svg>"
    )


@cache
def _art() -> dict[str, Any]:
    source = files("sirtommy_widget") / "_assets" / "cards.json"
    parts = json.loads(source.read_text(encoding="utf-8"))
    return {
        name: "".join(part) if name in ("back", "face") else part for name, part in parts.items()
    }


def _face(card: Card) -> str:
    art, rank = _art(), str(card.rank)
    pips = (art["pip"].replace("{place}", place) for place in art["pips"].get(rank, []))
    figure = "".join(art["figures"].get(rank, []))
    court = "".join(art["court"]).replace("{figure}", figure) if figure else ""
    face = art["face"].replace("{centre}", court + "".join(pips))
    return str(face.format(index=say(f"rank.{rank}"), **art["suits"][card.suit]))


def _at(x: int, y: int, picture: str) -> str:
    return f'<g transform="translate({x} {y})">{picture}</g>'


def _label(text: str, x: int, y: int, anchor: str = "middle") -> str:
    style = 'font-family="system-ui,sans-serif" font-size="20" fill="#fff"'
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{escape(text)}</text>'

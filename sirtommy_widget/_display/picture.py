"""A position as a still SVG, drawn with the table's own card art."""

import json
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from .._base.words import say
from .._rules.cards import Card
from .._rules.deals import Deal
from .._rules.layout import Layout
from .text import heading, layout_text

# In the art's units, in which a card is 100 by 140.
_COLUMN, _ROW, _STRIP, _MARGIN, _TOP = 114, 154, 28, 22, 84
_SCALE = 0.66
_SLOT = '<rect width="100" height="140" rx="8" fill="#000" opacity=".16"/>'


def layout_svg(layout: Layout, deal: Deal | None) -> str:
    piles_left = _MARGIN + 2 * _COLUMN + 24
    width = max(piles_left + len(layout.piles) * _COLUMN + _MARGIN - 14, 520)
    rows = 1 + (len(layout.foundations) + 1) // 2
    height = _TOP + 8 + max(rows * _ROW, _ROW + (max(map(len, layout.piles)) - 1) * _STRIP)

    parts = [
        f"<title>{escape(layout_text(layout, deal))}</title>",
        f'<rect width="{width}" height="{height}" rx="16" fill="#1c6648"/>',
        _label(heading(layout, deal), _MARGIN, 38, "start"),
        _label(str(len(layout.stock)), _MARGIN + 50, _TOP - 10),
        _at(_MARGIN, _TOP, _art()["back"] if layout.stock else _SLOT),
        _at(_MARGIN + _COLUMN, _TOP, _face(layout.card) if layout.card else _SLOT),
    ]
    for index, cards in enumerate(layout.foundations):
        x, y = _MARGIN + index % 2 * _COLUMN, _TOP + (1 + index // 2) * _ROW
        parts.append(_at(x, y, _face(cards[-1]) if cards else _SLOT))
    for index, cards in enumerate(layout.piles):
        x = piles_left + index * _COLUMN
        parts += [_label(str(index), x + 50, _TOP - 10), _at(x, _TOP, _SLOT)]
        parts += [_at(x, _TOP + at * _STRIP, _face(card)) for at, card in enumerate(cards)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * _SCALE:.0f}" height="{height * _SCALE:.0f}">{"".join(parts)}</svg>'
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

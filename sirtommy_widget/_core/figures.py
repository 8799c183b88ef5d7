"""The school diagrams of probability, as SVG.

Each has its own background, so that it reads in any theme, and is laid out for a phone's width.
"""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any, NamedTuple
from urllib.parse import quote

from .cards import KING, Card, code
from .errors import BadInput, WrongType, quoted
from .words import catalogue, current_language, say

_WIDTH, _ZOOM, _LINE = 320, 1.3, 16
_INK, _FAINT, _RED, _BLUE, _ORANGE = "#1b1f1d", "#707874", "#b3202c", "#2563a8", "#c2620a"
_LIT, _PALE = "#ffe08a", "#e3eefa"
_MOST_LEVELS, _MOST_PATHS, _MOST_BOXES, _LONGEST_LABEL = 4, 32, 8, 40
# For a cell's own output, which our stylesheet does not reach. See `js/src/styles/sheet.css`.
_DARK = (
    '<style>@media screen{:is([data-jp-theme-light="false"],.vscode-dark) .st-diagram'
    "{filter:invert(.88) hue-rotate(180deg) saturate(1.5)}}</style>"
)


@dataclass(frozen=True, repr=False)
class Figure:
    """A diagram for a worksheet or a notebook. Make one with `tree`, `venn`, `box_plot` or `deck`.

    Args:
        svg: The picture.
        text: The same in words, for a screen reader.

    >>> st.Figure.venn("Hearts", "Kings", left=12, both=1, right=3, neither=36)
    Venn diagram. Only Hearts: 12. Both: 1. Only Kings: 3. Neither: 36.
    """

    svg: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        source = f"data:image/svg+xml,{quote(self.svg)}"
        return f'{_DARK}<img class="st-diagram" alt="{escape(self.text)}" src="{source}">'

    @staticmethod
    def tree(branches: Sequence[Sequence[Any]]) -> "Figure":
        """A probability tree, with up to 4 levels and 32 paths.

        Args:
            branches: Each is `(name, chance)` or `(name, chance, further branches)`. A chance is
                shown as it is written, so it may be "4/52" or "?".

        >>> st.Figure.tree([("Ace", "4/52", [("Ace", "?")]), ("No ace", "48/52")])
        Tree. Ace (4/52) → Ace (?); No ace (48/52).
        """
        roots = _branches(branches, 1)
        paths = list(_paths(roots))
        if len(paths) > _MOST_PATHS:
            raise BadInput("figure.big_tree", levels=_MOST_LEVELS, paths=_MOST_PATHS)
        shapes: list[str] = []
        _grow(roots, 12, 10, shapes)
        shown = "; ".join(" → ".join(f"{b.name} ({b.chance})" for b in path) for path in paths)
        width = max(_WIDTH, 20 + _LEVEL * max(map(len, paths)))
        height = 20 + sum(branch.height for branch in roots)
        return _on_paper(shapes, width, height, say("figure.tree", paths=shown))

    @staticmethod
    def venn(
        first: str, second: str, *, left: object, both: object, right: object, neither: object
    ) -> "Figure":
        """A Venn diagram of two events.

        Args:
            first: The name of the left circle.
            second: The name of the right circle.
            left: What to write in the left circle alone: a number, or text such as "?".
            both: What to write where the circles overlap.
            right: What to write in the right circle alone.
            neither: What to write outside them.

        >>> st.Figure.venn("Red", "Aces", left=24, both="?", right=2, neither=24)
        Venn diagram. Only Red: 24. Both: ?. Only Aces: 2. Neither: 24.
        """
        names = _label(first), _label(second)
        counts = [_label(count) for count in (left, both, right, neither)]
        top = 14 + _LINE * max(len(textwrap.wrap(name, 16)) for name in names)
        shapes = []
        for name, colour, side in zip(names, (_ORANGE, _BLUE), (-1, 1), strict=True):
            shapes += [
                f'<circle cx="{160 + 42 * side}" cy="{top + 78}" r="76" fill="{colour}" '
                f'fill-opacity=".16" stroke="{colour}" stroke-width="2"/>',
                _text(name, 160 + 74 * side, top / 2 + 2, wrap=16, colour=colour, bold=True),
            ]
        places = (84, 78), (160, 78), (236, 78), (280, 150)
        for count, (x, y) in zip(counts, places, strict=True):
            shapes.append(_text(count, x, top + y, wrap=7, size=20 if len(count) < 6 else 14))
        parts = dict(zip(("left", "both", "right", "neither"), counts, strict=True))
        words = say("figure.venn", first=names[0], second=names[1], **parts)
        return _on_paper(shapes, _WIDTH, top + 174, words)

    @staticmethod
    def box_plot(boxes: Mapping[str, Sequence[float]]) -> "Figure":
        """Up to 8 box plots, on one scale.

        Args:
            boxes: For each name, five numbers: the least value, the lower quartile, the median,
                the upper quartile and the greatest value.

        >>> st.Figure.box_plot({"Waits": [1, 4, 9, 15, 49]})
        Box plot. Waits: from 1 to 49, with the quartiles 4 and 15, and the median 9.
        """
        if not isinstance(boxes, Mapping) or not 1 <= len(boxes) <= _MOST_BOXES:
            raise BadInput("figure.boxes", most=_MOST_BOXES, value=quoted(boxes))
        rows = [(_label(name), _five_numbers(numbers)) for name, numbers in boxes.items()]
        ticks = _ticks(min(five[0] for _, five in rows), max(five[4] for _, five in rows))

        def place(value: float) -> float:
            return 24 + (_WIDTH - 48) * (value - ticks[0]) / (ticks[-1] - ticks[0])

        shapes, words, axis = [], [], 8 + 100 * len(rows)
        for row, (name, five) in enumerate(rows):
            shapes += _box(name, five, place, 64 + 100 * row)
            keys = "least", "lower", "median", "upper", "most"
            numbers = dict(zip(keys, map(_label, five), strict=True))
            words.append(say("figure.box", name=name, **numbers))
        shapes.append(_line(24, axis, _WIDTH - 24, axis, _FAINT))
        for tick in ticks:
            shapes.append(_line(place(tick), axis, place(tick), axis + 5, _FAINT))
            shapes.append(_text(_label(tick), place(tick), axis + 16, colour=_FAINT))
        return _on_paper(shapes, _WIDTH, axis + 32, say("figure.box_plot", boxes=" ".join(words)))

    @staticmethod
    def deck(lit: Callable[[Card], object] | None = None) -> "Figure":
        """All 52 cards, a suit to a row.

        Args:
            lit: A function of a card. The cards for which it is true are picked out.

        >>> st.Figure.deck(lambda card: card.rank == 1)
        A deck: four suits of 13 cards. Picked out: A♠, A♥, A♦, A♣.
        """
        if lit is not None and not callable(lit):
            raise WrongType("figure.lit", value=quoted(lit))
        shapes, chosen = [], []
        for row, suit in enumerate("SHDC"):
            for rank in range(1, KING + 1):
                x, y, paint = 24 * rank - 19, 8 + 42 * row, 'fill="#fff" stroke="#b9c0bc"'
                if lit and lit(Card(rank, suit)):
                    chosen.append(code(Card(rank, suit)))
                    paint = f'fill="{_LIT}" stroke="{_INK}" stroke-width="2"'
                colour = _RED if suit in "HD" else _INK
                shapes += [
                    f'<rect x="{x}" y="{y}" width="21" height="38" rx="3" {paint}/>',
                    _text(say(f"rank.{rank}"), x + 10.5, y + 11, colour=colour),
                    _text(say(f"suit.{suit}") + "\ufe0e", x + 10.5, y + 27, colour=colour, size=16),
                ]
        words = say("figure.lit_deck", cards=chosen) if chosen else say("figure.deck")
        return _on_paper(shapes, _WIDTH, 180, words)


_LEVEL, _NAME_WIDTH, _NAME_LETTERS = 150, 80, 9


class _Branch(NamedTuple):
    name: str
    chance: str
    further: list["_Branch"]

    @property
    def name_height(self) -> int:
        return 10 + _LINE * max(1, len(textwrap.wrap(self.name, _NAME_LETTERS)))

    @property
    def height(self) -> int:
        return max(self.name_height + 26, sum(branch.height for branch in self.further))


def _branches(written: object, level: int) -> list[_Branch]:
    if not isinstance(written, list | tuple) or not written:
        raise BadInput("figure.branch", value=quoted(written))
    if level > _MOST_LEVELS or len(written) > _MOST_PATHS:
        raise BadInput("figure.big_tree", levels=_MOST_LEVELS, paths=_MOST_PATHS)
    branches = []
    for each in written:
        if not isinstance(each, list | tuple) or len(each) not in (2, 3):
            raise BadInput("figure.branch", value=quoted(each))
        further = _branches(each[2], level + 1) if len(each) == 3 and each[2] else []
        branches.append(_Branch(_label(each[0]), _label(each[1]), further))
    return branches


def _paths(branches: list[_Branch]) -> Iterator[list[_Branch]]:
    for branch in branches:
        for rest in _paths(branch.further) if branch.further else [[]]:
            yield [branch, *rest]


def _grow(branches: list[_Branch], x: float, top: float, shapes: list[str]) -> None:
    fork, left = top + sum(branch.height for branch in branches) / 2, x + _LEVEL - _NAME_WIDTH
    for branch in branches:
        y, height = top + branch.height / 2, branch.name_height
        lift = (16 + abs(y - fork) / 5) * (1 if y > fork else -1)  # clear of its line, outward
        shapes += [
            _line(x, fork, left, y, _FAINT),
            _text(branch.chance, x + 31, (fork + y) / 2 + lift, colour=_BLUE, bold=True),
            f'<rect x="{left}" y="{y - height / 2}" width="{_NAME_WIDTH}" height="{height}" '
            f'rx="6" fill="{_PALE}" stroke="{_BLUE}"/>',
            _text(branch.name, left + _NAME_WIDTH / 2, y, wrap=_NAME_LETTERS),
        ]
        below = sum(each.height for each in branch.further)
        _grow(branch.further, x + _LEVEL, y - below / 2, shapes)
        top += branch.height


def _five_numbers(numbers: Any) -> list[float]:
    five = list(numbers) if isinstance(numbers, Sequence) and len(numbers) == 5 else []
    are_numbers = five and all(isinstance(n, Real) and abs(float(n)) < 1e12 for n in five)
    if not are_numbers or five != sorted(five):
        raise BadInput("figure.five", value=quoted(numbers))
    return [float(number) for number in five]


def _ticks(least: float, most: float) -> list[float]:
    if most - least < 1e-9:
        least, most = least - 1, most + 1
    unit = 10.0 ** math.floor(math.log10((most - least) / 6))
    step = next(unit * times for times in (1, 2, 5, 10) if 6 * unit * times >= most - least)
    return [n * step for n in range(math.floor(least / step), math.ceil(most / step) + 1)]


def _box(name: str, five: list[float], place: Callable[[float], float], y: float) -> list[str]:
    least, lower, median, upper, most = map(place, five)
    shapes = [
        _text(name, _WIDTH / 2, y - 44, bold=True),
        _line(least, y, most, y),
        *(_line(end, y - 7, end, y + 7) for end in (least, most)),
        f'<rect x="{lower:.1f}" y="{y - 13}" width="{upper - lower:.1f}" height="26" '
        f'fill="{_PALE}" stroke="{_BLUE}" stroke-width="2"/>',
        _line(median, y - 13, median, y + 13, _ORANGE, 3),
    ]
    # Neighbours are written on opposite sides, and pushed apart where they would still collide.
    for values, side in ((five[::2], -23), (five[1::2], 25)):
        free_from = 0.0
        for value in dict.fromkeys(values):
            half = 4.5 * len(_label(value))
            x = max(place(value), free_from + half)
            shapes.append(_text(_label(value), x, y + side))
            free_from = x + half + 12
    return shapes


def _label(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}".replace(".", catalogue(current_language())["number"]["point"])
    text = " ".join(str(value).split())
    if len(text) > _LONGEST_LABEL or not text.isprintable():
        raise BadInput("figure.label", most=_LONGEST_LABEL, value=quoted(value))
    return text


def _line(x1: float, y1: float, x2: float, y2: float, colour: str = _INK, width: int = 2) -> str:
    path = f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def _text(
    text: str,
    x: float,
    y: float,
    *,
    wrap: int = _LONGEST_LABEL,
    colour: str = _INK,
    size: int = 14,
    bold: bool = False,
) -> str:
    """Text that is centred on a point."""
    lines = textwrap.wrap(text, wrap)
    first = y - _LINE * (len(lines) - 1) / 2 + 0.35 * size
    style = f'fill="{colour}" font-size="{size}"' + (' font-weight="600"' if bold else "")
    return "".join(
        f'<text x="{x:.1f}" y="{first + _LINE * row:.1f}" {style}>{escape(line)}</text>'
        for row, line in enumerate(lines)
    )


def _on_paper(shapes: list[str], width: int, height: int, words: str) -> Figure:
    return Figure(
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * _ZOOM:.0f}" height="{height * _ZOOM:.0f}" text-anchor="middle" '
        f'font-family="system-ui,sans-serif"><title>{escape(words)}</title>'
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="8" fill="#fdfcf8" '
        f'stroke="#b9c0bc"/>{"".join(shapes)}</svg>',
        words,
    )

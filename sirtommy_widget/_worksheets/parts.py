"""What a worksheet is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from .._base.errors import WrongType, quoted
from .._game.game import Game, store_of
from .._game.history import History
from .drafting import checked_text, wording
from .experiment import Experiment
from .markdown import html_of
from .question import Question, sizes_of


@dataclass(frozen=True)
class Text:
    markdown: str

    @property
    def html(self) -> str:
        return html_of(self.markdown)


@dataclass(frozen=True)
class Figure:
    svg: str  # for an <img>, in which it can run nothing


@dataclass(frozen=True)
class Table:
    starts: tuple[History, ...]  # with no moves made
    settings: Mapping[str, object] = field(default_factory=dict)  # keywords of `SirTommy`
    is_set: bool = False  # by `deals=`: a lone deal may have been picked at random


@dataclass(frozen=True)
class Absent:
    """Stands for an experiment in a worksheet made from plain data, which holds no code."""

    identity: str
    title: str


Part: TypeAlias = Text | Question | Experiment | Table | Figure | Absent


def part_of(given: object) -> Part:
    if isinstance(given, Part):
        return given
    if isinstance(given, str):
        return Text(checked_text("parts", given))
    if isinstance(given, Game):
        return Table((start_of(store_of(given).history),))
    if as_table := getattr(given, "_as_table_", None):  # the widget, which lies in a higher layer
        return part_of(as_table())
    if (draw := getattr(given, "_repr_svg_", None)) and isinstance(svg := draw(), str):
        return Figure(svg)
    raise WrongType("asking.not_a_part", value=quoted(given))


def start_of(history: History) -> History:
    return History(history.rules, history.deal, history.start)


def identity(part: Part) -> object:
    """What must be the same in the student's copy and the teacher's. It is a stored format."""
    match part:
        case Text():
            return " ".join(part.markdown.split())
        case Question():
            return ["question", sizes_of(part), list(map(wording, part.variants))]
        case Table():
            return ["table", [str(start.deal) for start in part.starts if part.is_set]]
        case Figure():
            return ["figure"]
    return ["experiment", part.identity]

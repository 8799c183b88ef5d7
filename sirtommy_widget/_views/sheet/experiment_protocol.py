"""What an experiment sends to the browser, and the actions that come back."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..protocol import Card, Message

Name: TypeAlias = str | float | Message  # The teacher's own text, a number, or our words.


class Exact(TypedDict):
    value: float
    fraction: str | None  # Such as "4/13".


class Cell(TypedDict):
    """An outcome, or a bin of numbers."""

    count: int
    exact: Exact | None
    is_latest: bool  # The single shuffle on show fell here.


class Statistics(TypedDict):
    box: list[float]  # The least value, the three quartiles and the greatest.
    mean: float
    deviation: float | None


class Picture(TypedDict):
    """One student's counts, or a whole class's."""

    kind: Literal["truth", "number", "category", "pair"]
    title: str
    labels: list[str]
    shuffles: int
    trials: int
    is_conditional: bool
    rows: list[Name]
    columns: list[Name]  # Only a pair has them.
    cells: list[list[Cell]]  # By row, and then by column.
    bin_width: float | None  # If numbers are grouped, each row is the low end of its bin.
    bar_width: float | None
    statistics: Statistics | None
    is_uncovered: bool
    exact_statistics: Statistics | None
    exact_mean: Exact | None
    trail: list[list[float]]  # Trials so far, then the mean or each followed row's frequency.


class Shuffle(TypedDict):
    cards: list[tuple[int, Card]]  # Those that were looked at, with their places from 0.
    outcome: list[Name]  # Empty if the shuffle was not counted.


class Slider(TypedDict):
    name: str
    values: list[Name]
    place: int


class ExperimentState(TypedDict):
    picture: Picture
    slider: Slider | None
    latest: Shuffle | None
    pending: int
    can_uncover: bool
    is_held_back: NotRequired[bool]  # It can be uncovered once the questions are done.
    can_clear: bool
    problem: Message | None


class ExperimentAction(TypedDict):
    """The value is how many shuffles, the slider's place, 1 or 0 to uncover or cover, or 0."""

    do: Literal["shuffle", "slide", "uncover", "clear"]
    value: int

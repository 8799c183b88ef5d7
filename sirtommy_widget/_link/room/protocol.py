"""What a room sends to a student's page and to the teacher's views, and what comes back."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..protocol import Message, Receipt
from ..sheet.experiment_protocol import Picture
from ..table.protocol import Chance, Status

Stage: TypeAlias = Literal[
    "door", "knocking", "seated", "removed", "moved", "elsewhere", "closed", "stopped"
]


class Choice(TypedDict):
    move: str
    label: Message


class Ballot(TypedDict):
    round: int
    choices: list[Choice]
    chosen: str | None
    isOpen: bool


class Task(TypedDict):
    activity: str
    state: object  # A table's or a sheet's snapshot.
    ballot: NotRequired[Ballot]


class Screen(TypedDict):
    """All that a student's page shows."""

    stage: Stage
    language: str | None
    name: NotRequired[str]
    task: NotRequired[Task | None]
    number: NotRequired[int]  # The teacher sees the same one.
    matches: NotRequired[list[str] | None]  # Null in a room with no roster.
    says: NotRequired[Message | None]


class Bar(TypedDict):
    label: str | Message
    count: int
    isRight: bool
    names: list[str]


class Asked(TypedDict):
    kind: Literal["ask"]
    html: str  # Made from the teacher's Markdown, with no raw HTML.
    svg: str | None
    varies: bool
    choices: list[str]
    step: Literal["covered", "spread", "answer"]
    answered: int
    bars: list[Bar]
    hasAnswer: bool
    answer: str | None  # Null until it is shown.
    right: int
    solution: str


class Pooled(TypedDict):
    kind: Literal["run"]
    picture: Picture | None  # Null until the experiment's cell is run again.
    shufflers: int
    settings: list[str]  # The places of its slider.
    place: int
    hasLaw: bool


class Player(TypedDict):
    name: str | None
    online: bool
    games: list[tuple[Status, int]]
    turned: list[int]  # For each game, the cards that have left the stock.


class Board(TypedDict):
    kind: Literal["play"]
    cards: int
    players: list[Player]  # The furthest first.


class Outcome(Choice):
    votes: int | None  # Null while the vote is open.
    mayPlay: bool
    chance: Chance | None
    isBest: bool


class Voted(TypedDict):
    kind: Literal["vote"]
    table: object
    round: int
    isOpen: bool
    voted: int
    choices: list[Outcome]
    champion: Message | None


class Cell(TypedDict):
    state: Literal["blank", "begun", "done", "right", "mended", "wrong", "stuck"]
    figure: int  # Tries, shuffles or cards up.


class Column(TypedDict):
    kind: Literal["question", "experiment", "table"]
    number: int  # Among those of its kind.
    html: str


class Row(TypedDict):
    name: str | None
    online: bool
    cells: list[Cell]


class Grid(TypedDict):
    kind: Literal["give"]
    title: str
    columns: list[Column]
    rows: list[Row]


Shown: TypeAlias = Asked | Pooled | Board | Voted | Grid


class Person(TypedDict):
    seat: str
    name: str | None
    online: bool
    removed: bool


class Knock(TypedDict):
    """A device that asks for a seat which is taken."""

    number: int
    name: str | None
    online: bool  # Whether the seat's own device is connected.


class Snapshot(Receipt):
    """A teacher's view. It holds no name until the teacher shows them."""

    kind: Literal["room"]
    language: str | None
    title: str
    url: str
    qr: list[str]  # Rows of "0" and "1".
    isLocal: bool  # Only this computer can open the link.
    otherHosts: list[str]
    locked: bool
    showsNames: bool
    people: list[Person]
    absent: list[str]
    knocks: list[Knock]
    shown: Shown | None  # Null in the lobby.
    isCurrent: bool
    needsCell: bool  # An experiment on the screens cannot run until its cell is run again.
    ended: Message | None


class SwitchAction(TypedDict):
    type: Literal["names", "lock"]
    on: bool


class SeatAction(TypedDict):
    type: Literal["remove", "bring_back"]
    seat: str


class RenameAction(TypedDict):
    type: Literal["rename"]
    seat: str
    name: str


class KnockAction(TypedDict):
    type: Literal["admit", "refuse"]
    number: int


class ResumeAction(TypedDict):
    type: Literal["resume"]


class StepAction(TypedDict):
    """It names where to go, so that a double click goes no further than a single one."""

    type: Literal["step"]
    to: str | int


Action: TypeAlias = (
    SwitchAction | SeatAction | RenameAction | KnockAction | ResumeAction | StepAction
)

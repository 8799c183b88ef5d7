"""What a room sends to a student's page and to the teacher's views, and what comes back."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..protocol import Message, Numbered, Receipt
from ..sheet.experiment_protocol import Picture
from ..sheet.protocol import BoardGrid
from ..table.protocol import Chance, Status

Stage: TypeAlias = Literal[
    "door", "knocking", "renaming", "seated", "removed", "moved", "closed", "stopped"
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


class Passage(TypedDict):
    """A worksheet's text, or one of its figures."""

    html: NotRequired[str]
    svg: NotRequired[str]


class Screen(TypedDict):
    """All that a student's page shows."""

    stage: Stage
    language: str | None
    version: NotRequired[str]
    name: NotRequired[str]  # At the door, the one that the student has come to change.
    task: NotRequired[Task | None]
    story: NotRequired[list[Passage]]  # In a lesson, what stands before the task.
    isPaused: NotRequired[bool]
    number: NotRequired[int]  # The teacher sees the same one.
    matches: NotRequired[list[str] | None]  # Null in a room with no roster.
    says: NotRequired[Message | None]


class PlainMessage(TypedDict):
    """A ping only asks for news. To leave is to go back to the door, for another name."""

    type: Literal["ping", "leave"]


class FindMessage(TypedDict):
    type: Literal["find"]
    typed: str


class JoinMessage(TypedDict):
    type: Literal["join"]
    name: str


class CastVote(TypedDict):
    round: int
    move: str


class Actions(TypedDict):
    client: NotRequired[str]  # A vote has none.
    actions: list[Numbered | CastVote]


class ActMessage(TypedDict):
    type: Literal["act"]
    activity: str
    batch: Actions


PhoneMessage: TypeAlias = PlainMessage | FindMessage | JoinMessage | ActMessage


class Sender(TypedDict):
    """What a page adds to each message that it posts. The answer is a `Screen`."""

    secret: str
    seen: NotRequired[str]  # The version of its screen. If there is no newer, the answer is empty.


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
    choices: list[str]  # HTML, as is the answer. Once the bars show, they are those bars' labels.
    step: Literal["covered", "spread", "answer"]
    answered: int
    bars: list[Bar]
    earlier: list[Bar]  # The first vote on the same move, before its board.
    board: BoardGrid | None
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
    closes: list[int]  # The questions whose keys the law would show.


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


ActivityView: TypeAlias = Asked | Pooled | Board | Voted | Grid


class Person(TypedDict):
    seat: str
    name: str | None
    online: bool
    removed: bool


class Knock(TypedDict):
    """A device that asks for a seat which is taken, or for a new name for its own."""

    number: int
    name: str
    newName: str | None
    online: bool  # Whether the seat's own device is connected.


class Offer(TypedDict):
    """A question to the teacher about an edit, with the words on its two buttons."""

    id: str
    says: Message
    same: Message
    other: Message


class Listed(TypedDict):
    key: str
    title: str
    isDropped: bool


NextStep: TypeAlias = Literal[
    "start", "go_on", "spread", "answer", "law", "count", "play", "part", "own_pace"
]


class Cue(TypedDict):
    """A worksheet's note to the teacher."""

    html: str
    minutes: int | None


class Trouble(TypedDict):
    """Those who have given one wrong answer to one question."""

    question: int
    typed: str
    names: list[str]
    stuck: list[str]  # They have tried three times or more.


class OnTheShelf(TypedDict):
    key: str
    title: str


class Desk(TypedDict):
    """What only the teacher sees."""

    projector: str | None
    activity: str | None
    isLocal: bool  # Only this computer can open the students' link.
    takesEight: bool  # The link is on Windows' own hotspot, which takes eight devices.
    otherHosts: list[str]
    stamp: int
    next: NextStep | None
    canGoBack: bool
    needsCell: bool  # An experiment on the screens cannot run until its code is given again.
    cues: list[Cue]
    troubles: list[Trouble]
    people: list[Person]
    roster: list[str]
    absent: list[str]
    knocks: list[Knock]
    offers: list[Offer]
    activities: list[Listed]
    worksheets: list[OnTheShelf]
    printed: str | None  # A page to print, until the browser says that it has it.


class Quoted(TypedDict):
    question: str  # as HTML
    text: str


class Snapshot(Receipt):
    """What the projector shows. It holds no name unless the teacher has put the names on it."""

    kind: Literal["room"]
    language: str | None
    title: str
    url: str
    qr: list[str]  # Rows of "0" and "1".
    locked: bool
    isPaused: bool
    showsLink: bool
    showsNames: bool
    people: list[Person]
    story: list[Passage]
    shown: ActivityView | None
    progress: tuple[int, int] | None  # A lesson's step, and its number of steps.
    projected: Quoted | None  # A written answer that the teacher has picked.
    ended: Message | None
    desk: Desk | None  # Null at the projector's address.


class SwitchAction(TypedDict):
    type: Literal["names", "lock", "pause", "link"]
    on: bool


class PaceAction(TypedDict):
    type: Literal["next", "back", "own_pace"]
    stamp: int


class SheetAction(TypedDict):
    type: Literal["teach", "give", "print"]
    sheet: str


class AskAction(TypedDict):
    type: Literal["ask"]
    text: str
    answer: str
    choices: str


class PlayAction(TypedDict):
    type: Literal["play"]
    count: int
    difficulty: str
    hints: bool
    undo: bool


class RosterAction(TypedDict):
    type: Literal["roster"]
    text: str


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


class PlainAction(TypedDict):
    type: Literal["printed", "close"]


class DecideAction(TypedDict):
    type: Literal["decide"]
    offer: str
    same: bool


class ActivityAction(TypedDict):
    type: Literal["resume", "reset", "drop", "restore"]
    activity: str


class StepAction(TypedDict):
    """It names where to go, so that a double click goes no further than a single one."""

    type: Literal["step"]
    to: str | int


Action: TypeAlias = (
    SwitchAction
    | PaceAction
    | SheetAction
    | AskAction
    | PlayAction
    | RosterAction
    | SeatAction
    | RenameAction
    | KnockAction
    | PlainAction
    | DecideAction
    | ActivityAction
    | StepAction
)

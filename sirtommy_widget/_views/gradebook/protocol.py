"""What a gradebook's screen is sent, and what it asks for. Its sentences come ready worded."""

from typing import Literal, TypeAlias, TypedDict

from ..protocol import Receipt

File: TypeAlias = tuple[str, str]  # Its name, and its bytes in base64.
Target: TypeAlias = tuple[str, str]  # A student's id, or else "" and a spelling's id.
Verdict: TypeAlias = Literal["doubtful", "written", "wrong", "right", "noted"]


class Spelling(TypedDict):
    typed: str
    right: str | None  # Its own variant's key, if the question has several.
    names: list[str]


class Group(TypedDict):
    """Answers of one kind, which one decision serves."""

    id: str
    targets: list[Target]
    spellings: list[Spelling]
    verdict: Verdict  # The checker's.
    checked: float | None  # The checker's points.
    given: float | None  # The teacher's.
    comment: str


class Cell(TypedDict):
    typed: str
    points: float | None
    own: float | None  # The points that the teacher gave to this very student.
    comment: str
    waits: bool


class Summary(TypedDict):
    id: str
    text: str
    worth: float  # 0 for a prediction.
    waiting: int
    share: float | None  # Of the points that its marked answers could have had.


class Question(Summary):
    html: str
    position: str | None
    solution: str
    right: str | None
    rightInCopy: str | None  # Null unless the teacher has corrected it.
    choices: list[str]
    varies: bool
    isWritten: bool
    groups: list[Group]
    cells: list[Cell | None]  # One for each student.


class Total(TypedDict):
    points: float | None  # Null if nothing was handed in.
    outOf: float
    waiting: int


class Piece(TypedDict):
    id: str
    title: str
    questions: list[Summary]
    totals: list[Total]  # One for each student.


class Student(TypedDict):
    id: str
    name: str
    isListed: bool


class Unknown(TypedDict):
    """A name that is not on the roster."""

    id: str
    name: str
    near: list[str]  # The names that it may stand for.


class Offer(TypedDict):
    """A question to the teacher about an edit, with the words on its two buttons."""

    id: str
    says: str
    same: str
    other: str


class Contents(TypedDict):
    students: list[Student]
    pieces: list[Piece]
    opened: str | None  # The piece whose questions are given in full.
    questions: list[Question]
    offers: list[Offer]
    unknown: list[Unknown]
    joined: list[tuple[str, str, str]]  # Each accepted spelling's id, itself, and whose it is.
    dropped: list[tuple[str, str]]  # The id and the title of each piece that is left out.
    notes: list[str]  # What does not count, and what to check.
    projected: str | None


class Reply(TypedDict):
    """What came of an action that has more to tell than the marks do."""

    client: str
    seq: int
    says: str
    file: File | None


class Snapshot(Receipt):
    kind: Literal["gradebook"]
    title: str
    language: str
    isLive: bool  # Whether its room is open.
    changes: int  # How many were made on this screen.
    canUndo: bool  # Whether the last answer to an offer can be taken back.
    contents: Contents | None  # Null while the file cannot be read.
    trouble: str | None
    reply: Reply | None


class Bare(TypedDict):
    type: Literal["refresh", "undo"]


class OnPiece(TypedDict):
    type: Literal["open", "drop", "bring_back"]
    piece: str


class OnQuestion(TypedDict):
    piece: str
    question: str


class Mark(OnQuestion):
    type: Literal["mark"]
    targets: list[Target]
    points: float | str | None  # What was typed, if that is no number. It is refused.
    comment: str


class CorrectKey(OnQuestion):
    type: Literal["key"]
    key: str | int | None  # A number is a button's place. Null takes the correction back.


class Project(OnQuestion):
    type: Literal["project"]
    text: str | None


class Decide(TypedDict):
    type: Literal["decide"]
    offer: str
    same: bool


class Identify(TypedDict):
    type: Literal["identify"]
    student: str
    whose: str  # A student's id. Its own puts it on the roster, and "" takes a spelling back.


class Add(TypedDict):
    type: Literal["collect", "roster"]
    text: str
    files: list[File]


class Download(TypedDict):
    type: Literal["download"]
    what: Literal["workbook", "csv", "feedback", "report"]


Action: TypeAlias = (
    Bare | OnPiece | Mark | CorrectKey | Project | Decide | Identify | Add | Download
)

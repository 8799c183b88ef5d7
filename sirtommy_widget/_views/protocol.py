"""What crosses between Python and the browser, for every kind of widget.

Each kind adds a protocol module of its own. `python -m tools.typescript` makes the TypeScript from
them all, and a test fails when the two disagree. Only plain annotations belong in them.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

Card: TypeAlias = str  # The rank's number, then the suit's letter: "12H".
Param: TypeAlias = "str | int | Message | list[Param]"


class Message(TypedDict):
    """Something to say, as a catalogue key, so that each view words it in its own language."""

    key: str
    params: dict[str, Param]


class Rules(TypedDict):
    piles: int
    ranks: int
    suits: int


class Refusal(TypedDict):
    client: str
    seq: int
    says: Message


class Receipt(TypedDict):
    """What Python has made of the actions so far."""

    epoch: int  # Counts the changes that outdate an action.
    acknowledged: dict[str, int]  # The last action that was taken from each client.
    refusal: Refusal | None


class Numbered(TypedDict):
    """What the browser's queue adds to each action."""

    seq: int
    epoch: int  # That of the snapshot which the player saw.
    otherwise: NotRequired[object]  # The fields to try instead, if the move is illegal.


class Copy(TypedDict):
    """A student's work as one connection had it at one moment. The browser never looks inside."""

    writer: str
    revision: int
    work: object


class Keeping(TypedDict):
    """What the browser is to store. docs/records.md specifies the stored form."""

    student: str  # It is the same for every spelling of the name.
    copy: Copy
    absorbed: dict[str, int]  # By writer, the latest revision that this copy takes in.


class StudentWork(TypedDict):
    """A worksheet or an assignment, which a student signs and hands in."""

    id: str
    name: str | None
    keeping: Keeping | None
    line: str | None


class SignAction(TypedDict):
    """The copies are all that the browser has of this work. Python picks the student's own."""

    type: Literal["sign"]
    name: str
    copies: list[Copy]


class MergeAction(TypedDict):
    type: Literal["merge"]
    copies: list[Copy]


class CorrectAction(TypedDict):
    type: Literal["correct_name"]
    name: str
    taken: list[str]  # The names under which the browser has copies of this work.


class LeaveAction(TypedDict):
    type: Literal["leave"]


StudentAction: TypeAlias = SignAction | MergeAction | CorrectAction | LeaveAction

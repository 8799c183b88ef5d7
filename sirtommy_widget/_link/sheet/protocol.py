"""What crosses between a worksheet and the browser."""

from typing import Literal, TypeAlias, TypedDict

from ..protocol import Message, Receipt
from ..table.protocol import Snapshot as TableSnapshot
from .experiment_protocol import ExperimentAction, ExperimentState

Html: TypeAlias = str  # Made in Python from Markdown, with raw HTML off.
Mark: TypeAlias = Literal["right", "rough", "wrong", "noted", "unread"]


class TextBlock(TypedDict):
    kind: Literal["text"]
    html: Html


class FigureBlock(TypedDict):
    kind: Literal["figure"]
    svg: str


class AbsentBlock(TypedDict):
    """An experiment that this copy of the worksheet has no code for."""

    kind: Literal["absent"]
    title: str


class QuestionBlock(TypedDict):
    """It holds a nudge, the right answer and the solution only once they are earned."""

    kind: Literal["question"]
    number: int
    html: Html
    position: str | None  # An SVG.
    choices: list[str | Message]  # With none, the answer is typed.
    wantsWords: bool
    isPrediction: bool
    isJudged: bool  # Whether an answer gets its verdict at once.
    isAnswered: bool
    isOpen: bool
    typed: str | int | None  # A number is a button's place.
    tries: int
    mark: Mark | None
    says: Message | None
    nudge: str | None
    offersSolution: bool
    answer: str | None
    solution: Html | None


class ExperimentBlock(TypedDict):
    kind: Literal["experiment"]
    state: ExperimentState


class TableBlock(TypedDict):
    kind: Literal["table"]
    state: TableSnapshot


Block: TypeAlias = (
    TextBlock | FigureBlock | AbsentBlock | QuestionBlock | ExperimentBlock | TableBlock
)


class Copy(TypedDict):
    """The work as one connection had it at one moment. The browser never looks inside."""

    writer: str
    revision: int
    work: object
    solved: list[int]  # The parts whose solutions were shown.


class Keeping(TypedDict):
    """What the browser is to store. docs/records.md specifies the stored form."""

    copy: Copy
    absorbed: dict[str, int]  # By writer, the latest revision that this copy takes in.
    formerName: str | None  # All the work under that name has moved to the present one.


class Snapshot(Receipt):
    kind: Literal["sheet"]
    id: str
    title: str | None  # A lone part has none.
    language: str | None
    asksName: bool  # If so, the browser keeps the work, and the student hands it in.
    name: str | None
    blocks: list[Block]  # Empty until there is a name, if one is asked for.
    keeping: Keeping | None
    line: str | None


class AnswerAction(TypedDict):
    type: Literal["answer"]
    part: int
    given: str | int
    language: str  # In Russian a comma can only be a decimal one.


class SolutionAction(TypedDict):
    type: Literal["solution"]
    part: int


class ShuffleAction(TypedDict):
    type: Literal["experiment"]
    part: int
    action: ExperimentAction


class TableAction(TypedDict):
    type: Literal["table"]
    part: int
    batch: object


class SignAction(TypedDict):
    """The copies are those that the browser holds under that name."""

    type: Literal["sign"]
    name: str
    copies: list[Copy]


class MergeAction(TypedDict):
    type: Literal["merge"]
    copies: list[Copy]


class CorrectAction(TypedDict):
    type: Literal["correct_name"]
    name: str


class LeaveAction(TypedDict):
    type: Literal["leave"]


Action: TypeAlias = (
    AnswerAction
    | SolutionAction
    | ShuffleAction
    | TableAction
    | SignAction
    | MergeAction
    | CorrectAction
    | LeaveAction
)

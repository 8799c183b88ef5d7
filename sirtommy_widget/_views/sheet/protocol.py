"""What crosses between a worksheet and the browser."""

from typing import Literal, TypeAlias, TypedDict

from ..protocol import Message, Receipt, StudentAction, StudentWork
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


class BoardGrid(TypedDict):
    orders: list[str]
    columns: list[list[bool | None]]  # For each pile, whether each order was won.
    chances: list[str | None]  # A column has one once it is full.


class PlayedCell(TypedDict):
    cell: int  # Cells are numbered down each column in turn.
    key: str  # It is the `part` of this table's actions.
    table: TableSnapshot
    task: Message
    says: Message | None  # Null until the game is over.
    mayRetry: bool
    isDone: bool


class OwnBoard(TypedDict):
    grid: BoardGrid | None  # A shared board is on the projector.
    played: PlayedCell | None


class QuestionBlock(TypedDict):
    """It holds a nudge, the right answer and the solution only once they are earned."""

    kind: Literal["question"]
    number: int
    html: Html
    position: str | None  # An SVG.
    choices: list[str | Message]  # With none, the answer is typed.
    # For each choice that is a move, its place in the picture: left, top, width and height.
    targets: list[list[float] | None]
    board: OwnBoard | None
    unit: str
    instruction: Message | None  # How the answer must be written.
    wantsWords: bool
    longest: int | None  # If it takes a few sentences, how many characters they may have.
    isPrediction: bool
    isJudged: bool  # Whether an answer gets its verdict at once.
    isAnswered: bool
    isOpen: bool
    typed: str | int | None  # A number is a button's place.
    tries: int
    mark: Mark | None
    says: Message | None
    nudge: str | None  # HTML, as are the choices that are not messages.
    offersSolution: bool
    answer: str | None
    solution: Html | None


class ExperimentBlock(TypedDict):
    kind: Literal["experiment"]
    state: ExperimentState


class BenchRun(TypedDict):
    """Each list has rule A and then rule B."""

    deals: int
    wins: list[int]
    intervals: list[tuple[float, float]]
    only: list[int]  # The deals that this rule alone won.
    better: int | None


class Watched(TypedDict):
    side: int
    svg: str
    says: list[Message]
    isOver: bool


class BenchBlock(TypedDict):
    kind: Literal["bench"]
    switches: int
    rules: list[list[int]]  # The switches that are on, counted from 1.
    sizes: list[int]
    runs: list[BenchRun | None]
    isBusy: bool
    watched: Watched | None


class TableBlock(TypedDict):
    kind: Literal["table"]
    state: TableSnapshot


Block: TypeAlias = (
    TextBlock
    | FigureBlock
    | AbsentBlock
    | QuestionBlock
    | ExperimentBlock
    | BenchBlock
    | TableBlock
)


class Snapshot(Receipt, StudentWork):
    kind: Literal["sheet"]
    formerId: str  # An earlier release kept its work under this id.
    title: str | None  # A lone part has none.
    language: str | None
    asksName: bool  # If so, the browser keeps the work, and the student hands it in.
    blocks: list[Block]  # Empty until there is a name, if one is asked for.
    parts: list[str]  # Each block's id, which is empty for a text or a figure.
    moved: dict[str, str]  # The ids that parts have now, by those that they had.


class AnswerAction(TypedDict):
    type: Literal["answer"]
    part: str
    given: str | int
    language: str  # In Russian a comma can only be a decimal one.


class SolutionAction(TypedDict):
    type: Literal["solution"]
    part: str


class ShuffleAction(TypedDict):
    type: Literal["experiment"]
    part: str
    action: ExperimentAction


class BenchVerb(TypedDict):
    do: Literal["switch", "run", "watch", "step"]
    value: int


class BenchAction(TypedDict):
    type: Literal["experiment"]
    part: str
    action: BenchVerb


class CellAction(TypedDict):
    type: Literal["cell"]
    part: str
    cell: int | None  # With null, Python picks one.


class TableAction(TypedDict):
    type: Literal["table"]
    part: str
    batch: object


Action: TypeAlias = (
    AnswerAction
    | SolutionAction
    | ShuffleAction
    | BenchAction
    | CellAction
    | TableAction
    | StudentAction
)

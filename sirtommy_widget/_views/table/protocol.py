"""What crosses between a table and the browser."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from ..protocol import Card, Message, Receipt, Rules, StudentAction, StudentWork

# A "set" table keeps to its games, and the browser stores none. A "secret" one also hides which.
Mode: TypeAlias = Literal["free", "set", "secret"]
Panel: TypeAlias = Literal["odds", "coach", "history", "habits", "help"]
Status: TypeAlias = Literal["playing", "won", "lost"]
# How a deal counts in the tally. One that was "shown" before it was played never counts.
Result: TypeAlias = Literal["playing", "won", "lost", "shown"]
Verdict: TypeAlias = Literal["winnable", "unwinnable", "undecided"]


class LegalMove(TypedDict):
    move: str
    pile: int | None
    kind: Literal["draw", "place", "build"]
    card: NotRequired[Card]
    foundation: NotRequired[int]  # Where a build goes.
    buries: NotRequired[list[Card]]  # What a placement would bury.
    note: NotRequired[Message]  # The same in words.
    deadline: NotRequired[int]  # What the card would get there.


class Gesture(TypedDict):
    says: Message
    python: str


class Settings(TypedDict):
    auto_draw: bool
    auto_build: bool
    undo: bool
    hints: bool
    chance_bar: bool
    deadlines: bool
    language: str | None
    panel: Panel | None
    unchosen: list[str]  # Those that the browser may set as the player last had them.


class Chance(TypedDict):
    value: float
    exact: bool
    shown: str


class Deadline(TypedDict):
    place: int
    due: bool  # It must be the next of its rank to go up, or is already too late.


class Option(TypedDict):
    label: Message
    chance: Chance
    reason: Message


class Hint(TypedDict):
    move: str | None
    says: Message
    terms: list[str]  # Those in the sentence whose meaning can be opened.
    piles: list[Chance]
    options: list[Option]  # Best first, with those that come to the same thing as one.


class Mistake(TypedDict):
    at: int
    number: int  # That of the card being played.
    mark: Literal["inaccuracy", "mistake", "blunder"]
    before: float
    loss: float
    fall: str  # The chance before and after, to be shown.
    move: Message
    better: Message
    reason: Message


class Review(TypedDict):
    points: list[tuple[int, float]]  # The chance of winning after so many moves.
    summary: list[Message]
    marks: list[Mistake]  # Worst first.
    peek: Message | None  # The solver's verdict, until a new move outdates it.
    scope: Message | None  # What was reviewed, unless that is the whole game on the table.
    strayed: bool  # Whether the game on the table has left the line that was reviewed.
    retrying: bool  # Whether it has left the game that was first played.


class Peek(TypedDict):
    verdict: Verdict | Literal["thinking"]
    backTo: int | Literal["thinking", "never", "undecided"] | None  # The last winnable position.
    card: NotRequired[int]  # How many cards had been turned there.


class Habit(TypedDict):
    kind: str
    points: int  # Of the chance of winning, lost in an average game.
    count: int
    hasPuzzles: bool


class StudiedGame(TypedDict):
    accuracy: float
    won: bool


class Habits(TypedDict):
    games: list[StudiedGame]  # Oldest first.
    habits: list[Habit]  # Costliest first.


class Progress(TypedDict):
    """How far a player has got with puzzles. The browser keeps it, and gives it back."""

    seed: int
    score: int


class Exercise(TypedDict):
    kind: Literal["puzzle", "lesson", "retry"]
    title: Message
    says: Message | None  # The task or the verdict. Null once the player has gone on.
    terms: list[str]
    right: bool | None  # Null unless a verdict is shown.
    at: int
    hasNext: bool
    move: NotRequired[str]  # The right one, after a wrong answer.
    piles: NotRequired[list[Chance]]
    theme: NotRequired[str | None]
    progress: NotRequired[Progress | None]


class Coach(TypedDict):
    hint: Hint | None
    chance: Chance | None
    knot: Message | None  # The cards that lock each other at the end of a lost game.
    canFinish: bool
    canReview: bool
    peek: Peek | None
    review: Review | Literal["thinking"] | None
    habits: Habits | Literal["thinking"] | None


class Plan(TypedDict):
    """What the table's strategy would do now."""

    name: str
    move: str | None
    says: Message | None
    numbers: list[str | None]  # A rating's for each pile, or null where the game would lock.
    piles: list[Chance]  # The champion's, to go beside them.
    judged: bool  # The champion may be asked about its moves.
    disagreement: Message | None  # What the champion would do, if that is clearly better.
    failed: bool
    printed: str
    outdated: bool  # Its function has been defined anew.


class NextCard(TypedDict):
    ranks: list[int]
    fitting: int
    of: int


class Odds(TypedDict):
    unseen: list[int]
    answer: NextCard | None  # Null while it is covered, and once the stock is empty.


class KeptGame(TypedDict):
    """A game for the browser to store. docs/records.md specifies the stored form."""

    id: str
    replaces: str | None  # The stored game from which this one was resumed.
    kernel: str
    deal: str | None
    record: str | None  # Without it, only that kernel can bring the game back.
    redo: str | None  # The record with the moves that can be redone, if there are any.
    rules: Rules
    moves: int
    status: Status
    score: int
    by_hand: bool
    strategy: str | None
    handled: int  # When the player last acted on it here, in milliseconds, or 0.
    result: Result | None  # Its deal's, if that has one yet.


class SetDeal(TypedDict):
    deal: str  # On a secret table, its place in the list, from 1.
    status: Status
    score: int


class Assignment(StudentWork):
    deals: list[SetDeal]
    current: str | None  # The one on the table.
    practising: bool  # Whether the game on the table is a later try, which is not handed in.
    ended: dict[str, bool]  # Whether each game is over, by a key that any assignment gives it.


class Snapshot(Receipt):
    """All that the front end needs to draw, and never the stock's order."""

    kind: Literal["table"]
    mode: Mode
    rules: Rules
    deal: str | None  # Text, since JavaScript's numbers stop at 2^53.
    record: str | None  # Only a numbered deal's, since any other holds the deck.
    status: Status
    score: int
    stock: int
    card: Card | None
    piles: list[list[Card]]
    foundations: list[list[Card]]
    wanted: list[list[Card]]  # For each foundation, the face-up cards of the rank that it needs.
    buried: list[Card]
    deadlines: dict[Card, Deadline] | None  # Null unless they are shown.
    standard: bool  # Whether the rules are.
    moves: list[LegalMove]
    at: int  # The moves played.
    length: int  # The moves known: the rest can be redone.
    last: Gesture | None
    undos: int
    strategy: str | None  # The last one that played a card in this game.
    attempt: str  # This game's `id` among the kept ones.
    kernel: str
    kept: list[KeptGame]  # This game, after the last few that were left.
    assignment: Assignment | None  # Its games are stored apart from the others.
    untouched: bool  # Whether the player has yet to play in the game on the table.
    hasPrevious: bool
    plan: Plan | None
    watching: bool
    offTheLine: bool  # Whether the winning line was shown, and the game has left it.
    exercise: Exercise | None
    coach: Coach | None  # Null on a table without hints.
    odds: Odds | None  # Null when hidden.
    settings: Settings


class MoveAction(TypedDict):
    type: Literal["move"]
    move: str
    card: NotRequired[Card]


class SeekAction(TypedDict):
    type: Literal["seek", "revisit", "try_again"]
    at: int


class WalkAction(TypedDict):
    type: Literal["walk"]
    by: Literal[1, -1]


class WatchAction(TypedDict):
    type: Literal["watch"]
    on: bool


class DealAction(TypedDict):
    type: Literal["new_deal"]
    deal: NotRequired[str]


class GradedAction(TypedDict):
    type: Literal["graded_deal"]
    difficulty: Literal["easy", "medium", "hard"]


class OpenAction(TypedDict):
    type: Literal["open_record"]
    text: str


class SetAction(TypedDict):
    type: Literal["set", "recall"]
    name: str
    value: str | bool | None


class PlayAction(TypedDict):
    type: Literal["transfer", "step", "take_new_strategy", "undo", "redo"]


class MenuAction(TypedDict):
    type: Literal["restart", "todays_deal", "previous_game", "forget", "record"]


class ResumeAction(TypedDict):
    type: Literal["resume"]
    id: str
    record: str | None
    strategy: str | None
    by_hand: bool
    review: bool
    redo: str | None
    practice: NotRequired[bool]  # Its deal has ended or been shown, so it counts for nothing.


class GoToDealAction(TypedDict):
    type: Literal["go_to_deal"]
    deal: str


class HelpAction(TypedDict):
    type: Literal["reveal", "hint", "peek", "show_line", "finish", "review", "original"]


class PuzzleAction(TypedDict):
    type: Literal["puzzle"]
    theme: str | None
    progress: Progress | None


class HabitsAction(TypedDict):
    type: Literal["habits"]
    records: list[str]


class ExerciseAction(TypedDict):
    type: Literal["lesson", "next_exercise", "leave_exercise"]


Action: TypeAlias = (
    MoveAction
    | SeekAction
    | WalkAction
    | WatchAction
    | DealAction
    | GradedAction
    | OpenAction
    | SetAction
    | PlayAction
    | MenuAction
    | ResumeAction
    | StudentAction
    | GoToDealAction
    | HelpAction
    | PuzzleAction
    | HabitsAction
    | ExerciseAction
)


class Reply(TypedDict):
    """The answer to the action "record", sent to one client as a message."""

    client: str
    record: str

"""A game that counts, a player's totals, and what does not count."""

from collections.abc import Iterator, Sequence
from dataclasses import InitVar, dataclass, field
from statistics import fmean

from ..._game.game import Game
from ..._game.record import Unplayed
from ..._rules.deals import Deal
from ..._rules.moves import Move
from ..._rules.position import Position, check, turned
from .accuracy import Accuracies


@dataclass(frozen=True)
class Entry:
    """One player's game, as its record replays. `row` says where it was found.

    >>> line = st.hand_in("Ann", st.Game(2).finish(st.strategies.closest))
    >>> st.collect(line).finished[0]
    Entry(name='Ann', deal=2, score=52, status='won', hints=0, undos=0, row=1)
    """

    name: str
    deal: Deal | None
    score: int
    status: str
    hints: int
    undos: int
    row: int | str
    record: str = field(repr=False)
    accuracies: InitVar[Accuracies | None] = None

    def __post_init__(self, accuracies: Accuracies | None) -> None:
        vars(self)["_accuracies"] = accuracies or Accuracies()

    @property
    def accuracy(self) -> float | None:
        """The review's accuracy, from 0 to 1, or None under rules that the champion cannot play.

        An unfinished game has 0.
        """
        accuracies: Accuracies = vars(self)["_accuracies"]
        return accuracies.of(self.record)

    def game(self) -> Game:
        """Open the game itself, to review it or to put it on a table.

        >>> line = st.hand_in("Ann", st.Game(2).finish(st.strategies.closest))
        >>> st.collect(line).finished[0].game().status
        'won'
        """
        return Game.from_record(self.record)


@dataclass(frozen=True)
class Standing:
    """One player's totals over their finished games.

    >>> line = st.hand_in("Ann", st.Game(2).finish(st.strategies.closest))
    >>> st.collect(line).leaderboard[0]
    Standing(name='Ann', games=1, wins=1, cards=52, hints=0, undos=0)
    """

    name: str
    games: int
    wins: int
    cards: int
    hints: int
    undos: int
    entries: InitVar[Sequence[Entry]] = ()

    def __post_init__(self, entries: Sequence[Entry]) -> None:
        vars(self)["_entries"] = entries

    @property
    def accuracy(self) -> float | None:
        """The mean accuracy of the player's games, with 0 for each one unfinished or left out."""
        known = [entry.accuracy for entry in vars(self)["_entries"] if entry.accuracy is not None]
        return fmean(known) if known else None


def standing_of(name: str, finished: Sequence[Entry]) -> Standing:
    return Standing(
        name,
        games=len(finished),
        wins=sum(entry.status == "won" for entry in finished),
        cards=sum(entry.score for entry in finished),
        hints=sum(entry.hints for entry in finished),
        undos=sum(entry.undos for entry in finished),
        entries=finished,
    )


@dataclass(frozen=True)
class Problem:
    """Something that does not count: its `row` (or file), whose it is, and the `cause`.

    >>> st.collect("STMY1-4X13").problems[0].cause
    'The record is cut short. Copy all of it, from STMY to END.'
    """

    row: int | str
    name: str
    cause: str


def positions(game: Unplayed) -> Iterator[tuple[Position, Move | None]]:
    """Each position with the move made from it. Many times quicker than making a `Game`."""
    position, stock = game.start.layout.position, iter(game.start.layout.stock)
    for move in game.moves:
        yield position, move
        if move.kind == "draw":
            check(position, move)
            position = turned(position, next(stock).rank)
        else:
            position = position.after(move)
    yield position, None

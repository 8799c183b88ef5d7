"""A game that counts, with its accuracy, a player's totals, and what does not count."""

from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from itertools import groupby
from statistics import fmean

from ..._core.deals import Deal
from ..._core.game import Game
from ..._core.record import read_record, unpack
from ..._core.report import progress_bar
from ..._players.champion.judge import Judge, has_advice
from ..._players.coach.mistakes import accuracy_of, weighed_moves


class Accuracies:
    def __init__(self) -> None:
        self.records: list[str] = []  # those of the games that count
        self._known: dict[str, float | None] = {}

    @property
    def are_known(self) -> bool:
        return bool(self.records) and self._known.keys() >= set(self.records)

    def of(self, record: str) -> float | None:
        """Asking for one works out all, under one progress bar. An interrupt loses none."""
        if record not in self._known:
            waiting = [r for r in dict.fromkeys([record, *self.records]) if r not in self._known]
            with progress_bar(len(waiting), wanted=None, unit="class.unit") as advance:
                for _, records in groupby(sorted(waiting), key=lambda record: unpack(record).start):
                    judge = Judge()  # games on one deal often begin alike
                    for each in records:
                        self._known[each] = _accuracy(each, judge)
                        advance(1)
        return self._known[record]


def _accuracy(record: str, judge: Judge) -> float | None:
    history = read_record(record)
    if not has_advice(history.start.position):
        return None
    if not history.is_over:  # any more, and giving up could beat playing on
        return 0.0
    return accuracy_of(weighed_moves(history, judge))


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

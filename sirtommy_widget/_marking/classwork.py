"""A class's games: the leaderboard, the plot and the exports."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from .._display.chart import Chart
from .._display.report import Frame, Report, Reported, data_frame
from .._errors import whole_number
from .._files import as_path, write_atomically
from .._game.history import History
from .._language import number, say
from .class_chart import class_chart
from .disagreements import Disagreement, find_disagreements
from .entries import Entry, Problem

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("name", "deal", "score", "status", "hints", "undos")
_ROWS_SHOWN = 50


@dataclass(frozen=True)
class Standing:
    """One player's totals over their finished games.

    >>> line = st.Game(2).finish(st.strategies.closest).record()
    >>> st.collect(f"Ann: {line}").leaderboard[0]
    Standing(name='Ann', games=1, wins=1, cards=52, hints=0, undos=0)
    """

    name: str
    games: int
    wins: int
    cards: int
    hints: int
    undos: int


class Classwork(Reported):
    """What `collect` returns: a class's games.

    `finished` and `unfinished` list the games that count, and `problems` all that does not.
    `games` and `wins` count the finished ones. Games on one deal share its luck, so their win rate
    gets no interval.

    >>> line = st.Game(2).finish(st.strategies.closest).record()
    >>> work = st.collect(f"Ann: {line}\\nBo: {line}")
    >>> work.games, work.wins
    (2, 2)
    """

    def __init__(self, deals: dict[History, list[Entry]], problems: list[Problem]) -> None:
        self._deals = deals
        self._entries = [entry for entries in deals.values() for entry in entries]
        self._entries.sort(key=lambda entry: entry.row if isinstance(entry.row, int) else 0)
        self.finished = [entry for entry in self._entries if entry.status != "playing"]
        self.unfinished = [entry for entry in self._entries if entry.status == "playing"]
        self.problems = problems
        self.games = len(self.finished)
        self.wins = sum(entry.status == "won" for entry in self.finished)

    @property
    def leaderboard(self) -> list[Standing]:
        """The players by wins, then by cards up, then by the least help taken."""
        players: defaultdict[str, list[tuple[int, ...]]] = defaultdict(list)
        for game in self.finished:
            players[game.name].append((1, game.status == "won", game.score, game.hints, game.undos))
        standings = [
            Standing(name, *map(sum, zip(*rows, strict=True))) for name, rows in players.items()
        ]
        return sorted(standings, key=lambda s: (-s.wins, -s.cards, s.hints + s.undos, s.name))

    def disagreements(self, count: int = 3) -> list[Disagreement]:
        """Find the positions in which the class was most split.

        Args:
            count: How many to find, at most.

        >>> line = st.Game(2).finish(st.strategies.closest).record()
        >>> st.collect(f"Ann: {line}").disagreements()
        []
        """
        return find_disagreements(self._deals.values(), whole_number("count", count, 1, 100))

    def plot(self) -> "Figure":
        """Draw the class beside the built-in strategies, deal by deal.

        >>> line = st.Game(2).finish(st.strategies.closest).record()
        >>> figure = st.collect(f"Ann: {line}").plot()
        """
        return self._chart().drawn()

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each game. An unfinished one is "playing".

        >>> line = st.Game(2).finish(st.strategies.closest).record()
        >>> st.collect(f"Ann: {line}").to_frame().status.tolist()
        ['won']
        """
        # Left to guess, pandas would turn deal numbers beside a None into rounded floats.
        frame = data_frame(self._rows(), columns=_COLUMNS, dtype=object)
        return frame.astype(dict.fromkeys(("score", "hints", "undos"), int))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write a row for each game, for a spreadsheet. No name in it will run as a formula.

        Args:
            path: The file to write.

        >>> line = st.Game(2).finish(st.strategies.closest).record()
        >>> st.collect(f"Ann: {line}").to_csv("marks.csv")
        """
        text = io.StringIO()
        safe = [("'" + name if name[0] in "=+-@" else name, *rest) for name, *rest in self._rows()]
        csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
            [_COLUMNS, *safe]
        )
        write_atomically(as_path(path), "\ufeff" + text.getvalue())  # Excel needs the mark

    def _chart(self) -> Chart:
        return class_chart(self._deals)

    def _rows(self) -> list[list[Any]]:
        return [[getattr(entry, column) for column in _COLUMNS] for entry in self._entries]

    def _odd_games(self) -> list[str]:
        """Where a class shares deals, a game that nobody else played may be an easy one."""
        lone = [entries[0].name for entries in self._deals.values() if len(entries) == 1]
        if not 0 < 2 * len(lone) < len(self._entries):
            return []
        return [say("class.lone", names=list(dict.fromkeys(lone))[:_ROWS_SHOWN])]

    def _report(self) -> Report:
        board = self.leaderboard
        lead = say(
            "class.lead", games=number(self.games), wins=number(self.wins), players=len(board)
        )
        head = [
            say(f"class.{name}") for name in ("player", "games", "wins", "cards", "hints", "undos")
        ]
        rows = [list(map(str, astuple(standing))) for standing in board[:_ROWS_SHOWN]]
        unfinished = (
            say("class.at_row", row=e.row, name=e.name, text=say("class.stopped", score=e.score))
            for e in self.unfinished
        )
        problems = (
            say("class.at_row", row=p.row, name=p.name, text=p.cause) for p in self.problems
        )
        notes = [
            *_more(len(board), "leaderboard"),
            *self._odd_games(),
            *_section("unfinished", unfinished),
            *_section("problems", problems),
            *_section("disagreements", map(repr, self.disagreements())),
        ]
        return Report(lead, [head, *rows], notes)


def _section(name: str, lines: Iterable[str]) -> list[str]:
    listed = [f"• {line}" for line in lines]
    return (
        [say(f"class.{name}"), *listed[:_ROWS_SHOWN], *_more(len(listed), name)] if listed else []
    )


def _more(count: int, attribute: str) -> list[str]:
    if count <= _ROWS_SHOWN:
        return []
    return [say("class.more", left=count - _ROWS_SHOWN, attribute=attribute)]

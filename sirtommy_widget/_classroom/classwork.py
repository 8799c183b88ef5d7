"""A class's games: the leaderboard, the plot and the exports."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from .._display.report import Report, Reported, data_frame
from .._errors import WrongType, quoted, whole_number
from .._game.files import as_path, write_atomically
from .._game.history import History
from .._language import number, say
from .._rules.deals import canonical_deal
from .disagreements import Disagreement, find_disagreements
from .entries import Entry, Problem, sort_out
from .sheets import Columns
from .sources import submissions

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("name", "deal", "score", "status", "hints", "undos")
_ROWS_SHOWN = 50


@dataclass(frozen=True)
class Standing:
    """One player's totals over their finished games."""

    name: str
    games: int
    wins: int
    cards: int
    hints: int
    undos: int


class Classwork(Reported):
    """A class's games. Those on one deal are not independent trials, so there is no interval.

    `finished` and `unfinished` list the games that count, and `problems` all that does not.
    `games` and `wins` count the finished ones.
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
        """The positions where the class was most split, each with its `game` and `choices`."""
        return find_disagreements(self._deals.values(), whole_number("count", count, 1, 100))

    def plot(self) -> "Figure":
        """The class beside the built-in strategies, deal by deal."""
        from .class_plot import class_plot

        return class_plot(self._deals)

    def to_frame(self) -> Any:
        """A pandas frame with a row a game; an unfinished one has the status "playing"."""
        # Left to guess, pandas would turn deal numbers beside a None into rounded floats.
        frame = data_frame(self._rows(), columns=_COLUMNS, dtype=object)
        return frame.astype(dict.fromkeys(("score", "hints", "undos"), int))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write those rows for a spreadsheet, in which no name will run as a formula."""
        text = io.StringIO()
        safe = [("'" + name if name[0] in "=+-@" else name, *rest) for name, *rest in self._rows()]
        csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(
            [_COLUMNS, *safe]
        )
        write_atomically(as_path(path), "\ufeff" + text.getvalue())  # Excel needs the mark

    def _rows(self) -> list[list[Any]]:
        return [[getattr(entry, column) for column in _COLUMNS] for entry in self._entries]

    def _odd_games(self) -> list[str]:
        """Where a class shares deals, a game that nobody else played may be an easy one."""
        lone = [entries[0].name for entries in self._deals.values() if len(entries) == 1]
        few = 0 < 2 * len(lone) < len(self._entries)
        return [say("class.lone", names=list(dict.fromkeys(lone))[:_ROWS_SHOWN])] * few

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
    return [say("class.more", left=count - _ROWS_SHOWN, attribute=attribute)] * (
        count > _ROWS_SHOWN
    )


def collect(
    path_or_text: str | PathLike[str],
    *,
    name: str | int | Sequence[str | int] | None = None,
    record: str | int | None = None,
    deals: Iterable[int | str] | None = None,
) -> Classwork:
    """Read a class's records from a CSV or xlsx export, pasted text, or a folder of saved games.

    Every record is replayed, and a player's first try at a deal counts. The name and record
    columns are found by themselves, or given by heading or by number from 0. With `deals`, only
    standard games on those numbers count. The limit is 20 MB.
    """
    if isinstance(deals, str) or not isinstance(deals, Iterable | None):
        raise WrongType("class.not_deals", value=quoted(deals))
    set_deals = None if deals is None else set(map(canonical_deal, deals))
    return Classwork(*sort_out(submissions(path_or_text, Columns(name, record)), set_deals))

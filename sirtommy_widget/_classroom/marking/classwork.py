"""A class's work: the report, the plot and the exports."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..._base.errors import BadInput, quoted, warn, whole_number
from ..._base.files import as_path
from ..._base.seals import CSV_COLUMNS, write_csv, write_workbook
from ..._base.words import Message, number, percent, say
from ..._display.chart import Chart
from ..._display.plotting import plotted
from ..._display.report import Frame, Report, Reported, data_frame
from ..._game.record import unpack
from ..._rules.rules import STANDARD
from .class_chart import class_chart
from .disagreements import Disagreement, deal_name, find_disagreements
from .entries import Standing
from .feedback import write_feedback
from .gradebook import gradebook
from .ledger import Ledger, place
from .matches import matches
from .paper_report import Pooled, pooled_chart, question_reports, student_rows
from .papers import Answer, Papers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROWS_SHOWN = 50


class Classwork(Reported):
    """What `collect` returns: a class's games and answers.

    `finished` and `unfinished` list the games that count, and `problems` all that does not.
    `games` and `wins` count the finished ones. Games on one deal share its luck, so their win rate
    gets no interval.

    With a worksheet, `answers` lists each answer that was given.

    With a roster, `missing` lists those who handed in nothing. `near_misses` maps each name that is
    not on the roster to the names that it may stand for.

    >>> game = st.Game(2).finish(st.strategies.closest)
    >>> work = st.collect(st.hand_in("Ann", game) + st.hand_in("Bo", game))
    >>> work.games, work.wins
    (2, 2)
    """

    _notes: Sequence[Message] = ()  # a pickle may have none
    _pooled: Pooled | None = None

    def __init__(
        self, ledger: Ledger, notes: Sequence[Message], pooled: Pooled | None = None
    ) -> None:
        self._ledger, self._notes, self._pooled = ledger, notes, pooled
        self._deals, self._entries = ledger.deals, ledger.entries
        self.finished = [entry for entry in self._entries if entry.status != "playing"]
        self.unfinished = [entry for entry in self._entries if entry.status == "playing"]
        self.problems = ledger.problems
        listed = ledger.roster.names
        self.missing = [name for name in listed if name not in ledger.handed_in]
        others = [name for name in ledger.handed_in if name not in {*listed, *ledger.unnamed}]
        self.near_misses = {name: ledger.roster.near(name) for name in others if listed}
        self.games = len(self.finished)
        self.wins = sum(entry.status == "won" for entry in self.finished)

    @property
    def answers(self) -> list[Answer]:
        """The answers to a worksheet, student by student. A question left out has none."""
        return self._ledger.papers.answers() if self._ledger.papers else []

    @property
    def leaderboard(self) -> list[Standing]:
        """The players by wins, then by cards up, then by the least help taken."""
        standings = map(self._ledger.standing, {game.name for game in self.finished})
        return sorted(standings, key=lambda s: (-s.wins, -s.cards, s.hints + s.undos, s.name))

    def disagreements(self, count: int = 3) -> list[Disagreement]:
        """Find the positions in which the class was most split.

        Args:
            count: How many to find, at most.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> st.collect(line).disagreements()
        []
        """
        return find_disagreements(self._deals.values(), whole_number("count", count, 1, 100))

    def plot(self) -> "Figure":
        """Draw the class beside the built-in strategies, deal by deal.

        For a worksheet, draw how each question went, and the class's experiments and wins pooled.
        An experiment with a slider is drawn at its most used setting.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> figure = st.collect(line).plot()
        """
        return plotted(self._chart())

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each game. An unfinished one is "playing".

        If any game is under rules other than the standard ones, a last column gives the rules.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> st.collect(line).to_frame().status.tolist()
        ['won']
        """
        # Left to guess, pandas would turn deal numbers beside a None into rounded floats.
        columns, *rows = self._rows()
        frame = data_frame(rows, columns=columns, dtype=object)
        return frame.astype(dict.fromkeys(("score", "hints", "undos"), int))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write a row for each game, for a spreadsheet. No name in it will run as a formula.

        Args:
            path: The file to write. An earlier export is replaced only if it is unedited.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> st.collect(line).to_csv("marks.csv")
        """
        if self.answers:
            warn("paper.csv_has_games")
        text = io.StringIO()
        safe = [("'" + name if name[0] in "=+-@" else name, *rest) for name, *rest in self._rows()]
        csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC).writerows(safe)
        write_csv(as_path(path), text.getvalue())

    def to_excel(self, path: str | PathLike[str]) -> None:
        """Write a gradebook: a row for each student, and sheets of the problems and the games.

        A worksheet adds a column for each question, and a sheet of all that was typed.

        Args:
            path: The file to write, which ends in .xlsx. An earlier gradebook is replaced only if
                it is unedited.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> st.collect(line, roster=["Ann", "Bo"]).to_excel("marks.xlsx")
        """
        file = as_path(path)
        if file.suffix.lower() != ".xlsx":
            raise BadInput("gradebook.not_xlsx", value=quoted(file.name))
        write_workbook(file, gradebook(self._ledger, [*self._cautions(), *self._matches]))

    def feedback(self, folder: str | PathLike[str]) -> list[Path]:
        """Write a web page for each student who handed in, and list the files.

        Args:
            folder: Where they go. It is made if need be. Earlier pages are replaced only if all of
                them are unedited.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> [page.name for page in st.collect(line).feedback("feedback")]
        ['Ann.html']
        """
        return write_feedback(self._ledger, as_path(folder))

    @cached_property
    def _matches(self) -> list[str]:
        return list(matches(self._deals))

    def _cautions(self) -> list[str]:
        """What the teacher should check before trusting the names and the totals."""
        cautions = []
        if games := sum(entry.name in self._ledger.unnamed for entry in self._entries):
            cautions.append(say("class.no_senders", games=games))
        cautions += map(str, self._notes)
        for rules in dict.fromkeys(s.rules for s in self._deals if s.rules != STANDARD):
            starts = (start for start in self._deals if start.rules == rules)
            names = sorted({entry.name for start in starts for entry in self._deals[start]})
            cautions.append(say("class.other_rules", names=names, **asdict(rules)))
        if papers := self._ledger.papers:
            cautions += (say("paper.renamed", name=a, former=b) for a, b in papers.renamed.items())
        return cautions

    def _chart(self) -> Chart:
        if worksheet := self._worksheet():
            return pooled_chart(*worksheet, self.finished)
        return class_chart(self._deals)

    def _rows(self) -> list[list[Any]]:
        """The headings, and a row for each game."""
        rows = [[*CSV_COLUMNS], *([getattr(e, c) for c in CSV_COLUMNS] for e in self._entries)]
        if all(start.rules == STANDARD for start in self._deals):
            return rows
        rules = ["rules", *(repr(unpack(entry.record).start.rules) for entry in self._entries)]
        return [[*row, last] for row, last in zip(rows, rules, strict=True)]

    def _odd_games(self) -> list[str]:
        """Where a class shares deals, a game that nobody else played may be an easy one."""
        lone = [entries[0].name for entries in self._deals.values() if len(entries) == 1]
        if not 0 < 2 * len(lone) < len(self._entries):
            return []
        return [say("class.lone", names=list(dict.fromkeys(lone))[:_ROWS_SHOWN])]

    def __repr__(self) -> str:
        return "\n\n".join(report.text() for report in self._reports())

    def _repr_html_(self) -> str:
        return '<div style="height:1em"></div>'.join(report.html() for report in self._reports())

    def _worksheet(self) -> tuple[Papers, Pooled] | None:
        """None if there are only games to show."""
        papers, pooled = self._ledger.papers, self._pooled
        return (
            (papers, pooled) if papers and pooled and (papers.questions or pooled.tables) else None
        )

    def _reports(self) -> list[Report]:
        if not (worksheet := self._worksheet()):
            return [self._report()]
        papers, pooled = worksheet
        to_read = (
            say("paper.to_read", name=name, question=number, typed=typed)
            for name in papers.marked
            for number, typed in papers.to_read(name).items()
        )
        notes = [*self._remarks(), *_section("to_read", to_read, more="class.more_gaps")]
        lead = say("paper.lead", students=len(papers.marked), questions=len(papers.graded))
        rows = student_rows(papers) if papers.marked and papers.questions else []
        return [
            Report(lead, rows, notes),
            *question_reports(papers),
            *pooled.tables,
            *([self._games_report([])] if self.finished else []),
        ]

    def _report(self) -> Report:
        return self._games_report(self._remarks())

    def _games_report(self, remarks: list[str]) -> Report:
        board = self.leaderboard
        lead = say(
            "class.lead", games=number(self.games), wins=number(self.wins), players=len(board)
        )
        head = [
            say(f"class.{name}") for name in ("player", "games", "wins", "cards", "hints", "undos")
        ]
        rows = [list(map(str, astuple(standing))) for standing in board[:_ROWS_SHOWN]]
        if self._ledger.accuracies.are_known:
            head.append(say("class.accuracy"))
            for row, standing in zip(rows, board, strict=False):
                row.append("" if standing.accuracy is None else percent(standing.accuracy, 0))
        notes = [
            *_more(len(board), "leaderboard"),
            *remarks,
            *([say("class.matches"), *(f"• {m}" for m in self._matches)] if self._matches else []),
            *_section("disagreements", map(repr, self.disagreements())),
        ]
        if not board and self._ledger.handed_in:
            return Report(
                say("class.none_finished", players=len(self._ledger.handed_in)), [], notes
            )
        return Report(lead, [head, *rows], notes)

    def _remarks(self) -> list[str]:
        """Who is missing, and what does not count."""
        unfinished = (
            _at(e.name, e.row, say("class.stopped", deal=deal_name(start), score=e.score))
            for start, entries in self._deals.items()
            for e in entries
            if e.status == "playing"
        )
        not_listed = (
            f"{name}. {say('class.perhaps', names=near)}" if near else name
            for name, near in self.near_misses.items()
        )
        ledger = self._ledger
        gaps = (f"{name}. {gap}" for name in ledger.handed_in if (gap := ledger.lacking(name)))
        return [
            *self._cautions(),
            *self._odd_games(),
            *_section("missing", self.missing),
            *_section("gaps", gaps, more="class.more_gaps"),
            *_section("near_misses", not_listed),
            *_section("unfinished", unfinished),
            *_section("problems", (_at(p.name, p.row, p.cause) for p in self.problems)),
        ]


def _at(name: str, row: int | str, text: str) -> str:
    return f"{name}: {text}" if place(row) in name else f"{name}, {place(row)}: {text}"


def _section(name: str, lines: Iterable[str], more: str = "class.more") -> list[str]:
    listed = [f"• {line}" for line in lines]
    if not listed:
        return []
    return [say(f"class.{name}"), *listed[:_ROWS_SHOWN], *_more(len(listed), name, more)]


def _more(count: int, attribute: str, key: str = "class.more") -> list[str]:
    if count <= _ROWS_SHOWN:
        return []
    return [say(key, left=count - _ROWS_SHOWN, attribute=attribute)]

"""`collect`, and its result: a view of the gradebook in which all the work is one piece."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..._core.chart import Chart
from ..._core.errors import warn, whole_number
from ..._core.files import CSV_COLUMNS, as_path
from ..._core.plotting import plotted
from ..._core.record import unpack
from ..._core.report import Frame, data_frame
from ..._core.rules import STANDARD, Rules
from ..worksheet import Worksheet
from .book import Book
from .entries import Entry, Problem, Standing
from .exports import workbook_path, write_marks, write_rows
from .feedback import write_feedback
from .game_report import Disagreement, class_chart, find_disagreements
from .gradebook import Gradebook, in_memory
from .marks import Answer, Marks, marks_of
from .question_report import pooled_chart
from .report import class_reports, is_about_games, workbook_notes

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Classwork:
    """What `collect` returns: a class's games and answers.

    Games on one deal share its luck, so their win rate gets no interval.

    `gradebook` is the `Gradebook` that it shows. Your own decisions are made there.

    >>> game = st.Game(2).finish(st.strategies.closest)
    >>> work = st.collect(st.hand_in("Ann", game) + st.hand_in("Bo", game))
    >>> work.games, work.wins
    (2, 2)
    """

    def __init__(self, gradebook: Gradebook, read: Callable[[], Book]) -> None:
        self.gradebook, self._read = gradebook, read
        self._known = marks_of(read())

    @property
    def _marks(self) -> Marks:
        if (book := self._read()) is not self._known.book:
            self._known = marks_of(book)
        return self._known

    @property
    def answers(self) -> list[Answer]:
        """The answers to a worksheet, student by student. A question left out has none."""
        return self._marks.answers()

    @property
    def finished(self) -> list[Entry]:
        """The games that count and have ended."""
        return [entry for entry in self._marks.games.entries if entry.status != "playing"]

    @property
    def unfinished(self) -> list[Entry]:
        """The games that count and have not ended."""
        return [entry for entry in self._marks.games.entries if entry.status == "playing"]

    @property
    def games(self) -> int:
        """How many games are `finished`."""
        return len(self.finished)

    @property
    def wins(self) -> int:
        """How many of them were won."""
        return sum(entry.status == "won" for entry in self.finished)

    @property
    def problems(self) -> list[Problem]:
        """All that does not count, with the cause."""
        return self._marks.problems

    @property
    def missing(self) -> list[str]:
        """Those on the roster who handed in nothing."""
        return self._marks.missing

    @property
    def near_misses(self) -> dict[str, list[str]]:
        """For each name that is not on the roster, the names that it may stand for."""
        return self._marks.near_misses

    @property
    def leaderboard(self) -> list[Standing]:
        """The players by wins, then by cards up, then by the least help taken."""
        return self._marks.games.leaderboard()

    def disagreements(self, count: int = 3) -> list[Disagreement]:
        """Find the positions in which the class was most split.

        Args:
            count: How many to find, at most.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> st.collect(line).disagreements()
        []
        """
        deals = self._marks.games.deals.values()
        return find_disagreements(deals, whole_number("count", count, 1, 100))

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
        write_rows(path, self._rows())

    def to_excel(self, path: str | PathLike[str]) -> None:
        """Write a gradebook: a row for each student, and sheets of the problems and the games.

        A worksheet adds a column for each question, and a sheet of all that was typed.

        Args:
            path: The file to write, which ends in .xlsx. An earlier gradebook is replaced only if
                it is unedited.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> st.collect(line, roster=["Ann", "Bo"]).to_excel("marks.xlsx")
        """
        write_marks(workbook_path(path), self._marks, workbook_notes(self._marks))

    def feedback(self, folder: str | PathLike[str]) -> list[Path]:
        """Write a web page for each student who handed in, and list the files.

        Args:
            folder: Where they go. It is made if need be. Earlier pages are replaced only if all of
                them are unedited.

        >>> line = st.hand_in("Ann", [st.Game(2).finish(st.strategies.closest)])
        >>> [page.name for page in st.collect(line).feedback("feedback")]
        ['Ann.html']
        """
        return write_feedback([self._marks], as_path(folder))

    def __repr__(self) -> str:
        return "\n\n".join(it.text() for it in class_reports(self._marks, "work.gradebook"))

    def _repr_html_(self, gradebook: str | None = "work.gradebook") -> str:
        reports = class_reports(self._marks, gradebook)
        return '<div style="height:1em"></div>'.join(report.html() for report in reports)

    def _chart(self) -> Chart:
        if is_about_games(self._marks):
            return class_chart(self._marks.games.deals)
        return pooled_chart(self._marks, self.finished)

    def _rows(self) -> list[list[Any]]:
        """The headings, and a row for each game."""
        entries = self._marks.games.entries
        rows = [[*CSV_COLUMNS], *([getattr(e, c) for c in CSV_COLUMNS] for e in entries)]
        if all(start.rules == STANDARD for start in self._marks.games.deals):
            return rows
        rules = ["rules", *(repr(unpack(entry.record).start.rules) for entry in entries)]
        return [[*row, last] for row, last in zip(rows, rules, strict=True)]


def collect(
    path_or_text: str | PathLike[str] | Sequence[str],
    *,
    name: str | int | Sequence[str | int] | None = None,
    record: str | int | None = None,
    deals: Iterable[int | str] | None = None,
    roster: Iterable[str] | str | PathLike[str] | None = None,
    encoding: str | None = None,
    rules: Rules | None = None,
    worksheet: Worksheet | None = None,
) -> Classwork:
    """Read a class's work. Every game is replayed, and a player's first try at a deal counts.

    Args:
        path_or_text: A text, sheet, notebook, folder or zip with hand-in lines or records in it,
            or a list of lines.
        name: The column of names for plain records, by its heading or its number from 0. A list
            joins columns.
        record: The column of plain records. Clearly headed columns are found without help.
        deals: The deal numbers that were set. With it, no other game counts.
        roster: The students' names, or a file of them.
        encoding: That of the text files, such as "cp1250". UTF-8, UTF-16, Windows-1251 and
            Windows-1252 are recognised without it.
        rules: The rules that were set. With `deals` alone, they are the standard ones.
        worksheet: Your own copy of the worksheet that was set. The answers are marked against it.

    >>> line = st.hand_in("lee ann", [st.Game(2).finish(st.strategies.closest)])
    >>> work = st.collect(f"Here is mine: {line}", roster=["Ann Lee", "Bo Smith"])
    >>> work.leaderboard[0].name, work.missing
    ('Ann Lee', ['Bo Smith'])
    """
    gradebook, keeper = in_memory(roster, encoding)
    gradebook.collect(
        path_or_text,
        worksheet=worksheet,
        deals=deals,
        rules=rules,
        name=name,
        record=record,
        encoding=encoding,
    )
    return Classwork(gradebook, keeper.read)

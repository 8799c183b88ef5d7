"""The gradebook that a teacher holds."""

from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from ..._core.deals import canonical_deal
from ..._core.errors import BadInput, WrongType, quoted, warn, whole_number
from ..._core.files import as_path, checked_encoding
from ..._core.names import checked_name, folded
from ..._core.report import Frame, Report, Reported, data_frame
from ..._core.rules import Rules, checked_rules
from ..._core.words import say
from ..question import Shown
from ..reading.sheets import NAME_KINDS, Columns, kind_of
from ..reading.sources import Reader
from ..worksheet import Worksheet, id_of
from . import decisions
from .activity import Activity
from .book import Book, title_of
from .entries import Problem
from .exports import workbook_path, write_book, write_rows
from .feedback import write_feedback
from .filing import file_work
from .keeping import Keeper, OnDisk
from .marks import Answer, Marks, marks_of, names_in, pieces_in, seated_in, sections_of
from .report import book_report, workbook_notes
from .students import Roster, Student


class Gradebook(Shown, Reported):
    """A class's marks for all its work, in the file that its room uses too. Nothing listens.

    As a cell's last value it is a screen, on which you collect, mark and export.

    Every change is written at once. The file is locked only during a call, and a gradebook can be
    used beside its open room. A worksheet is named by its title, as the gradebook shows it.

    Args:
        path: The class's file, such as "9B.room". It is made if it is not there.
        roster: The students' names, or a file of them. The file remembers it, and [] removes it.

    >>> sheet = st.Worksheet("Suits", [st.Question("How many suits are there?", answer=4)])
    >>> book = st.Gradebook("9B.room", roster=["Anna Lee", "Bo Smith"])
    >>> book.collect(sheet.hand_in("lee anna", [4]), worksheet=sheet).missing
    ['Bo Smith']
    """

    _known: tuple[Book, list[Marks]] | None = None

    def __init__(
        self,
        path: str | PathLike[str],
        *,
        roster: Iterable[str] | str | PathLike[str] | None = None,
    ) -> None:
        self._keeper: Keeper = OnDisk(as_path(path).resolve())
        reader = Reader(Columns(), None)
        self._use(roster_of(roster, reader), reader)

    @property
    def answers(self) -> list[Answer]:
        """Every answer, worksheet by worksheet. Each worksheet numbers its own questions."""
        return [answer for marks in self._sections() for answer in marks.answers()]

    @property
    def missing(self) -> list[str]:
        """Those on the roster who have neither handed anything in nor joined the room."""
        book = self._keeper.read()
        present = set(seated_in(book)).union(*(marks.handed_in for marks in self._sections()))
        return [name for name in book.students.roster.people if name not in present]

    @property
    def problems(self) -> list[Problem]:
        """All that does not count, with the cause."""
        return [problem for marks in self._sections() for problem in marks.problems]

    def collect(
        self,
        path_or_text: str | PathLike[str] | Sequence[str],
        *,
        worksheet: Worksheet | None = None,
        deals: Iterable[int | str] | None = None,
        rules: Rules | None = None,
        name: str | int | Sequence[str | int] | None = None,
        record: str | int | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Add what the class has handed in. Doing it twice changes nothing.

        Args:
            path_or_text, deals, rules, name, record, encoding: As for `st.collect`.
            worksheet: Your copy of it. It replaces the last one. To do only that, collect [].

        >>> line = st.hand_in("Ann", st.Game(2).finish(st.strategies.closest))
        >>> st.Gradebook("9B.room").collect(line, deals=[2]).problems
        []
        """
        if not isinstance(worksheet, Worksheet | None):
            raise WrongType("paper.not_a_worksheet", value=quoted(worksheet))
        if isinstance(deals, str) or not isinstance(deals, Iterable | None):
            raise WrongType("class.not_deals", value=quoted(deals))
        set_deals = None if deals is None else list(map(canonical_deal, deals))
        rules = None if rules is None else checked_rules(rules)
        reader = Reader(Columns(name, record), checked_encoding(encoding))
        is_only_a_copy = worksheet and isinstance(path_or_text, list) and not path_or_text
        items = (
            []
            if is_only_a_copy
            else reader.submissions(path_or_text, self._keeper.read().students.roster.student)
        )

        def file(book: Book) -> None:
            file_work(book, items, worksheet, set_deals, rules)
            _note_encodings(book, reader)

        self._keeper.change(file)
        return self

    def mark(
        self,
        name: str,
        worksheet: str | Worksheet,
        *,
        question: int = 1,
        points: float | None = None,
        comment: str | None = None,
    ) -> None:
        """Have the last word on one answer. With no points and no comment, take that word back.

        Args:
            name: The student.
            worksheet: Its title.
            question: Its number, from 1.
            points: From 0 to what the question is worth. With None, they stay as they are.
            comment: What the student's feedback page is to say.

        >>> sheet = st.Worksheet("Suits", [st.Question("How many suits are there?", answer=4)])
        >>> book = st.Gradebook("9B.room").collect(sheet.hand_in("Bo", [2]), worksheet=sheet)
        >>> book.mark("Bo", "Suits", question=1, points=0.5, comment="Those are the colours.")
        >>> book.answers[0].points
        0.5
        """

        def decide(book: Book) -> None:
            student, activity = _student(book, name), _activity(book, worksheet)
            id = activity.outline[_number(activity, question) - 1]
            old = decisions.mark_on(book, student, activity, id)
            if points is None and not comment:
                decisions.give(book, old, None, "")
            else:
                given = old.points if points is None else points
                decisions.give(book, old, given, old.comment if comment is None else comment)

        self._keeper.change(decide)

    def same_student(self, typed_name: str, roster_name: str | None) -> None:
        """Count all that comes under one name as another student's, from now on too.

        Args:
            typed_name: A name that is not on the roster, as the gradebook shows it.
            roster_name: Whose it is. None makes it a student of its own again.

        >>> book = st.Gradebook("9B.room", roster=["Anna Lee"])
        >>> book.collect(st.hand_in("Annie", st.Game(2))).same_student("Annie", "Anna Lee")
        >>> book.missing
        []
        """

        def decide(book: Book) -> None:
            typed = _student(book, typed_name, is_spelling=True)
            book.students.join(typed, "" if roster_name is None else _student(book, roster_name))

        self._keeper.change(decide)

    def same_question(
        self, worksheet: str | Worksheet, question: int, *, earlier: int | None = None
    ) -> None:
        """Say that a reworded question is still the same one, so that its answers are marked.

        Args:
            worksheet: Its title.
            question: Its number now.
            earlier: The number that it had, if several questions may have become this one.

        >>> old, new = (st.Worksheet("Deck", [st.Question("Ranks?", 13), st.Question(text, 4)])
        ...             for text in ("Siuts?", "Suits?"))
        >>> book = st.Gradebook("9B.room").collect(old.hand_in("Bo", [13, 4]), worksheet=new)
        >>> book.same_question("Deck", 2)
        >>> book.answers[1].right
        True
        """
        self._keeper.change(partial(_decide, worksheet, question, earlier, is_same=True))

    def new_question(
        self, worksheet: str | Worksheet, question: int, *, earlier: int | None = None
    ) -> None:
        """Say that a reworded question is a new one. The earlier answers leave the totals.

        Args:
            worksheet, question, earlier: As for `same_question`.

        >>> old, new = (st.Worksheet("Deck", [st.Question("Ranks?", 13), st.Question(text, 4)])
        ...             for text in ("Aces?", "Suits?"))
        >>> book = st.Gradebook("9B.room").collect(old.hand_in("Bo", [13, 4]), worksheet=new)
        >>> book.new_question("Deck", 2)
        >>> len(book.answers)
        1
        """
        self._keeper.change(partial(_decide, worksheet, question, earlier, is_same=False))

    def same_worksheet(self, earlier: str | Worksheet, later: str | Worksheet) -> None:
        """Say that one activity corrects another, so that the work on both counts together.

        Args:
            earlier: The title of the one that is corrected.
            later: The title of the correction.

        >>> old, new = (st.Worksheet(title, [st.Question("Ranks?", 13)])
        ...             for title in ("Dek", "Deck"))
        >>> book = st.Gradebook("9B.room").collect(old.hand_in("Bo", [13]), worksheet=new)
        >>> book.same_worksheet("Dek", "Deck")
        >>> book.answers[0].worksheet
        'Deck'
        """
        self._keeper.change(
            lambda book: decisions.correct(book, _activity(book, earlier), _activity(book, later))
        )

    def reset(self, worksheet: str | Worksheet) -> None:
        """Begin an activity afresh, as after a rehearsal. `bring_back` restores its work.

        Args:
            worksheet: Its title.

        >>> book = st.Gradebook("9B.room").collect(st.hand_in("Ann", st.Game(2)))
        >>> book.reset("Games")
        """
        self._keeper.change(
            lambda book: decisions.reset(book, _activity(book, worksheet, own=True))
        )

    def drop(self, worksheet: str | Worksheet) -> None:
        """Take an activity out of the marks. Its work stays in the file.

        Args:
            worksheet: Its title.

        >>> book = st.Gradebook("9B.room").collect(st.hand_in("Ann", st.Game(2)))
        >>> book.drop("Games")
        """
        self._keeper.change(
            lambda book: book.activities.keep(_activity(book, worksheet, own=True), is_dropped=True)
        )

    def bring_back(self, worksheet: str | Worksheet) -> None:
        """Undo the latest `drop` or `reset` of an activity.

        Args:
            worksheet: Its title.

        >>> book = st.Gradebook("9B.room").collect(st.hand_in("Ann", st.Game(2)))
        >>> book.drop("Games")
        >>> book.bring_back("Games")
        """

        def restore(book: Book) -> None:
            dropped = [it for it in book.activities.all.values() if it.is_dropped]
            found = _named(book, dropped[::-1], worksheet, "gradebook.not_dropped")
            book.activities.keep(found, is_dropped=False)

        self._keeper.change(restore)

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each student, and a column of points for each title.

        Work that was not handed in is NaN. Where only games were set, each win is a point.

        >>> line = st.hand_in("Ann", st.Game(2).finish(st.strategies.closest))
        >>> float(st.Gradebook("9B.room").collect(line).to_frame().loc["Ann", "Games"])
        1.0
        """
        titles, totals = self._totals()
        frame = data_frame(list(totals.values()), columns=titles, index=list(totals), dtype=float)
        return frame.rename_axis("name")

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write the roster's own columns with the points after them, for Canvas or Moodle.

        Args:
            path: The file to write. An earlier export is replaced only if it is unedited.

        >>> st.Gradebook("9B.room", roster=["Ann", "Bo"]).to_csv("marks.csv")
        """
        (titles, totals), book = self._totals(), self._keeper.read()
        own = {name: _cells(book.students[id]) for id, name in names_in(book).items()}
        headings = list(dict.fromkeys(heading for cells in own.values() for heading in cells))
        headings = headings or [(say("paper.student"), 0)]
        for_name = next((it for it in headings if kind_of(it[0]) in NAME_KINDS), headings[0])
        rows = (
            [*((own[name] or {for_name: name}).get(it, "") for it in headings), *points]
            for name, points in totals.items()
        )
        write_rows(path, [[*(heading for heading, _ in headings), *titles], *rows])

    def to_excel(self, path: str | PathLike[str]) -> None:
        """Write a workbook: a summary, and a sheet for each piece of work. Totals are formulas.

        Args:
            path: The file to write, which ends in .xlsx. An earlier workbook is replaced only if
                it is unedited.

        >>> st.Gradebook("9B.room", roster=["Ann", "Bo"]).to_excel("marks.xlsx")
        """
        file, pieces, whole = workbook_path(path), self._pieces(), marks_of(self._keeper.read())
        write_book(file, whole, pieces, workbook_notes(whole))

    def feedback(self, folder: str | PathLike[str]) -> list[Path]:
        """Write a web page for each student who has work, and list the files.

        Args:
            folder: Where they go. Earlier pages are replaced only if all of them are unedited.

        >>> book = st.Gradebook("9B.room").collect(st.hand_in("Ann", st.Game(2)))
        >>> [page.name for page in book.feedback("feedback")]
        ['Ann.html']
        """
        return write_feedback(list(self._pieces().values()), as_path(folder))

    def _report(self) -> Report:
        return book_report(marks_of(self._keeper.read()), self._pieces())

    def _use(self, roster: Roster | None, reader: Reader) -> None:
        def use(book: Book) -> None:
            if roster is not None:
                book.students.use_roster(roster)
            _note_encodings(book, reader)

        self._keeper.change(use)

    def _sections(self) -> list[Marks]:
        book = self._keeper.read()
        if not self._known or self._known[0] is not book:
            self._known = book, sections_of(book)
        return self._known[1]

    def _pieces(self) -> dict[str, Marks]:
        return pieces_in(self._sections())

    def _totals(self) -> tuple[list[str], dict[str, list[float | None]]]:
        pieces, names = self._pieces(), names_in(self._keeper.read()).values()
        if waiting := sum(len(it.waiting(name)) for it in pieces.values() for name in names):
            warn("gradebook.waiting", answers=waiting)
        return list(pieces), {name: [it.total(name)[0] for it in pieces.values()] for name in names}


def gradebook_at(place: Path | Book) -> Gradebook:
    """One on a file that it has not yet opened, or on a book with no file."""
    gradebook = Gradebook.__new__(Gradebook)
    gradebook._keeper = OnDisk(place) if isinstance(place, Path) else place  # noqa: SLF001
    return gradebook


def keeper_of(gradebook: Gradebook) -> Keeper:
    return gradebook._keeper  # noqa: SLF001


def in_memory(roster: object, encoding: str | None) -> tuple[Gradebook, Book]:
    reader, keeper = Reader(Columns(), checked_encoding(encoding)), Book({})
    gradebook = gradebook_at(keeper)
    listed = roster_of(roster, reader)
    if listed and not listed.people:
        raise BadInput("class.empty_roster")
    gradebook._use(listed, reader)  # noqa: SLF001
    return gradebook, keeper


def roster_of(given: object, reader: Reader | None = None) -> Roster | None:
    """Only an empty list makes an empty one."""
    if given is None or (isinstance(given, list) and not given):
        return None if given is None else Roster()
    roster = Roster((reader or Reader(Columns(), None)).roster(given))
    if not roster.people:
        raise BadInput("class.empty_roster")
    return roster


def _cells(student: Student) -> dict[tuple[str, int], str]:
    """By the heading, and by how many columns before it have the same one."""
    headings = [heading for heading, _ in student.columns]
    return {(it, headings[:at].count(it)): cell for at, (it, cell) in enumerate(student.columns)}


def _note_encodings(book: Book, reader: Reader) -> None:
    known = dict(book.facts.get("encodings", {}))
    for code, files in reader.guessed.items():
        known[code] = list(dict.fromkeys([*known.get(code, []), *files]))
        book.facts["encodings"] = dict(known)


def _student(book: Book, name: object, *, is_spelling: bool = False) -> str:
    shown = {folded(it): id for id, it in names_in(book).items()}
    id = shown.get(folded(checked_name(name))) or book.students.find(checked_name(name))
    if not id:
        near = book.students.roster.near(str(name))
        perhaps = f" {say('class.perhaps', names=near)}" if near else ""
        raise BadInput("gradebook.no_student", name=quoted(name), perhaps=perhaps)
    return id if is_spelling else book.students.real(id)


def _activity(book: Book, title: object, *, own: bool = False) -> Activity:
    """With `own` it is that very one, and not the one under which its work counts."""
    found = _named(book, book.activities.live, title, "gradebook.no_worksheet")
    return found if own else book.activities.root(found.key)


def _named(book: Book, among: Sequence[Activity], given: object, refusal: str) -> Activity:
    titles = book.titles()
    if isinstance(given, Worksheet):
        found = [it for it in among if it.sheet is given]
        found += [it for it in reversed(among) if id_of(given) in it.ids]
    else:
        found = [it for it in among if folded(titles[it.key]) == folded(str(given))]
        found += [it for it in among if folded(title_of(it)) == folded(str(given))]
    if not found:
        title = given.title if isinstance(given, Worksheet) else given
        choices = [repr(titles[it.key]) for it in among]
        raise BadInput(
            refusal if among else f"{refusal}_at_all", value=quoted(title), choices=choices
        )
    return found[0]


def _number(activity: Activity, question: object) -> int:
    if not activity.questions:
        raise BadInput("gradebook.no_questions")
    return whole_number("question", question, 1, len(activity.questions))


def _decide(
    title: object, question: object, earlier: int | None, book: Book, *, is_same: bool
) -> None:
    activity = _activity(book, title)
    decisions.decide_question(book, activity, _number(activity, question), earlier, is_same=is_same)

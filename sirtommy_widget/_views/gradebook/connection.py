"""Python's end of a gradebook's screen. It reaches the book as a `Gradebook` does."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..._core.errors import BadInput, SirTommyError
from ..._core.words import current_language, in_words_without_code, say
from ..._work.course import school_sheet
from ..._work.drafting import checked_text
from ..._work.marking import decisions
from ..._work.marking.activity import Activity
from ..._work.marking.book import Book, Mark
from ..._work.marking.gradebook import Gradebook, keeper_of, roster_of
from ..._work.marking.keeping import OPEN_ROOMS, OnDisk
from ..._work.worksheet import Worksheet, id_of
from ..connection import Connection, Received, refusals_worded
from ..protocol import Receipt
from .contents import contents_of
from .files import exported, source_of
from .protocol import Contents, File, Reply, Snapshot


class GradebookConnection(Connection[Snapshot]):
    """While its room is open, it may be called from any thread but the room's own.

    Lines for a worksheet that the book lacks are marked by one of `copies`, or by the course's.
    """

    def __init__(
        self,
        gradebook: Gradebook,
        publish: Callable[[Snapshot], None],
        copies: Callable[[], list[Worksheet]] = list,
    ) -> None:
        super().__init__(publish)
        self._copies = copies
        self.collecting: dict[str, Any] = {}  # keywords for `collect`, from a marking link
        self._gradebook, self._keeper = gradebook, keeper_of(gradebook)
        self._path = self._keeper.path if isinstance(self._keeper, OnDisk) else None
        self._title = self._path.stem if self._path else say("screen.title")
        self._opened: str | None = None
        self._reply: Reply | None = None
        self._known: tuple[Book, str, Contents] | None = None
        self._changes = 0
        self._decided: list[tuple[dict[str, Activity], dict[str, Activity]]] = []

    @refusals_worded()
    def _perform(self, action: Received) -> None:
        says, file = "", None
        with in_words_without_code():
            match action.type, action.arguments:
                case "refresh", _:
                    self._reply = None
                case "open", {"piece": str(piece)}:
                    self._opened = piece
                case "download", {"what": "workbook" | "csv" | "feedback" | "report" as what}:
                    with TemporaryDirectory() as folder:
                        file = exported(self._gradebook, what, self._title, Path(folder))
                case "collect" | "roster", {"text": str(text), "files": list(files)}:
                    says = self._add(action.type, text, list(map(_file, files)))
                    self._changes += 1
                case _:
                    self._keeper.change(lambda book: self._decide(book, action))
                    self._changes += 1
        if says or file:
            self._reply = {"client": action.client, "seq": action.seq, "says": says, "file": file}

    def _decide(self, book: Book, action: Received) -> None:
        """An answer to an offer can be undone for as long as no activity has changed since."""
        activities = book.activities.all
        match action.type, action.arguments:
            case "decide", {"offer": offer, "same": bool(same)}:
                before = dict(activities)
                decisions.take_offer(book, offer, is_same=same)
                self._decided.append((before, dict(activities)))
            case "undo", _ if self._can_undo(book):
                activities.update(self._decided.pop()[0])
            case _:
                _change(book, action)

    def _can_undo(self, book: Book) -> bool:
        return bool(self._decided) and self._decided[-1][1] == book.activities.all

    def _add(self, what: str, text: str, files: list[File]) -> str:
        if not (text.strip() or files):
            if what == "roster" or not self.collecting.get("worksheet"):
                raise BadInput(f"screen.no_{what}")
            self._gradebook.collect([], **self.collecting)
            return say("screen.only_copy")
        with TemporaryDirectory() as folder:
            source = source_of(text, files, Path(folder))
            if what == "roster":
                roster = roster_of(source)
                assert roster
                self._keeper.change(lambda book: book.students.use_roster(roster))
                return say("screen.listed", count=len(roster.people))
            before, copies = self._keeper.read().papers, self._copies()
            self._gradebook.collect(source, **self.collecting)
        papers = self._keeper.read().papers
        new = [it for id, it in papers.items() if id not in before and not (it.seat or it.is_blank)]
        self._opened = None
        says = say("screen.collected", count=len(new)) if new else say("screen.nothing_new")
        return " ".join([says, *self._find_copies(copies)])

    def _find_copies(self, copies: list[Worksheet]) -> Iterator[str]:
        book = self._keeper.read()
        for activity in book.activities.live:
            if activity.kind != "give" or book.activities.root(activity.key).sheet:
                continue
            own = next((it for it in copies if id_of(it) in activity.ids), None)
            if sheet := own or school_sheet(activity.ids, current_language()):
                self._gradebook.collect([], worksheet=sheet)
                yield say("screen.own_copy" if own else "screen.our_copy", title=sheet.title)
            else:
                yield say("screen.no_copy", title=book.titles()[activity.key])

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        contents, trouble, can_undo = None, None, False
        try:
            book = self._keeper.read()
            contents, can_undo = self._contents(book), self._can_undo(book)
        except SirTommyError as error:  # Another program may hold the file.
            trouble = str(error.message)
        return {
            **receipt,
            "kind": "gradebook",
            "title": self._title,
            "language": current_language(),
            "isLive": self._path in OPEN_ROOMS,
            "changes": self._changes,
            "canUndo": can_undo,
            "contents": contents,
            "trouble": trouble,
            "reply": self._reply,
        }

    def _contents(self, book: Book) -> Contents:
        known, language = self._known, current_language()
        if not known or known[:2] != (book, language) or known[2]["opened"] != self._opened:
            with in_words_without_code():
                known = self._known = book, language, contents_of(book, self._opened)
        self._opened = known[2]["opened"]  # It stays open once its last answer is marked.
        return known[2]


def _change(book: Book, action: Received) -> None:
    students, activities, given = book.students, book.activities, action.arguments
    match action.type, given:
        case "mark", {"targets": list(targets), "points": points, "comment": comment}:
            activity, id = _question(book, given)
            for target in targets:
                decisions.give(book, _mark_on(book, activity, id, target), points, comment)
        case "key", {"key": str() | int() | None as key}:
            decisions.correct_key(book, *_question(book, given), key)
        case "project", {"text": None}:
            book.facts["projected"] = None
        case "project", {"text": text}:
            activity, id = _question(book, given)
            text = checked_text("text", text)
            book.facts["projected"] = {"activity": activity.key, "question": id, "text": text}
        case "identify", {"student": str(id), "whose": str(whose)} if (
            id in students.all and whose in (*students.all, "")
        ):
            if whose == id:
                students.put_on_roster(id)
            else:
                students.join(id, whose)
        case "drop" | "bring_back", {"piece": str(key)} if key in activities.all:
            activities.keep(activities.all[key], is_dropped=action.type == "drop")
        case _:
            raise BadInput("table.not_understood")


def _question(book: Book, given: dict[str, object]) -> tuple[Activity, str]:
    """The screen may be a little behind the teacher's latest edit."""
    key, id = str(given.get("piece")), str(given.get("question"))
    if key in book.activities.all and book.activities.is_live(key):
        activity = book.activities.root(key)
        if id in activity.questions:
            return activity, id
    raise BadInput("screen.changed")


def _mark_on(book: Book, activity: Activity, id: str, target: object) -> Mark:
    match target:
        case [str(student), ""] if student in book.students.all:
            return decisions.mark_on(book, book.students.real(student), activity, id)
        case ["", str(spelling)] if spelling.isalnum():
            return Mark("", activity.key, id, spelling=spelling)
    raise BadInput("table.not_understood")


def _file(file: object) -> File:
    match file:
        case [str(name), str(content)]:
            return name, content
    raise BadInput("table.not_understood")

"""The one table of students by parts. Every report, export and projector's view reads it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

from ..._core.errors import BadInput
from ..._core.names import folded
from ..._core.words import current_language, say
from ..checking import Meaning, Variant, Verdict, label, meaning_of, verdict
from ..experiment import Experiment, checked_counts
from ..experiment_trials import Counts, pooled
from ..question import Question, variant_for
from ..work import Tries, Try, Work
from ..worksheet import button_of, digest, questions_of, variant_asked, versions_of
from .activity import Activity, starts_of
from .book import Book, Gathered, Mark, Paper, numbered_apart
from .entries import Entry, Problem
from .games import Games


@dataclass(frozen=True)
class Answer:
    """A student's answer to a `question`, counted from 1: what was `typed` last, and if `right`.

    `first` is the first of their `tries`. `right` and `points` are None for a prediction, and while
    an answer waits for the teacher. `worksheet` is the title, and `comment` is the teacher's.

    >>> sheet = st.Worksheet("Suits", [st.Question("How many suits are there?", answer=4)])
    >>> answer = st.collect(sheet.hand_in("Bo", [13]), worksheet=sheet).answers[0]
    >>> answer.worksheet, answer.question, answer.typed, answer.right, answer.points
    ('Suits', 1, '13', False, 0)
    """

    name: str
    question: int
    typed: str
    right: bool | None
    first: str
    first_right: bool | None
    tries: int
    worksheet: str = ""
    points: float | None = None
    comment: str = ""


class Judged(NamedTuple):
    text: str  # A button's words are in the teacher's language.
    meaning: Meaning | None
    verdict: Verdict

    @property
    def right(self) -> bool | None:
        return self.verdict.right if self.verdict.is_a_try else None

    @property
    def nudge(self) -> str:
        return str(self.verdict.message.params.get("nudge", "")) if self.verdict.message else ""


class Marked(NamedTuple):
    """One student's answer to one question."""

    variant: Variant | None  # None if it is not known that this question was the one asked
    first: Judged
    last: Judged
    tries: int
    worth: float
    spelling: str = ""  # All answers with the same one were typed alike, for the same variant.
    mark: Mark = Mark()

    @property
    def right(self) -> bool | None:
        return self.last.right if self.mark.points is None else self.mark.points == self.worth

    @property
    def first_right(self) -> bool | None:
        return self.right if self.tries == 1 else self.first.right

    @property
    def points(self) -> float | None:
        if self.mark.points is not None or self.last.right is None or not self.worth:
            return self.mark.points
        return self.worth if self.last.right else 0

    @property
    def waits(self) -> bool:
        return bool(self.worth and self.tries) and self.points is None


class Column(NamedTuple):
    activity: Activity
    id: str
    question: Question
    worth: float  # 0 for a prediction

    @property
    def is_shared_board(self) -> bool:
        return self.question.variants[0].is_board and not self.worth


def worth_of(question: Question) -> float:
    variant = question.variants[0]
    return question.points if variant.right is not None or variant.is_written else 0


def marker(activity: Activity, id: str) -> Callable[[Tries], Marked]:
    """Marks answers to one question, each in its own language and against its own variant."""
    if (id, current_language()) not in activity.markers:
        activity.markers[id, current_language()] = _marker(activity, id)
    return activity.markers[id, current_language()]  # type: ignore[no-any-return]


def _marker(activity: Activity, id: str) -> Callable[[Tries], Marked]:
    assert activity.sheet
    question, versions = activity.questions[id], versions_of(activity.sheet)
    translations = {language: questions_of(it)[id] for language, it in versions.items()}

    @cache
    def variants(key: str, language: str) -> tuple[Variant | None, Variant | None]:
        theirs = translations.get(language, question)
        return variant_asked(question, key), variant_asked(theirs, key)

    @cache
    def judged(tried: Try) -> Judged:
        ours, theirs = variants(tried.variant, tried.language)
        if not (ours and theirs):
            return _unjudged(tried)
        text = tried.text
        if tried.button is not None and ours.choices:
            # A script may hand in one translation while Python speaks another language.
            others = (variants(tried.variant, code)[1] for code in translations)
            found = (button_of(it, tried) for it in (theirs, *others) if it)
            if (button := next((it for it in found if it is not None), None)) is None:
                return _unjudged(tried)
            text, theirs = label(ours.choices[button], current_language()), ours
        variant = theirs if isinstance(ours.right, str) else ours  # A word is in their language.
        meaning = meaning_of(variant, text, tried.language)
        return Judged(text, meaning, variant.check(text, tried.language))

    @cache
    def marked(tries: Tries) -> Marked:
        if tries.slip and (not tries.number or judged(tries.last).right is False):
            tries = Tries(tries.first, tries.slip, tries.number + 1)  # It was their last word.
        first, last = judged(tries.first), judged(tries.last)
        variant, _ = variants(tries.last.variant, tries.last.language)
        if variant and variant.is_board:  # It is stored a cell at a time, and is still one try.
            first, tries = last, tries._replace(number=1)
        return Marked(variant, first, last, tries.number, worth_of(question), digest(*tries.last))

    return marked


def _unjudged(tried: Try) -> Judged:
    return Judged(tried.text, None, verdict("doubtful"))


class Marks:
    """The work on some activities, whose questions are numbered in one run from 1."""

    def __init__(self, book: Book, activities: Sequence[Activity]) -> None:
        self.book, self.activities, self.titles = book, activities, book.titles()
        self.names = names_in(book)  # by id, the roster first
        self.students = {name: book.students[id] for id, name in self.names.items()}
        asked = [(it, id, question) for it in activities for id, question in it.questions.items()]
        self.columns = {n: Column(*it, self._worth(*it)) for n, it in enumerate(asked, 1)}
        self._numbers = {(it.activity.key, it.id): n for n, it in self.columns.items()}
        self.games = Games(activities)
        self.handed_in: dict[str, None] = {}  # in order, with those whose work does not count
        self.notes: defaultdict[str, dict[str, None]] = defaultdict(dict)  # on names, by their keys
        self.gathered: dict[str, dict[str, Gathered]] = {it.key: {} for it in activities}
        found = [it for paper in book.papers.values() for it in self._take(paper)]
        # Only with every try read is it known which games count.
        causes = (
            (it, self.games.passed_over(it) if isinstance(it, Entry) else it.cause) for it in found
        )
        self.problems = [Problem(it.row, it.name, cause) for it, cause in causes if cause]
        self.games.accuracies.records += [entry.record for entry in self.games.entries]
        self.marked: dict[str, dict[int, Marked]] = {}  # by name, and then by number
        self._mark()

    @property
    def graded(self) -> list[int]:
        return [number for number, column in self.columns.items() if column.worth]

    @property
    def missing(self) -> list[str]:
        listed = (name for name, student in self.students.items() if student.place is not None)
        return [name for name in listed if name not in self.handed_in]

    @cached_property
    def near_misses(self) -> dict[str, list[str]]:
        """For each name that is not on the roster, the names that it may stand for."""
        roster = self.book.students.roster
        others = (name for name in self.handed_in if self.students[name].place is None)
        named = [name for name in others if roster.people and not self.students[name].is_unnamed]
        return {name: roster.near(name) for name in named}

    def answers(self) -> list[Answer]:
        return [
            Answer(
                *(name, number, it.last.text, it.right, it.first.text, it.first_right, it.tries),
                *(self.titles[self.columns[number].activity.key], it.points, it.mark.comment),
            )
            for name, paper in self.marked.items()
            for number, it in paper.items()
        ]

    def to_question(self, number: int) -> list[Marked]:
        return [paper[number] for paper in self.marked.values() if number in paper]

    def was_asked(self, name: str, number: int) -> bool:
        """A question that was added after a student's last sight of the worksheet was not."""
        column = self.columns[number]
        work = self.gathered[column.activity.key].get(name)
        is_answered = number in self.marked.get(name, ())
        return is_answered or not (work and work.asked) or column.id in work.asked

    def _worth(self, activity: Activity, id: str, question: Question) -> float:
        """A board that the class filled together carries no marks, so that all have one total."""
        family = self.book.activities.family(activity.key) if question.variants[0].is_board else ()
        is_shared = any(id in self.book.states.get(it.key, {}).get("shared", ()) for it in family)
        return 0 if is_shared else worth_of(question)

    def variant(self, name: str, number: int) -> Variant:
        """The one that this student answered, or else would have been given."""
        answer, column = self.marked.get(name, {}).get(number), self.columns[number]
        work = self.gathered[column.activity.key].get(name)
        drawn = variant_for(column.question, work.drawing_name if work else name)
        return answer.variant if answer and answer.variant else drawn

    def lacking(self, name: str) -> str | None:
        return None if self.students[name].is_unnamed else self.games.lacking(name)

    def score(self, name: str) -> tuple[float, float, int]:
        """The points, how many there were to get, and the answers that were right first time."""
        paper = self.marked.get(name, {}).values()
        out_of = sum(it.worth for n, it in self.columns.items() if self.was_asked(name, n))
        first = sum(bool(it.worth and it.first_right) for it in paper)
        return sum(it.points or 0 for it in paper), out_of, first

    def total(self, name: str) -> tuple[float | None, float]:
        """For the gradebook's column. Where only games were set, each win is a point."""
        points, out_of, _ = self.score(name)
        if not self.columns:
            games = self.games.of(name)
            points = sum(game.status == "won" for game in games)
            out_of = len(self.games.set_starts or games)
        return points if name in self.handed_in else None, out_of

    def waiting(self, name: str) -> dict[int, str]:
        """What the teacher must mark, by the question's number."""
        return {n: it.last.text for n, it in self.marked.get(name, {}).items() if it.waits}

    def experiments(self) -> Iterator[tuple[Experiment, Counts]]:
        """Each one whose function is at hand, with the class's counts added up."""
        for activity in self.activities:
            works = self.gathered[activity.key].values()
            for id, part in activity.parts.items():
                if isinstance(part, Experiment):
                    yield part, pooled(work.counts.get(id, []) for work in works)

    def _take(self, paper: Paper) -> Iterator[Problem | Entry]:
        book = self.book
        root = book.activities.root(paper.activity)
        if root.key not in self.gathered or not book.counts(paper):
            return
        student, work = book.students[book.student_of(paper)], book.work_in(paper)
        name = self.names.get(book.student_of(paper), student.name)
        row = name if paper.seat else paper.row
        if not paper.is_blank:
            self.handed_in[name] = None
        if paper.fault:
            yield Problem(row, name, paper.fault)
        if not paper.seat:
            self._note_name(
                name, work, is_namesake=bool(student.plain_name and student.place is None)
            )
        if root.kind == "give" and not root.sheet:
            has_copies = any(it.sheet and it.kind == "give" for it in book.activities.live)
            key = "paper.other_worksheet" if has_copies else "paper.no_worksheet"
            yield Problem(row, name, say(key, title=self.titles[root.key]))
            return
        if work.sheet and (cause := self._gather(root, name, work, in_class=bool(paper.seat))):
            yield Problem(row, name, cause)
        for record in work.records:
            entry = self.games.enter(record, name, row, root, is_unnamed=student.is_unnamed)
            if (
                entry and not paper.seat
            ):  # A room takes no second try, and no game that was not set.
                yield Problem(row, name, entry) if isinstance(entry, str) else entry

    def _note_name(self, name: str, work: Work, *, is_namesake: bool) -> None:
        if is_namesake:
            self.notes["class.namesakes"][name] = None
        elif work.name and folded(work.name) != folded(name):
            self.notes["class.matched"][f"{work.name} → {name}"] = None
        if work.asked_as and any(tries.last.variant for tries in work.answers.values()):
            self.notes["class.renamed"][f"{work.asked_as} → {name}"] = None

    def _gather(self, root: Activity, name: str, work: Work, *, in_class: bool) -> str | None:
        counts = dict(work.counts)
        try:
            for id in counts:
                if isinstance(part := root.parts.get(root.follow(id)[0] or ""), Experiment):
                    counts[id] = checked_counts(part, counts[id])
        except BadInput as error:
            return str(error)
        work = replace(work, counts=counts)
        gathered = self.gathered[root.key].setdefault(name, Gathered(root))
        late = [root.outline.index(id) + 1 for id in gathered.add(work, in_class=in_class)]
        title = f"{self.titles[root.key]}. " if len(self.activities) > 1 else ""
        return title + say("paper.second_try", questions=sorted(late)) if late else None

    def _mark(self) -> None:
        by_spelling = self._teachers_marks(lambda mark: mark.spelling)
        by_name = self._teachers_marks(
            lambda mark: mark.student and self.names.get(self.book.students.real(mark.student))
        )
        for name in self.handed_in:
            if any(name in works for works in self.gathered.values()):
                self.marked[name] = {}
        for number, (activity, id, _, worth) in self.columns.items():
            marked = marker(activity, id)
            for name, work in self.gathered[activity.key].items():
                if tries := work.answers.get(id):
                    self.marked[name][number] = marked(tries)._replace(worth=worth)
                elif tries := work.waiting.get(id):
                    first, last = _unjudged(tries.first), _unjudged(tries.last)
                    answer = Marked(
                        None, first, last, tries.number or 1, worth, digest(*tries.last)
                    )
                    self.marked[name][number] = answer
            for paper in (it for it in self.marked.values() if number in it):
                if mark := by_spelling[number].get(paper[number].spelling):
                    paper[number] = paper[number]._replace(mark=mark)
            for name, mark in by_name[number].items():
                blank = _unjudged(Try("", None, ""))
                work = self.gathered[activity.key].get(name, Gathered(activity))
                if mark.typed not in ("", work.typed(id)):
                    continue  # It was for an answer that the student has since changed.
                paper, self.handed_in[name] = self.marked.setdefault(name, {}), None
                answer = paper.get(number) or Marked(None, blank, blank, 0, worth)
                points = answer.mark.points if mark.points is None else mark.points
                paper[number] = answer._replace(mark=mark._replace(points=points))

    def _teachers_marks(self, whose: Callable[[Mark], str | None]) -> dict[int, dict[str, Mark]]:
        found: dict[int, dict[str, Mark]] = defaultdict(dict)
        book = self.book
        for mark in book.marks.values():
            root = book.activities.root(mark.activity)
            id, way = root.follow(mark.question)
            number = self._numbers.get((root.key, id or ""))
            name = whose(mark)
            if number and name and book.activities.is_live(mark.activity) and not root.waits(way):
                worth = self.columns[number].worth
                if mark.points is not None and mark.worth != worth:
                    mark = mark._replace(points=mark.points * worth / mark.worth if worth else None)
                found[number][name] = mark
                if mark.points is None and not mark.comment:
                    del found[number][name]
        return found


def marks_of(book: Book) -> Marks:
    """All the work as one piece. The worksheets come first, so the first keeps its numbers."""
    roots = [activity for activity in book.activities.live if not activity.joins]
    marks = Marks(book, sorted(roots, key=lambda activity: activity.kind != "give"))
    for name in seated_in(book):  # Whoever has joined the room is not missing.
        marks.handed_in.setdefault(name)
        if marks.columns:
            marks.marked.setdefault(name, {})
    return marks


def sections_of(book: Book) -> list[Marks]:
    return [Marks(book, [activity]) for activity in book.activities.live if not activity.joins]


def pieces_in(sections: Sequence[Marks]) -> dict[str, Marks]:
    """Those that have something to mark, by their titles."""

    def is_marked(marks: Marks) -> bool:
        (activity,) = marks.activities
        if activity.kind == "give":
            return bool(activity.outline or starts_of(activity.sheet)) and bool(activity.sheet)
        return activity.kind == "play" or bool(marks.graded)

    return {it.titles[it.activities[0].key]: it for it in filter(is_marked, sections)}


def seated_in(book: Book) -> list[str]:
    names = names_in(book)
    seats = (seat for seat in book.seats.values() if not seat.is_removed)
    return [names[book.students.real(seat.student)] for seat in seats]


def names_in(book: Book) -> dict[str, str]:
    """Each student's name by their id: those on the roster, and then all others who took part."""
    students = book.students
    present = {
        book.student_of(it) for it in book.papers.values() if book.counts(it) and not it.is_blank
    }
    present |= {students.real(it.student) for it in book.seats.values() if not it.is_removed}
    present |= {id for id, it in students.all.items() if it.place is not None and not it.same_as}

    def order(id: str) -> tuple[bool, int, str, int]:
        student = students[id]
        return student.place is None, student.place or 0, student.name.casefold(), int(id)

    return numbered_apart({id: students[id].name for id in sorted(present, key=order)})

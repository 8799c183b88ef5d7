"""Files what students have handed in: under whose name it goes, and for which activity."""

from collections.abc import Sequence
from dataclasses import astuple, replace

from ..._core.deals import Deal
from ..._core.names import tidy_name
from ..._core.record import find_records
from ..._core.rules import STANDARD, Rules
from ..._core.words import say
from ..reading.names import Person
from ..reading.submission import Submission, in_time_order
from ..work import Work, leads_to
from ..worksheet import Worksheet, digest
from .activity import Activity
from .book import Book, Paper
from .students import NEAR, Student, closeness


def file_work(
    book: Book,
    items: Sequence[Submission],
    sheet: Worksheet | None,
    deals: Sequence[Deal] | None,
    rules: Rules | None,
) -> None:
    """What the book has already is passed over, so filing the same work twice changes nothing."""
    given = book.activities.set("give", sheet) if sheet else None
    if given and (deals is not None or rules):
        size = list(astuple(rules)) if rules else given.rules or list(astuple(STANDARD))
        given = book.activities.keep(given, deals=deals or given.deals, rules=size)
    if not given and deals is not None:
        rules = rules or STANDARD
    new: dict[str, Paper] = {}
    unnamed: dict[int | str, str] = {}  # Each row with no name is a student of its own.

    def file(item: Submission, paper: Paper) -> None:
        is_known_by_row = paper.is_blank or not paper.student
        content = [item.line, paper.work.records, item.row if is_known_by_row else ""]
        names = {
            it.key: digest(it.key, paper.student, content, item.fault and item.fault.key)
            for it in book.activities.all.values()
            if it.key == paper.activity or (paper.work.sheet and _keeps_its_lines(it, paper))
        }
        if not book.papers.keys().isdisjoint(names.values()):
            return
        name = names[paper.activity]
        if not paper.student and item.row not in unnamed:
            student = Student(say("class.unnamed", place=place(item.row)), is_unnamed=True)
            unnamed[item.row] = book.students.add(student)
        book.papers[name] = new[name] = replace(paper, student=paper.student or unnamed[item.row])

    for item, student in _in_order(book, items, given):
        work = item.work or Work(games={"": list(find_records(item.text))})
        paper = Paper("", replace(work, name=tidy_name(item.name)), "", student, item.row)
        paper = replace(paper, accounts=dict(item.accounts), fault=str(item.fault or ""))
        if item.work:
            activity = book.activities.for_work(item.work, given)
            file(item, replace(paper, activity=activity.key))
            if given or book.activities.root(activity.key).sheet or not work.records:
                continue
            paper = replace(paper, work=Work(paper.work.name, games=work.games))
        elif not (item.fault or work.records):
            paper = replace(paper, fault=say("class.no_record"), is_blank=True)
        elif given and given.outline and item.line and work.records:
            paper = replace(paper, fault=say("paper.only_games"))
        activity = given or book.activities.for_games(deals, rules)
        file(item, replace(paper, activity=activity.key))
    for paper in new.values():
        _follow_corrected_name(book, paper)


def _keeps_its_lines(activity: Activity, paper: Paper) -> bool:
    """A line stays with the worksheet that first took it, even after that has been reset."""
    is_its_own = activity.sheet and paper.work.sheet in activity.ids
    return bool(is_its_own and (activity.joins or not activity.is_dropped))


def _in_order(
    book: Book, items: Sequence[Submission], given: Activity | None
) -> list[tuple[Submission, str]]:
    """Each with its student's id, if it has a name. A student's earliest comes first."""
    accounts = {item.line: item.accounts for item in reversed(items) if item.line}
    # A line that a friend passes on comes from no new account.
    items = [item._replace(accounts=accounts.get(item.line, item.accounts)) for item in items]
    named = [item for item in items if tidy_name(item.name)]
    family = {it.key for it in book.activities.family(given.key)} if given else None
    known = [
        (Person(paper.work.name, paper.accounts), paper.student)
        for paper in book.papers.values()
        if paper.work.name and paper.student and book.counts(paper)
        if (paper.activity in family if family else not paper.work.sheet)
    ]
    ids = iter(book.students.identify([Person(it.name, it.accounts) for it in named], known))
    students = [next(ids) if tidy_name(item.name) else "" for item in items]
    order = in_time_order(items, [id and book.students.real(id) for id in students])
    return [(items[at], students[at]) for at in order]


def _follow_corrected_name(book: Book, later: Paper) -> None:
    """A line that goes on from one under a like name, which is not on the roster, corrects it.

    Only a like name is a correction, or renaming a classmate's work would take it from them.
    """
    former = later.work.asked_as and book.students.find(later.work.asked_as)
    if not former or book.students[former].place is not None:
        return
    former, student = book.students.real(former), book.student_of(later)
    if former == student or closeness(later.work.asked_as, later.work.name) < NEAR:
        return
    answers = book.work_in(later).answers
    for paper in book.papers.values():
        if paper.activity == later.activity and book.student_of(paper) == former:
            earlier = book.work_in(paper).answers
            if earlier and all(
                id in answers and leads_to(tries, answers[id]) for id, tries in earlier.items()
            ):
                book.students.change(former, same_as=student)
                return


def place(row: int | str) -> str:
    return say("class.row", row=row) if isinstance(row, int) else row

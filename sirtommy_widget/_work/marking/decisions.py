"""What the teacher decides: marks, keys, whether an edit is a correction, and what stays out."""

from collections.abc import Iterator
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

from ..._core.errors import BadInput, quoted, whole_number
from ..._core.words import Message
from ..drafting import checked_text
from ..experiment import Experiment
from ..question import refuse_flaws
from ..released import is_by_place, with_ids
from ..worksheet import Absent, ids_of
from .activity import Activity
from .book import Book, Gathered, Mark
from .marks import worth_of
from .question_report import shown_points


class Offer(NamedTuple):
    """A question to the teacher. `take_offer` answers it."""

    id: str
    says: Message
    same: Message  # the words on its two buttons
    other: Message
    in_code: Message  # how to answer it from Python


def correct_key(book: Book, activity: Activity, id: str, key: str | int | None) -> None:
    """A number is a button's place. None goes back to the key in the teacher's copy."""
    keys = {old: it for old, it in activity.keys.items() if activity.follow(old)[0] != id}
    if key is not None:
        choices = activity.in_english(id).variants[0].choices
        text = (
            key
            if isinstance(key, str)
            else str(choices[whole_number("key", key, 0, len(choices) - 1)])
        )
        for question in activity.with_key(id, text).values():
            refuse_flaws(question)
        keys[id] = [activity.key_in_copy(id), text]
    book.activities.keep(activity, keys=keys)


def offers_on(book: Book, key: str) -> Iterator[Offer]:
    """Those about one activity. An edit that touches nobody's work raises none."""
    activities, titles = book.activities, book.titles()
    root = activities.root(key)
    papers = [it for it in book.papers.values() if book.counts(it) and it.work.is_begun]
    own = (book.work_in(it) for it in papers if activities.root(it.activity) is root)
    answered = {id for work in own for id in work.answers}
    on_the_way = {id for each in answered for id in (each, *root.follow(each)[1])}
    for old, link in root.links.items():
        new = root.follow(link.to[0])[0] if link.to else None
        if old in on_the_way and new in root.questions and link.state not in ("same", "new"):
            facts = {"title": titles[root.key], "question": root.outline.index(new) + 1}
            key = "offer.worded" if link.wording else "offer.numbered"
            earlier = Message(key, number=link.number, wording=link.wording)
            yield Offer(
                f"{root.key} {old}",
                Message(f"offer.{link.state}", earlier=earlier, **facts),
                Message("offer.same_question"),
                Message("offer.new_question"),
                Message("offer.question_in_code", **facts | {"title": repr(facts["title"])}),
            )
    with_work = {activities.root(it.activity).key for it in papers}
    for other in activities.live:
        later = other.may_join if other.key in with_work else ""
        if later and activities.is_live(later) and activities.root(later) is root is not other:
            old, new = titles[other.key], titles[root.key]
            yield Offer(
                other.key,
                Message(
                    "offer.apart" if other.sheet or other.outline else "offer.old_lines",
                    earlier=old,
                    title=new,
                ),
                Message("offer.corrects", earlier=old),
                Message("offer.separate"),
                Message("offer.worksheet_in_code", earlier=repr(old), title=repr(new)),
            )


def take_offer(book: Book, id: object, *, is_same: bool) -> None:
    key, _, old = str(id).partition(" ")
    activity = book.activities.all.get(key)
    if activity and old in activity.links and activity.links[old].to:
        book.activities.decide(activity, old, activity.links[old].to[0], is_same=is_same)
    elif not (activity and activity.may_join) or old:
        raise BadInput("table.not_understood")
    elif is_same:
        correct(book, activity, book.activities.root(activity.may_join))
    else:
        book.activities.keep(activity, may_join="")


def decide_question(
    book: Book, activity: Activity, number: int, earlier: int | None, *, is_same: bool
) -> None:
    """`earlier` is the number that the question had, for when several may have become this one."""
    id = activity.outline[number - 1]
    found = [
        (old, new)
        for old, link in activity.links.items()
        for new in link.to
        if activity.follow(new)[0] == id and link.number and earlier in (None, link.number)
    ]
    undecided = [it for it in found if activity.links[it[0]].state in ("open", "assumed")]
    found = undecided or found
    numbers = sorted({activity.links[old].number for old, _ in found})
    if len(numbers) != 1:
        key = "offer.which_earlier" if numbers else "offer.not_reworded"
        raise BadInput(key, question=number, numbers=numbers)
    for old, new in found:
        book.activities.decide(book.activities.all[activity.key], old, new, is_same=is_same)


def correct(book: Book, earlier: Activity, later: Activity) -> None:
    """Count the work on `earlier` as work on `later`."""
    if earlier.key == later.key:
        return
    if not later.sheet or earlier.kind != later.kind:
        raise BadInput("offer.cannot_join", title=quoted(book.titles()[later.key]))
    works = [it.work for it in book.papers.values() if it.activity == earlier.key]
    for work in filter(is_by_place, [] if earlier.released else works):
        placed = with_ids(work, ids_of(later.sheet))
        are_counts = (isinstance(later.parts.get(id), Experiment | Absent) for id in placed.counts)
        if not (placed.answers.keys() <= later.questions.keys() and all(are_counts)):
            raise BadInput("offer.other_places")
        earlier = replace(earlier, released={work.sheet: ids_of(later.sheet)})
    book.activities.join(earlier, later)
    outlines = dict.fromkeys(outline for work in works for outline in work.outlines)
    book.activities.link(book.activities.all[later.key], outlines)


def mark_on(book: Book, student: str, root: Activity, id: str) -> Mark:
    """The teacher's word on this student's present answer. It may be empty."""
    work, owner = Gathered(root), student
    for paper in book.papers.values():
        is_theirs = book.student_of(paper) == student and book.counts(paper)
        if is_theirs and book.activities.root(paper.activity) is root:
            before = work.typed(id)
            work.add(book.work_in(paper), in_class=bool(paper.seat))
            if work.typed(id) != before:  # The mark must go wherever this spelling goes.
                owner = paper.student or book.seats[paper.seat].student
    empty = Mark(owner, root.key, id, None, "", work.typed(id), worth_of(root.questions[id]))
    earlier = (it for it in book.marks.values() if it[:3] == empty[:3] and it[5:] == empty[5:])
    return [empty, *earlier][-1]


def give(book: Book, mark: Mark, points: Any, comment: object) -> None:
    """With no points and no comment, the mark is undone."""
    worth = worth_of(book.activities.all[mark.activity].questions[mark.question])
    is_a_number = isinstance(points, Real) and not isinstance(points, bool)
    if points is not None and not (is_a_number and worth and 0 <= points <= worth):
        key = "gradebook.points" if worth else "gradebook.no_points"
        raise BadInput(key, value=quoted(points), most=shown_points(worth))
    given = None if points is None else float(points)
    mark = mark._replace(points=given, comment=checked_text("comment", comment), worth=worth)
    book.marks[str(len(book.marks) + 1)] = mark


def reset(book: Book, activity: Activity) -> Activity:
    """A fresh copy takes its place. If the old one is brought back, its work joins the copy's."""
    fields = {name: getattr(activity, name) for name in Activity.__dataclass_fields__}
    fresh = book.activities.add(**{name: it for name, it in fields.items() if name != "key"})
    state = book.states.get(activity.key, {})
    book.states[fresh.key] = {it: state[it] for it in ("is_test", "led") if it in state}
    book.activities.keep(activity, is_dropped=True, joins=fresh.key)
    return fresh

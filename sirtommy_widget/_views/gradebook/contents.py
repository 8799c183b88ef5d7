"""Describes a class's marks to the screen, with each question's answers in groups."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from ..._core.game import store_of
from ..._core.picture import layout_svg
from ..._core.report import html_of, plain_text
from ..._core.words import current_language
from ..._work.checking import buttons, shown_answer
from ..._work.marking.book import Book, Mark
from ..._work.marking.decisions import offers_on
from ..._work.marking.marks import Marked, Marks, names_in, pieces_in, sections_of
from ..._work.marking.report import problems_and_cautions
from . import protocol
from .protocol import Cell, Contents, Group, Piece, Question, Summary, Verdict

_ORDER: list[Verdict] = ["doubtful", "written", "wrong", "right", "noted"]


def contents_of(book: Book, opened: str | None) -> Contents:
    """Unless that piece is there, it opens the first in which answers wait, or else the last."""
    sections, names, titles = sections_of(book), names_in(book), book.titles()
    marks = {it.activities[0].key: it for it in pieces_in(sections).values()}
    pieces = [_piece(key, it) for key, it in marks.items()]
    if opened not in marks:
        waiting = (it["id"] for it in pieces if any(each["waiting"] for each in it["totals"]))
        opened = next(waiting, None) or next(reversed(marks), None)
    students, roster = book.students, book.students.roster
    return {
        "students": [
            {"id": id, "name": name, "isListed": students[id].place is not None}
            for id, name in names.items()
        ],
        "pieces": pieces,
        "opened": opened,
        "questions": [_question(marks[opened], n) for n in marks[opened].columns] if opened else [],
        "offers": [
            {"id": it.id, "says": str(it.says), "same": str(it.same), "other": str(it.other)}
            for section in sections
            for it in offers_on(book, section.activities[0].key)
        ],
        "unknown": [
            {"id": id, "name": name, "near": roster.near(name)}
            for id, name in names.items()
            if roster.people and students[id].place is None
        ],
        "joined": [
            (id, it.name, students[id].name) for id, it in students.all.items() if it.same_as
        ],
        "dropped": [
            (it.key, titles[it.key]) for it in book.activities.all.values() if it.is_dropped
        ],
        "notes": list(dict.fromkeys(note for it in sections for note in problems_and_cautions(it))),
        "projected": (book.facts.get("projected") or {}).get("text"),
    }


def _piece(key: str, marks: Marks) -> Piece:
    totals = ((*marks.total(name), len(marks.waiting(name))) for name in marks.students)
    return {
        "id": key,
        "title": marks.titles[key],
        "questions": [_summary(marks, number) for number in marks.columns],
        "totals": [{"points": got, "outOf": most, "waiting": n} for got, most, n in totals],
    }


def _summary(marks: Marks, number: int) -> Summary:
    column, answers = marks.columns[number], marks.to_question(number)
    points = [it.points for it in answers if it.points is not None]
    return {
        "id": column.id,
        "text": plain_text(column.question.variants[0].text)[:200],
        "worth": column.worth,
        "waiting": sum(it.waits for it in answers),
        "share": sum(points) / len(points) / column.worth if points and column.worth else None,
    }


def _question(marks: Marks, number: int) -> Question:
    (activity, id, question, _), language = marks.columns[number], current_language()
    variant, *others = question.variants
    game = variant.game
    in_copy = shown_answer(activity.as_written[id].variants[0], language) or "—"
    answers = {name: marks.marked.get(name, {}).get(number) for name in marks.students}
    return {
        **_summary(marks, number),
        "html": html_of(variant.text),
        "position": layout_svg(store_of(game).history.layout, None) if game else None,
        "solution": html_of(variant.solution),
        "right": shown_answer(variant, language),
        "rightInCopy": in_copy if id in activity.corrections else None,
        "choices": buttons(variant, language),
        "varies": bool(others),
        "isWritten": variant.is_written,
        "groups": _groups(answers, varies=bool(others), is_written=variant.is_written),
        "cells": [answer and _cell(answer) for answer in answers.values()],
    }


def _cell(answer: Marked) -> Cell:
    return {
        "typed": answer.last.text,
        "points": answer.points,
        "own": answer.mark.points if answer.mark.student else None,
        "comment": answer.mark.comment,
        "waits": answer.waits,
    }


def _groups(answers: dict[str, Marked | None], *, varies: bool, is_written: bool) -> list[Group]:
    """The order goes by the checker alone, so that marking a group does not move it."""
    alike: defaultdict[Hashable, dict[str, Marked]] = defaultdict(dict)
    for name, answer in answers.items():
        if answer and answer.tries:
            mark = answer.mark
            alike[_kind_of(answer), mark.student, mark.points, mark.comment][name] = answer
    groups = [_group(it, varies=varies, is_written=is_written) for it in alike.values()]
    return sorted(
        groups,
        key=lambda it: (
            _ORDER.index(it["verdict"]),
            -sum(len(spelling["names"]) for spelling in it["spellings"]),
        ),
    )


def _kind_of(answer: Marked) -> Hashable:
    """A right answer, a missing % sign or a usual error is one kind in every variant."""
    variant, (text, meaning, verdict) = answer.variant, answer.last
    if verdict.kind in ("right", "percent"):
        return verdict.kind
    if variant and meaning is not None and meaning in variant.wrong:
        return list(variant.wrong).index(meaning)
    return variant and variant.key, text if meaning is None else meaning, verdict.kind


def _group(answers: dict[str, Marked], *, varies: bool, is_written: bool) -> Group:
    first = next(iter(answers.values()))
    mark, right = first.mark, first.last.right
    spellings = dict.fromkeys(it.spelling for it in answers.values())
    verdict: Verdict = "written" if is_written else "doubtful" if first.worth else "noted"
    return {
        "id": mark.student or first.spelling,
        "targets": [(mark.student, "")] if mark.student else [("", it) for it in spellings],
        "spellings": list(_spellings(answers, varies=varies)),
        "verdict": verdict if right is None else "right" if right else "wrong",
        "checked": first._replace(mark=Mark()).points,
        "given": mark.points,
        "comment": mark.comment,
    }


def _spellings(answers: dict[str, Marked], *, varies: bool) -> Iterator[protocol.Spelling]:
    names = defaultdict(list)
    for name, answer in answers.items():
        key = (
            shown_answer(answer.variant, current_language()) if varies and answer.variant else None
        )
        names[answer.last.text, key].append(name)
    for (typed, key), theirs in names.items():
        yield {"typed": typed, "right": key, "names": theirs}

"""Joins the work of all a room's activities, and marks it as `collect` would."""

from typing import Any

from ..._rules.deals import Deal
from ..._rules.rules import Rules
from ..._worksheets.parts import Part, Table
from ..._worksheets.work import Work, new_work
from ..marking.classwork import Classwork
from ..marking.collect import marked
from .activities.play import Play
from .activities.sheets import OnSheets
from .host import Host
from .lesson import Lesson
from .seats import Seat


def classwork(host: Host) -> Classwork:
    """The server's thread only gathers it. Marking takes longer, and so is left to the caller's."""
    lesson = host.lesson
    if host.has_failed:  # it may remember work that it could not store
        host.check_open()
    works, parts, deals, rules = host.call(_gathered, lesson)
    roster = lesson.seats.roster if lesson.seats.has_roster else None
    return marked(works, parts, roster, deals, rules)


def _gathered(
    lesson: Lesson,
) -> tuple[list[tuple[str, Work]], list[Part], list[Deal] | None, Rules | None]:
    activities = lesson.activities.values()
    sheets = [each for each in activities if isinstance(each, OnSheets)]
    sheets.sort(key=lambda each: each.kind != "give")  # a worksheet keeps its numbers
    plays = [each for each in activities if isinstance(each, Play)]
    works = [(seat.name, _joined(seat, sheets, plays)) for seat in lesson.seats.taken]
    begun = [(name, it) for name, it in works if it["answers"] or it["counts"] or it["games"]]
    parts = [part for each in sheets for part in each.sheet.parts]
    starts = [(deal, play.rules) for play in plays for deal in play.deals]
    tables = (part for part in parts if isinstance(part, Table))
    others = [(start.deal, start.rules) for table in tables for start in table.starts]
    deals, rules = [deal for deal, _ in starts + others], {rules for _, rules in starts + others}
    if len(rules) != 1 or None in deals:  # `marked` could not name such games, so any game counts
        return begun, parts, None, None
    return begun, parts, [deal for deal in deals if deal is not None], rules.pop()


def _joined(seat: Seat, sheets: list[OnSheets], plays: list[Play]) -> Work:
    joined, before = new_work(seat.name), 0
    joined["asked_as"] = seat.asked_as
    for activity in sheets:
        work = activity.sheet_work(seat)
        if work["answers"]:
            joined["language"] = work["language"]
        joined["answers"] |= _shifted(work["answers"], before)
        joined["counts"] |= _shifted(work["counts"], before)
        joined["games"] |= _shifted(work["games"], before)
        before += len(activity.sheet.parts)
    if records := [record for play in plays for record in play.records_of(seat)]:
        joined["games"][""] = records
    return joined


def _shifted(by_place: dict[str, Any], by: int) -> dict[str, Any]:
    return {str(by + int(at)): each for at, each in by_place.items()}

"""What one row, line or file hands in, and the order of a student's tries by a sheet's times."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from ..._core.errors import BadInput, quoted
from ..._core.hand_in import find_lines
from ..._core.record import find_records, start_in
from ..._core.words import Message
from ..work import Work
from .names import Accounts


class Submission(NamedTuple):
    row: int | str  # a row's or a line's number from 1, or a file's name
    name: str  # empty unless it is certain
    text: str  # any number of records, whole or not
    fault: Message | None = None  # why it could not be read
    line: str = ""  # the hand-in line that it came from, if any
    accounts: Accounts = MappingProxyType({})
    time: str = ""  # as its sheet has it
    work: Work | None = None  # on a worksheet


def has_record(text: str) -> bool:
    return _may_hold_one(text) and any(find_records(text))


def has_game(text: str) -> bool:
    """Whether it holds a record or a hand-in line."""
    return has_record(text) or (_may_hold_one(text) and any(find_lines([text])))


def _may_hold_one(text: str) -> bool:
    """A quick test, for long sheets."""
    return "-" in text or not text.isascii()


_DAY_OR_MONTH = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2\d{2,4}")
_RUSSIAN = "янв фев мар апр ма[йя] июн июл авг сен окт ноя дек"
_ENGLISH = "jan feb mar apr may jun jul aug sep oct nov dec"
_RUSSIAN_PADDING = re.compile(r"(?i)^[а-я]+,|\b(г\.?|года|в)(?!\w)")  # a weekday comes first
_EXCELS_FIRST_DAY = datetime(1899, 12, 30, tzinfo=UTC)


def in_time_order(submissions: Sequence[Submission], students: Sequence[str]) -> list[int]:
    """The submissions' places, with each student's tries in order of time.

    A time is read only if it decides something, so that an odd one elsewhere stops nobody.
    """
    dates = [found for item in submissions if (found := _DAY_OR_MONTH.search(item.time))]
    is_day_first = any(date[2] == "." or int(date[1]) > 12 for date in dates)
    is_month_first = any(int(date[3]) > 12 for date in dates)
    readings = [is_day_first] if is_day_first != is_month_first else [True, False]
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, (item, student) in enumerate(zip(submissions, students, strict=True)):
        if student and item.time.strip():
            places[student].append(place)
    ordered = list(range(len(submissions)))
    for own in places.values():
        items = {place: submissions[place] for place in own}
        if len(items) > 1 and _has_two_tries(items.values()):
            orders = [_sorted(items, is_day_first=way) for way in readings]
            if orders[0] != orders[-1]:
                raise BadInput("class.unclear_time", value=quoted(items[own[0]].time))
            for place, earliest in zip(own, orders[0], strict=True):
                ordered[place] = earliest
    return ordered


def _has_two_tries(items: Collection[Submission]) -> bool:
    if len({item.line for item in items if item.work}) > 1:
        return True
    records = {record for item in items for record in find_records(item.text)}
    return len({start_in(record) for record in records}) < len(records)


def _sorted(items: dict[int, Submission], *, is_day_first: bool) -> list[int]:
    """Times in zones that cannot be compared are in a clear order only if they are a day apart."""
    timed = [(_moment(item, is_day_first=is_day_first), at) for at, item in items.items()]
    timed.sort(key=lambda pair: pair[0])
    for ((earlier, zone), _), ((later, other), at) in pairwise(timed):
        if zone != other and later - earlier < timedelta(days=1):
            raise BadInput("class.unclear_time", value=quoted(items[at].time))
    return [at for _, at in timed]


def _moment(item: Submission, *, is_day_first: bool) -> tuple[datetime, str]:
    """The time and its zone. A time with an offset is given in UTC."""
    from dateutil.parser import parse

    def zone(name: str | None, offset: int | None) -> timezone:
        return timezone(timedelta(seconds=offset or 0), (name or "") if offset is None else "UTC")

    text = item.time
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # a cell that has lost its date format
        return _EXCELS_FIRST_DAY + timedelta(float(text.replace(",", "."))), ""
    plain = re.sub(r"(GMT|UTC)(?=[+-])", "", text)  # dateutil would read GMT+3 as UTC-3
    for russian, english in zip(_RUSSIAN.split(), _ENGLISH.split(), strict=True):
        plain = re.sub(rf"(?i)\b{russian}\w*\.?", english, plain)
    plain = _RUSSIAN_PADDING.sub("", plain)
    try:
        is_day_first = is_day_first and bool(_DAY_OR_MONTH.search(text))
        # A bare number would be read as a day of this month.
        found = parse("" if plain.isdigit() else plain, dayfirst=is_day_first, tzinfos=zone)
        return found.replace(tzinfo=found.tzinfo or UTC), found.tzname() or ""
    except (ValueError, OverflowError):
        raise BadInput("class.unclear_time", value=quoted(text)) from None

"""Puts each student's tries in the order of a sheet's time column."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial

from ..._base.errors import BadInput, quoted
from ..._game.record import find_records
from .submission import Submission

_DAY_OR_MONTH = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2\d{2,4}")
_RUSSIAN = "янв фев мар апр ма[йя] июн июл авг сен окт ноя дек"
_ENGLISH = "jan feb mar apr may jun jul aug sep oct nov dec"
_RUSSIAN_PADDING = re.compile(r"(?i)^[а-я]+,|\b(г\.?|года|в)(?!\w)")  # a weekday comes first
_EXCELS_FIRST_DAY = datetime(1899, 12, 30)


def in_time_order(submissions: list[Submission]) -> list[Submission]:
    """Times are read only where they decide something, so an odd one stops nobody else."""
    dates = [found for item in submissions if (found := _DAY_OR_MONTH.search(item.time))]
    is_day_first = any(date[2] == "." or int(date[1]) > 12 for date in dates)
    is_month_first = any(int(date[3]) > 12 for date in dates)
    readings = [is_day_first] if is_day_first != is_month_first else [True, False]
    places: defaultdict[str, list[int]] = defaultdict(list)
    for place, item in enumerate(submissions):
        if item.name and item.time.strip():
            places[item.name].append(place)
    ordered = list(submissions)
    for own in places.values():
        items = [submissions[place] for place in own]
        if len(items) > 1 and _has_two_tries(items):
            orders = [sorted(items, key=partial(_moment, way)) for way in readings]
            if orders[0] != orders[-1]:
                raise BadInput("class.unclear_time", value=quoted(items[0].time))
            for place, item in zip(own, orders[0], strict=True):
                ordered[place] = item
    return ordered


def _has_two_tries(items: list[Submission]) -> bool:
    if len({item.line for item in items if item.paper}) > 1:
        return True
    records = {record for item in items for record in find_records(item.text)}
    return len({record.partition("-M")[0] for record in records}) < len(records)


def _moment(is_day_first: bool, item: Submission) -> datetime:
    from dateutil.parser import parse

    text = item.time
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):  # a cell that has lost its date format
        return _EXCELS_FIRST_DAY + timedelta(float(text.replace(",", ".")))
    plain = text
    for russian, english in zip(_RUSSIAN.split(), _ENGLISH.split(), strict=True):
        plain = re.sub(rf"(?i)\b{russian}\w*\.?", english, plain)
    plain = _RUSSIAN_PADDING.sub("", plain)
    try:
        is_day_first = is_day_first and bool(_DAY_OR_MONTH.search(text))
        # A bare number would be read as a day of this month.
        return parse("" if plain.isdigit() else plain, dayfirst=is_day_first, ignoretz=True)
    except (ValueError, OverflowError):
        raise BadInput("class.unclear_time", value=quoted(text)) from None

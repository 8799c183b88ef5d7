"""Reads text copied from a chat: "Anna: <record>", or a name on the line above the record."""

import re
from collections.abc import Iterator

from .._game.record import find_records
from .submission import Submission, has_record

_RECORD_START = re.compile(r"STMY\d", re.IGNORECASE)
_STAMP = re.compile(
    r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{1,2}:\d\d(?::\d\d)?(?:\s*[AP]M\b)?", re.IGNORECASE
)
_EDGES = " \t,;:[]\"'`«»“”-–—|"
_MOST_WRAPS = 20


def from_chat(text: str) -> Iterator[Submission]:
    lines = text.split("\n")
    speaker, signed, index = "", False, 0
    while index < len(lines):
        line, index = lines[index], index + 1
        row = index
        start = _RECORD_START.search(line)
        if not (start or has_record(line)):
            # Under a heading with a time, the lines that follow are that person's own words.
            if _STAMP.search(line) or (_name(line) and (":" in line or not signed)):
                speaker, signed = _name(line), bool(_STAMP.search(line))
            continue
        wrapped = _rest_of_record(line, lines[index : index + _MOST_WRAPS])
        line, index = line + "".join(wrapped), index + len(wrapped)
        lead = line[: start.start()] if start else line.rpartition(":")[0]
        if _name(lead) and (":" in _STAMP.sub("", lead) or not signed):
            speaker, signed = _name(lead), False
        yield Submission(row, speaker, line)


def _rest_of_record(line: str, following: list[str]) -> list[str]:
    """The lines that complete a wrapped record. If none do, they are someone else's."""
    for count in range(len(following) + 1):
        if count and _RECORD_START.search(following[count - 1]):
            break
        records = list(find_records(line + "".join(following[:count])))
        if records and records[-1].endswith("-END"):
            return following[:count]
    return []


def _name(text: str) -> str:
    """What stands before a colon, without the times and dates that chats put around a name."""
    return _STAMP.sub("", text).partition(":")[0].lstrip(_EDGES + ">").rstrip(_EDGES)

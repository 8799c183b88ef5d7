"""Reads text copied from a chat: "Anna: <record>", or a name on a line of its own."""

import re
from collections.abc import Iterator

from .._game.record import find_records
from .submission import Submission, has_record

_RECORD_START = re.compile(r"STMY\d", re.IGNORECASE)
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s*[AP]\.?M\b\.?)?"
_DAY = r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{1,2} \w{3,9}\.? \d{4}|today|yesterday|сегодня|вчера"
_STAMP = re.compile(rf"(?:(?:{_DAY}),? (?:at |в )?)?{_TIME}", re.IGNORECASE)
_ADDRESSED = re.compile(r"(?:From|От) (.+) (?:to|кому) .+")
_EDGES = " \t,;:[]\"'`«»“”-–—|"
_MOST_WRAPS = 20


def from_chat(text: str) -> list[Submission]:
    lines = list(_whole_lines(text.split("\n")))
    found = list(_signed(lines))
    if found and not found[0].name and not has_record(lines[-1][1]):  # names under the records
        return list(_signed(lines[::-1]))[::-1]
    return found


def is_plainly_chat(text: str) -> bool:
    """Whether half the records follow "Anna: ", with only such commas as a sentence has."""
    starts = filter(None, map(_RECORD_START.search, text.split("\n")))
    leads = [start.string[: start.start()] for start in starts]
    spoken = sum(_names_a_speaker(lead) and not re.search(r"[;\t]|,\S|,$", lead) for lead in leads)
    return 0 < len(leads) <= 2 * spoken


def _names_a_speaker(text: str) -> bool:
    """Whether this begins as a chat's line does: "Anna: "."""
    return bool(re.match(r"[^:]*[^\W\d][^:]*: ", _STAMP.sub("", text)))


def _whole_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers, and with wrapped records joined up."""
    index = 0
    while index < len(lines):
        line, index = lines[index], index + 1
        wrapped = _rest_of_record(line, lines[index : index + _MOST_WRAPS])
        if line.strip():
            yield index, line + "".join(wrapped)
        index += len(wrapped)


def _rest_of_record(line: str, following: list[str]) -> list[str]:
    """The lines that complete a wrapped record. If none do, they are someone else's."""
    for count in range(len(following) + 1 if _RECORD_START.search(line) else 0):
        if count and _RECORD_START.search(following[count - 1]):
            break
        records = list(find_records(line + "".join(following[:count])))
        if records and records[-1].endswith("-END"):
            return following[:count]
    return []


def _signed(lines: list[tuple[int, str]]) -> Iterator[Submission]:
    speaker = previous = ""
    under_heading = False  # a name with a time: what follows is that person's own words
    named_since_record = False
    for row, line in lines:
        is_record = has_record(line)
        start = _RECORD_START.search(line)
        lead = line[: start.start()] if start else line.rpartition(":")[0] if is_record else line
        name, stamped = _name(lead), bool(_STAMP.search(lead))
        if stamped and (
            len(name.split()) < 3 or _names_a_speaker(lead) or _looks_like_a_name(name)
        ):
            speaker, under_heading = name or (speaker if is_record else _name(previous)), True
        elif name and not under_heading:
            sure = ":" in lead or _looks_like_a_name(name)
            if sure or not (named_since_record or (is_record and speaker[:1].isupper())):
                speaker = name
        elif start and not under_heading and not named_since_record:
            after = _name(re.split("(?i)END", line)[-1]) if "END" in line.upper() else ""
            speaker = after if _looks_like_a_name(after) else speaker
        named_since_record, previous = bool(speaker) and not is_record, line
        if is_record:
            yield Submission(row, speaker, line)


def _name(text: str) -> str:
    """What stands before a colon, without the times and numbers that go around a name."""
    parts = (
        part.partition(":")[0].lstrip(_EDGES + ">").rstrip(_EDGES) for part in _STAMP.split(text)
    )
    name = re.sub(r"^\d+[.)] +", "", next(filter(None, parts), ""))
    return found[1] if (found := _ADDRESSED.fullmatch(name)) else name


def _looks_like_a_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 4 and not any(word[0].islower() for word in words)

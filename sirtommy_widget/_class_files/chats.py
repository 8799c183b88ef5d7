"""Reads plain records in text copied from a chat. A sender who is not certain is left unnamed."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._game.hand_in import tidy_name
from .._game.record import find_records
from .names import is_capitalised, is_full_name, is_label
from .submission import Submission, has_record

_GAME_START = re.compile(r"STMYH?\d", re.IGNORECASE)
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s*[AP]\.?\s?M\b\.?)?"
_DAY = r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{1,2} \w{3,9}\.? \d{4}|today|yesterday|сегодня|вчера"
_STAMP = re.compile(rf"(?:(?:{_DAY}),? (?:at |в )?)?{_TIME}(?:, (?:{_DAY})(?=]))?", re.IGNORECASE)
_SPEAKER = re.compile(r"[^:]*[^\W\d][^:]*:(?!\d)")
_ADDRESSED = re.compile(r"(?:From|От) (.+?)(?: (?:to|кому) .+)?")
_NO_NAME = re.compile(r"\d[./:]\d|\s[-–—|]\s|\b\d{4}\b.*\b\d\d?\b|\b\d\d? \w+ (?:\d{4}|ago|назад)")
_EDGES = " \t,;:[]\"'`«»“”-–—|~"
_MOST_WRAPS = 20


class Sign(NamedTuple):
    """How a line is signed: "Anna, 10:15", "Anna:" alone, "Anna: hello", or just "Anna"."""

    kind: Literal["timed", "heading", "spoken", "bare", "label", "none"]
    name: str = ""


def from_chat(text: str) -> list[Submission]:
    lines = list(_whole_lines(text.split("\n")))
    signs = _signs([line for _, line in lines])
    is_name_last = bool(lines) and signs[-1].kind == "bare" and not has_record(lines[-1][1])
    if is_name_last and signs[0].kind == "none" and has_record(lines[0][1]):
        return list(_signed(lines[::-1], signs[::-1]))[::-1]  # the names are under the records
    if is_name_last and _usual_kind(lines, signs) == "bare":  # they may be above or under
        signs = [Sign("none")] * len(lines)
    return list(_signed(lines, signs))


def is_plainly_chat(text: str) -> bool:
    """Whether half the records follow "Anna: ", with only such commas as a sentence has."""
    starts = filter(None, map(_GAME_START.search, text.split("\n")))
    leads = [_STAMP.sub("", start.string[: start.start()]).strip("\t") for start in starts]
    spoken = sum(bool(_SPEAKER.match(x)) and not re.search(r"[;\t]|,\S|,$", x) for x in leads)
    return 0 < len(leads) <= 2 * spoken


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
    for count in range(len(following) + 1 if _GAME_START.search(line) else 0):
        if count and _GAME_START.search(following[count - 1]):
            break
        records = list(find_records(line + "".join(following[:count])))
        if records and records[-1].endswith("-END"):
            return following[:count]
    return []


def _signed(lines: list[tuple[int, str]], signs: list[Sign]) -> Iterator[Submission]:
    """A chat signs all its messages in one way, and any other name in it is somebody's words."""
    usual = _usual_kind(lines, signs)
    in_full = [" " in sign.name for sign in signs if sign.kind == usual]
    speaker, is_new = "", False  # new until their first record
    for (row, line), (kind, name) in zip(lines, signs, strict=True):
        if kind == "timed" or (kind == usual and kind != "bare"):
            speaker, is_new = name, True
        elif usual == "timed":
            speaker = "" if _names_somebody_else(line, speaker) else speaker
        elif kind == "none" or (usual == "heading" and kind == "label"):
            pass
        elif kind == "label":
            speaker = speaker if is_new or ":" not in line else ""
        else:
            is_odd = " " not in name and sum(in_full) > len(in_full) / 2 > 1
            is_rival = is_new and kind == "bare" and bool(speaker)
            is_sure = usual != "heading" and not is_odd and not is_rival
            speaker, is_new = name if is_sure else "", True
        if _is_passed_on(line):
            speaker = ""
        if has_record(line):
            is_new = False
            yield Submission(row, speaker, line)


def _names_somebody_else(line: str, speaker: str) -> bool:
    """As "Bo Smith, just now" does, which is a heading with no time in it."""
    first_two = " ".join(_name(_GAME_START.split(line)[0]).split()[:2])
    return is_full_name(first_two) and not set(first_two.split()) & set(speaker.split())


def _is_passed_on(line: str) -> bool:
    """Whether it is forwarded, or has a second name before a second record."""
    leads = re.findall(r"-END\W*([^:]{1,60}): *STMY", line, re.IGNORECASE)
    return bool(re.search("(?i)forwarded|переслан", line)) or not all(map(is_label, leads))


def _usual_kind(lines: list[tuple[int, str]], signs: list[Sign]) -> str:
    if any(sign.kind == "timed" and sign.name for sign in signs):
        return "timed"
    votes: Counter[str] = Counter()
    kinds: list[str] = []
    for (_, line), sign in zip(lines, signs, strict=True):
        kinds += [sign.kind] if sign.name else []
        if has_record(line):
            votes.update(dict.fromkeys(kinds, 1))
            kinds = []
    return max(("heading", "spoken", "bare"), key=votes.__getitem__)


def _signs(lines: list[str]) -> list[Sign]:
    signs: list[Sign] = []
    stamps = [stamp[0] for stamp in map(_STAMP.search, lines) if stamp]
    has_full_stamps = sum(len(stamp) > len("10:15") for stamp in stamps) * 2 > len(stamps)
    for line in lines:
        start = _GAME_START.search(line)
        lead = line[: start.start()] if start else line
        if not start and has_record(line):  # a record that has lost its beginning
            lead = line.rpartition(":")[0] + ":"
        name, stamp = _name(lead), _STAMP.search(lead)
        if stamp and not _SPEAKER.match(lead[: stamp.start()]):
            if has_full_stamps and len(stamp[0]) <= len("10:15") and stamp.start() > 1:
                signs.append(Sign("none"))  # "I won in 5:30"
            elif not name and not start:  # the name is on the line above
                above = signs[-1] if signs else Sign("none")
                signs.append(Sign("timed", above.name if above.kind == "bare" else ""))
            else:
                is_a_sign = len(stamp[0]) > len("10:15:00 AM") and not re.search(r"[^\W\d]", name)
                is_name = is_a_sign or _is_name(name, _STAMP.sub("", lead))  # or a phone number
                signs.append(Sign("timed", name if is_name else ""))
        elif start and not name and (after := _name(re.split("(?i)-END", line)[-1])):
            is_name = "-END" in line.upper() and is_capitalised(after) and not is_label(after)
            signs.append(Sign("bare", after) if is_name else Sign("none"))
        else:
            signs.append(_untimed(name, lead, is_whole_line=lead == line))
    return signs


def _untimed(name: str, lead: str, *, is_whole_line: bool) -> Sign:
    if not name:
        return Sign("none")
    if is_label(name):
        return Sign("label")
    sure = name if _is_name(name, lead) else ""
    if ":" not in lead:
        return Sign("bare", sure)
    return Sign("heading" if is_whole_line and lead.rstrip().endswith(":") else "spoken", sure)


def _is_name(name: str, lead: str) -> bool:
    is_short = len(name.split()) < (4 if ":" in lead else 3)
    return (is_short or is_capitalised(name)) and not (is_label(name) or _NO_NAME.search(name))


def _name(text: str) -> str:
    """What stands before a colon, without the times and numbers that go around a name."""
    parts = (
        part.partition(":")[0].lstrip(_EDGES + ">").rstrip(_EDGES)
        for part in _STAMP.split(tidy_name(text))
    )
    name = re.sub(r"^\d+[.)] +", "", next(filter(None, parts), ""))
    return found[1] if (found := _ADDRESSED.fullmatch(name)) else name

"""One student's work on a worksheet, as plain data that JSON can hold. It is a stored format."""

import json
import re
from typing import Any, TypedDict

from .._base.errors import BadInput
from .._base.names import checked_name, name_key
from .._base.words import LANGUAGES
from .._game.hand_in import MOST_GAMES, Contents, line_of
from .._game.record import read_record
from .arithmetic import LONGEST_ANSWER
from .variant import Given

VERSION = 1


class Tries(TypedDict):
    first: Given
    last: Given
    count: int


class Work(TypedDict):
    """The keys of its three tables are the parts' places in the worksheet, from "0"."""

    version: int
    name: str  # empty until it is known
    asked_as: str  # the name that drew the variants, if it has been corrected since
    language: str  # in which the answers were typed
    answers: dict[str, Tries]
    counts: dict[str, Any]  # each experiment's own plain data
    games: dict[str, list[str]]  # records


def new_work(name: str = "", language: str = LANGUAGES[0]) -> Work:
    return {
        "version": VERSION,
        "name": name,
        "asked_as": "",
        "language": language,
        "answers": {},
        "counts": {},
        "games": {},
    }


def variants_name(work: Work) -> str:
    return work["asked_as"] or work["name"]


def renamed(work: Work, name: str) -> Work:
    """Once a question is answered, correcting the name leaves the variants as they were."""
    name, former = checked_name(name), variants_name(work)
    is_kept = work["answers"] and name_key(former) != name_key(name)
    return {**work, "name": name, "asked_as": former if is_kept else ""}


def goes_on_from(earlier: Work, later: Work) -> bool:
    return bool(earlier["answers"]) and all(
        part in later["answers"]
        and later["answers"][part]["first"] == tries["first"]
        and later["answers"][part]["count"] >= tries["count"]
        for part, tries in earlier["answers"].items()
    )


def with_try(work: Work, part: int, given: Given) -> Work:
    """The same answer twice running is one try."""
    tries = work["answers"].get(str(part), Tries(first=given, last=given, count=0))
    if tries["count"] and tries["last"] == given:
        return work
    tries = Tries(first=tries["first"], last=given, count=tries["count"] + 1)
    return {**work, "answers": work["answers"] | {str(part): tries}}


def checked_work(data: Any, *, replay: bool = True) -> Work:
    """Work that comes from a browser or a file. Whether it fits a worksheet is not checked."""
    match data:
        case {"version": int(version)} if version > VERSION:
            raise BadInput("record.newer", version=version)
        case {
            "name": str(name),
            "asked_as": str(asked_as),
            "language": str(language),
            "answers": dict(answers),
            "counts": dict(counts),
            "games": dict(games),
        } if all(map(_are_tries, answers.values())) and _are_records(games):
            if replay:
                for records in games.values():
                    for record in records:
                        read_record(record)
            work = new_work(name and checked_name(name), language)
            work["asked_as"] = asked_as and checked_name(asked_as)
            work["language"] = language if language in LANGUAGES else LANGUAGES[0]
            return {**work, "answers": answers, "counts": counts, "games": games}
    raise BadInput("asking.bad_work")


def write_work(sheet_id: str, work: Work) -> str:
    """The hand-in line."""
    answers = {
        part: [tries["last"], tries["count"], *{tries["first"]} - {tries["last"]}]
        for part, tries in work["answers"].items()
    }
    tables = {part: len(records) for part, records in work["games"].items()}
    records = [record for records in work["games"].values() for record in records]
    sheet = [sheet_id, work["language"], work["asked_as"], answers, work["counts"], tables]
    return line_of(checked_name(work["name"]), Contents(records, sheet))


def work_in(name: str, contents: Contents) -> tuple[str, Work] | None:
    """The worksheet's id and the work in a line, or None if the line has only games."""
    records, sheet = contents
    if sheet is None:
        return None
    try:
        json.dumps(sheet, ensure_ascii=False, allow_nan=False).encode()
        sheet_id, language, asked_as, answers, counts, tables = sheet
        left = iter(records)
        data = new_work(name, language) | {"asked_as": asked_as, "counts": counts}
        data["games"] = {part: [next(left) for _ in range(n)] for part, n in tables.items()}
        data["answers"] = {
            part: Tries(first=first[0] if first else last, last=last, count=count)
            for part, (last, count, *first) in answers.items()
        }
        return str(sheet_id), checked_work(data, replay=False)
    except (ValueError, TypeError, AttributeError, StopIteration, RecursionError):
        raise BadInput("hand_in.damaged") from None


def _are_tries(tries: object) -> bool:
    match tries:
        case {"first": first, "last": last, "count": int(count)}:
            return 0 < count < 10**9 and _is_given(first) and _is_given(last)
    return False


def _is_given(given: object) -> bool:
    if isinstance(given, str):
        return len(given) <= LONGEST_ANSWER and not re.search("[\ud800-\udfff]", given)
    return type(given) is int and given >= 0


def _are_records(games: dict[Any, Any]) -> bool:
    lists = games.values()
    return all(isinstance(each, list) for each in lists) and sum(map(len, lists)) <= MOST_GAMES

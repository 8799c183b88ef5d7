"""Whose each file in a folder is, as far as its path says."""

import re
from collections.abc import Callable, Sequence

from ..._base.names import folded
from .bundles import File
from .names import Accounts, is_group, told_apart

_COPY = re.compile(r" ?\(\d+\)$")  # a browser names a second download "Anna (1)"
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_CANVAS = re.compile(r"([^\W_]+)_(?:LATE_)?(\d+)_(?:\d+_.*|text\.html)")
_WORK_WORDS = re.compile(
    r"(?<![^\W\d_])(?:(?:game|deal|record|result|round|answer|attempt|try|task|week|day|term|unit"
    r"|lesson|homework|hw|ps|lab|problem|set|assignment|submission|solution|message|file|export"
    r"|notebook|document|text)s?|submitted|late|my|new|copy|untitled|strategy|entry|chat|sirtommy"
    r"|sir.?tommy|сэр.?томми|игра|партия|расклад|запись|ответ|попытка|задание|урок|неделя|дз"
    r"|решение|стратегия|документ|текстовый|новый|копия|файл|чат)(?![^\W\d_])",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"[\W_]*(?:[a-zа-я]|(?:(?:20\d\d|\d\d?)(?:[\W_]+|$))*)", re.IGNORECASE)


def owners(files: Sequence[File], among: Sequence[File]) -> list[str]:
    """For each file, its student's name. Where its path may hold several, they are all kept."""
    found = candidates(files, among, lambda _: None)
    sure = {
        names[0]
        for file, names in zip(files, found, strict=True)
        if len(names) == 1 and file in among
    }
    owned = (names[0] if names and names[0] in sure else "/".join(names) for names in found)
    return told_apart([*zip(owned, map(accounts_of, files), strict=True)])


def candidates(
    files: Sequence[File], among: Sequence[File], on_roster: Callable[[str], str | None]
) -> list[list[str]]:
    """For each file, the parts of its path that may be its student's name.

    A course site's name comes first, and then the roster's. Otherwise they are the parts that tell
    the files in `among` apart.
    """
    paths = [set(map(folded, _parts(file))) for file in among]
    shared = set.intersection(*paths) if len(paths) > 1 else set()

    def of(file: File) -> list[str]:
        if site := _site_name(file):
            return [site[1]]
        parts = _parts(file)
        listed = {}
        for part in parts:
            bare = " ".join(re.sub(r"[\d()]", " ", _WORK_WORDS.sub(" ", part)).split())
            if student := on_roster(part):
                listed[student] = part
            elif student := on_roster(bare):  # "Anna Lee, game 2"
                listed[student] = bare.strip(" ,_-")
        telling = {folded(p): p for p in parts if folded(p) not in shared and not _is_label(p)}
        return list((listed or telling).values())

    return list(map(of, files))


def accounts_of(file: File) -> Accounts:
    """Moodle numbers its students anew for each assignment, so a number holds in one folder."""
    site = _site_name(file)
    if site is None:
        return {}
    folder = file.path.as_posix().partition(site[0])[0] if site.re is _MOODLE else ""
    return {f"site/{folder}": site[2]}


def _site_name(file: File) -> re.Match[str] | None:
    parts = (*file.within, *file.path.parts)
    found = (site.fullmatch(part) for part in parts for site in (_MOODLE, _CANVAS))
    return next(filter(None, found), None)


def _parts(file: File) -> list[str]:
    return [_COPY.sub("", part) for part in (*file.within, *file.path.parts[:-1], file.path.stem)]


def _is_label(part: str) -> bool:
    """Such as "Week 1", "game2" or "9B", which name the work or the class."""
    return is_group(part) or bool(_NUMBERING.fullmatch(_WORK_WORDS.sub(" ", part)))


def sent_name(file: File) -> str:
    """The file's name without what a course site put before it."""
    return re.sub(
        r"^[^\W_]+_(?:LATE_)?\d+_\d+_|^.+?_\d+_assignsubmission_file_", "", file.path.name
    )

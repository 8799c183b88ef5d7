"""Turns whatever a teacher has (a file, a folder, a zip, pasted text) into submissions.

A file's path may say whose it is.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from os import PathLike
from pathlib import Path

from ..._core.errors import BadInput, WrongType, quoted, warn
from ..._core.files import as_path, decode_as, is_our_report
from ..._core.hand_in import find_lines, name_in, read_line
from ..._core.names import folded, tidy_name
from ..._core.record import find_records, squeezed
from ..._core.words import Message
from ..work import work_in
from .files import (
    File,
    Rows,
    Texts,
    check_size,
    csv_rows,
    files_in,
    is_bundle,
    is_workbook,
    sheets_in,
    texts_in,
    texts_in_mail,
)
from .names import Accounts, Person, is_group, told_apart
from .sheets import Columns, Spreadsheet, likeness, roster_rows, students_in
from .submission import Submission, has_game, has_record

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
    return told_apart(list(map(Person, owned, map(accounts_of, files))))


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


_QUESTIONS_AND_LIMITS = ("class.which_names", "class.too_large", "class.too_many_cells")
_MANGLED = re.compile(r"STMYH?\d(?![\d-]|$)")
_TALK = re.compile(rb"\d:\d\d|[^\d\s]:\s*STMY")  # a time, or "Anna: STMY"


class Reader:
    def __init__(self, columns: Columns, encoding: str | None) -> None:
        self.guessed: dict[str, list[str]] = {}  # the files read in each Windows encoding
        self._columns, self._encoding = columns, encoding
        self._has_met_a_sheet = False

    def submissions(
        self, source: object, on_roster: Callable[[str], str | None]
    ) -> list[Submission]:
        if isinstance(source, list | tuple) and all(isinstance(it, str) for it in source):
            source = "\n".join(source)
        if isinstance(source, str) and not names_a_file(source):
            check_size(len(source))
            found = self._from_text(source, is_sheet=self._columns != Columns())
            if not any(map(_is_handed_in, found)):
                raise BadInput("class.nothing_there", value=quoted(source))
        else:
            found = self._from_path(as_path(source), on_roster)
        if self._columns.name is not None:
            if not self._has_met_a_sheet:
                raise BadInput("class.no_sheet")
            if not any(map(_is_plain, found)):
                warn("class.name_not_needed")
        return found

    def roster(self, given: object) -> list[Person]:
        """The people in a list of names, in pasted text, or in a file."""
        if isinstance(given, str) and "\n" in given and not names_a_file(given):
            return students_in(roster_rows("\n".join(given.splitlines())))
        if isinstance(given, str | PathLike):
            return self._roster_in(as_path(given))
        names = list(given) if isinstance(given, Iterable) else [given]
        for name in (name for name in names if not isinstance(name, str)):
            raise WrongType("class.not_roster", value=quoted(name))
        return [Person(str(name), {}) for name in names]

    def _roster_in(self, path: Path) -> list[Person]:
        files = files_in(path) if path.is_file() else []
        if len(files) != 1:
            raise BadInput("class.no_roster", value=quoted(str(path)))
        if not is_workbook(files[0].data):
            return students_in(roster_rows(_plain(self._text_of(files[0]))))
        return [who for _, rows in sheets_in(files[0].data, path.name) for who in students_in(rows)]

    def _from_path(self, path: Path, on_roster: Callable[[str], str | None]) -> list[Submission]:
        if not path.exists():
            raise BadInput("class.nothing_there", value=quoted(str(path)))
        everything = files_in(path)
        files = [file for file in everything if not is_our_report(file.data)]
        if everything and not files:
            raise BadInput("class.our_report", value=quoted(path.name))
        if is_bundle(path, everything):
            found = list(self._from_bundle(files, on_roster))
        else:
            found = self._from_file(files[0], is_sheet=self._columns != Columns())
        if not any(map(_is_handed_in, found)):
            raise BadInput("class.no_records", value=quoted(path.name))
        return found

    def _from_bundle(
        self, files: list[File], on_roster: Callable[[str], str | None]
    ) -> Iterator[Submission]:
        read = {file: self._from_one_of(file, is_alone=len(files) == 1) for file in files}
        among = [file for file in files if any(map(_is_handed_in, read[file]))]
        for file, names in zip(files, candidates(files, among, on_roster), strict=True):
            path, found, accounts = tidy_name(file.path.as_posix()), read[file], accounts_of(file)
            is_sheet = any((it.name and not it.line) or not _is_handed_in(it) for it in found)
            is_shared = not any(map(on_roster, names)) and _is_shared(file, found, among)
            if found and not accounts and (is_sheet or is_shared):
                rows = (item.row if len(files) == 1 else f"{path}:{item.row}" for item in found)
                yield from (item._replace(row=row) for item, row in zip(found, rows, strict=True))
                continue
            if len(names) > 1 and any(map(_is_plain, found)):
                raise BadInput("class.whose_file", path=quoted(path), names=[*map(quoted, names)])
            owner = names[0] if len(names) == 1 else ""
            for item in [*filter(_is_handed_in, found)] or [Submission(path, "", "")]:
                name = (item.line and item.name) or owner
                yield item._replace(row=path, name=name, accounts=accounts or item.accounts)

    def _from_one_of(self, file: File, *, is_alone: bool) -> list[Submission]:
        """A student's unreadable file is a problem, and stops no other."""
        try:
            return self._from_file(file, is_sheet=False, is_owned=bool(accounts_of(file)))
        except BadInput as error:
            if error.key == "input.not_text":
                return []
            if is_alone or error.key in _QUESTIONS_AND_LIMITS:
                raise
            return [Submission(0, "", "", error.message)]

    def _from_file(self, file: File, *, is_sheet: bool, is_owned: bool = False) -> list[Submission]:
        check_size(len(file.data))
        suffix = file.path.suffix.lower()
        if suffix in (".docx", ".odt", ".pdf"):
            raise BadInput("class.bad_document", value=quoted(file.path.name))
        if suffix == ".eml":
            return _from_markup(texts_in_mail(file.data))
        if not is_workbook(file.data):
            return self._from_text(self._text_of(file), is_sheet=is_sheet, is_owned=is_owned)
        sheets = {
            title: _from_rows(rows) if is_owned else self._from_sheet(rows)
            for title, rows in sheets_in(file.data, file.path.name)
            if any(has_game(cell) for row in rows.values() for cell in row)
        }
        return [
            item._replace(row=f"{title}!{item.row}") if len(sheets) > 1 else item
            for title, found in sheets.items()
            for item in found
        ]

    def _text_of(self, file: File) -> str:
        check_size(len(file.data))
        text, encoding = decode_as(file.data, self._encoding)
        if encoding.startswith("cp") and self._encoding is None and "\0" not in text:
            self.guessed.setdefault(encoding, []).append(file.path.name)
        return text

    def _from_text(self, text: str, *, is_sheet: bool, is_owned: bool = False) -> list[Submission]:
        text = _plain(text)
        if texts := texts_in(text):
            return _from_markup(texts)
        text = text.replace("\\-", "-")  # as Markdown escapes them
        readings = (csv_rows(text, delimiter) for delimiter in "\t;,")
        rows = max(readings, key=lambda rows: likeness(rows, self._columns))
        if not is_owned and has_game(text) and (is_sheet or likeness(rows, self._columns) >= 0.5):
            return self._from_sheet(rows)
        return _from_rows({number: [line] for number, line in enumerate(text.split("\n"), 1)})

    def _from_sheet(self, rows: Rows) -> list[Submission]:
        self._has_met_a_sheet = True
        plain = {item.row: item for item in Spreadsheet(rows, self._columns).submissions()}
        lines = [
            line._replace(name=line.name or row.name, accounts=row.accounts, time=row.time)
            for line in _lines_in({number: " ".join(row) for number, row in rows.items()})
            for row in [plain.get(line.row, line)]
        ]
        taken = {line.row for line in lines}
        return _in_order(lines, (s for s in plain.values() if s.row not in taken or _is_plain(s)))


def names_a_file(text: str) -> bool:
    try:
        return bool(text.strip()) and as_path(text).exists()
    except (OSError, ValueError, RuntimeError):  # too long for a path, or a "~" with no home
        return False


def _plain(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    return re.sub(r"(?m)^```\w*$", "", text)  # a chat's code fences


def _is_plain(item: Submission) -> bool:
    return not item.line and has_record(item.text)


def _is_handed_in(item: Submission) -> bool:
    return bool(item.line or item.fault) or has_record(item.text)


def _is_shared(file: File, found: list[Submission], among: list[File]) -> bool:
    """Whether its games may be several people's, as in a chat, so that its name names nobody."""
    is_several = len(found) > 1 and (len(among) == 1 or bool(_TALK.search(file.data)))
    return is_several or file.path.suffix.lower() == ".json"


def _lines_in(texts: dict[int, str]) -> Iterator[Submission]:
    rows = list(texts)
    for index, line in find_lines(texts.values()):
        found = Submission(rows[index], name_in(line), "", line=line)
        try:
            contents = read_line(line)
            work = work_in(found.name, contents)
        except BadInput as error:
            yield found._replace(fault=error.message)
        else:
            yield found._replace(text=" ".join(contents.records), work=work)


def _from_rows(rows: Rows) -> list[Submission]:
    """Nothing around a plain record is read, so it has no name. It may run over several rows."""
    numbers, texts = list(rows), [squeezed(" ".join(row)) for row in rows.values()]
    found = list(_lines_in(dict(zip(numbers, texts, strict=True))))
    whole, ends, at = "".join(texts), list(accumulate(map(len, texts))), 0
    for record in find_records(whole):
        at = whole.index(record, at)
        found.append(Submission(numbers[bisect_right(ends, at)], "", record))
        at += len(record)
    mangled = (n for n, text in zip(numbers, texts, strict=True) if _MANGLED.search(text))
    lost = (Submission(n, "", "", Message("record.damaged")) for n in mangled)
    return _in_order(found, lost)


def _from_markup(texts: Texts) -> list[Submission]:
    """Markup has no rows, so the submissions are numbered in turn."""
    shown = _from_rows({number: [text] for number, text in enumerate(texts.shown)})
    found = chain(shown, _lines_in(dict(enumerate(texts.hidden))))
    return [item._replace(row=row) for row, item in enumerate(found, 1)]


def _in_order(*found: Iterable[Submission]) -> list[Submission]:
    return sorted(chain(*found), key=lambda submission: submission.row)

"""Turns whatever a teacher has (a file, a folder, a zip, pasted text) into submissions."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain
from pathlib import Path

from ..._base.errors import BadInput, quoted, warn
from ..._base.files import as_path, decode_as
from ..._base.names import tidy_name
from ..._base.seals import is_our_report
from ..._base.words import Message
from ..._game.hand_in import find_lines, name_in, read_line
from ..._game.record import find_records, squeezed
from ..._worksheets.work import work_in
from .bundles import File, check_size, files_in, is_bundle
from .grids import Rows, csv_rows, is_workbook, sheets_in
from .markup import Texts, texts_in, texts_in_mail
from .names import Accounts
from .owners import accounts_of, candidates
from .rosters import roster_rows, students_in
from .sheets import Columns, Sheet, likeness
from .submission import Submission, has_game, has_record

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

    def roster(self, path: Path) -> list[tuple[str, Accounts]]:
        """The names in a file: one on each line, or in the columns of any number of sheets."""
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
        plain = {item.row: item for item in Sheet(rows, self._columns).submissions()}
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
            paper = work_in(found.name, contents)
        except BadInput as error:
            yield found._replace(fault=error.message)
        else:
            yield found._replace(text=" ".join(contents.records), paper=paper)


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
    """It has no rows, so what is found is numbered in turn."""
    shown = _from_rows({number: [text] for number, text in enumerate(texts.shown)})
    found = chain(shown, _lines_in(dict(enumerate(texts.hidden))))
    return [item._replace(row=row) for row, item in enumerate(found, 1)]


def _in_order(*found: Iterable[Submission]) -> list[Submission]:
    return sorted(chain(*found), key=lambda submission: submission.row)

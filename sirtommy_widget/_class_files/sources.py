"""Turns whatever a teacher has (a file, a folder, a zip, pasted text) into submissions."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from .._errors import BadInput, quoted, warn
from .._files import as_path, decode_as
from .._game.hand_in import find_lines, name_in, records_in, tidy_name
from .._game.record import find_records
from .._language import Message
from .bundles import File, check_size, files_in, is_bundle
from .chats import from_chat, is_plainly_chat
from .grids import Rows, csv_rows, is_workbook, sheets_in
from .markup import Texts, texts_in, texts_in_document, texts_in_mail
from .names import is_group
from .sheets import Columns, Sheet, has_headings, likeness
from .submission import Submission, has_game, has_record

_LIMITS = ("class.too_large", "class.too_many_cells")
_NUMBERING = re.compile(r"^\d+[.)]?\s+")


class Reader:
    def __init__(self, columns: Columns, encoding: str | None) -> None:
        self.taken_for_cyrillic: list[str] = []  # the files that were read as Windows-1251
        self._columns, self._encoding = columns, encoding
        self._has_met_a_sheet = False

    def submissions(self, source: object) -> list[Submission]:
        if isinstance(source, str) and not names_a_file(source):
            check_size(len(source))
            if not has_game(source):
                raise BadInput("class.nothing_there", value=quoted(source))
            found = self._from_text(source, is_sheet=self._columns != Columns())
        else:
            found = self._from_path(as_path(source))
        if self._columns.name is not None:
            if not self._has_met_a_sheet:
                raise BadInput("class.no_sheet")
            if not any(has_record(item.text) and not item.line for item in found):
                warn("class.name_not_needed")
        return found

    def roster(self, path: Path) -> list[str]:
        """The names in a file: one on each line, or in a sheet's columns."""
        if not path.is_file():
            raise BadInput("class.no_roster", value=quoted(str(path)))
        files = files_in(path)
        if len(files) != 1:
            raise BadInput("class.no_roster", value=quoted(str(path)))
        if is_workbook(files[0].data):
            rows = next((rows for _, rows in sheets_in(files[0].data, path.name) if rows), {})
        else:
            rows = _roster_rows(self._text_of(files[0]))
        try:
            names = Sheet(rows, Columns()).names()
        except BadInput as error:
            raise BadInput("class.which_roster_names", **error.params) from None
        # A title such as "9A", or a footer such as "Total: 25", is nobody's name.
        names = [name for name in map(tidy_name, names) if not (is_group(name) or ":" in name)]
        return [_NUMBERING.sub("", name) for name in names]

    def _from_path(self, path: Path) -> list[Submission]:
        if not path.exists():
            raise BadInput("class.nothing_there", value=quoted(str(path)))
        files = files_in(path)
        if is_bundle(path, files):
            found = [*chain.from_iterable(self._from_one_of(file, len(files)) for file in files)]
        else:
            found = self._from_file(files[0], is_sheet=self._columns != Columns())
        if not any(item.line or item.fault or has_record(item.text) for item in found):
            raise BadInput("class.no_records", value=quoted(path.name))
        return found

    def _from_one_of(self, file: File, files: int) -> list[Submission]:
        """A file in a folder is its owner's, unless it has several people's names in it."""
        path = tidy_name(file.path.as_posix())
        try:
            found = self._from_file(file, is_sheet=False)
        except BadInput as error:
            if error.key in _LIMITS or (files == 1 and error.key != "input.not_text"):
                raise
            fault = None if error.key == "input.not_text" else error.message
            return [Submission(path, file.owner, "", fault)]
        senders = {item.name for item in found if item.name and not item.line}
        if found and not file.account and (len(senders) > 1 or not file.owner):
            rows = (item.row if files == 1 else f"{path}:{item.row}" for item in found)
            return [item._replace(row=row) for item, row in zip(found, rows, strict=True)]
        games = [item for item in found if item.line or has_record(item.text)]
        return [
            item._replace(row=path, name=item.name if item.line else file.owner)
            for item in games or [Submission(path, "", "")]
        ]

    def _from_file(self, file: File, *, is_sheet: bool) -> list[Submission]:
        check_size(len(file.data))
        if file.path.suffix.lower() == ".eml":
            return _from_markup(texts_in_mail(file.data))
        if not is_workbook(file.data):
            return self._from_text(self._text_of(file), is_sheet=is_sheet)
        if file.path.suffix.lower() in (".docx", ".odt"):
            return _from_markup(texts_in_document(file.data, file.path.name))
        sheets = {
            title: self._from_sheet(rows)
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
        if encoding == "cp1251" and self._encoding is None and "\0" not in text:
            self.taken_for_cyrillic.append(file.path.name)
        return text

    def _from_text(self, text: str, *, is_sheet: bool) -> list[Submission]:
        text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        text = re.sub(r"(?m)^```\w*$", "", text)  # a chat's code fences
        if texts := texts_in(text):
            return _from_markup(texts)
        readings = (csv_rows(text, delimiter) for delimiter in "\t;,")
        rows = max(readings, key=lambda rows: likeness(rows, self._columns))
        if is_sheet or (likeness(rows, self._columns) >= 0.5 and not is_plainly_chat(text)):
            return self._from_sheet(rows)
        said = from_chat(text) if has_record(text) else []
        return _in_order(_from_lines(dict(enumerate(text.split("\n"), 1))), said)

    def _from_sheet(self, rows: Rows) -> list[Submission]:
        self._has_met_a_sheet = True
        lines = list(_from_lines({number: " ".join(row) for number, row in rows.items()}))
        taken = {line.row for line in lines}
        plain = Sheet(rows, self._columns).submissions()
        return _in_order(lines, (s for s in plain if s.row not in taken or has_record(s.text)))


def names_a_file(text: str) -> bool:
    try:
        return bool(text.strip()) and as_path(text).exists()
    except (OSError, ValueError, RuntimeError):  # too long for a path, or a "~" with no home
        return False


def _from_lines(texts: dict[int, str]) -> Iterator[Submission]:
    rows = list(texts)
    for index, line in find_lines(texts.values()):
        fault: Message | None = None
        try:
            records = records_in(line)
        except BadInput as error:
            records, fault = [], error.message
        yield Submission(rows[index], name_in(line), " ".join(records), fault, line)


def _from_markup(texts: Texts) -> list[Submission]:
    """It has no rows, so what is found is numbered in turn."""
    lines = _from_lines(dict(enumerate([*texts.shown, *texts.hidden])))
    records = (Submission(0, "", record) for record in find_records("\n".join(texts.shown)))
    return [item._replace(row=row) for row, item in enumerate(chain(lines, records), 1)]


def _in_order(*found: Iterable[Submission]) -> list[Submission]:
    return sorted(chain(*found), key=lambda submission: submission.row)


def _roster_rows(text: str) -> Rows:
    """A comma parts cells only under headings, since "Smith, Bo" is one name."""
    text = re.sub(r"\r\n?", "\n", text)
    readings = [csv_rows(text, delimiter) for delimiter in "\t;"]
    by_commas = csv_rows(text, ",")
    if has_headings(by_commas):
        readings.append(by_commas)
    return max(readings, key=lambda rows: sum(len(row) > 1 for row in rows.values()))

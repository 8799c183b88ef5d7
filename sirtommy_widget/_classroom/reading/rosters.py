"""The students in a roster's file: a list of names, or a course site's export."""

import re

from ..._base.errors import BadInput, quoted
from ..._base.names import tidy_name
from .grids import Rows, csv_rows
from .headings import NAME_KINDS, kind_of
from .names import Accounts, is_group
from .sheets import Columns, Sheet, heading_row

_NUMBERING = re.compile(r"^\d+(?:[.)]\s*|\s+)(?=\D)")
_STAFF = re.compile(r"(?i)instructor|ta|reader|.*teacher|преподаватель|учитель|ассистент")
_NO_STUDENT = re.compile(
    r"(?i)points possible|student, test|test student|(total|average|итого|всего)\b[^a-zа-я]*"
    r"|(total|всего|class|teacher|класс|учитель|список|list of|roster)\b(.*[:\d].*| [^,]*)"
    r"|.*(class list|student list|roster| класса?)|.*:"
)


def roster_rows(text: str) -> Rows:
    """A comma with a space after it parts cells only under headings: "Smith, Bo" is one name."""
    readings = [csv_rows(text, delimiter) for delimiter in "\t;"]
    by_commas = csv_rows(text, ",")
    is_headed = len(by_commas.get(heading_row(by_commas, Columns()), [])) > 1
    if is_headed or re.search(r",\S", text):
        readings.append(by_commas)
    return max(readings, key=lambda rows: sum(len(row) > 1 for row in rows.values()))


def students_in(rows: Rows) -> list[tuple[str, Accounts]]:
    sheet = Sheet(rows, Columns())
    filled = [column for column, cells in enumerate(sheet.cells) if cells]
    if max(map(len, rows.values()), default=0) == 1 or (len(filled) == 1 and not sheet.top):
        lines = [tidy_name(" ".join(row)) for row in rows.values()]
        found: list[tuple[str, Accounts]] = [(name, {}) for name in _listed(lines)]
    else:
        columns = sheet.name_columns() if sheet.top else _only_words(sheet, filled)
        if filled and not columns:
            choices = list(map(sheet.called, sheet.of_kind(*NAME_KINDS) or filled))
            raise BadInput("class.which_roster_names", choices=choices)
        roles = sheet.of_kind("role")
        found = [
            (sheet.name(row, columns) or accounts.get("address", ""), accounts)
            for row in sheet.body
            for accounts in [sheet.accounts(row)]
            if not _STAFF.fullmatch(sheet.name(row, roles))
        ]
    named = ((_NUMBERING.sub("", tidy_name(name)), accounts) for name, accounts in found)
    return [(name, accounts) for name, accounts in named if _is_student(name)]


def _listed(lines: list[str]) -> list[str]:
    """One column. Only a title may stand above its heading, and only a name at its top."""
    top = next((at for at, line in enumerate(lines[:4]) if kind_of(line) in NAME_KINDS), None)
    if top is None:  # one word above full names may be a heading in another language
        is_odd = len(lines) > 2 and [" " in line for line in lines].count(False) == 1
        unsure = [line for line in lines[:is_odd] if " " not in line]
    else:
        unsure = [line for line in lines[:top] if re.fullmatch(r"[^\d\s]+( [^\d\s]+){1,2}", line)]
    if line := next(filter(_is_student, unsure), None):
        raise BadInput("class.heading_or_student", value=quoted(line))
    return lines[top:]


def _only_words(sheet: Sheet, filled: list[int]) -> list[int]:
    """With no headings, the names are plain only if every other cell is a number or an address."""
    words = [c for c in filled if not all(re.search(r"[\d@]", x) for x in sheet.cells[c].values())]
    return words if len(words) == 1 else []


def _is_student(name: str) -> bool:
    is_heading = kind_of(name) in NAME_KINDS or is_group(name)
    return bool(name) and not is_heading and not _NO_STUDENT.fullmatch(name)

"""Reads a spreadsheet of hand-ins, or a roster, by the headings of its columns.

Only a whole heading counts, never a word inside one. A roster is a list of names, or a course
site's export.
"""

import re
from collections.abc import Sequence
from itertools import islice, takewhile, zip_longest
from statistics import fmean
from typing import NamedTuple

from ..._core.errors import BadInput, as_int, quoted
from ..._core.names import folded, tidy_name
from .files import Rows, csv_rows
from .names import Accounts, Person, is_group
from .submission import Submission, has_game, has_record

_POLITE = re.compile(
    r"\b(?:please|enter|type|write|paste|what|is|are|your|you|the|here|and class|и класс"
    r"|введите|укажите|напишите|вставьте|ваш[аеи]?|тво[яеи]|сво[еюи]|как|вас|тебя|вы|ты)\b"
)
_PERSON = (
    "(?:student|pupil|player|participant|learner"
    "|ученика?|учащийся|учащегося|обучающийся|обучающегося|студента?|игрока?|участника?)"
)
_GIVEN = "(?:first|given) ?names?|first|forenames?|vorname|prenom|imie"
_FAMILY = "(?:last|family) ?name|last|surname|фамилия|прізвище|nachname|apellidos?|cognome|nazwisko"
_MIDDLE = "middle ?name|patronymic|отчество"
_NAME = "(?:full ?)?names?|полное имя|имя|ім я|ф ?и ?о?|піб|зовут|nombre|nome?"
_ANY_PART = f"(?:{_GIVEN}|{_FAMILY}|{_MIDDLE}|{_NAME})"
_OF_A_PERSON = rf"(?:{_PERSON}(?: ?s)? ?)?(?:{{}})(?: (?:of )?{_PERSON})?"
_KINDS = {
    "given": _OF_A_PERSON.format(_GIVEN),
    "family": _OF_A_PERSON.format(_FAMILY),
    "middle": _OF_A_PERSON.format(_MIDDLE),
    "name": _OF_A_PERSON.format(f"{_ANY_PART}(?: (?:and |и |y |et )?{_ANY_PART})*"),
    "person": f"{_PERSON}s?|ученики|учащиеся|студенты|who|кто",
    "address": r"e ?mail(?: address)?|(?:адрес )?(?:электронн\w+ |эл )?почт[аы]",
    "login": "user ?name|login|sis login id|имя пользователя|логин",
    "number": "sid|student (?:id|number)|id number|sis user id|индивидуальныи номер",
    "group": "(?:student )?(?:class|group|section)|класс|группа",
    "role": "roles?|рол[ьи]",
    "time": "time ?stamp|(?:completion|submission) (?:time|date)"
    "|(?:submitted|completed)(?: at| on)?|last modified submission"
    "|завершено|отметка времени|время (?:создания|отправки|выполнения|завершения)",
    "date": "(?:date|time|дата|время)(?: (?:and |и )?(?:time|время))?",
    "game": r"(?:hand in )?(?:(?:record|game|line|answer)s?|запис[ьи]|парти[яи]|строка|ответ)",
}
_PATTERNS = {kind: re.compile(pattern.replace("й", "и")) for kind, pattern in _KINDS.items()}

NAME_KINDS = ("given", "family", "middle", "name", "person")
ACCOUNT_KINDS = ("address", "login", "number", "group")


def kind_of(heading: str) -> str:
    """One of the kinds above, or "". A form's "What is your name? (required)" is "name"."""
    text = re.sub(r"\(required\)|\(обязательно\)|[\W\d_]+", " ", folded(heading, accents=False))
    text = " ".join(_POLITE.sub("", text).split())
    # "Name (as on the register)" is a name, where "Name (of your team)" is not.
    short = re.sub(r"\s*\((?!of |for )[^)]*\)\W*$", "", heading)
    found = next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(text)), "")
    if found in ("person", "group") and re.search(r"\d", heading):  # "Student 7" is a value
        return ""
    return found or (kind_of(short) if short != heading else "")


_FORMULA_ERROR = re.compile(r"#[^\sa-zа-я]{3,}[!?]?|Err:\d+")
_ONLY_GAMES = re.compile(r"\W{0,9}STMY.*(END|FIN)\W{0,9}", re.IGNORECASE | re.DOTALL)
_MOMENT = re.compile(r"\d+[./-]\d+[./-]\d+\D{1,3}\d\d?:\d\d.{0,20}")


class Columns(NamedTuple):
    """The columns that the teacher named, by heading or by number from 0."""

    name: str | int | Sequence[str | int] | None = None
    record: str | int | None = None

    @property
    def names(self) -> list[str | int]:
        if isinstance(self.name, Sequence) and not isinstance(self.name, str):
            return list(self.name)
        return [] if self.name is None else [self.name]


def likeness(rows: Rows, columns: Columns) -> float:
    """How much these rows look like a sheet: 0.5 and over is convincing."""
    handed_in = list(islice((row for row in rows.values() if any(map(has_game, row))), 200))
    wide = [row for row in handed_in if len(row) > 1]
    # A colon after a word, as in "Anna: STMY", means a chat and not a sheet.
    tidy = sum(
        any(map(_ONLY_GAMES.fullmatch, row)) and not re.search(r":\s", " ".join(row))
        for row in wide
    )
    is_headed = len(rows.get(heading_row(rows, columns), [])) > 1 and len(wide) * 2 > len(handed_in)
    return tidy / max(1, len(handed_in)) + is_headed


def heading_row(rows: Rows, columns: Columns) -> int:
    """Of the rows above the first game, the first with the most known headings; or else 0."""
    given = {folded(c) for c in (*columns.names, columns.record) if isinstance(c, str)}
    top = takewhile(lambda row: not any(map(has_game, rows[row])), islice(rows, 50))
    above = (n for n in top if not re.search(r"\S@\S|^\d+:\d\d", " ".join(rows[n])))
    merits = {n: sum(2 * (folded(c) in given) + bool(kind_of(c)) for c in rows[n]) for n in above}
    return max(filter(merits.get, merits), key=merits.__getitem__, default=0)


class Spreadsheet:
    def __init__(self, rows: Rows, columns: Columns) -> None:
        self._columns = columns
        self.top = heading_row(rows, columns)
        self._own_headings = headings = rows.get(self.top, [])
        self.body = {n: row for n, row in rows.items() if n > self.top and row != headings}
        width = max(map(len, rows.values()), default=0)
        self._headings = [*map(folded, headings), *[""] * (width - len(headings))]
        self._kinds = list(map(kind_of, self._headings))
        self.cells: list[dict[int, str]] = [{} for _ in range(width)]
        for number, row in self.body.items():
            for column, cell in enumerate(row):
                if cell.strip():
                    self.cells[column][number] = cell.strip()

    def submissions(self) -> list[Submission]:
        """Make a submission for each row, whether or not it holds a record."""
        chosen = [c for c, cells in enumerate(self.cells) if any(map(has_game, cells.values()))]
        if self._columns.record is not None:
            chosen = [self._named("record", self._columns.record)]
        records = {row: " | ".join(self._at(row, chosen)) for row in self.body}
        names = [self._named("name", column) for column in self._columns.names]
        names = names or self.name_columns()
        times = (self.of_kind("time") or self._dated())[:1] or self.of_kind("date")[:2]
        if not names and any(map(has_record, records.values())):  # lines hold their own names
            others = [c for c, cells in enumerate(self.cells) if cells and c not in chosen + times]
            if choices := self.name_choices(others):
                raise BadInput("class.which_names", choices=choices)
        return [
            Submission(
                row,
                self.name(row, names),
                text,
                accounts=self.accounts(row),
                time=" ".join(self._at(row, times)),
            )
            for row, text in records.items()
        ]

    def name_columns(self) -> list[int]:
        """The columns that make up a name, or none if the headings leave any doubt."""
        given, family, middle, name, person = map(self.of_kind, NAME_KINDS)
        if given and not family and self._has_single_words(name):  # "Prénom" and "Nom"
            family = name
        first = given if given and family else name or person or given
        if len({tuple(self.cells[column].items()) for column in first}) > 1 or len(family) > 1:
            return []
        found = sorted([*first[:1], *family, *middle[:1]]) if first or family else []
        is_half_a_name = len(found) == 1 and self._has_single_words(found)
        return [] if is_half_a_name and self._unknown_words() else found

    def name_choices(self, others: list[int]) -> list[str]:
        """The columns to ask the teacher about. They are `others` if no heading speaks of names."""
        headed = self.of_kind(*NAME_KINDS)
        return list(map(self.called, sorted(headed + self._unknown_words()) if headed else others))

    def _unknown_words(self) -> list[int]:
        """The columns under unknown headings that may hold a part of each name."""

        def are_names(cells: list[str]) -> bool:
            is_varied = 2 * len(set(cells)) > len(self.body)
            return is_varied and not any(re.search(r"[\d@]", cell) for cell in cells)

        return [c for c in self.of_kind("") if are_names(list(self.cells[c].values()))]

    def _has_single_words(self, columns: list[int]) -> bool:
        cells = [cell for column in columns for cell in self.cells[column].values()]
        return 2 * sum(len(cell.split()) == 1 for cell in cells) > len(cells)

    def name(self, row: int, columns: list[int]) -> str:
        parts = self._at(row, columns)
        if any(_FORMULA_ERROR.fullmatch(part) or has_game(part) for part in parts):
            return ""
        # "Anna Lee" under "Name" already holds the "Lee" under "Surname".
        return " ".join(p for p in parts if p and not any(p in o.split()[1:] for o in parts))

    def accounts(self, row: int) -> Accounts:
        columns = [column for kind in ACCOUNT_KINDS for column in self.of_kind(kind)[:1]]
        found = zip(columns, self._at(row, columns), strict=True)
        accounts = {self._kinds[c]: cell for c, cell in found if cell and not has_game(cell)}
        if "@" not in accounts.get("address", "@"):  # Microsoft Forms writes "anonymous"
            del accounts["address"]
        return accounts

    def own_columns(self, row: int) -> list[list[str]]:
        """Each heading with this row's cell, both as the file has them."""
        pairs = zip_longest(self._own_headings, self.body[row], fillvalue="")
        return list(map(list, pairs)) if self.top else []

    def of_kind(self, *kinds: str) -> list[int]:
        return [c for c, kind in enumerate(self._kinds) if kind in kinds and self.cells[c]]

    def called(self, column: int) -> str:
        """Name a column as `name=` takes it. A number comes with an example of its cells."""
        heading = self._headings[column]
        if heading and self._headings.count(heading) == 1:
            return quoted(heading)
        return f"{column} ({quoted(next(iter(self.cells[column].values()), ''))})"

    def _at(self, row: int, columns: list[int]) -> list[str]:
        return [self.cells[column].get(row, "") for column in columns]

    def _dated(self) -> list[int]:
        """A column of dates with times needs no heading that we know. A deadline never varies."""
        varied = ((c, set(cells.values())) for c, cells in enumerate(self.cells))
        return [c for c, cells in varied if len(cells) > 1 and all(map(_MOMENT.fullmatch, cells))]

    def _named(self, argument: str, column: str | int) -> int:
        headings = self._headings
        is_heading = isinstance(column, str) and folded(column) in headings
        index = headings.index(folded(str(column))) if is_heading else as_int(column)
        if index is None or not 0 <= index < len(headings):
            choices = list(map(self.called, range(len(headings))))
            raise BadInput(
                "class.no_column", argument=argument, value=quoted(column), choices=choices
            )
        return index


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


def students_in(rows: Rows) -> list[Person]:
    sheet = Spreadsheet(rows, Columns())
    filled = [column for column, cells in enumerate(sheet.cells) if cells]
    if max(map(len, rows.values()), default=0) == 1 or (len(filled) == 1 and not sheet.top):
        lines = [tidy_name(" ".join(row)) for row in rows.values()]
        found = [Person(name) for name in _listed(lines)]
    else:
        columns = sheet.name_columns() if sheet.top else _only_words(sheet, filled)
        if filled and not columns:
            raise BadInput("class.which_roster_names", choices=sheet.name_choices(filled))
        roles = sheet.of_kind("role")
        people = {
            row: Person(name, accounts, sheet.own_columns(row))
            for row in sheet.body
            for accounts in [sheet.accounts(row)]
            if _is_student(name := sheet.name(row, columns) or accounts.get("address", ""))
            and not _STAFF.fullmatch(sheet.name(row, roles))
        }
        for row in _odd_rows(sheet, list(people), columns):
            raise BadInput("class.odd_row", row=row, value=quoted(people[row].name))
        found = list(people.values())
    named = (it._replace(name=_NUMBERING.sub("", tidy_name(it.name))) for it in found)
    return [person for person in named if _is_student(person.name)]


def _listed(lines: list[str]) -> list[str]:
    """The names in a roster of one column. A line that may be a name or a heading is refused."""
    top = next((at for at, line in enumerate(lines[:4]) if kind_of(line) in NAME_KINDS), None)
    if top is None:  # one word above full names may be a heading in another language
        is_odd = len(lines) > 2 and [" " in line for line in lines].count(False) == 1
        unsure = [line for line in lines[:is_odd] if " " not in line]
    else:
        unsure = [line for line in lines[:top] if re.fullmatch(r"[^\d\s]+( [^\d\s]+){1,2}", line)]
    if line := next(filter(_is_student, unsure), None):
        raise BadInput("class.heading_or_student", value=quoted(line))
    return lines[top:]


def _odd_rows(sheet: Spreadsheet, rows: list[int], names: list[int]) -> list[int]:
    """An export puts its dates, points and averages above or below the students.

    Such a row has a label and nothing else that says who it is, or it sums up the other rows.
    """
    addresses = (c for c, cells in enumerate(sheet.cells) if "@" in "".join(cells.values()))
    telling = {*range(max(names, default=0) + 1), *sheet.of_kind(*ACCOUNT_KINDS), *addresses}
    told = {row: sum(row in sheet.cells[column] for column in telling) for row in rows}

    def is_odd(row: int) -> bool:
        if max(told.values()) > 1:
            return told[row] == 1 or (told[row] < max(told.values()) and sums_up(row))
        return sums_up(row)

    def sums_up(row: int) -> bool:
        others = (cells for column, cells in enumerate(sheet.cells) if column not in telling)
        return any(
            _sums_up(cells[row], [cells[it] for it in rows if it != row and it in cells])
            for cells in others
            if row in cells
        )

    return [row for row in rows[:1] + rows[-1:] if is_odd(row)]


def _sums_up(cell: str, others: list[str]) -> bool:
    """Whether it is their total, or a mean that no student is likely to have by chance."""
    try:
        own, *numbers = (float(it.replace(",", ".")) for it in (cell, *others))
    except ValueError:
        return False
    if len(numbers) < 2 or own in numbers:
        return False
    return own == sum(numbers) or (own % 1 > 0 and abs(own - fmean(numbers)) <= 0.05)


def _only_words(sheet: Spreadsheet, filled: list[int]) -> list[int]:
    """With no headings, the names are plain only if every other cell is a number or an address."""
    words = [c for c in filled if not all(re.search(r"[\d@]", x) for x in sheet.cells[c].values())]
    return words if len(words) == 1 else []


def _is_student(name: str) -> bool:
    is_heading = kind_of(name) in NAME_KINDS or is_group(name)
    return bool(name) and not is_heading and not _NO_STUDENT.fullmatch(name)

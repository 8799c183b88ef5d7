"""Writes a class's marks as a workbook or as CSV. Nothing that a student typed is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ..._core.errors import BadInput, quoted
from ..._core.files import MARK, as_path, write_csv, write_workbook
from ..._core.history import History
from ..._core.names import tidy_name
from ..._core.report import plain_text
from ..._core.words import current_language, say
from ..checking import shown_answer
from .book import numbered_apart
from .entries import Entry
from .filing import place
from .game_report import deal_name
from .marks import Marks
from .question_report import shown_points

Rows: TypeAlias = list[list[object]]

MOST_DEAL_COLUMNS = 20

_WIDEST = 70
_LONGEST_SHEET_NAME = 26  # Excel takes 31, and a number may be added.


class Formula(NamedTuple):
    text: str
    value: float | None  # Protected View and a phone's preview show this, and calculate nothing.


class Share(float):
    """It is shown as a percentage."""


def workbook_path(path: object) -> Path:
    file = as_path(path)
    if file.suffix.lower() != ".xlsx":
        raise BadInput("gradebook.not_xlsx", value=quoted(file.name))
    return file


def write_marks(file: Path, marks: Marks, notes: Sequence[str]) -> None:
    """One sheet of marks, and sheets of the answers, the problems and the games."""
    names = list(marks.students)
    blocks: list[Sequence[Sequence[object]]] = [
        [[say("paper.student" if marks.columns else "class.player")], *([it] for it in names)],
        *([_scores(marks), _question_marks(marks)] if marks.columns else []),
        *([_game_marks(marks)] if marks.games.entries or not marks.columns else []),
        _remarks(marks),
    ]
    sheets = {"marks": _side_by_side(blocks)}
    sheets |= {"answers": _answers(marks)} if marks.columns else {}
    sheets |= {"problems": _problems(marks)}
    sheets |= {"games": _games(marks)} if marks.games.entries or not marks.columns else {}
    _write(file, {say(f"gradebook.{it}"): rows for it, rows in sheets.items()}, notes)


def write_book(file: Path, whole: Marks, pieces: Mapping[str, Marks], notes: Sequence[str]) -> None:
    """A summary, and a sheet for each piece of work. Its totals follow any change to a mark."""
    from xlsxwriter.utility import xl_range

    ours = [say(f"gradebook.{it}") for it in ("summary", "problems", "all_games", "notes")]
    taken = {f"\n{it}": it for it in (*ours, "History")}  # Excel keeps History.
    tabs = numbered_apart(taken | {title: _tab_name(title) for title in pieces})
    summary: Rows = [
        [say("paper.student"), say("gradebook.total"), say("gradebook.out_of"), *pieces]
    ]
    for row, name in enumerate(whole.students, 1):
        links, out_of = [], 0.0
        for title, marks in pieces.items():
            tab, (points, most) = tabs[title].replace("'", "''"), marks.total(name)
            cell = f"'{tab}'!B{row + 1}"
            links.append(Formula(f'IF({cell}="","",{cell})', points))
            out_of += most
        cells = xl_range(row, 3, row, len(pieces) + 2)
        total = Formula(f"SUM({cells})", sum(it.value or 0 for it in links)) if pieces else 0
        summary.append([name, total, out_of, *links])
    sheets = {ours[0]: summary, **{tabs[title]: _piece(marks) for title, marks in pieces.items()}}
    sheets[ours[1]] = _problems(whole)
    if whole.games.entries:
        sheets[ours[2]] = _games(whole)
    _write(file, sheets, notes)


def write_rows(path: object, rows: Iterable[Sequence[object]]) -> None:
    def safe(cell: object) -> object:
        is_risky = isinstance(cell, str) and re.match(r"\s*[=+@-]", cell)
        return f"'{cell}" if is_risky and not re.fullmatch(r"[+-][\d .,]*", str(cell)) else cell

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([safe(cell) for cell in row] for row in rows)
    write_csv(as_path(path), text.getvalue())


def _tab_name(title: str) -> str:
    """Excel counts an emoji as two signs, and XlsxWriter takes "SORT(" for a function."""
    safe = re.sub(r"[\\/*?:\[\]]|(?<=[A-Z]{2})(?=\()", " ", title)
    short = safe.encode("utf-16-le")[: 2 * _LONGEST_SHEET_NAME].decode("utf-16-le", "ignore")
    return tidy_name(short).strip("' ") or "_"


def _piece(marks: Marks) -> Rows:
    from xlsxwriter.utility import xl_col_to_name

    games = _game_marks(marks) if marks.games.entries or not marks.columns else None
    # The points begin in column D. Where only games were set, the wins in column E are the points.
    first, last = ("D", xl_col_to_name(len(marks.columns) + 2)) if marks.columns else "EE"
    totals: Rows = [[say("paper.student"), say("gradebook.total"), say("gradebook.out_of")]]
    typed: Rows = [[say("gradebook.typed", number=number) for number in marks.graded]]
    for row, name in enumerate(marks.students, 2):
        cells, paper = f"{first}{row}:{last}{row}", marks.marked.get(name, {})
        points, out_of = marks.total(name)
        text = f'IF(SUM({cells}),SUM({cells}),"")' if points is None else f"SUM({cells})"
        totals.append([name, Formula(text, points), out_of])
        typed.append([paper[n].last.text if n in paper else None for n in marks.graded])
    blocks = [totals, _question_marks(marks), *([games] if games else []), _remarks(marks), typed]
    return _side_by_side(blocks)


def _side_by_side(blocks: Sequence[Sequence[Sequence[object]]]) -> Rows:
    return [[cell for cells in row for cell in cells] for row in zip(*blocks, strict=True)]


def _scores(marks: Marks) -> Rows:
    out_of = shown_points(sum(column.worth for column in marks.columns.values()))
    rows: Rows = [[say("paper.out_of", questions=out_of), say("paper.first")]]
    for name in marks.students:
        points, _, first = marks.score(name)
        rows.append([points, first] if name in marks.marked else [None, None])
    return rows


def _question_marks(marks: Marks) -> Rows:
    """Each answer's points. What has none, such as a prediction, stands as it was typed."""

    def cell(name: str, number: int) -> object:
        answer = marks.marked.get(name, {}).get(number)
        if answer is None or answer.points is not None:
            return answer and answer.points
        tries = [answer.last] if answer.worth else [answer.first, answer.last]
        return " → ".join(dict.fromkeys(it.text for it in tries)) or None

    head: list[object] = [
        say("paper.numbered" if column.worth else "paper.prediction", number=number)
        for number, column in marks.columns.items()
    ]
    return [head, *([cell(name, number) for number in marks.columns] for name in marks.students)]


def _game_marks(marks: Marks) -> Rows:
    deals: dict[History, list[Entry]] = {start: [] for start in marks.games.set_starts}
    deals |= marks.games.deals
    deals = deals if len(deals) <= MOST_DEAL_COLUMNS else {}
    head = _headings("games", "wins", "cards", "accuracy", "hints", "undos")
    rows: Rows = [[*head, *map(deal_name, deals)]]
    scores = [
        {e.name: e.score for e in entries if e.status != "playing"} for entries in deals.values()
    ]
    for name in marks.students:
        it = marks.games.standing(name)
        totals = (it.games, it.wins, it.cards, _share(it.accuracy), it.hints, it.undos)
        rows.append([*totals, *(deal.get(name) for deal in scores)])
    return rows


def _answers(marks: Marks) -> Rows:
    head = ("student", "number", "typed", "mark", "first_typed", "tries", "key", "question")
    rows: Rows = [[say(f"paper.{it}") for it in head]]
    for name in sorted(marks.marked, key=str.casefold):
        for number, answer in marks.marked[name].items():
            variant = marks.variant(name, number)
            key, text = shown_answer(variant, current_language()), plain_text(variant.text)
            typed = (answer.last.text, answer.points, answer.first.text, answer.tries)
            rows.append([name, number, *typed, key, text])
    return rows


def _remarks(marks: Marks) -> Sequence[Sequence[object]]:
    with_problems = {problem.name for problem in marks.problems}

    def remarks(name: str) -> Iterable[str | None]:
        if name not in marks.handed_in:
            yield say("gradebook.nothing")
            return
        if (near := marks.near_misses.get(name)) is not None:
            yield say("gradebook.not_listed")
            yield say("class.perhaps", names=near) if near else None
        yield marks.lacking(name)
        if unfinished := sum(entry.status == "playing" for entry in marks.games.of(name)):
            yield say("gradebook.unfinished", games=unfinished)
        if waiting := marks.waiting(name):
            yield say("paper.read_these", questions=list(waiting))
        if unasked := [number for number in marks.graded if not marks.was_asked(name, number)]:
            yield say(
                "paper.not_asked", questions=unasked, out_of=shown_points(marks.score(name)[1])
            )
        if name in with_problems:
            yield say("gradebook.see_problems")

    texts = (" ".join(filter(None, remarks(name))) or None for name in marks.students)
    return [[say("gradebook.remarks")], *([text] for text in texts)]


def _problems(marks: Marks) -> Rows:
    head: list[object] = [say("class.player"), say("gradebook.where"), say("gradebook.cause")]
    return [head, *map(list[object], ((it.name, place(it.row), it.cause) for it in marks.problems))]


def _games(marks: Marks) -> Rows:

    def row(deal: str, game: Entry) -> list[object]:
        facts = (game.score, _share(game.accuracy), game.hints, game.undos)
        return [game.name, deal, say(f"gradebook.{game.status}"), *facts, game.record]

    head = _headings("player", "deal", "result", "cards", "accuracy", "hints", "undos", "record")
    deals = marks.games.deals.items()
    return [[*head], *(row(deal_name(start), game) for start, games in deals for game in games)]


def _share(value: float | None) -> Share | None:
    return None if value is None else Share(value)


def _headings(*names: str) -> list[str]:
    return [say(f"class.{name}") for name in names]


def _write(file: Path, sheets: dict[str, Rows], notes: Sequence[str]) -> None:
    from xlsxwriter import Workbook

    if notes:
        sheets[say("gradebook.notes")] = [[note] for note in (say("gradebook.notes"), *notes)]
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as workbook:
        workbook.set_properties({"author": MARK})
        for title, rows in sheets.items():
            _add_sheet(workbook, title, rows)
    write_workbook(file, data.getvalue())


def _add_sheet(workbook: Any, title: str, rows: Rows) -> None:
    sheet, style = workbook.add_worksheet(title), cache(lambda **it: workbook.add_format(it))
    for row, values in enumerate(rows):
        for column, it in enumerate(values):
            if isinstance(it, str):  # "=1+1" stays text, even when the cell is edited.
                is_long = " " in it and len(it) > _WIDEST
                as_text = style(quote_prefix=True, bold=row == 0, text_wrap=is_long)
                sheet.write_string(row, column, tidy_name(it), as_text)
            elif isinstance(it, Formula):
                sheet.write_formula(
                    row, column, it.text, value="" if it.value is None else it.value
                )
            elif it is not None:
                shown = style(num_format="0%") if isinstance(it, Share) else None
                sheet.write_number(row, column, it, shown)
    for column, cells in enumerate(zip(*rows, strict=True)):
        widest = max(len(it) if isinstance(it, str) else 4 for it in cells)
        sheet.set_column(column, column, min(widest, _WIDEST) + 3)
    sheet.freeze_panes(1, 1 if len(rows[0]) > 1 else 0)

"""Writes a class's marks as a workbook."""

import io
from collections.abc import Sequence
from typing import Any

from ..._base.names import tidy_name
from ..._base.seals import MARK
from ..._base.words import current_language, say
from ..._game.history import History
from ..._worksheets.markdown import plain_text
from ..._worksheets.variant import shown_answer
from .disagreements import deal_name
from .entries import Entry
from .ledger import Ledger, place
from .papers import Papers

MOST_DEAL_COLUMNS = 20

_WIDEST = 70


def gradebook(ledger: Ledger, notes: Sequence[str]) -> bytes:
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.properties.creator = MARK
    workbook.remove(workbook.worksheets[0])
    sheets = {"marks": _marks(ledger), "problems": _problems(ledger), "games": _games(ledger)}
    if ledger.papers and ledger.papers.questions:
        sheets = {"marks": sheets["marks"], "answers": _answers(ledger.papers)} | sheets
        if not ledger.entries:
            del sheets["games"]
    if notes:
        sheets["notes"] = [[note] for note in (say("gradebook.notes"), *notes)]
    for title, rows in sheets.items():
        _fill(workbook.create_sheet(say(f"gradebook.{title}")), rows)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _marks(ledger: Ledger) -> list[list[object]]:
    """The roster comes first, in its own order."""
    names = [*dict.fromkeys([*ledger.roster.names, *sorted(ledger.handed_in, key=str.casefold)])]
    papers = ledger.papers if ledger.papers and ledger.papers.questions else None
    blocks: list[Sequence[Sequence[object]]] = [
        [[say("paper.student" if papers else "class.player")], *([name] for name in names)],
        *([_question_marks(papers, names)] if papers else []),
        *([_game_marks(ledger, names)] if ledger.entries or not papers else []),
        [[say("gradebook.remarks")], *([" ".join(_remarks(ledger, it)) or None] for it in names)],
    ]
    return [[cell for cells in row for cell in cells] for row in zip(*blocks, strict=True)]


def _question_marks(papers: Papers, names: list[str]) -> list[list[object]]:
    """1 or 0 for each answer. What has no mark, such as a prediction, stands as it was typed."""

    def row(name: str) -> list[object]:
        marks: list[object] = []
        for at in papers.questions:
            answer = papers.marked.get(name, {}).get(at)
            if answer is None:
                marks.append(None)
            elif answer.variant.right is None:
                marks.append(" → ".join(dict.fromkeys([answer.first.text, answer.last.text])))
            else:
                marks.append(
                    answer.last.text if answer.needs_reading else int(bool(answer.last.right))
                )
        return [*(papers.score(name) if name in papers.marked else (None, None)), *marks]

    graded = papers.graded
    head: list[object] = [say("paper.out_of", questions=len(graded)), say("paper.first")]
    for at, number in papers.numbers.items():
        head.append(say("paper.numbered" if at in graded else "paper.prediction", number=number))
    return [head, *map(row, names)]


def _game_marks(ledger: Ledger, names: list[str]) -> list[list[object]]:
    deals: dict[History, list[Entry]] = {start: [] for start in ledger.set_starts()}
    deals |= ledger.deals
    deals = deals if len(deals) <= MOST_DEAL_COLUMNS else {}
    head = _headings("games", "wins", "cards", "accuracy", "hints", "undos")
    rows: list[list[object]] = [[*head, *map(deal_name, deals)]]
    scores = [
        {e.name: e.score for e in entries if e.status != "playing"} for entries in deals.values()
    ]
    for name in names:
        total = ledger.standing(name)
        totals = (total.games, total.wins, total.cards, total.accuracy, total.hints, total.undos)
        rows.append([*totals, *(deal.get(name) for deal in scores)])
    return rows


def _answers(papers: Papers) -> list[list[object]]:
    head = ("student", "number", "typed", "mark", "first_typed", "tries", "key", "question")
    rows: list[list[object]] = [[say(f"paper.{it}") for it in head]]
    for name in sorted(papers.marked, key=str.casefold):
        for at, (variant, first, last, tries) in sorted(papers.marked[name].items()):
            mark = None if last.right is None else int(last.right)
            key, text = shown_answer(variant, current_language()), plain_text(variant.text)
            typed = (last.text, mark, first.text, tries["count"])
            rows.append([name, papers.numbers[at], *typed, key, text])
    return rows


def _remarks(ledger: Ledger, name: str) -> list[str]:
    if name not in ledger.handed_in:
        return [say("gradebook.nothing")]
    remarks = []
    if ledger.roster.names and name not in ledger.roster.names and name not in ledger.unnamed:
        remarks.append(say("gradebook.not_listed"))
        if near := ledger.roster.near(name):
            remarks.append(say("class.perhaps", names=near))
    if lacking := ledger.lacking(name):
        remarks.append(lacking)
    if unfinished := sum(entry.status == "playing" for entry in ledger.games_of(name)):
        remarks.append(say("gradebook.unfinished", games=unfinished))
    if ledger.papers and (unclear := ledger.papers.to_read(name)):
        remarks.append(say("paper.read_these", questions=list(unclear)))
    if ledger.problems_of(name):
        remarks.append(say("gradebook.see_problems"))
    return remarks


def _problems(ledger: Ledger) -> list[list[object]]:
    head = [say("class.player"), say("gradebook.where"), say("gradebook.cause")]
    return [[*row] for row in (head, *((p.name, place(p.row), p.cause) for p in ledger.problems))]


def _games(ledger: Ledger) -> list[list[object]]:
    def row(deal: str, game: Entry) -> list[object]:
        facts = (game.score, game.accuracy, game.hints, game.undos)
        return [game.name, deal, say(f"gradebook.{game.status}"), *facts, game.record]

    head = _headings("player", "deal", "result", "cards", "accuracy", "hints", "undos", "record")
    deals = ledger.deals.items()
    return [[*head], *(row(deal_name(start), game) for start, games in deals for game in games)]


def _headings(*names: str) -> list[str]:
    return [say(f"class.{name}") for name in names]


def _fill(sheet: Any, rows: list[list[object]]) -> None:
    from openpyxl.styles import Alignment, Font

    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, tidy_name(value) if isinstance(value, str) else value)
            if isinstance(value, str):  # "=1+1" stays text, even when the cell is edited
                cell.data_type, cell.quotePrefix = "s", True
                cell.alignment = Alignment(wrap_text=" " in value and len(value) > _WIDEST)
            elif isinstance(value, float):
                cell.number_format = "0%"
    for cells in sheet.columns:
        cells[0].font = Font(bold=True)
        widest = max(len(c.value) if isinstance(c.value, str) else 4 for c in cells)
        sheet.column_dimensions[cells[0].column_letter].width = min(widest, _WIDEST) + 3
    sheet.freeze_panes = "B2" if sheet.max_column > 1 else "A2"

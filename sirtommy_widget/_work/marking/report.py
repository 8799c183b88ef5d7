"""The words in which a class's marks are shown, with all that needs the teacher's attention."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, astuple

from ..._core.report import Report
from ..._core.rules import STANDARD
from ..._core.words import number, percent, say
from .decisions import offers_on
from .filing import place
from .game_report import deal_name, find_disagreements
from .marks import Marks
from .question_report import experiment_reports, question_reports, shown_points, student_rows

_ROWS_SHOWN = 50


def is_about_games(marks: Marks) -> bool:
    return not (marks.columns or any(counts for _, counts in marks.experiments()))


def class_reports(marks: Marks, gradebook: str | None) -> list[Report]:
    """`gradebook` is what the teacher's code calls the gradebook. A page has buttons instead."""
    notes = [*_offers(marks, gradebook), *_remarks(marks)]
    if is_about_games(marks):
        return [_games_report(marks, notes)]
    notes += _section("to_read", _to_read(marks), more="class.more_gaps")
    lead = say("paper.lead", students=len(marks.marked), questions=len(marks.graded))
    has_games = any(entry.status != "playing" for entry in marks.games.entries)
    return [
        Report(lead, student_rows(marks) if marks.marked and marks.columns else [], notes),
        *question_reports(marks),
        *experiment_reports(marks),
        *([_games_report(marks, [])] if has_games else []),
    ]


def book_report(whole: Marks, pieces: Mapping[str, Marks]) -> Report:
    def cell(marks: Marks, name: str) -> str:
        points, out_of = marks.total(name)
        shown = "" if points is None else f"{shown_points(points)}/{shown_points(out_of)}"
        return shown + "?" * bool(marks.waiting(name))

    rows = [[name, *(cell(it, name) for it in pieces.values())] for name in whole.students]
    to_read = (f"{title}: {line}" for title, marks in pieces.items() for line in _to_read(marks))
    notes = [
        *_offers(whole, "book"),
        *_section("to_read", to_read, more="class.more_gaps"),
        *cautions(whole),
        *_who_and_what(whole),
    ]
    lead = say("gradebook.lead", students=len(rows), pieces=len(pieces))
    return Report(lead, [[say("paper.student"), *pieces], *rows] if pieces else [], notes)


def cautions(marks: Marks) -> Iterator[str]:
    """What the teacher should check before trusting the names and the totals."""
    deals = marks.games.deals
    if games := sum(marks.students[entry.name].is_unnamed for entry in marks.games.entries):
        yield say("class.no_senders", games=games)
    yield from (say(key, names="; ".join(names)) for key, names in marks.notes.items())
    for code, files in marks.book.facts.get("encodings", {}).items():
        yield say(f"class.{code}", files=files[:_ROWS_SHOWN])
    for rules in dict.fromkeys(start.rules for start in deals if start.rules != STANDARD):
        names = {entry.name for start in deals if start.rules == rules for entry in deals[start]}
        yield say("class.other_rules", names=sorted(names), **asdict(rules))


def problems_and_cautions(marks: Marks) -> list[str]:
    """For the screen, which has buttons for all the rest."""
    problems = (_at(it.name, it.row, it.cause) for it in marks.problems)
    gaps = (f"{name}. {gap}" for name in marks.handed_in if (gap := marks.lacking(name)))
    return [*problems, *cautions(marks), *gaps]


def workbook_notes(marks: Marks) -> list[str]:
    return [*_offers(marks, ""), *cautions(marks), *marks.games.matches]


def _offers(marks: Marks, gradebook: str | None) -> Iterator[str]:
    for activity in marks.activities if gradebook is not None else ():
        for offer in offers_on(marks.book, activity.key):
            in_code = say(offer.in_code.key, book=gradebook, **offer.in_code.params)
            yield f"{offer.says} {in_code}" if gradebook else str(offer.says)


def _to_read(marks: Marks) -> Iterator[str]:
    """Those that wait for an offer to be answered are left to it."""
    for name, paper in marks.marked.items():
        for question, answer in paper.items():
            column = marks.columns[question]
            if answer.waits and column.id in marks.gathered[column.activity.key][name].answers:
                yield say("paper.to_read", name=name, question=question, typed=answer.last.text)


def _games_report(marks: Marks, remarks: list[str]) -> Report:
    board = marks.games.leaderboard()
    games, wins = sum(it.games for it in board), sum(it.wins for it in board)
    lead = say("class.lead", games=number(games), wins=number(wins), players=len(board))
    head = [say(f"class.{it}") for it in ("player", "games", "wins", "cards", "hints", "undos")]
    rows = [list(map(str, astuple(standing))) for standing in board[:_ROWS_SHOWN]]
    if marks.games.accuracies.are_known:
        head.append(say("class.accuracy"))
        for row, standing in zip(rows, board, strict=False):
            row.append("" if standing.accuracy is None else percent(standing.accuracy, 0))
    alike = [f"• {match}" for match in marks.games.matches]
    notes = [
        *_more(len(board), "leaderboard"),
        *remarks,
        *([say("class.matches"), *alike] if alike else []),
        *_section("disagreements", map(repr, find_disagreements(marks.games.deals.values(), 3))),
    ]
    if not board and marks.handed_in:
        return Report(say("class.none_finished", players=len(marks.handed_in)), [], notes)
    return Report(lead, [head, *rows], notes)


def _remarks(marks: Marks) -> Iterator[str]:
    deals = marks.games.deals
    yield from cautions(marks)
    # Where a class shares deals, a game that nobody else played may be an easy one.
    lone = [entries[0].name for entries in deals.values() if len(entries) == 1]
    if 0 < 2 * len(lone) < len(marks.games.entries):
        yield say("class.lone", names=list(dict.fromkeys(lone))[:_ROWS_SHOWN])
    gaps = (f"{name}. {gap}" for name in marks.handed_in if (gap := marks.lacking(name)))
    yield from _section("gaps", gaps, more="class.more_gaps")
    unfinished = (
        _at(entry.name, entry.row, say("class.stopped", deal=deal_name(start), score=entry.score))
        for start, entries in deals.items()
        for entry in entries
        if entry.status == "playing"
    )
    yield from _section("unfinished", unfinished)
    yield from _who_and_what(marks)


def _who_and_what(marks: Marks) -> Iterator[str]:
    """Who is missing or unknown, and what does not count."""
    not_listed = (
        f"{name}. {say('class.perhaps', names=near)}" if near else name
        for name, near in marks.near_misses.items()
    )
    yield from _section("missing", marks.missing)
    yield from _section("near_misses", not_listed)
    yield from _section("problems", (_at(it.name, it.row, it.cause) for it in marks.problems))


def _at(name: str, row: int | str, text: str) -> str:
    return f"{name}: {text}" if place(row) in name else f"{name}, {place(row)}: {text}"


def _section(name: str, lines: Iterable[str], more: str = "class.more") -> list[str]:
    listed = [f"• {line}" for line in lines]
    if not listed:
        return []
    return [say(f"class.{name}"), *listed[:_ROWS_SHOWN], *_more(len(listed), name, more)]


def _more(count: int, attribute: str, key: str = "class.more") -> list[str]:
    if count <= _ROWS_SHOWN:
        return []
    return [say(key, left=count - _ROWS_SHOWN, attribute=attribute)]

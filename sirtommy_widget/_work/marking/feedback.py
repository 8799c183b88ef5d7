"""Writes a page for each student: their answers, their games and their worst moves."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from ..._core.files import MARK, check_replaceable, write_sealed
from ..._core.game import store_of
from ..._core.history import History
from ..._core.picture import layout_svg
from ..._core.record import read_record
from ..._core.report import html_of, progress_bar
from ..._core.step import instruction
from ..._core.words import Message, current_language, say
from ..._players.champion.judge import Judge, has_advice
from ..._players.coach.mistakes import (
    Weighed,
    accuracy_of,
    cure_of,
    fall_of,
    mistake_of,
    weighed_moves,
    worst_first,
)
from ..._players.coach.review import accuracy_in_words
from ..checking import shown_answer
from .book import numbered_apart
from .entries import Entry
from .game_report import deal_name
from .marks import Marked, Marks
from .question_report import shown_points

MISTAKES_SHOWN = 3

_LONGEST_FILE_NAME = 60  # file systems allow 255 bytes, and a letter may take four
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { margin: 1.6em 0 .2em; border-bottom: 1px solid #ccc }
h3 { margin: 1em 0 -.8em; font-size: 1em }
figure { display: flex; flex-wrap: wrap; gap: 0 1.2em; margin: 1.2em 0; break-inside: avoid }
figure svg { align-self: start }
figcaption { flex: 1 1 16em }
figcaption p { margin: 0 0 .6em }
code { overflow-wrap: anywhere; font-size: .8em; user-select: all }
svg { max-width: 100%; height: auto }
body { overflow-wrap: break-word }
summary, small { color: #555 }
"""


def write_feedback(sections: Sequence[Marks], folder: Path) -> list[Path]:
    names = {name: _file_name(name) for marks in sections for name in marks.handed_in}
    paths = {name: folder / f"{stem}.html" for name, stem in numbered_apart(names).items()}
    for path in paths.values():  # all of them, before any is written
        check_replaceable(path)
    folder.mkdir(parents=True, exist_ok=True)
    with progress_bar(len(paths), wanted=None, unit="feedback.unit") as advance:
        for name, path in paths.items():
            write_sealed(path, _page(sections, name).encode())
            advance(1)
    return list(paths.values())


def _file_name(name: str) -> str:
    safe = re.sub(r'[<>:"/\\|?*]', "_", name)[:_LONGEST_FILE_NAME].strip(". ") or "_"
    return f"_{safe}" if _DEVICES.fullmatch(safe) else safe


def _page(sections: Sequence[Marks], name: str) -> str:
    parts = [f"<h1>{escape(name)}</h1>"]
    for marks in sections:
        if len(sections) > 1 and name in marks.handed_in:
            parts.append(f"<h1>{escape(marks.titles[marks.activities[0].key])}</h1>")
        parts += _section(marks, name) if name in marks.handed_in else ()
    games = any(marks.games.of(name) for marks in sections)
    for footnote in ("feedback.method", "feedback.deadlines") if games else ():
        parts.append(f"<p><small>{escape(say(footnote))}</small></p>")
    return (
        f'<!doctype html><html lang="{current_language()}"><head><meta charset="utf-8">'
        f'<meta name="generator" content="{MARK}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(say('table.name'))}: {escape(name)}</title><style>{_STYLE}</style></head>"
        f"<body>{''.join(parts)}</body></html>"
    )


def _section(marks: Marks, name: str) -> Iterator[str]:
    if lacking := marks.lacking(name):
        yield _paragraph(lacking)
    if name in marks.marked:
        points, out_of, first = marks.score(name)
        if marks.graded:
            total = {"right": shown_points(points), "questions": shown_points(out_of)}
            waiting = [say("paper.not_final")] if marks.waiting(name) else []
            yield _paragraph(" ".join([say("paper.total", first=first, **total), *waiting]))
        for number, column in marks.columns.items():
            if marks.was_asked(name, number) and not column.is_shared_board:
                yield from _answer(marks, name, number)
    yield from map(_game, marks.games.of(name))
    if causes := [problem.cause for problem in marks.problems if problem.name == name]:
        yield f"<h2>{escape(say('feedback.not_counted'))}</h2>"
        yield from map(_paragraph, causes)


def _answer(marks: Marks, name: str, number: int) -> Iterator[str]:
    answer, variant = marks.marked[name].get(number), marks.variant(name, number)
    yield f"<h2>{escape(say('paper.numbered', number=number))}</h2>{html_of(variant.text)}"
    if variant.game:
        yield layout_svg(store_of(variant.game).history.layout, None)
    if answer and answer.tries:
        if answer.first.text != answer.last.text:
            yield _labelled("paper.your_first", answer.first.text)
        yield _labelled("paper.yours", answer.last.text)
    if told := _told(answer):
        yield _paragraph(told)
    if answer and answer.mark.comment:
        yield _labelled("paper.comment", answer.mark.comment)
    key = shown_answer(variant, current_language())
    if key and not (answer and answer.right):
        yield _labelled("paper.key", key)
    if variant.solution:
        yield f"<h3>{escape(say('paper.solution'))}</h3>{html_of(variant.solution)}"


def _told(answer: Marked | None) -> str:
    """Unlike the worksheet, this page asks for no other try."""
    if answer and answer.mark.points is not None:
        points, worth = shown_points(answer.mark.points), shown_points(answer.worth)
        return say("paper.decided", points=points, worth=worth)
    if not (answer and answer.tries):
        return say("paper.left_out")
    if answer.waits or not answer.worth:
        return say("paper.teacher_reads") if answer.waits else ""
    verdict = answer.last.verdict
    if verdict.kind in ("right", "impossible"):
        return str(verdict.message)
    kind = verdict.kind if verdict.kind in ("rough", "percent") else "wrong"
    return f"{say(f'paper.was_{kind}')} {answer.last.nudge}".strip()


def _game(entry: Entry) -> str:
    history = read_record(entry.record)
    facts = [say(f"feedback.{entry.status}", score=entry.score, cards=history.rules.cards)]
    figures = []
    if has_advice(history.start.position):
        moves = list(weighed_moves(history, Judge()))
        accuracy = accuracy_in_words(accuracy_of(moves))
        facts.append(str(accuracy) if history.is_over else say("feedback.no_accuracy"))
        figures = [_mistake(move, history) for move in worst_first(moves)[:MISTAKES_SHOWN]]
        facts.append(say("feedback.worst" if figures else "review.clean"))
    return (
        f"<h2>{escape(deal_name(history))}</h2>{_paragraph(' '.join(facts))}{''.join(figures)}"
        f"<details><summary>{escape(say('feedback.record'))}</summary>"
        f"<code>{escape(entry.record)}</code></details>"
    )


def _mistake(move: Weighed, history: History) -> str:
    mistake, layout = mistake_of(move, history), history.layout_at(move.at)
    lines = (
        _labelled("review.played", instruction(layout, mistake.move)),
        _paragraph(mistake.reason),
        _paragraph(say("feedback.fell", **fall_of(mistake))),
        _labelled("review.better", cure_of(mistake, history)),
    )
    picture = layout_svg(layout, history.deal)
    return f"<figure>{picture}<figcaption>{''.join(lines)}</figcaption></figure>"


def _labelled(label: str, what: Message | str) -> str:
    return f"<p><b>{escape(say(label))}:</b> {escape(str(what))}</p>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"

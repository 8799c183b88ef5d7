"""Writes a page for each student: their answers, their games and their worst moves."""

import re
from html import escape
from pathlib import Path

from ..._base.seals import MARK, check_replaceable, write_sealed
from ..._base.words import Message, current_language, say
from ..._champion.judge import Judge, has_advice
from ..._coach.mistakes import Weighed, accuracy_of, fall_of, mistake_of, weighed_moves, worst_first
from ..._coach.review import accuracy_in_words
from ..._display.picture import layout_svg
from ..._display.progress import progress_bar
from ..._game.game import store_of
from ..._game.history import History
from ..._game.narration import instruction
from ..._game.record import read_record
from ..._worksheets.markdown import html_of
from ..._worksheets.question import variant_for
from ..._worksheets.variant import shown_answer
from .disagreements import deal_name
from .entries import Entry
from .ledger import Ledger
from .papers import Marked, Papers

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


def write_feedback(ledger: Ledger, folder: Path) -> list[Path]:
    paths: dict[str, Path] = {}
    for name in ledger.handed_in:
        stem, copy = _file_name(name), 1
        while (file := stem if copy == 1 else f"{stem} ({copy})").casefold() in paths:
            copy += 1
        path = paths[file.casefold()] = folder / f"{file}.html"
        check_replaceable(path)  # all of them, before any is written
    folder.mkdir(parents=True, exist_ok=True)
    with progress_bar(len(paths), wanted=None, unit="feedback.unit") as advance:
        for name, path in zip(ledger.handed_in, paths.values(), strict=True):
            write_sealed(path, _page(ledger, name).encode())
            advance(1)
    return list(paths.values())


def _file_name(name: str) -> str:
    safe = re.sub(r'[<>:"/\\|?*]', "_", name)[:_LONGEST_FILE_NAME].strip(". ") or "_"
    return f"_{safe}" if _DEVICES.fullmatch(safe) else safe


def _page(ledger: Ledger, name: str) -> str:
    parts = [f"<h1>{escape(name)}</h1>", *map(_game, games := ledger.games_of(name))]
    if ledger.papers and name in ledger.papers.marked:
        parts[1:1] = _paper(ledger.papers, name)
    if lacking := ledger.lacking(name):
        parts.insert(1, _paragraph(lacking))
    if problems := ledger.problems_of(name):
        parts.append(f"<h2>{escape(say('feedback.not_counted'))}</h2>")
        parts += [_paragraph(problem.cause) for problem in problems]
    for footnote in ("feedback.method", "feedback.deadlines") if games else ():
        parts.append(f"<p><small>{escape(say(footnote))}</small></p>")
    return (
        f'<!doctype html><html lang="{current_language()}"><head><meta charset="utf-8">'
        f'<meta name="generator" content="{MARK}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(say('table.name'))}: {escape(name)}</title><style>{_STYLE}</style></head>"
        f"<body>{''.join(parts)}</body></html>"
    )


def _paper(papers: Papers, name: str) -> list[str]:
    right, first = papers.score(name)
    total = say("paper.total", right=right, first=first, questions=len(papers.graded))
    questions = [_answer(papers, name, at) for at in papers.questions]
    return [_paragraph(total), *questions] if papers.graded else questions


def _answer(papers: Papers, name: str, at: int) -> str:
    answer = papers.marked[name].get(at)
    variant = answer.variant if answer else variant_for(papers.questions[at], papers.asked_as[name])
    heading = say("paper.numbered", number=papers.numbers[at])
    parts = [f"<h2>{escape(heading)}</h2>", html_of(variant.text)]
    if variant.game:
        parts.append(layout_svg(store_of(variant.game).history.layout, None))
    if answer is None:
        parts.append(_paragraph(say("paper.left_out")))
    else:
        if answer.first.text != answer.last.text:
            parts.append(_labelled("paper.your_first", answer.first.text))
        parts.append(_labelled("paper.yours", answer.last.text))
        if variant.right is not None:
            parts.append(_paragraph(_told(answer)))
    key = shown_answer(variant, current_language())
    if key and not (answer and answer.last.right):
        parts.append(_labelled("paper.key", key))
    if variant.solution:
        parts += [f"<h3>{escape(say('paper.solution'))}</h3>", html_of(variant.solution)]
    return "".join(parts)


def _told(answer: Marked) -> str:
    """Unlike the worksheet, this page asks for no other try."""
    if answer.needs_reading:
        return say("paper.teacher_reads")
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
        _labelled("review.better", instruction(layout, mistake.better)),
    )
    picture = layout_svg(layout, history.deal)
    return f"<figure>{picture}<figcaption>{''.join(lines)}</figcaption></figure>"


def _labelled(label: str, what: Message | str) -> str:
    return f"<p><b>{escape(say(label))}:</b> {escape(str(what))}</p>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"

"""A worksheet on paper: a copy for each student, and then the teacher's key."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from html import escape
from importlib.resources import files
from itertools import count
from math import floor
from pathlib import Path
from typing import Any

from .._core.deals import Layout
from .._core.errors import BadInput, quoted
from .._core.files import MARK, as_path, write_sealed
from .._core.game import store_of
from .._core.picture import layout_svg
from .._core.report import html_of, with_formulas
from .._core.words import current_language, say, speaking
from .._simulation.frequencies import empty_table, shown_outcome
from .checking import Variant, buttons, instruction, shown_answer, shown_number
from .counting import cells_of, order_name
from .experiment import Experiment
from .experiment_report import label_for
from .marking.gradebook import roster_of
from .marking.marks import worth_of
from .marking.question_report import shown_points
from .question import Question, variant_for
from .rule_bench import SIZES, SWITCHES, RuleBench
from .worksheet import Absent, Figure, Table, Text, Worksheet, language_of

_BLANK = '<span class="blank"></span>'
_WRITTEN_LINES = 4
_MOST_ROWS, _BLANK_ROWS = 13, 8  # A tally table has room for each rank.
_MOST_COLUMNS = 4  # of tallies, in half a page's width
_KEY_COLUMNS = 5


def write_handout(sheet: Worksheet, path: object, names: object = None) -> Path:
    target = as_path(path)
    if target.suffix.lower() not in (".html", ".htm"):
        raise BadInput("handout.not_html", path=quoted(str(target)))
    write_sealed(target, handout_html(sheet, names).encode())
    return target


def handout_html(sheet: Worksheet, names: object = None) -> str:
    """`names` is anything that `roster=` takes. With none, one copy has a blank for the name."""
    roster = roster_of(names)
    with speaking(language_of(sheet)):  # The cards' faces have a language too.
        return _page(sheet, list(roster.people if roster else ()) or [""])


def _page(sheet: Worksheet, names: Sequence[str]) -> str:
    style = (files("sirtommy_widget") / "_assets" / "printed.css").read_text(encoding="utf-8")
    sections = [("copy", name or sheet.title, _copy(sheet, name)) for name in names]
    sections.append(("key", say("handout.key"), _key(sheet, names)))
    body = [f'<p>{_said("handout.how")}</p><p class="one-sided">{_said("handout.one_sided")}</p>']
    for kind in ("copy", "key"):
        body.append(
            f'<label><input type="checkbox" id="with-{kind}" checked> '
            f"{_said(f'handout.with_{kind}')}</label>"
        )
    body = [f"<nav>{''.join(body)}</nav>"]
    for at, (kind, footer, content) in enumerate(sections):
        # Every side says whose it is. In CSS, a text is safe once each sign is written as its code.
        codes = "".join(f"\\{ord(sign):x}" for sign in footer)
        style += f'@page part{at} {{ @bottom-right {{ content: "{codes}" }} }}\n'
        body.append(f'<section class="{kind}" style="page: part{at}">{content}</section>')
    return (
        f'<!doctype html><html lang="{current_language()}"><head><meta charset="utf-8">'
        f'<meta name="generator" content="{MARK}">'
        f"<title>{escape(sheet.title)}</title><style>{style}</style></head>"
        f"<body>{''.join(body)}</body></html>"
    )


def _copy(sheet: Worksheet, name: str) -> str:
    whose = f"<b>{escape(name)}</b>" if name else f"{_said('handout.name')} {_BLANK}"
    total = sum(map(worth_of, sheet.questions))
    score = f"<p>{_said('handout.total')} {_BLANK} / {shown_points(total)}</p>" if total else ""
    return (
        f'<header><h1>{escape(sheet.title)}</h1><p class="name">{whose}</p>{score}</header>'
        f'<div class="parts">{"".join(_parts(sheet, name))}</div>'
    )


def _parts(sheet: Worksheet, name: str) -> Iterator[str]:
    numbers, above = count(1), None
    for part in sheet.parts:
        match part:
            case Text():
                yield part.html
            case Figure():
                source = f"data:image/svg+xml;base64,{b64encode(part.svg.encode()).decode()}"
                yield f'<img class="figure" alt="{_said("sheet.figure")}" src="{source}">'
            case Question():
                variant = variant_for(part, name)
                layout = store_of(variant.game).history.layout if variant.game else None
                # Questions in a row on one position share its picture.
                yield _question(part, variant, next(numbers), None if layout == above else layout)
                above = layout
            case RuleBench():
                yield _rule_bench()
            case Experiment():
                yield _experiment(part)
            case Absent():
                yield _block(escape(part.title or say("lab.title")), _tally([""] * _BLANK_ROWS, ""))
            case Table():
                yield _games(part)


def _question(question: Question, variant: Variant, number: int, layout: Layout | None) -> str:
    worth = worth_of(question)
    points = say("handout.points", points=shown_points(worth)) if worth else say("handout.unmarked")
    heading = f"{_said('paper.numbered', number=number)} <small>{escape(points)}</small>"
    content = html_of(variant.text)
    if layout:
        content += _position(layout)
    if asked := instruction(variant):
        content += f"<p><i>{escape(str(asked))}</i></p>"
    if question.variants[0].is_written:
        content += '<div class="rule"></div>' * _WRITTEN_LINES
    elif variant.is_board:
        content += f"<p><i>{_said('counting.on_paper')}</i></p>" + _board(variant)
    elif variant.choices:
        choices = (f"<li>{with_formulas(it)}</li>" for it in buttons(variant, current_language()))
        content += f'<ul class="choices">{"".join(choices)}</ul>'
    else:
        content += '<div class="working"></div>' if worth else ""
        content += (
            f'<p class="answer">{_said("handout.answer")} {_BLANK} {escape(variant.unit)}</p>'
        )
    return _block(heading, content)


def _board(variant: Variant) -> str:
    cells = cells_of(variant)
    orders = [order_name(order, current_language()) for order in cells.orders]
    piles = [say("counting.pile", pile=pile) for pile in range(len(cells.columns))]
    return _grid(_empty(say("counting.order"), [*orders, say("counting.chance")], piles), "tally")


def _rule_bench() -> str:
    numbers = range(1, len(SWITCHES) + 1)
    switches = [f"{at}. {say(f'rule_bench.switch_{at}')}" for at in numbers]
    results = [say(f"rule_bench.{key}_of", name=name) for key in ("wins", "only") for name in "AB"]
    return _block(
        _said("rule_bench.title"),
        f"<p>{_said('rule_bench.how')} {_said('rule_bench.on_paper')}</p>"
        + _grid(_empty("", switches, "AB"), "answers")
        + _grid(_empty(say("rule_bench.deals"), [""] * len(SIZES), results), "tally"),
    )


def _position(layout: Layout) -> str:
    """With no deal's number, from which the order of the stock could be looked up."""
    return f'<div class="position">{layout_svg(layout, None)}</div>'


def _games(table: Table) -> str:
    start = table.starts[0]
    position, cards = start.layout.position, start.rules.cards
    if position.score or any(start.layout.piles):
        content = _position(start.layout) + f"<p>{_said('handout.play_on')}</p>"
    else:
        content = f"<p>{_said('handout.play', cards=cards, piles=len(start.layout.piles))}</p>"
    rows = [[say("handout.game"), say("handout.built", cards=cards)]]
    rows += [[str(game), ""] for game in range(1, len(table.starts) + 1)]
    return _block(_said("table.name"), content + _grid(rows, "tally"))


def _experiment(experiment: Experiment) -> str:
    slider = experiment.slider

    def general(text: str) -> str:
        return text.replace(f"{{{slider.name}}}", slider.name) if slider else text

    sides, label = _outcomes(experiment), " / ".join(map(general, filter(None, experiment.labels)))
    notes = [_said("handout.given")] if experiment.trials[0].given is not None else []
    if slider:
        values = list(map(shown_outcome, slider.values))
        if not sides[1:] and len(sides[0]) <= _MOST_COLUMNS and len(values) <= _MOST_ROWS:
            sides, label = [values, sides[0]], slider.name  # One table serves every value.
        else:
            notes.append(f"{_said('handout.choose', name=slider.name, values=values)} {_BLANK}")
    table = _grid(_empty(label, *sides), "tally") if sides[1:] else _tally(sides[0], label)
    return _block(
        escape(general(experiment.title) or say("lab.title")),
        "".join(f"<p>{note}</p>" for note in notes) + table,
    )


def _outcomes(experiment: Experiment) -> list[list[str]]:
    """The words for each side's outcomes. A blank one is for the student to fill in."""
    kind, laws = experiment.kind, [law.chances for law in experiment.laws if law.chances]
    known = set().union(*experiment.usual, *([it for it in law if law[it]] for law in laws))
    known |= set(experiment.names[0] if kind == "category" else ())
    table = empty_table(kind, known, experiment.names)
    sides = [
        [shown_outcome(label_for(experiment, each, side)) for each in outcomes]
        for side, outcomes in enumerate(table.sides)
    ]
    if kind in ("truth", "pair"):
        return sides
    if len(table.rows) > _MOST_ROWS:
        sides = [_groups(table.rows) if kind == "number" else [""] * _MOST_ROWS]
    # The rehearsal may have missed a rare outcome, unless the author has listed them.
    return sides if laws or experiment.names[0] else [[*sides[0], ""]]


def _groups(values: Sequence[Any]) -> list[str]:
    """Many numbers, which come in order, as a few ranges with round ends."""
    low, high = Decimal(str(values[0])), Decimal(str(values[-1]))
    least = (high - low) / (_MOST_ROWS - 2)
    unit = Decimal(10) ** least.adjusted()
    width = next(unit * step for step in (1, 2, 5, 10) if unit * step >= least)
    starts = [width * at for at in range(floor(low / width), floor(high / width) + 1)]
    if all(isinstance(each, int) for each in values):
        ends = ((int(max(start, low)), int(start + width - 1)) for start in starts)
        return [" … ".join(map(shown_outcome, sorted({*each}))) for each in ends]
    return [
        say("lab.bin", low=shown_outcome(float(start)), high=shown_outcome(float(start + width)))
        for start in starts
    ]


def _tally(outcomes: Sequence[str], label: str) -> str:
    rows = _empty(label or say("lab.outcome"), outcomes, [say("handout.tally"), say("lab.count")])
    return _grid(rows, "tally marks")


def _empty(corner: str, rows: Sequence[str], columns: Sequence[str]) -> list[list[str]]:
    return [[corner, *columns], *([row, *[""] * len(columns)] for row in rows)]


def _key(sheet: Worksheet, names: Sequence[str]) -> str:
    rows = [[say("paper.number"), say("handout.worth"), say("paper.key")]]
    varying: dict[int, list[str]] = {}
    for number, question in enumerate(sheet.questions, 1):
        answers = [_answer(question, variant_for(question, name)) for name in names]
        if len(set(answers)) > 1:
            varying[number] = answers
        worth = shown_points(worth_of(question)) if worth_of(question) else "–"
        rows.append([str(number), worth, say("handout.below") if number in varying else answers[0]])
    tables = [_grid(rows, "answers")] if sheet.questions else []
    for first in range(0, len(varying), _KEY_COLUMNS):
        numbers = list(varying)[first : first + _KEY_COLUMNS]
        rows = [[say("paper.student"), *(say("paper.numbered", number=n) for n in numbers)]]
        rows += [[name, *(varying[n][at] for n in numbers)] for at, name in enumerate(names)]
        tables.append(_grid(rows, "answers"))
    heading = f'<h1>{escape(sheet.title)}</h1><p class="name"><b>{_said("handout.key")}</b></p>'
    return f"<header>{heading}</header>{''.join(tables)}"


def _answer(question: Question, variant: Variant) -> str:
    answer = shown_answer(variant, current_language())
    if answer is None:
        return say("handout.you_mark" if question.variants[0].is_written else "handout.unmarked")
    if variant.is_board:
        cells = cells_of(variant, answer)
        return "; ".join(
            f"{say('counting.pile', pile=pile)}: {column} {cells.chances[pile]}"
            for pile, column in enumerate(cells.columns)
        )
    as_written = variant.written.get("answer", "")
    if "/" in as_written and "/" in answer and not (variant.form or as_written in answer):
        answer = f"{as_written} = {answer}"  # Students will write 3/51 sooner than 1/17.
    if not variant.tolerance:
        return answer
    is_percent = answer.endswith("%")
    tolerance = variant.tolerance * (100 if is_percent and not variant.unit else 1)
    shown = shown_number(tolerance, current_language(), is_exact=False)
    return f"{answer} ± {shown}{'%' if is_percent else ''}"


def _block(heading: str, content: str) -> str:
    return f"<article><h3>{heading}</h3>{content}</article>"


def _grid(rows: Sequence[Sequence[str]], kind: str) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows[1:])
    return f'<table class="{kind}"><thead>{row("th", rows[0])}</thead>{body}</table>'


def _said(key: str, /, **params: object) -> str:
    return escape(say(key, **params))

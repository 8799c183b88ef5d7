"""What a class's answers show: how each question went, the predictions and the experiments."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import median
from textwrap import fill, shorten

from ..._base.words import current_language, percent, say
from ..._display import chart
from ..._display.chart import Axis, Bars, Chart, Panel
from ..._display.report import Report
from ..._worksheets.experiment import Experiment
from ..._worksheets.markdown import plain_text
from ..._worksheets.parts import Part
from ..._worksheets.variant import shown_number
from .entries import Entry
from .papers import Marked, Papers, Try

_COMMONEST, _PREDICTIONS, _SETTINGS = 3, 6, 3  # how many of each are shown
_LONGEST_ANSWER, _TITLE_WIDTH = 80, 48
_LONGEST_TABLE = 16  # more rows say less than the summary and the plot


class Pooled:
    """The experiments' tables and panels. Made at once, they keep none of the teacher's code."""

    def __init__(self, papers: Papers, parts: Sequence[Part]) -> None:
        self.tables: list[Report] = []
        self.panels: list[Panel] = []
        for at, part in enumerate(parts):
            if isinstance(part, Experiment) and (counts := papers.pooled(at)):
                from ..._worksheets.experiment_report import charts, tables

                most_used = sorted(counts, key=lambda setting: -setting[1])
                self.tables += (
                    replace(table, rows=()) if len(table.rows) > _LONGEST_TABLE else table
                    for table in tables(part, most_used[:_SETTINGS])
                )
                if left := len(most_used[_SETTINGS:]):
                    self.tables.append(Report(say("paper.more_settings", left=left)))
                self.panels += (  # a legend below would list the other panels' series too
                    replace(panel, title=fill(panel.title, _TITLE_WIDTH), legend="inside")
                    for drawn in charts(part, most_used[:1])
                    for panel in drawn.panels
                )


def question_reports(papers: Papers) -> Iterator[Report]:
    rows = [
        [_titled(papers, at), *map(str, _totals(papers.to_question(at))), _wrong(papers, at)]
        for at in papers.graded
    ]
    if rows:
        head = [say(f"paper.{it}") for it in ("question", "answered", "right", "first", "wrong")]
        yield Report(say("paper.questions"), [head, *rows], prose_columns=1)
    if asked := [at for at in papers.questions if at not in papers.graded]:
        notes = [f"{_titled(papers, at, 200)} {_predicted(papers, at)}" for at in asked]
        yield Report(say("paper.predictions"), notes=notes)


def student_rows(papers: Papers) -> list[list[str]]:
    head = [say(f"paper.{it}") for it in ("student", "answered", "right", "first")]
    rows = [
        [name, *map(str, (len(papers.marked[name]), *papers.score(name)))]
        for name in sorted(papers.marked, key=str.casefold)
    ]
    return [row if papers.graded else row[:2] for row in (head, *rows)]


def pooled_chart(papers: Papers, pooled: Pooled, finished: Sequence[Entry]) -> Chart:
    panels = [*pooled.panels, *([_wins(finished)] if finished else [])]
    if papers.graded or not panels:
        panels.insert(0, _questions(papers))
    columns = min(len(panels), 2)
    rows = -(-len(panels) // columns)
    return Chart(panels, width=1.5 + 5 * columns, height=3.6 * rows, columns=columns)


def _titled(papers: Papers, at: int, width: int = 60) -> str:
    first, *others = papers.questions[at].variants
    text = shorten(plain_text(first.text), width, placeholder="…")
    return f"{papers.numbers[at]}. {say('paper.varies', text=text) if others else text}"


def _totals(answers: list[Marked]) -> tuple[int, int, int]:
    right = sum(bool(it.last.right) for it in answers)
    return len(answers), right, sum(bool(it.first.right) for it in answers)


def _wrong(papers: Papers, at: int) -> str:
    """First tries count too, since a student who is told "not yet" tries again."""
    varies = len(papers.questions[at].variants) > 1
    found: list[tuple[Hashable, str]] = []
    for answer in papers.to_question(at):
        own: dict[Hashable, str] = {}
        for tried in (answer.first, answer.last):
            if tried.right is False:
                nudge = tried.nudge
                if varies and nudge in answer.variant.wrong.values():  # one slip, many numbers
                    kind = list(answer.variant.wrong.values()).index(nudge)
                    own.setdefault(("usual", kind), say("paper.usual", nudge=nudge))
                else:
                    own.setdefault(*_counted_as(tried))
        found += own.items()
    return _commonest(found, _COMMONEST)


def _predicted(papers: Papers, at: int) -> str:
    tries = [it.first for it in papers.to_question(at)]  # a later one may come of hindsight
    if not tries:
        return say("paper.nobody")
    said = [_commonest(map(_counted_as, tries), _PREDICTIONS) + "."]
    numbers = sorted(it.meaning for it in tries if isinstance(it.meaning, Fraction))
    if len(set(numbers)) > 1 and len(papers.questions[at].variants) == 1:
        low, middle, high = (
            shown_number(it, current_language(), is_exact=False)
            for it in (numbers[0], median(numbers), numbers[-1])
        )
        said.append(say("paper.spread", low=low, median=middle, high=high))
    return " ".join(said)


def _counted_as(tried: Try) -> tuple[Hashable, str]:
    text = (
        tried.text
        if len(tried.text) <= _LONGEST_ANSWER
        else tried.text[: _LONGEST_ANSWER - 1] + "…"
    )
    return tried.text if tried.meaning is None else tried.meaning, say("paper.quoted", text=text)


def _commonest(answers: Iterable[tuple[Hashable, str]], most: int) -> str:
    counts, spellings = Counter[Hashable](), dict[Hashable, str]()
    for meaning, text in answers:
        counts[meaning] += 1
        spellings.setdefault(meaning, text)
    shown = [say("paper.times", text=spellings[it], times=n) for it, n in counts.most_common(most)]
    others = sum(n for _, n in counts.most_common()[most:])
    return "; ".join([*shown, *([say("paper.others", times=others)] if others else [])])


def _questions(papers: Papers) -> Panel:
    students = max(len(papers.marked), 1)
    totals = [_totals(papers.to_question(at)) for at in papers.graded]
    first = [at_once / students for _, _, at_once in totals]
    last = [right / students for _, right, _ in totals]
    places = range(len(totals))
    series = [
        Bars([x - 0.2 for x in places], first, width=0.4, label=say("paper.first")),
        Bars([x + 0.2 for x in places], last, width=0.4, label=say("paper.end"), colour=chart.GOLD),
    ]
    x = Axis(say("paper.question"), names=[str(papers.numbers[at]) for at in papers.graded])
    y = Axis(say("paper.students"), "percent", limits=(0, 1.3))
    return Panel(say("paper.right_answers"), x, y, series)


def _wins(finished: Sequence[Entry]) -> Panel:
    series = []
    for status, colour in (("lost", chart.GREY), ("won", chart.GOLD)):
        if scores := Counter(entry.score for entry in finished if entry.status == status):
            label = say(f"gradebook.{status}")
            series.append(Bars([*scores], [*scores.values()], label=label, colour=colour))
    wins, games = sum(entry.status == "won" for entry in finished), len(finished)
    title = say("paper.wins", wins=wins, games=games, share=percent(wins / games, 0))
    x = Axis(say("results.cards_up"), "whole", limits=(-1, max(e.score for e in finished) + 2))
    return Panel(title, x, Axis(say("class.games"), "whole"), series)

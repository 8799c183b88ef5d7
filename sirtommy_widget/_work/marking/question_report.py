"""What a class's answers show: how each question went, the predictions and the experiments."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import median
from textwrap import fill, shorten

from ..._core import chart
from ..._core.chart import Axis, Bars, Chart, Panel
from ..._core.report import Report, plain_text
from ..._core.words import current_language, percent, say
from ..checking import shown_number
from ..experiment import Experiment
from ..experiment_report import charts, tables
from ..experiment_trials import Counts
from .entries import Entry
from .marks import Judged, Marked, Marks

_COMMONEST, _PREDICTIONS, _SETTINGS = 3, 6, 3  # how many of each are shown
_LONGEST_ANSWER, _TITLE_WIDTH = 80, 48
_LONGEST_TABLE = 16  # more rows say less than the summary and the plot


def experiment_reports(marks: Marks) -> Iterator[Report]:
    for experiment, most_used in _settings(marks):
        for table in tables(experiment, most_used[:_SETTINGS]):
            yield replace(table, rows=()) if len(table.rows) > _LONGEST_TABLE else table
        if left := len(most_used[_SETTINGS:]):
            yield Report(say("paper.more_settings", left=left))


def _settings(marks: Marks) -> Iterator[tuple[Experiment, Counts]]:
    """Each experiment's counts, with the slider's most used setting first."""
    for experiment, counts in marks.experiments():
        if counts:
            yield experiment, sorted(counts, key=lambda setting: -setting[1])


def question_reports(marks: Marks) -> Iterator[Report]:
    rows = [
        [
            _titled(marks, number),
            *map(str, _totals(marks.to_question(number))),
            _wrong(marks, number),
        ]
        for number in marks.graded
    ]
    if rows:
        head = [say(f"paper.{it}") for it in ("question", "answered", "right", "first", "wrong")]
        yield Report(say("paper.questions"), [head, *rows], prose_columns=1)
    unmarked = (n for n, it in marks.columns.items() if not (it.worth or it.is_shared_board))
    if asked := list(unmarked):
        notes = [f"{_titled(marks, number, 200)} {_predicted(marks, number)}" for number in asked]
        yield Report(say("paper.predictions"), notes=notes)


def student_rows(marks: Marks) -> list[list[str]]:
    rows = [[say(f"paper.{it}") for it in ("student", "answered", "points", "first")]]
    for name in sorted(marks.marked, key=str.casefold):
        points, _, first = marks.score(name)
        rows.append([name, str(len(marks.marked[name])), shown_points(points), str(first)])
    return [row if marks.graded else row[:2] for row in rows]


def shown_points(points: float) -> str:
    return shown_number(Fraction(f"{points:.2f}"), current_language(), is_exact=False)


def pooled_chart(marks: Marks, finished: Sequence[Entry]) -> Chart:
    panels = [  # A legend below would list the other panels' series too.
        replace(panel, title=fill(panel.title, _TITLE_WIDTH), legend="inside")
        for experiment, most_used in _settings(marks)
        for drawn in charts(experiment, most_used[:1])
        for panel in drawn.panels
    ]
    panels += [_wins(finished)] if finished else []
    if marks.graded or not panels:
        panels.insert(0, _questions(marks))
    columns = min(len(panels), 2)
    rows = -(-len(panels) // columns)
    return Chart(panels, width=1.5 + 5 * columns, height=3.6 * rows, columns=columns)


def _titled(marks: Marks, number: int, width: int = 60) -> str:
    first, *others = marks.columns[number].question.variants
    text = shorten(plain_text(first.text), width, placeholder="…")
    return f"{number}. {say('paper.varies', text=text) if others else text}"


def _totals(answers: list[Marked]) -> tuple[int, int, int]:
    right = sum(bool(it.right) for it in answers)
    return len(answers), right, sum(bool(it.first_right) for it in answers)


def _wrong(marks: Marks, number: int) -> str:
    """First tries count too, since a student who is told "not yet" tries again."""
    varies = len(marks.columns[number].question.variants) > 1
    found: list[tuple[Hashable, str]] = []
    for answer in marks.to_question(number):
        own: dict[Hashable, str] = {}
        for tried in (answer.first, answer.last):
            if tried.right is False and not (answer.right and tried == answer.last):
                nudge = tried.nudge
                if (
                    varies and answer.variant and nudge in answer.variant.wrong.values()
                ):  # one slip, many numbers
                    kind = list(answer.variant.wrong.values()).index(nudge)
                    own.setdefault(("usual", kind), say("paper.usual", nudge=nudge))
                else:
                    own.setdefault(*_counted_as(tried))
        found += own.items()
    return _commonest(found, _COMMONEST)


def _predicted(marks: Marks, number: int) -> str:
    tries = [it.first for it in marks.to_question(number)]  # a later one may come of hindsight
    if not tries:
        return say("paper.nobody")
    said = [_commonest(map(_counted_as, tries), _PREDICTIONS) + "."]
    numbers = sorted(it.meaning for it in tries if isinstance(it.meaning, Fraction))
    if len(set(numbers)) > 1 and len(marks.columns[number].question.variants) == 1:
        low, middle, high = (
            shown_number(it, current_language(), is_exact=False)
            for it in (numbers[0], median(numbers), numbers[-1])
        )
        said.append(say("paper.spread", low=low, median=middle, high=high))
    return " ".join(said)


def _counted_as(tried: Judged) -> tuple[Hashable, str]:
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


def _questions(marks: Marks) -> Panel:
    students = max(len(marks.marked), 1)
    totals = [_totals(marks.to_question(number)) for number in marks.graded]
    first = [at_once / students for _, _, at_once in totals]
    last = [right / students for _, right, _ in totals]
    places = range(len(totals))
    series = [
        Bars([x - 0.2 for x in places], first, width=0.4, label=say("paper.first")),
        Bars([x + 0.2 for x in places], last, width=0.4, label=say("paper.end"), colour=chart.GOLD),
    ]
    x = Axis(say("paper.question"), names=[str(number) for number in marks.graded])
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

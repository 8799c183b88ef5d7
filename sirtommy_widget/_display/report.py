"""One way for every result to show itself: as text in a terminal, and as HTML in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, TypeAlias

from .._base.errors import MissingExtra
from .._base.statistics import Share
from .._base.words import number, percent, say

Frame: TypeAlias = Any  # a pandas frame; pandas is optional, so its type cannot be named

_LONGEST_UNBROKEN = 20


@dataclass(frozen=True)
class Report:
    """All of it is plain text, escaped on its way into HTML."""

    lead: str
    rows: Sequence[Sequence[str]] = ()  # the first is the heading
    notes: Sequence[str] = ()
    folded_title: str = ""
    folded: Sequence[str] = ()
    prose_columns: int = 0  # the last so many hold words, and are aligned left as the first is

    def text(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        table = []
        for row in self.rows:
            cells = zip(row, widths, self._sides(), strict=True)
            padded = [cell.ljust(n) if side == "left" else cell.rjust(n) for cell, n, side in cells]
            table.append("  ".join(padded).rstrip())
        return "\n".join([self.lead, *table, *self.notes])

    def html(self) -> str:
        parts = [f'<p style="margin:0 0 .4em"><b>{_inert(self.lead)}</b></p>']
        if self.rows:
            head, *body = self.rows
            heading = _row("th", head, self._sides())
            rows = "".join(_row("td", row, self._sides()) for row in body)
            parts.append(
                f'<table style="margin:0 0 .5em;font-size:1em"><thead>{heading}</thead>'
                f"<tbody>{rows}</tbody></table>"
            )
        parts += map(_paragraph, self.notes)
        if self.folded:
            inside = "".join(map(_paragraph, self.folded))
            parts.append(
                f"<details><summary>{_inert(self.folded_title)}</summary>{inside}</details>"
            )
        return f"<div>{''.join(parts)}</div>"

    def _sides(self) -> list[str]:
        columns = len(self.rows[0])
        numbers = range(1, columns - self.prose_columns)
        return ["right" if column in numbers else "left" for column in range(columns)]


class Reported:
    """Gives a result both displays from its one `_report`."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


class Shown(Reported):
    """A report with nothing else to it."""

    def __init__(self, report: Report) -> None:
        self._shown = report

    def _report(self) -> Report:
        return self._shown


def _share_digits(interval: tuple[float, float]) -> int:
    """Enough decimals of a percentage to tell an interval's ends apart."""
    width = interval[1] - interval[0]
    return 1 if width > 0.003 else 2 if width > 0.0003 else 3


def shown_chance(chance: float, *, exact: bool, digits: int = 1) -> str:
    """Only an exact chance may be shown as a certainty, and none is rounded to one."""
    least = 0.01 / 10**digits
    if exact and chance in (0, 1):
        return percent(chance, digits)
    if chance < least:
        return "<" + percent(least, digits)
    return ">" + percent(1 - least, digits) if chance > 1 - least else percent(chance, digits)


def shown_share(share: Share) -> str:
    interval = share.interval
    return percent(float(share.rate), _share_digits(interval) if interval else 2)


def share_with_range(share: Share) -> str:
    if share.interval is None:
        return shown_share(share)
    return f"{shown_share(share)} ({_share_range(share.interval)})"


def precision(share: Share, exact_key: str = "results.exact") -> list[str]:
    """The note, if there is one, that says how far a share can be trusted."""
    if share.interval:
        return [say("results.interval", range=_share_range(share.interval))]
    return [say(exact_key)] if share.coverage == "every order" else []


def _share_range(interval: tuple[float, float]) -> str:
    low, high = (percent(end, _share_digits(interval)) for end in interval)
    return say("results.range", low=low, high=high)


def number_range(interval: tuple[float, float], digits: int, sign: str = "") -> str:
    low, high = (number(end, digits, sign) for end in interval)
    return say("results.range", low=low, high=high)


def data_frame(data: object, **options: object) -> Frame:
    try:
        import pandas
    except ImportError:
        raise MissingExtra("extra.pandas") from None
    return pandas.DataFrame(data, **options)


def _inert(text: str) -> str:
    # MathJax does not match delimiters across elements, so "$x$" stays as it was typed.
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def _paragraph(text: str) -> str:
    return f'<p style="margin:0 0 .2em">{_inert(text)}</p>'


def _row(tag: str, cells: Sequence[str], sides: Sequence[str]) -> str:
    tagged = []
    for side, cell in zip(sides, cells, strict=True):
        wrap = ";white-space:nowrap" if len(cell) <= _LONGEST_UNBROKEN else ""
        tagged.append(f'<{tag} style="text-align:{side}{wrap}">{_inert(cell)}</{tag}>')
    return f"<tr>{''.join(tagged)}</tr>"

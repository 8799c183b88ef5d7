"""How results, progress and Markdown are shown: as text in a terminal, and as HTML in a notebook.

The progress bar is plain output, since a widget would be saved with the notebook. Any HTML inside
Markdown stays text.
"""

import io
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .errors import MissingExtra
from .statistics import Share
from .words import number, percent, say

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from markdown_it.rules_inline import StateInline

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
    prose_columns: int = 0  # So many columns at the right hold words, and are aligned left.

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


class BareReport(Reported):
    """A result that has nothing but its report."""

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
        wrap = ";white-space:nowrap" if len(cell) <= _LONGEST_UNBROKEN else ";min-width:12em"
        tagged.append(f'<{tag} style="text-align:{side}{wrap}">{_inert(cell)}</{tag}>')
    return f"<tr>{''.join(tagged)}</tr>"


@contextmanager
def progress_bar(
    total: int, *, wanted: bool | None, unit: str = "results.unit"
) -> Iterator[Callable[[int], object]]:
    """Yield the function that advances the bar. By default the bar appears after a second."""
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # no watching thread

    class NotebookBar(Bar):
        shown: Any = None

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            from IPython.display import display

            text = f"{self.n / total:.0%} · {self.format_meter(**self.format_dict | _WORDS)}"
            html = f'<progress value="{self.n}" max="{total}"></progress> {escape(text)}'
            data = {} if msg == "" else {"text/html": html, "text/plain": text}
            if self.shown:
                self.shown.update(data, raw=True)
            elif data:
                self.shown = display(data, raw=True, display_id=True)

    is_notebook = in_a_notebook()
    with (NotebookBar if is_notebook else Bar)(
        file=io.StringIO() if is_notebook else None,  # even an empty write would show there
        total=total,
        unit=say(unit),
        unit_scale=total >= 100_000,
        delay=0 if wanted else 1,
        mininterval=0.25,
        leave=False,
        disable=wanted is False,
    ) as bar:
        yield bar.update


_WORDS = {"bar_format": "{n_fmt}/{total_fmt}{unit} · {elapsed} + {remaining}"}


def in_a_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


_TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(])")
# Prices are told from formulas by what stands next to the dollar signs.
_FORMULA = re.compile(
    r"""
    \$\$ (?P<block> (?: \\. | [^\\$`] )+ ) \$\$
    | (?<![\w$]) \$ (?! \s | \d[\d.,]* \s+ [^\W\d]{2} )
      (?: \\. | [^\\$`] )+ (?<!\s) \$ (?!\w)
    """,
    re.VERBOSE | re.DOTALL,
)
# The site's form escapes all Markdown in what a teacher types, and so in formulas too.
_ALL_ESCAPED = re.compile(r"(?:\\[\\*_\[<&=+|-]|[^\\*_\[])+")


def _read_times(state: "StateInline", silent: bool) -> bool:
    """The stars in 4*3*2 multiply."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _read_formula(state: "StateInline", silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        typed = found[0]
        if _ALL_ESCAPED.fullmatch(typed):
            typed = re.sub(r"\\(.)", r"\1", typed)
        signs = 2 if found["block"] else 1
        read = _formula(typed[signs:-signs], is_block=signs == 2)
        if read is None:
            state.pending += typed
        elif state.env["is_plain"]:
            state.pending += read.text
        else:
            state.push("html_inline", "", 0).content = read.html
    state.pos = found.end()
    return True


@lru_cache(maxsize=1000)
def _rendered(markdown: str, *, is_plain: bool) -> str:
    from markdown_it import MarkdownIt

    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    reader.inline.ruler.before("escape", "formula", _read_formula)
    reader.inline.ruler.before("escape", "times", _read_times)
    return str(reader.render(markdown, {"is_plain": is_plain}))


def html_of(markdown: str) -> str:
    return _rendered(markdown, is_plain=False)


def with_formulas(text: str) -> str:
    """HTML for a text that is not Markdown, such as a nudge or a button's words."""
    pieces, at = [], 0
    for found in _FORMULA.finditer(text):
        if read := _formula(found[0].strip("$"), is_block=False):
            pieces += [escape(text[at : found.start()], quote=False), read.html]
            at = found.end()
    return "".join(pieces) + escape(text[at:], quote=False)


def plain_text(markdown: str) -> str:
    html = _rendered(markdown, is_plain=True)
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


_LONGEST_FORMULA = 1000
_OVERLINE = "―"
_MACRO = re.compile(r"\\(def|(re)?new[a-z]+)\b")  # A short macro can grow without limit.
_PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
_PARTS |= {"munder": 2, "mover": 2, "munderover": 3}
_TAGS = re.compile("m(i|n|o|text|space|row|sqrt|style|padded|phantom|table|tr|td)")
_ATTRIBUTES = re.compile(
    "accent(under)?|columnalign|displaystyle|fence|form|largeop|linethickness|[lr]space"
    "|mathvariant|(min|max)size|movablelimits|scriptlevel|stretchy|width"
)
_SCRIPTS = {"msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "munderover": "_^"}


class _Formula(NamedTuple):
    html: str
    text: str


def _formula(tex: str, *, is_block: bool) -> _Formula | None:
    """TeX as MathML, which browsers draw with no script. None if it cannot be read."""
    from latex2mathml.converter import convert_to_element

    braces = re.sub(r"\\.", "", tex)
    if len(tex) > _LONGEST_FORMULA or _MACRO.search(tex) or braces.count("{") != braces.count("}"):
        return None
    display = "block" if is_block else "inline"
    tex = re.sub(r"(?<!\\)%", r"\\%", tex)  # TeX would drop the rest of the line as a comment.
    tex = re.sub(r"(?<=\d)\{,\}(?=\d)", r"\\text{,}", tex)  # a decimal comma, with no gap
    try:
        [row] = convert_to_element(tex, display=display)
        return _Formula(
            f'<math display="{display}">{_mathml(row)}</math>', _in_one_line(row).strip()
        )
    except Exception:  # The library's errors have no common base.
        return None


def _mathml(element: "Element") -> str:
    """The library's own writer lets tags and links through, so only what is known is written."""
    tag, text = element.tag, unescape(element.text or "")
    is_whole = len(element) == _PARTS[tag] if tag in _PARTS else _TAGS.fullmatch(tag)
    if not is_whole or re.match(r"\\.", text):
        raise ValueError("A part is missing, or a command is unknown.")
    if tag == "mover" and unescape(element[1].text or "") == _OVERLINE:
        # With no font for mathematics, the bar would not stretch over the whole event.
        return f'<mrow style="border-top:1px solid;padding-top:.1em">{_mathml(element[0])}</mrow>'
    known = {name: value for name, value in element.items() if _ATTRIBUTES.fullmatch(name)}
    if tag == "mo" and text in ("(", ")", "/", "|") and "fence" not in known:
        known.setdefault("stretchy", "true" if "minsize" in known else "false")
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in known.items())
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_mathml, element))}</{tag}>"


def _in_one_line(element: "Element") -> str:
    tag, parts = element.tag, [_in_one_line(part) for part in element]
    if tag == "mfrac" and element.get("linethickness") == "0":
        return "; ".join(parts)  # a binomial coefficient, which has its brackets already
    if tag == "mfrac":
        return f" {'/'.join(map(_grouped, parts))} "
    if tag in _SCRIPTS:
        scripts = zip(_SCRIPTS[tag], parts[1:], strict=True)
        is_bare = "/" in parts[0] and not parts[0].startswith("(")
        base = _grouped(parts[0]) if is_bare else parts[0].strip()
        return base + "".join(sign + _grouped(script) for sign, script in scripts) + " "
    if tag == "mover":
        return _grouped(parts[0]) + parts[1].replace(_OVERLINE, "¯")
    if tag == "msqrt":
        return f"√{_grouped(''.join(parts))} "
    if tag == "mroot":
        return f"{_grouped(parts[0])}^(1/{_grouped(parts[1])}) "
    if tag in ("mspace", "mtd", "mtr"):
        return "".join(parts) + (";" if tag == "mtr" else "") + " "
    text = unescape(element.text or "")
    if tag == "mo" and text in ("=", "≈", "≠", "<", ">", "≤", "≥"):
        return f" {text} "
    return text + "".join(parts).replace(" )", ")").replace("( ", "(")


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"(\d+([.,]\d+)?|.)!?", text) else f"({text})"

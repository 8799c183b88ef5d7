import re
import subprocess
import sys

import pytest

from sirtommy_widget._core.report import html_of, plain_text
from sirtommy_widget._hosts.pages.tasks import _as_markdown


def test_a_formula_between_dollars_becomes_mathml():
    html = html_of("So $C_n^k p^k q^{n-k}$ it is.")
    assert "<msubsup><mi>C</mi><mi>n</mi><mi>k</mi></msubsup>" in html
    assert "$" not in html
    assert '<math display="block">' in html_of("$$\n\\frac{1}{2}\n$$")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("$C_n^k p^k q^{n-k}$", "C_n^k p^k q^(n−k)"),
        (r"$\frac{a+b}{2n}$", "(a+b)/(2n)"),
        (r"$\frac{1}{2}\frac{1}{3}$", "1/2 1/3"),
        (r"$\sqrt{npq}$", "√(npq)"),
        (r"$\left(\frac16\right)^2$", "(1/6)^2"),
        (r"$\overline{AB}$", "(AB)¯"),
        ("$p<50%$", "p < 50%"),
        ("$4*3*2$ and 4*3*2", "4*3*2 and 4*3*2"),
    ],
)
def test_a_formula_reads_as_a_line_of_text(typed, read):
    assert plain_text(typed).replace("∗", "*") == read


@pytest.mark.parametrize(
    "typed",
    [
        "$5 or $10",
        "$5-$10",
        "5$ or 10$",
        "5$/10$",
        "Win $5 or lose 3$.",
        r"$\frac{1}$",
        r"$\frac{1}{2$",
        r"$x^$",
        r"$\nosuch *x* \{$",
        r"$\def\a{\a\a}\a$",
    ],
)
def test_prices_and_broken_formulas_stay_as_typed(typed):
    assert html_of(typed) == f"<p>{typed}</p>\n"


def test_a_bar_covers_the_whole_event_and_a_decimal_comma_is_no_operator():
    assert re.search("border-top.*A.*∪.*B", html_of(r"$\overline{A\cup B}$"))
    assert "<mo" not in html_of("$0{,}5$")


@pytest.mark.parametrize("typed", ["$C_n^k$", r"$\frac{1}{2}*[x]$", r"$\{a\}$", r"$\nosuch_1$"])
def test_a_formula_from_the_form_on_the_site_shows_like_any_other(typed):
    assert html_of(_as_markdown(typed)) == html_of(typed)


def test_code_and_escaped_dollars_hold_no_formula():
    assert html_of(r"`$x$` \$x\$") == "<p><code>$x$</code> $x$</p>\n"


@pytest.mark.parametrize(
    "tex",
    [
        r"\text{<img src=x onerror=alert(1)>}",
        r"\text{&lt;b&gt;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x}",
        r'\hspace{1em" onclick="x}',
        r"\text{<b>}\nosuch",
    ],
)
def test_a_formula_brings_no_markup_of_its_own(tex):
    for tag in re.findall("<[^>]*>", html_of(f"${tex}$")):
        assert re.fullmatch(r'</?(p|m[a-z]+)( (display|width|stretchy)="[^"]*")*>', tag)


@pytest.mark.long
def test_the_library_is_imported_only_for_a_formula():
    code = (
        "import sys; from sirtommy_widget._core.report import html_of; html_of('$5 or $10');"
        "assert 'latex2mathml' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

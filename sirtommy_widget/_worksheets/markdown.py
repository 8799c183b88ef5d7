"""Markdown as HTML. Any HTML in it stays text."""

import re
from functools import lru_cache
from html import unescape

_CODE_OR_TIMES = re.compile(r"(`+).*?\1|(?<=[\d)])(?P<times>\*)(?=[\d(])", re.DOTALL)


@lru_cache(maxsize=1000)
def html_of(markdown: str) -> str:
    from markdown_it import MarkdownIt

    # The stars in 4*3*2 multiply.
    text = _CODE_OR_TIMES.sub(lambda found: r"\*" if found["times"] else found[0], markdown)
    return str(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))


def plain_text(markdown: str) -> str:
    return " ".join(unescape(re.sub("<[^>]*>", "", html_of(markdown))).split())

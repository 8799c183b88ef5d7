"""The page that a class's link leads to."""

from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import quote

from ..._base.language import set_language
from ..._base.words import Message, chosen_language, say
from ..._display.picture import layout_svg
from ..._game.game import Game, store_of
from ...strategies import patient
from .contents import Notebook

JUPYTER = "jupyter"  # the folder that JupyterLite is in

_STYLE = """
:root { color-scheme: light dark; --link: light-dark(#17694a, #7fd6ae) }
body { font: 18px/1.5 system-ui, sans-serif; max-width: 50em; margin: 0 auto; padding: 1em 1.2em }
nav { margin-bottom: 1em; text-align: right }
nav a { margin-left: 1em }
header { display: flex; flex-wrap: wrap; gap: 1.2em 2em; align-items: center }
header div { flex: 1 1 16em }
header svg { flex: 0 1 21em; min-width: 0; height: auto }
h1 { margin: 0; font-size: 2.4em }
h2 { margin: 1.4em 0 .3em; font-size: 1.25em }
a { color: var(--link) }
ul { margin: 0; padding: 0; list-style: none; columns: 20em }
li a { display: block; padding: .25em 0; overflow-wrap: anywhere; break-inside: avoid }
.play { display: inline-block; padding: .5em 1.6em; border-radius: .5em; background: #ffd35c;
  color: #2f2400; font-weight: 600; text-decoration: none }
footer { margin-top: 2em; font-size: .85em; opacity: .8 }
"""
# Without a choice in the address, it goes by the browser's language.
_SCRIPT = """
const show = () => {
  const pages = [...document.querySelectorAll("main")];
  const wanted = [location.hash.slice(1), ...navigator.languages].map(code => code.slice(0, 2));
  const language = wanted.find(code => pages.some(page => page.lang === code)) ?? pages[0].lang;
  for (const page of pages) page.hidden = page.lang !== language;
};
addEventListener("hashchange", show);
show();
"""


def first_page(ours: Mapping[str, Sequence[Notebook]], teachers: Sequence[Notebook]) -> str:
    languages, pages, chosen = list(ours), [], chosen_language()
    try:
        for language in languages:
            set_language(language)
            pages.append(f'<main lang="{language}">{_page(ours[language], teachers)}</main>')
    finally:
        set_language(chosen)
    title = Message("table.name").worded(languages[0])
    links = (f'<a href="#{x}">{Message("button.own_language").worded(x)}</a>' for x in languages)
    return (
        f'<!doctype html><html lang="{languages[0]}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{title}</title>'
        f"<style>{_STYLE}</style></head><body><nav>{''.join(links) if pages[1:] else ''}</nav>"
        f"{''.join(pages)}<script>{_SCRIPT}</script></body></html>\n"
    )


def _page(ours: Sequence[Notebook], teachers: Sequence[Notebook]) -> str:
    game, strategies, *lessons = ours
    shown = store_of(Game(2).finish(patient, until=lambda p: p.stock_size == 30)).history
    return (
        f"<header><div><h1>{say('table.name')}</h1><p>{say('site.lead')}</p>"
        f'<a class="play" href="{_address(game)}">{say("site.play")}</a></div>'
        f"{layout_svg(shown.layout, shown.deal)}</header>"
        + _list("site.from_teacher", teachers)
        + _list("site.lessons", lessons)
        + _list("site.programming", [strategies])
        + f"<footer><p>{say('site.how')}</p><p>{say('site.kept')} "
        + f'<a href="{JUPYTER}/tree/index.html">{say("site.files")}</a></p></footer>'
    )


def _list(heading: str, notebooks: Sequence[Notebook]) -> str:
    items = (f'<li><a href="{_address(n)}">{escape(n.title)}</a></li>' for n in notebooks)
    return f"<h2>{say(heading)}</h2><ul>{''.join(items)}</ul>" if notebooks else ""


def _address(notebook: Notebook) -> str:
    return f"{JUPYTER}/notebooks/index.html?path={quote(notebook.path)}"

"""Words a message from the catalogues in `_assets/text`, which the front end reads too.

A template's `{name}` is a parameter. `{name:card}` shows a card's code as a card, and any other
`{name:section}` looks the value up in that section. A list is joined with commas, or with a last
"and" or "or" by `{name|and}`. A template with plural forms picks one by the parameter `count`,
through the catalogue's own `plural` rule. Whatever a catalogue lacks is said in English.
"""

import gettext
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

Version = TypeVar("Version")

_TEXT = Path(__file__).parents[1] / "_assets" / "text"
_FOUND = {file.parent.name for file in _TEXT.glob("*/*.json")}
LANGUAGES = ("en", *sorted(_FOUND - {"en"}))
_PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?(?:\|(\w+))?\}")

_chosen: str | None = None
_spoken: ContextVar[str | None] = ContextVar("spoken", default=None)
_is_on_page = ContextVar("is_on_page", default=False)


class Message:
    """Something to say, not yet put in any language."""

    def __init__(self, key: str, /, **params: Any) -> None:
        self.key = key
        self.params = params

    def __str__(self) -> str:
        return self.worded(current_language())

    def __repr__(self) -> str:
        return repr(str(self))

    def worded(self, language: str) -> str:
        section, name = self.key.split(".")
        if _is_on_page.get() and name in catalogue("en").get(f"{section}_on_page", ()):
            section += "_on_page"
        template = catalogue(language)[section][name]
        if isinstance(template, dict):
            is_english = template is catalogue("en")[section][name]
            template = template[plural_form(self.params["count"], "en" if is_english else language)]

        def fill(found: re.Match[str]) -> str:
            return _shown(self.params[found[1]], found[2], found[3], language)

        return _PLACEHOLDER.sub(fill, template)


def say(key: str, /, **params: Any) -> str:
    """A message in the current language."""
    return str(Message(key, **params))


def current_language() -> str:
    return chosen_language() or LANGUAGES[0]


def chosen_language() -> str | None:
    """The language that the user asked for, if any: without one, tables follow the browser."""
    return _spoken.get() or _chosen


def choose_language(language: str | None) -> None:
    global _chosen
    _chosen = language


def speaking(language: str | None) -> AbstractContextManager[None]:
    """Use this language for a moment, on this thread alone."""
    return _holding(_spoken, language)


def in_words_without_code() -> AbstractContextManager[None]:
    """A message that tells how to mend a call has a twin, under "SECTION_on_page"."""
    return _holding(_is_on_page, value=True)


@contextmanager
def _holding(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@cache
def catalogue(language: str) -> dict[str, dict[str, Any]]:
    own: dict[str, dict[str, Any]] = {}
    for file in sorted((_TEXT / language).glob("*.json")):
        own |= json.loads(file.read_text(encoding="utf-8"))
    if language == "en":
        return own
    return {name: english | own.get(name, {}) for name, english in catalogue("en").items()}


def in_language(versions: Mapping[str, Version], language: str | None = None) -> Version:
    """The version for a language, by default the current one, or else the English one."""
    return versions.get(language or current_language(), versions["en"])


@lru_cache(maxsize=1000)
def plural_form(count: int, language: str) -> str:
    """The Unicode plural category of a whole number. The rule is written as gettext writes it."""
    plural = catalogue(language)["plural"]
    return str(plural["forms"].split()[gettext.c2py(plural["rule"])(count)])


def number(value: float, digits: int = 0, sign: str = "") -> str:
    """A number with the current language's separators; `sign="+"` always shows the sign."""
    marks = catalogue(current_language())["number"]
    if digits or not isinstance(value, int):
        text = f"{round(float(value), digits) + 0.0:{sign},.{digits}f}"
    else:
        text = f"{value:{sign},}"
    return text.translate(str.maketrans({",": marks["thousands"], ".": marks["point"], "-": "−"}))


def percent(share: float, digits: int = 1) -> str:
    return number(100 * share, digits) + "%"


def _shown(value: Any, section: str | None, conjunction: str | None, language: str) -> str:
    words = catalogue(language)
    if isinstance(value, list | tuple):
        items = [_shown(item, section, None, language) for item in value]
        if conjunction and len(items) > 1:
            return f"{', '.join(items[:-1])} {words['list'][conjunction]} {items[-1]}"
        return ", ".join(items)
    if isinstance(value, Message):
        return value.worded(language)
    if section == "card":  # a code is the rank's number, then the suit's letter if it has one
        rank = str(value).rstrip("CDHS")
        return str(words["rank"][rank] + words["suit"].get(str(value)[len(rank) :], ""))
    return str(words[section][str(value)] if section else value)

"""Checks and sets the language."""

from .errors import BadInput, quoted
from .words import LANGUAGES, choose_language


def checked_language(language: object) -> str:
    """The catalogue for a code such as "ru", "RU" or "ru-RU"."""
    code = str(language).strip().lower().replace("_", "-").split("-")[0]
    if code not in LANGUAGES:
        raise BadInput("input.language", value=quoted(language), known=list(map(repr, LANGUAGES)))
    return code


def set_language(language: str | None) -> None:
    """Set the language of errors, sentences, plots and new tables.

    Args:
        language: "en" or "ru". None goes back to the default, which is English in Python and the
            browser's language on a table.

    >>> st.set_language("ru")
    >>> st.Game(7).step(st.strategies.closest)
    5♣ — в пустую стопку 0
    >>> st.set_language(None)
    """
    choose_language(None if language is None else checked_language(language))

"""The game's own words in the coach's sentences. The catalogue's `meaning` explains each."""

import re

from .._base.words import Message

# A sentence uses the same terms in every language, so its English wording tells which.
_TERMS = {
    "bury": r"\bbur[yi]",
    "spoil": r"\bspoil",
    "hold": r"\bhold\b.*\bback\b",
    "lock": r"\block",
    "go_up": r"\b(go|goes|gone) up\b",
    "foundation": r"\bfoundation",
    "chance": r"\bchance",
}


def terms_in(sentence: Message) -> list[str]:
    english = sentence.worded("en").lower()
    return [term for term, pattern in _TERMS.items() if re.search(pattern, english)]

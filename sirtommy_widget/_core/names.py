"""Tidies a person's name, and folds its spellings.

A question's variant is drawn from `name_key`, so what that gives for a name must never change.
"""

import re
import unicodedata

from .errors import BadInput, WrongType, quoted

LONGEST_NAME = 100

_JOINERS = "\u200c\u200d"  # Persian names and emoji need them
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe"} | dict(zip("øłđðı", "olddi", strict=True)))


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise WrongType("hand_in.not_a_name", value=quoted(name))
    tidy = tidy_name(name)
    if not tidy.strip(_JOINERS):
        raise BadInput("hand_in.no_name")
    if len(tidy) > LONGEST_NAME:
        raise BadInput("hand_in.long_name", most=LONGEST_NAME)
    return tidy


def tidy_name(name: str) -> str:
    """With single spaces, and without signs that cannot be seen."""
    signs = unicodedata.normalize("NFC", name)
    if not signs.isprintable():
        signs = "".join(it for it in signs if it.isprintable() or it.isspace() or it in _JOINERS)
    return " ".join(signs.split())


def folded(name: str, *, accents: bool = True) -> str:
    """Without differences of case, spacing, or е and ё."""
    name = tidy_name(name).casefold().replace("ё", "е")
    if accents:
        return name
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).translate(_PLAIN_LETTERS)


def words_of(name: str, *, accents: bool = True) -> list[str]:
    return re.findall(r"[^\s,._‐–—-]+", re.sub("['’ʼ`]", "", folded(name, accents=accents)))


def name_key(name: str) -> str:
    """The same whatever the name's case, accents, spacing and word order."""
    return " ".join(sorted(words_of(name, accents=False)))

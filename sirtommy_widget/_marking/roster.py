"""Decides which spellings are one student."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import permutations

from .._errors import BadInput, WrongType, quoted
from .._game.hand_in import tidy_name
from .._language import number

MOST_STUDENTS = 10_000

_MOST_WORDS_REORDERED = 5
_NEAR = 0.8


class Roster:
    """With no names given, it still joins spellings that differ in case, spacing or е and ё."""

    def __init__(self, names: Iterable[object] = ()) -> None:
        self._by_words: dict[str, str] = {}
        self._by_letters: defaultdict[str, set[str]] = defaultdict(set)
        self._others: dict[str, str] = {}
        for name in names:
            if not isinstance(name, str):
                raise WrongType("class.not_roster", value=quoted(name))
            if tidy := tidy_name(name):
                self._add(tidy)

    @property
    def names(self) -> list[str]:
        return list(self._by_words.values())

    def student(self, typed: str) -> str:
        """The roster's spelling, or else the first that was met."""
        name = tidy_name(typed)
        if listed := self._by_words.get(_in_order(name)):
            return listed
        alike = self._by_letters.get("".join(_words(name)), set())
        return min(alike) if len(alike) == 1 else self._others.setdefault(_folded(name), name)

    def near(self, name: str) -> list[str]:
        """Those whom a name that is not on the roster may stand for, the likeliest first."""
        closeness = {listed: _closeness(name, listed) for listed in self.names}
        near = [listed for listed in closeness if closeness[listed] >= _NEAR]
        return sorted(near, key=lambda listed: -closeness[listed])[:3]

    def _add(self, name: str) -> None:
        if len(self._by_words) == MOST_STUDENTS:
            raise BadInput("class.long_roster", most=number(MOST_STUDENTS))
        if twin := self._by_words.get(_in_order(name)):
            raise BadInput("class.twins", first=quoted(twin), second=quoted(name))
        self._by_words[_in_order(name)] = name
        words = name.replace(",", " ").split()
        for order in permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [words]:
            self._by_letters["".join(_words(" ".join(order)))].add(name)  # as Canvas writes them


def _folded(name: str) -> str:
    return name.casefold().replace("ё", "е")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s,.'’_-]+", _folded(name))


def _in_order(name: str) -> str:
    return " ".join(sorted(_words(name))) or name


def _closeness(typed: str, listed: str) -> float:
    """1 where words are only left out, or cut to their initials."""
    short, long = sorted((_words(typed), _words(listed)), key=lambda words: len("".join(words)))
    if set(short) & set(long) and all(any(w.startswith(word) for w in long) for word in short):
        return 1.0
    pairs = ((_folded(typed), _folded(listed)), (_in_order(typed), _in_order(listed)))
    return max(SequenceMatcher(None, *pair).ratio() for pair in pairs)

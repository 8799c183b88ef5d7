"""Decides which spellings are one student, and which accounts are two."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import permutations

from ..._base.errors import BadInput, quoted
from ..._base.names import folded, name_key, tidy_name, words_of
from ..._base.words import Message, number
from ..._worksheets.work import goes_on_from
from ..reading.names import Accounts, account_key, told_apart
from ..reading.submission import Submission

MOST_STUDENTS = 10_000

_MOST_WORDS_REORDERED = 5
_NEAR = 0.8
_PATRONYMIC = re.compile(r"\w+(вич|вна|ична|ьич|vich|vna)|оглы|кызы")


class Roster:
    def __init__(self, students: Iterable[tuple[str, Accounts]] = ()) -> None:
        people = [(tidy, accounts) for name, accounts in students if (tidy := tidy_name(name))]
        if len(people) > MOST_STUDENTS:
            raise BadInput("class.long_roster", most=number(MOST_STUDENTS))
        self._by_words: dict[str, str] = {}
        self._by_letters: defaultdict[str, set[str]] = defaultdict(set)
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        self._accounts: dict[str, Accounts] = {}
        self._words: dict[str, set[str]] = {}
        for listed, (name, accounts) in zip(told_apart(people), people, strict=True):
            self._add(listed, name, accounts)

    @property
    def names(self) -> list[str]:
        return list(self._by_words.values())

    def student(self, typed: str) -> str | None:
        """The one student whom this spelling fits."""
        fitting = self._fitting(typed)
        return min(fitting) if len(fitting) == 1 else None

    def named(self, items: list[Submission]) -> tuple[list[Submission], list[Message]]:
        """The submissions under their students' names, and notes of what had to be decided."""
        spellings: dict[str, str] = {}  # off the roster, the first that was met
        senders: dict[str, Accounts] = {}  # a line that a friend passes on is no new account
        matched: dict[str, None] = {}
        people = []
        for item, corrected in zip(items, self._corrected(items), strict=True):
            typed = tidy_name(corrected)
            accounts = dict(
                senders.setdefault(item.line, item.accounts) if item.line else item.accounts
            )
            fitting = self._fitting(typed)
            owning = {name for name in fitting if self._owns(name, accounts)}
            if len(owning or fitting) != 1:
                name = spellings.setdefault(folded(typed), typed)
            else:
                name = min(owning or fitting)
                if extra := set(_bare(typed)) - self._words[name]:
                    accounts["patronymic"] = " ".join(filter(_PATRONYMIC.fullmatch, extra)).title()
            if folded(name) != folded(item.name):
                matched[f"{tidy_name(item.name)} → {name}"] = None
            people.append((name, {kind: value for kind, value in accounts.items() if value}))
        names = [
            name if self._owns(name, accounts) else in_full
            for in_full, (name, accounts) in zip(told_apart(people), people, strict=True)
        ]
        split = {new: None for new, (old, _) in zip(names, people, strict=True) if new != old}
        notes = {"class.matched": list(matched), "class.namesakes": list(split)}
        return (
            [item._replace(name=name) for item, name in zip(items, names, strict=True)],
            [Message(key, names="; ".join(found)) for key, found in notes.items() if found],
        )

    def near(self, name: str) -> list[str]:
        """Those whom a name that is not on the roster may stand for, the likeliest first."""
        closeness = {listed: _closeness(name, listed) for listed in self.names}
        near = [listed for listed in closeness if closeness[listed] >= _NEAR]
        return sorted(near, key=lambda listed: -closeness[listed])[:3]

    def _corrected(self, items: list[Submission]) -> Iterator[str]:
        """Each one's name, as a later line of the same work has corrected it.

        Only a like name is a correction, or renaming a classmate's work would take it from them.
        """
        later = defaultdict(list)
        for item in items:
            if item.paper and (former := item.paper[1]["asked_as"]):
                later[item.paper[0], name_key(former)].append((item.name, item.paper[1]))
        for item in items:
            names = set()
            if item.paper and not self._fitting(tidy_name(item.name)):
                names = {
                    name
                    for name, work in later[item.paper[0], name_key(item.name)]
                    if goes_on_from(item.paper[1], work) and _closeness(item.name, name) >= _NEAR
                }
            yield names.pop() if len(names) == 1 else item.name

    def _add(self, listed: str, name: str, accounts: Accounts) -> None:
        if twin := self._by_words.get(_in_order(listed)):
            if self._owns(twin, accounts):  # one student in two sections
                return
            raise BadInput("class.twins", first=quoted(twin), second=quoted(listed))
        self._by_words[_in_order(listed)] = listed
        self._accounts[listed], self._words[listed] = accounts, set(_bare(name))
        for word in self._words[listed]:
            self._by_word[word].add(listed)
        words = _bare(name)
        for order in permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [words]:
            self._by_letters["".join(order)].add(listed)  # as Canvas writes them

    def _owns(self, listed: str, accounts: Accounts) -> bool:
        """Whether the roster gives them this account. A class counts only beside a namesake."""
        return any(
            account_key(known) == account_key(accounts.get(kind, ""))
            for kind, known in self._accounts.get(listed, {}).items()
            if kind != "group" or listed.endswith(f"({known})")
        )

    def _fitting(self, typed: str) -> set[str]:
        if listed := self._by_words.get(_in_order(typed)):
            return {listed}
        words = _bare(typed)
        return self._by_letters.get("".join(words)) or set(self._partly_fitting(set(words)))

    def _partly_fitting(self, words: set[str]) -> Iterator[str]:
        """A middle name may be left out, and a patronymic added, if two other words agree."""
        for listed in set().union(*(self._by_word.get(word, ()) for word in words)):
            own = self._words[listed]
            shared, extra = words & own, words - own
            # A surname may end as a patronymic does, so only one such word is set aside.
            is_spent = (
                len(own) > 2 and _has_patronymic(shared) and not _has_patronymic(own - shared)
            )
            is_enough = len(shared) - is_spent >= 2
            is_added = shared == own and len(extra) == 1 and _has_patronymic(extra)
            if is_enough and (is_added or not extra):
                yield listed


def _has_patronymic(words: set[str]) -> bool:
    return any(map(_PATRONYMIC.fullmatch, words))


def _bare(name: str) -> list[str]:
    return words_of(name, accents=False)


def _in_order(name: str) -> str:
    return " ".join(sorted(words_of(name))) or name


def _closeness(typed: str, listed: str) -> float:
    """1 where words are only left out, or cut to their initials."""
    short, long = sorted((_bare(typed), _bare(listed)), key=lambda words: len("".join(words)))
    if set(short) & set(long) and all(any(w.startswith(word) for w in long) for word in short):
        return 1.0
    pairs = ((short, long), (sorted(short), sorted(long)))
    return max(SequenceMatcher(None, " ".join(a), " ".join(b)).ratio() for a, b in pairs)

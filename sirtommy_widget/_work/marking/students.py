"""A class's students, and the one rule for which names are the same student."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import permutations

from ..._core.errors import BadInput, quoted
from ..._core.names import folded, name_key, tidy_name, words_of
from ..._core.words import number
from ..reading.names import Accounts, Person, account_key, told_apart

MOST_STUDENTS = 10_000
NEAR = 0.8  # how alike two names must be for one to be suggested for the other

_MOST_WORDS_REORDERED = 5
_PATRONYMIC = re.compile(r"\w+(вич|вна|ична|ьич|vich|vna)|оглы|кызы")


@dataclass(frozen=True)
class Student:
    name: str  # with an account in brackets, if a namesake needs that
    place: int | None = None  # on the roster
    plain_name: str = ""  # without the brackets, if it has them
    accounts: Accounts = field(default_factory=dict)
    columns: Sequence[Sequence[str]] = ()  # the roster's own headings and cells
    same_as: str = ""  # the id of the student whose name this one is a spelling of
    is_unnamed: bool = False


class Roster:
    """The names that the teacher listed, and the spellings that fit each of them."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        named = [it._replace(name=name) for it in people if (name := tidy_name(it.name))]
        if len(named) > MOST_STUDENTS:
            raise BadInput("class.long_roster", most=number(MOST_STUDENTS))
        self.people: dict[str, Person] = {}  # by their names, told apart
        self.words: dict[str, list[str]] = {}  # without their accents
        self._by_words: dict[str, str] = {}
        self._by_letters: defaultdict[str, set[str]] = defaultdict(set)
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        for listed, person in zip(told_apart(named), named, strict=True):
            self._add(listed, person)

    def student(self, typed: str, accounts: Accounts | None = None) -> str | None:
        """The one student whom this spelling fits. An account decides between namesakes."""
        fitting = self.fitting(typed)
        fitting = {name for name in fitting if self.owns(name, accounts or {})} or fitting
        return min(fitting) if len(fitting) == 1 else None

    def fitting(self, typed: str) -> set[str]:
        if listed := self._by_words.get(_in_order(typed)):
            return {listed}
        words = _bare(typed)
        return self._by_letters.get("".join(words)) or set(self._partly_fitting(set(words)))

    def owns(self, listed: str, accounts: Accounts) -> bool:
        """Whether the roster gives them this account. A class counts only beside a namesake."""
        return listed in self.people and any(
            account_key(known) == account_key(accounts.get(kind, ""))
            for kind, known in self.people[listed].accounts.items()
            if kind != "group" or listed.endswith(f"({known})")
        )

    def near(self, name: str) -> list[str]:
        """Those whom a name that is not on the roster may stand for, the likeliest first."""
        likeness = {listed: closeness(name, listed) for listed in self.people}
        near = [listed for listed in likeness if likeness[listed] >= NEAR]
        return sorted(near, key=lambda listed: -likeness[listed])[:3]

    def _add(self, listed: str, person: Person) -> None:
        if twin := self._by_words.get(_in_order(listed)):
            if self.owns(twin, person.accounts):  # one student in two sections
                return
            raise BadInput("class.twins", first=quoted(twin), second=quoted(listed))
        self._by_words[_in_order(listed)], self.people[listed] = listed, person
        self.words[listed] = words = _bare(person.name)
        for word in words:
            self._by_word[word].add(listed)
        for order in permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [words]:
            self._by_letters["".join(order)].add(listed)  # as Canvas writes them

    def _partly_fitting(self, words: set[str]) -> Iterator[str]:
        """A middle name may be left out, and a patronymic added, if two other words agree."""
        for listed in set().union(*(self._by_word.get(word, ()) for word in words)):
            own = set(self.words[listed])
            shared, extra = words & own, words - own
            # A surname may end as a patronymic does, so only one such word is set aside.
            is_spent = len(own) > 2 and bool(_patronymics(shared)) > bool(
                _patronymics(own - shared)
            )
            is_added = shared == own and len(extra) == 1 and _patronymics(extra)
            if len(shared) - is_spent >= 2 and (is_added or not extra):
                yield listed


class Students:
    """Each has an id, which outlasts any change of name or roster."""

    def __init__(self, stored: MutableMapping[str, Student]) -> None:
        self.all = stored
        self._index()

    def __getitem__(self, id: str) -> Student:
        return self.all[self.real(id)]

    def real(self, id: str) -> str:
        """The id under which this student's work counts."""
        while self.all[id].same_as:
            id = self.all[id].same_as
        return id

    def find(self, typed: str) -> str | None:
        """The id that goes with this very spelling. Pass it to `real` for the student's own."""
        if id := self._by_name.get(folded(typed)):
            return id
        listed = self.roster.student(typed)
        return self._by_name[folded(listed)] if listed else self._unlisted.get(_key(typed))

    def add(self, student: Student) -> str:
        id = str(len(self.all) + 1)
        self.all[id] = student
        self._note(id)
        return id

    def change(self, id: str, **fields: object) -> None:
        self.all[id] = replace(self.all[id], **fields)  # type: ignore[arg-type]
        if "name" in fields:
            self._index()

    def join(self, spelling: str, student: str) -> None:
        """Count one's work as the other's. With no `student`, it is its own again."""
        if student and self.real(spelling) == self.real(student):
            return
        if self.all[spelling].place is not None:
            raise BadInput("gradebook.is_listed", name=quoted(self.all[spelling].name))
        self.change(spelling, same_as=student and self.real(student))

    def put_on_roster(self, id: str) -> None:
        if self.all[id].place is None:
            last = max((it.place or 0 for it in self.all.values()), default=0)
            self.change(id, place=last + 1, same_as="")
            self._index()

    def use_roster(self, roster: Roster) -> None:
        """Those who are here already keep their ids, and so their work and their marks."""
        before = {id: it for id, it in self.all.items() if not it.is_unnamed}
        by_words = {_in_order(it.name): id for id, it in before.items()}
        by_account = {
            (kind, account_key(account)): id
            for id, it in before.items()
            for kind, account in it.accounts.items()
            if kind != "group" and it.place is not None and not roster.fitting(it.name)
        }
        kept = set()
        for place, (name, person) in enumerate(roster.people.items()):
            owners = (by_account.get((k, account_key(it))) for k, it in person.accounts.items())
            id = by_words.get(_in_order(name)) or next(filter(None, owners), None)
            id = id if id and id not in kept else str(len(self.all) + 1)
            plain = person.name if person.name != name else ""
            has_only_names = not (person.accounts or person.columns)  # It must not erase them.
            known = before[id] if has_only_names and id in before else person
            self.all[id] = Student(name, place, plain, dict(known.accounts), known.columns)
            kept.add(id)
        for id in before.keys() - kept:
            self.change(id, place=None)
        self._index()
        for id, student in before.items():
            listed = roster.student(student.plain_name or student.name, student.accounts)
            is_sure = listed and (not student.plain_name or roster.owns(listed, student.accounts))
            if listed and is_sure and id not in kept and not student.same_as:
                self.change(id, same_as=self._by_name[folded(listed)])

    def identify(self, senders: Sequence[Person], known: Sequence[tuple[Person, str]]) -> list[str]:
        """The id of each sender's student, who is added if need be.

        `known` has the earlier senders of the same work. A name with two accounts is two people.
        """
        spellings: dict[str, str] = {}
        people = [self._as_known(it, spellings) for it in (*(it for it, _ in known), *senders)]
        ids = {_signature(it): id for it, (_, id) in zip(people, known, strict=False)}
        for name, person in [*zip(told_apart(people), people, strict=True)][len(known) :]:
            if _signature(person) not in ids:
                ids[_signature(person)] = self._student_for(name, person)
        return [ids[_signature(person)] for person in people[len(known) :]]

    def _as_known(self, sender: Person, spellings: dict[str, str]) -> Person:
        typed, accounts = tidy_name(sender.name), dict(sender.accounts)
        if not (name := self.roster.student(typed, accounts)):
            return Person(spellings.setdefault(_key(typed), typed), accounts)
        if added := _patronymics(set(_bare(typed)) - set(_bare(name))):
            accounts["patronymic"] = " ".join(sorted(added)).title()
        return Person(name, accounts)

    def _student_for(self, in_full: str, person: Person) -> str:
        if self.roster.owns(person.name, person.accounts):
            return self._by_name[folded(person.name)]
        for account in person.accounts.values():  # They were told apart in other work.
            if id := self._by_name.get(folded(f"{person.name} ({account})")):
                return id
        if in_full != person.name:
            student = Student(in_full, plain_name=person.name, accounts=person.accounts)
            return self._by_name.get(folded(in_full)) or self.add(student)
        return self.find(person.name) or self.add(Student(person.name))

    def _index(self) -> None:
        listed = [it for it in self.all.values() if it.place is not None]
        listed.sort(key=lambda it: it.place or 0)
        self.roster = Roster(Person(it.plain_name or it.name, it.accounts) for it in listed)
        self._by_name: dict[str, str] = {}
        self._unlisted: dict[str, str] = {}
        for id in sorted(self.all, key=lambda id: self.all[id].place is None):
            self._note(id)

    def _note(self, id: str) -> None:
        student = self.all[id]
        self._by_name.setdefault(folded(student.name), id)
        if student.place is None and not student.is_unnamed:
            self._unlisted.setdefault(_key(student.name), id)


def closeness(typed: str, listed: str) -> float:
    """1 where words are only left out, or cut to their initials."""
    short, long = sorted((_bare(typed), _bare(listed)), key=lambda words: len("".join(words)))
    if set(short) & set(long) and all(any(w.startswith(word) for w in long) for word in short):
        return 1.0
    pairs = ((short, long), (sorted(short), sorted(long)))
    return max(SequenceMatcher(None, " ".join(a), " ".join(b)).ratio() for a, b in pairs)


def _signature(person: Person) -> tuple[object, ...]:
    accounts = sorted((kind, account_key(it)) for kind, it in person.accounts.items())
    return person.name, *accounts


def _patronymics(words: set[str]) -> list[str]:
    return list(filter(_PATRONYMIC.fullmatch, words))


def _key(name: str) -> str:
    return name_key(name) or name


def _bare(name: str) -> list[str]:
    return words_of(name, accents=False)


def _in_order(name: str) -> str:
    return " ".join(sorted(words_of(name))) or name

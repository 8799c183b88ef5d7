"""Tells apart the people who share a name."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from ..._core.names import folded

# What else is known of a person, such as an address or a class, by its kind.
Accounts: TypeAlias = Mapping[str, str]

_LOOK_ALIKE = str.maketrans("авес", "abec")  # "9А" is typed in either alphabet
_GROUP = re.compile(
    r"\d{1,2}\W{0,2}[^\W\d]\W?(?: класс)?|(?:group|class|team|form|year|группа|класс) \w{1,3}",
    re.IGNORECASE,
)


class Person(NamedTuple):
    name: str
    accounts: Accounts = MappingProxyType({})
    columns: Sequence[Sequence[str]] = ()  # on a roster, each heading with this person's cell


def is_group(text: str) -> bool:
    """Such as "9B" or "Group A"."""
    return bool(_GROUP.fullmatch(text.strip()))


def told_apart(people: Sequence[Person]) -> list[str]:
    """Their names, with the account added wherever one name has two accounts of a kind."""
    met: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name, accounts, _ in people:
        for kind, account in accounts.items():
            met[folded(name), kind].setdefault(account_key(account), account)

    def in_full(name: str, accounts: Accounts) -> str:
        for kind, account in accounts.items():
            if name and len(spellings := met[folded(name), kind]) > 1:
                return f"{name} ({spellings[account_key(account)]})"
            if kind != "group":  # one address is one person, in however many classes
                break
        return name

    return [in_full(person.name, person.accounts) for person in people]


def account_key(account: str) -> str:
    return re.sub(r"[\s\"«»-]", "", folded(account)).translate(_LOOK_ALIKE)

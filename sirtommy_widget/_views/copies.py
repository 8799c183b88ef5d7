"""The copies of a student's work that a browser stores, for a worksheet or an assignment.

Each connection writes a copy of its own, and takes in those that others wrote for the same student.
"""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from .._core.errors import BadInput, SirTommyError
from .._core.names import checked_name, name_key
from .protocol import Keeping


class Copies:
    def __init__(self) -> None:
        self._writer, self._revision = secrets.token_hex(8), 0
        self._work: object = None
        self._absorbed: dict[str, int] = {}

    def take_in(self, copies: object, name: str, merge: Callable[[Any], None]) -> None:
        """Merge each of this student's copies. One that cannot be read stays in the browser."""
        for copy in checked_list(copies):
            match copy:
                case {"writer": str(by), "revision": int(at), "work": {"name": str(owner)}} if (
                    name_key(owner) == name_key(name)
                ):
                    with suppress(SirTommyError):
                        merge(copy)
                        self._absorbed[by] = max(at, self._absorbed.get(by, at))

    def keeping(self, work: Mapping[str, Any]) -> Keeping:
        if work != self._work:
            self._work, self._revision = work, self._revision + 1
        return {
            "student": name_key(work["name"]),
            "copy": {"writer": self._writer, "revision": self._revision, "work": work},
            "absorbed": dict(self._absorbed),
        }


def corrected_name(former: str, name: object, taken: object) -> str:
    """Refuse another student's name, since a correction would mix their work with this one's."""
    others = {name_key(str(each)) for each in checked_list(taken)} - {name_key(former)}
    if name_key(name := checked_name(name)) in others:
        raise BadInput("assignment.taken")
    return name


def checked_list(given: object) -> list[object]:
    if not isinstance(given, list):
        raise BadInput("table.not_understood")
    return given

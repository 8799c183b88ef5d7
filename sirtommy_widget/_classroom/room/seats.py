"""Who is in the room. A seat belongs to the device that knows its secret."""

import hashlib
from dataclasses import asdict, dataclass
from typing import Any

from ..._base.errors import BadInput, quoted
from ..._base.names import checked_name, words_of
from ..marking.roster import Roster
from .limits import MOST_SEATS
from .saver import Saver

_MOST_MATCHES = 6
_SHORTEST_BEGINNING = 3


@dataclass
class Seat:
    id: str
    name: str
    key: str  # the secret's hash
    asked_as: str = ""  # the name that drew the variants, if it has been changed since
    removed: bool = False


def key_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Seats:
    def __init__(self, stored: dict[str, Any], saver: Saver) -> None:
        self.all = {id: Seat(**seat) for id, seat in stored.items()}
        self._saver = saver
        self._spellings = {seat.id: _spelling(seat.name) for seat in self.all.values()}
        self.use_roster(Roster())

    @property
    def taken(self) -> list[Seat]:
        return [seat for seat in self.all.values() if not seat.removed]

    @property
    def has_roster(self) -> bool:
        return bool(self._listed)

    def use_roster(self, roster: Roster) -> None:
        self.roster = roster
        self._listed = {name: words_of(name, accents=False) for name in roster.names}

    def with_key(self, key: str) -> Seat | None:
        return next((seat for seat in self.all.values() if seat.key == key), None)

    def called(self, name: str) -> Seat | None:
        spelling = _spelling(name)
        return next((seat for seat in self.taken if self._spellings[seat.id] == spelling), None)

    def matches(self, typed: str) -> list[str]:
        """The roster's names that a student may be typing. The whole list is never given out."""
        if listed := self.roster.student(typed):
            return [listed]
        words = words_of(typed, accents=False)
        is_enough = any(len(word) >= _SHORTEST_BEGINNING for word in words)

        def fits(own: list[str]) -> bool:
            begun = all(any(whole.startswith(word) for whole in own) for word in words)
            return begun and (is_enough or any(word in own for word in words if len(word) > 1))

        return [name for name, own in self._listed.items() if fits(own)][:_MOST_MATCHES]

    def allowed_name(self, typed: object) -> str:
        name = checked_name(typed)
        if not self._listed:
            return name
        if listed := self.roster.student(name):
            return listed
        if self.called(name):  # the teacher gave it, or it was taken before there was a roster
            return name
        raise BadInput("seat.not_listed")

    def add(self, name: str, key: str) -> Seat:
        self._check_space("seat.full")
        self._keep(seat := Seat(str(len(self.all) + 1), name, key))
        return seat

    def rename(self, seat: Seat, typed: object, *, keep_variants: bool) -> None:
        name = checked_name(typed)
        name = self.roster.student(name) or name
        self._check_free(name, seat)
        seat.name, seat.asked_as = name, (seat.asked_as or seat.name) if keep_variants else ""
        self._keep(seat)

    def move(self, seat: Seat, key: str) -> None:
        seat.key = key
        self._keep(seat)

    def remove(self, seat: Seat) -> None:
        """The work stays in the file, so that a slip can be undone."""
        seat.removed = True
        self._keep(seat)

    def bring_back(self, seat: Seat) -> None:
        self._check_free(seat.name, seat)
        self._check_space("room.no_seat")
        seat.removed = False
        self._keep(seat)

    def _check_free(self, name: str, seat: Seat) -> None:
        if self.called(name) not in (None, seat):
            raise BadInput("room.name_taken", name=quoted(name))

    def _check_space(self, refusal: str) -> None:
        if len(self.taken) >= MOST_SEATS:
            raise BadInput(refusal, most=MOST_SEATS)

    def _keep(self, seat: Seat) -> None:
        self.all[seat.id], self._spellings[seat.id] = seat, _spelling(seat.name)
        self._saver.put("seat", seat.id, asdict(seat))


def _spelling(name: str) -> list[str]:
    """Names that marking would take for one student are one name."""
    return sorted(words_of(name)) or [name]

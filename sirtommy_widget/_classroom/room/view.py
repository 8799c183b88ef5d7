"""Python's end of a teacher's view: the lobby, or one activity."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._base.errors import BadInput
from ..._base.words import chosen_language
from ..._link.channel import Received
from ..._link.connection import Connection
from ..._link.messages import message_data
from ..._link.protocol import Receipt
from ..._link.room.protocol import Knock, Person, Snapshot
from .activities.activity import Activity
from .seats import Seat

if TYPE_CHECKING:
    from .host import Host


class ViewConnection(Connection[Snapshot]):
    """The notebook's thread calls it, and it does all its work on the server's."""

    def __init__(self, host: "Host", activity: str | None, publish: Callable[[Snapshot], None]):
        super().__init__(self._publish_once_saved)
        self._host, self._lesson, self._id, self._show = host, host.lesson, activity, publish
        self._shows_names = False

    def open(self, receipt: Receipt | None = None) -> None:
        self._host.call(self._lesson.views.append, self._follow)
        self._host.call(super().open)

    def receive(self, batch: object) -> bool:
        return self._host.call(super().receive, batch)

    @property
    def _activity(self) -> Activity | None:
        return self._lesson.activities.get(self._id or "")

    def _follow(self, changed: set[Activity | None]) -> None:
        if changed & {None, self._activity}:
            self.publish_now()

    def _publish_once_saved(self, snapshot: Snapshot) -> None:
        if self._lesson.ended:
            self._show(snapshot)
        else:
            self._lesson.saver.then(lambda: self._show(snapshot))

    def _perform(self, action: Received) -> None:
        lesson, activity = self._lesson, self._activity
        match action.type, action.arguments:
            case "names", {"on": bool(on)}:
                self._shows_names = on
            case _ if lesson.ended:
                raise BadInput("room.closed")
            case "lock", {"on": bool(on)}:
                lesson.keep("locked", on)
            case "rename", {"seat": str(seat), "name": name} if seat in lesson.seats.all:
                lesson.rename(lesson.seats.all[seat], name)
            case "remove" | "bring_back", {"seat": str(seat)} if seat in lesson.seats.all:
                lesson.set_removed(lesson.seats.all[seat], removed=action.type == "remove")
            case "admit" | "refuse", {"number": number}:
                lesson.answer_knock(number, admit=action.type == "admit")
            case "resume", _ if activity:
                lesson.show(activity)
            case "step", {"to": str() | int() as to} if activity:
                activity.step(to)
            case _:
                raise BadInput("table.not_understood")

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        lesson, host, activity, names = self._lesson, self._host, self._activity, self._shows_names
        taken = {seat.name for seat in lesson.seats.taken}
        return {
            **receipt,
            "kind": "room",
            "language": chosen_language(),
            "title": host.path.stem,
            "url": host.link.url,
            "qr": host.link.qr,
            "isLocal": host.link.is_local,
            "otherHosts": host.link.other_hosts,
            "locked": bool(lesson.fact("locked")),
            "showsNames": names,
            "people": list(map(self._person, lesson.seats.all.values())),
            "absent": [name for name in lesson.seats.roster.names if names and name not in taken],
            "knocks": [self._knock(*each.knock) for each in lesson.knocks.values() if each.knock],
            "shown": activity.shown(names=names) if activity and not host.has_failed else None,
            "isCurrent": activity in (None, lesson.current),
            "needsCell": bool(lesson.current and lesson.current.needs_cell),
            "ended": message_data(lesson.ended) if lesson.ended else None,
        }

    def _person(self, seat: Seat) -> Person:
        name, online = seat.name if self._shows_names else None, seat.key in self._lesson.phones
        return {"seat": seat.id, "name": name, "online": online, "removed": seat.removed}

    def _knock(self, number: int, seat: Seat) -> Knock:
        person = self._person(seat)
        return {"number": number, "name": person["name"], "online": person["online"]}

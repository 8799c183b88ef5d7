"""A running room: its file, its threads and its server, from opening to closing."""

import asyncio
import atexit
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import RLock, Thread
from typing import Any, TypeVar

from ..._core.errors import BadInput, SirTommyError, warn
from ..._work.marking.book import Book
from ..._work.marking.keeping import OPEN_ROOMS, OnDisk, book_in
from ..._work.marking.store import Store
from .address import Link, Wishes, link_to, listening, own_addresses
from .gate import Gate
from .open_room import OpenRoom
from .private import Connect, PrivateServer
from .server import server_for
from .threads import LoopThread

Result = TypeVar("Result")

# A busy cell gives way this often. At Python's usual 5 ms, each of the server's many system calls
# would wait that long. Windows waits in whole milliseconds, and would spin on anything less.
_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()

_FAREWELL_SECONDS = 1.5  # in which each phone that is awake asks for news

_OPEN: dict[Path, "Host"] = {}


def hosted(path: Path, wishes: Wishes) -> "Host":
    """A cell that is run again gets the room that is open already."""
    known = _OPEN.get(path)
    if known and known.has_failed:
        known.close()
    elif known and not path.exists():  # the teacher has deleted it, to start afresh
        known.close()
        path.unlink(missing_ok=True)
    host = _OPEN.get(path) or Host(path)
    try:
        host.listen(wishes)
    except BaseException:
        if host is not known:
            host.close()
        raise
    return host


@atexit.register
def close_all() -> None:
    for host in list(_OPEN.values()):
        host.close()


class _RoomsBook:
    """How a gradebook reaches the book of an open room."""

    def __init__(self, host: "Host") -> None:
        self._host = host

    def read(self) -> Book:
        with self._host.lock:
            if self._has_just_closed():
                return OnDisk(self._host.path).read()
            return self._host.change(self._host.room.book.read)

    def change(self, change: Callable[[Book], Result]) -> Result:
        with self._host.lock:
            if self._has_just_closed():
                return OnDisk(self._host.path).change(change)
            return self._host.change(lambda: self._host.room.change(change))

    def _has_just_closed(self) -> bool:
        return OPEN_ROOMS.get(self._host.path) is not self and not self._host.has_failed


class Host:
    link: Link

    def __init__(self, path: Path) -> None:
        self.path = path
        self.has_failed = self._is_closed = False
        self.widget: Any = None
        self.projector: PrivateServer | None = None  # The first desk opens it.
        self._gate: Gate | None = None
        self._listens: tuple[str, Wishes] | None = None
        self.lock = RLock()  # no call may be left waiting on a thread that has ended
        store = Store(path)
        self._server = LoopThread("sirtommy-room")
        self._background = LoopThread("sirtommy-room-background")
        try:
            self.room: OpenRoom = self._server.submit(
                OpenRoom, store, book_in(store), self._background, self._fail
            ).result()
        except BaseException as error:
            self._server.stop()
            self._background.stop()
            store.close()
            if isinstance(error, LookupError | TypeError | ValueError | AttributeError):
                raise BadInput("opening.damaged", path=str(path), cause=str(error)) from error
            raise
        _OPEN[path], OPEN_ROOMS[path] = self, _RoomsBook(self)
        sys.setswitchinterval(_SWITCH_SECONDS)

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Call it on the server's thread, and return once what it changed is stored, or lost."""

        async def call() -> Result:
            result = function(*arguments)
            await self.room.saver.settled()
            return result

        with self.lock:
            if self._is_closed:
                return function(*arguments)
            result: Result = self._server.submit(call).result()
            return result

    def change(self, function: Callable[..., Result], *arguments: object) -> Result:
        """The same, for a call that needs an open room."""
        with self.lock:
            self.check_open()
            result = self.call(function, *arguments)
            self.check_open()
            return result

    def listen(self, wishes: Wishes) -> None:
        address, last_port = wishes.host or own_addresses()[0], self.room.fact("port")
        if self._listens != (address, wishes):
            self.change(self._listen, address, wishes)
            if last_port not in (None, self.room.fact("port")) and not wishes.port:
                warn("opening.port_changed", port=last_port)

    def close(self) -> None:
        with self.lock:
            if self._is_closed:
                return
            with suppress(CancelledError):
                self._server.submit(self._shut).result()
            self._is_closed = True
            self._background.stop()
            self._server.stop()
            del _OPEN[self.path], OPEN_ROOMS[self.path]
            if not _OPEN:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
        if self.projector:  # Its requests may be waiting for the lock.
            self.projector.close()

    def open_projector(self, connect: Connect) -> None:
        with self.lock:
            if not (self.projector or self._is_closed):
                self.projector = PrivateServer({"room": connect})

    def check_open(self) -> None:
        if failure := self.room.saver.failure:
            raise failure.with_traceback(None)

    def _listen(self, address: str, wishes: Wishes) -> None:
        """If the new address cannot be had, the room stays where it was."""
        room, before = self.room, self._listens
        if self._gate:
            self._gate.stop()
        self._gate = self._listens = None
        try:
            sockets = listening(address, wishes.port, room.fact("port"))
        except BadInput:
            if before:
                self._listen(*before)
            raise
        self._gate, self._listens = server_for(room, wishes.url), (address, wishes)
        self._gate.add_sockets(sockets)
        room.keep("port", sockets[0].getsockname()[1])
        self.link = link_to(address, room.fact("port"), wishes, room.code)

    def _fail(self) -> None:
        assert self.room.saver.failure
        self.has_failed = True
        self.room.end("stopped", self.room.saver.failure)
        print(self.room.saver.failure, file=sys.stderr)
        Thread(target=self.close).start()

    async def _shut(self) -> None:
        await self.room.saver.settled()
        if not self.room.ended:
            self.room.end("closed", SirTommyError("room.closed"))
        await self._say_farewell()
        if self._gate:
            self._gate.stop()
        await self.room.saver.close()

    async def _say_farewell(self) -> None:
        """Wait until the phones have asked for their last screen."""
        ended, phones = time.monotonic(), self.room.phones.values()
        while time.monotonic() < ended + _FAREWELL_SECONDS and any(
            phone.heard_at < ended for phone in phones
        ):
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.01)  # for the last answer to leave

"""A running room: its file, its threads and its server, from opening to closing."""

import asyncio
import atexit
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import RLock, Thread
from typing import Any, TypeVar

from ..._base.errors import BadInput, SirTommyError, warn
from .address import Link, Wishes, link_to, listening, own_addresses
from .gate import Gate
from .lesson import Lesson
from .server import server_for
from .store import Store
from .threads import LoopThread

Result = TypeVar("Result")

# A busy cell gives way this often. At Python's usual 5 ms, each of the server's many system calls
# would wait that long.
_SWITCH_SECONDS = 0.0002
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()

_OPEN: dict[Path, "Host"] = {}


def hosted(path: Path, wishes: Wishes) -> "Host":
    """A cell that is run again gets the room that is open already."""
    known = _OPEN.get(path)
    if known and (known.has_failed or not path.exists()):
        known.close()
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


class Host:
    link: Link

    def __init__(self, path: Path) -> None:
        self.path = path
        self.has_failed = self._is_closed = False
        self.widgets: dict[str | None, Any] = {}
        self._gate: Gate | None = None
        self._listens: tuple[str, Wishes] | None = None
        self._lock = RLock()  # no call may be left waiting on a thread that has ended
        store = Store(path)
        self._server = LoopThread("sirtommy-room")
        self._thinker = LoopThread("sirtommy-room-thinker")
        try:
            self.lesson: Lesson = self._server.submit(
                Lesson, store, self._thinker, self._fail
            ).result()
        except BaseException as error:
            self._server.stop()
            self._thinker.stop()
            store.close()
            if isinstance(error, LookupError | TypeError | ValueError | AttributeError):
                raise BadInput("opening.damaged", path=str(path), cause=str(error)) from error
            raise
        _OPEN[path] = self
        sys.setswitchinterval(_SWITCH_SECONDS)

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Call it where the lesson lives, and return once what it changed is stored, or lost."""

        async def call() -> Result:
            result = function(*arguments)
            await self.lesson.saver.settled()
            return result

        with self._lock:
            if self._is_closed:
                return function(*arguments)
            result: Result = self._server.submit(call).result()
            return result

    def change(self, function: Callable[..., Result], *arguments: object) -> Result:
        """The same, for a call that needs an open room."""
        with self._lock:
            self.check_open()
            result = self.call(function, *arguments)
            self.check_open()
            return result

    def listen(self, wishes: Wishes) -> None:
        address, last_port = wishes.host or own_addresses()[0], self.lesson.fact("port")
        if self._listens != (address, wishes):
            self.change(self._listen, address, wishes)
            if last_port not in (None, self.lesson.fact("port")) and not wishes.port:
                warn("opening.port_changed", port=last_port)

    def close(self) -> None:
        with self._lock:
            if self._is_closed:
                return
            with suppress(CancelledError):
                self._server.submit(self._shut).result()
            self._is_closed = True
            self._thinker.stop()
            self._server.stop()
            del _OPEN[self.path]
            if not _OPEN:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)

    def check_open(self) -> None:
        if failure := self.lesson.saver.failure:
            raise failure.with_traceback(None)

    def _listen(self, address: str, wishes: Wishes) -> None:
        """If the new address cannot be had, the room stays where it was."""
        lesson, before = self.lesson, self._listens
        if self._gate:
            self._gate.stop()
        self._gate = self._listens = None
        try:
            sockets = listening(address, wishes.port, lesson.fact("port"))
        except BadInput:
            if before:
                self._listen(*before)
            raise
        self._gate, self._listens = server_for(lesson, wishes.url), (address, wishes)
        self._gate.add_sockets(sockets)
        lesson.keep("port", sockets[0].getsockname()[1])
        self.link = link_to(address, lesson.fact("port"), wishes, lesson.code)

    def _fail(self) -> None:
        assert self.lesson.saver.failure
        self.has_failed = True
        self.lesson.end("stopped", self.lesson.saver.failure)
        print(self.lesson.saver.failure, file=sys.stderr)
        Thread(target=self.close).start()

    async def _shut(self) -> None:
        await self.lesson.saver.settled()
        if not self.lesson.ended:
            self.lesson.end("closed", SirTommyError("room.closed"))
        await asyncio.sleep(0.01)  # for the last screens to leave
        if self._gate:
            self._gate.stop()
        await self.lesson.saver.close()

"""The room's limits, and the gate that lets connections in so that none can crowd the class out."""

import asyncio
import socket
import sys
import time
from collections import deque
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPMessageDelegate
from tornado.iostream import IOStream

MOST_SEATS = 400
MOST_CONNECTIONS = 500  # Windows can watch 512
CONNECTIONS_A_SECOND = 500  # and so guesses at the code, as a wrong one ends its connection
MOST_AT_THE_DOOR = 500  # browsers with no seat
LONGEST_MESSAGE = 8 * 1024
MOST_ACTIONS = 20  # in one message
ACTIONS_A_SECOND = 40
BYTES_A_SECOND = 32 * 1024

_BURST_SECONDS = 3


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: int) -> None:
        self._rate = a_second
        self._left = self._most = float(a_second * _BURST_SECONDS)
        self._counted = time.monotonic()

    def spend(self, amount: int = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if amount > self._left:
            return False
        self._left -= amount
        return True


_OTHER_FILES = 100  # what the kernel may need for itself
_SEATS_SHARE = 0.8  # of the connections, so that a newcomer always finds one


class MeteredStream(IOStream):
    """Closes when too much comes in, whatever it is: Tornado reads on without ever pausing."""

    def __init__(self, connection: socket.socket, gate: "Gate") -> None:
        super().__init__(connection, read_chunk_size=4096)
        self.may_ask = True
        self.seat: str | None = None
        self._allowance, self._gate = Allowance(BYTES_A_SECOND), gate

    def keep_for(self, seat: str) -> bool:
        """Let it carry one more request, if the gate has a place for it."""
        self.may_ask = not self.closed() and self._gate.reserve(self, seat)
        return self.may_ask

    def read_from_fd(self, buf: bytearray | memoryview) -> int | None:
        count = super().read_from_fd(buf)
        return count if self._allowance.spend(count or 0) else 0

    def close_fd(self) -> None:
        super().close_fd()
        self._gate.forget(self)


class Gate(HTTPServer):
    """Each seat may keep one connection. Any other carries one request, and so one guess.

    When it is full, the address with the most of those others loses its oldest.
    """

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._most = _most_connections()
        self._reserved: dict[str, MeteredStream] = {}  # by seat
        self._open: dict[MeteredStream, str] = {}
        self._waiting: dict[str, deque[tuple[MeteredStream, Any]]] = {}
        self._admitting: asyncio.Task[None] | None = None

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        metered = MeteredStream(stream.socket, self)
        self._open[metered] = address[0]
        queue = self._waiting.setdefault(address[0], deque(maxlen=self._most))
        if len(self._open) > self._most:
            self._make_room()
        queue.append((metered, address))
        self._admitting = self._admitting or asyncio.create_task(self._admit())

    def start_request(self, server_conn: Any, request_conn: Any) -> HTTPMessageDelegate:
        if not server_conn.stream.may_ask:
            server_conn.stream.close()
        server_conn.stream.may_ask = False
        return super().start_request(server_conn, request_conn)

    def stop(self) -> None:
        super().stop()
        for stream in list(self._open):
            stream.close()

    def reserve(self, stream: MeteredStream, seat: str) -> bool:
        self._release(stream)
        if earlier := self._reserved.get(seat):
            self._release(earlier)
        if len(self._reserved) < self._most * _SEATS_SHARE:
            self._reserved[seat], stream.seat = stream, seat
        return stream.seat is not None

    def forget(self, stream: MeteredStream) -> None:
        self._release(stream)
        self._open.pop(stream, None)

    def _release(self, stream: MeteredStream) -> None:
        if stream.seat is not None:
            del self._reserved[stream.seat]
            stream.seat = None

    def _make_room(self) -> None:
        strangers: dict[str, list[MeteredStream]] = {}
        for stream, host in self._open.items():
            if stream.seat is None:
                strangers.setdefault(host, []).append(stream)
        max(strangers.values(), key=len)[0].close()

    async def _admit(self) -> None:
        while self._waiting:
            host = next(iter(self._waiting))
            queue = self._waiting.pop(host)
            stream, address = queue.popleft()
            if queue:
                self._waiting[host] = queue
            if not stream.closed():
                super().handle_stream(stream, address)
                await asyncio.sleep(1 / CONNECTIONS_A_SECOND)
        self._admitting = None


def _most_connections() -> int:
    """A script on macOS may open only 256 files, unless it asks for more."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS + _OTHER_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, ceiling = (wanted if it == resource.RLIM_INFINITY else it for it in limits)
    if allowed < wanted:
        allowed = min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, limits[1]))
    return min(MOST_CONNECTIONS, max(allowed - _OTHER_FILES, allowed // 2))

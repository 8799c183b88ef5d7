"""Lets connections in at a bounded rate, each address in turn, so that a flood waits alone."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPMessageDelegate
from tornado.iostream import IOStream

from .limits import BYTES_A_SECOND, CONNECTIONS_A_SECOND, MOST_CONNECTIONS, Allowance


class MeteredStream(IOStream):
    """Closes when too much comes in, whatever it is: Tornado reads on without ever pausing."""

    def __init__(self, connection: socket.socket, on_close: Callable[[], None]) -> None:
        super().__init__(connection, read_chunk_size=4096)
        self.is_seated = self.has_asked = False
        self._allowance, self._on_close = Allowance(BYTES_A_SECOND), on_close

    def read_from_fd(self, buf: bytearray | memoryview) -> int | None:
        count = super().read_from_fd(buf)
        return count if self._allowance.spend(count or 0) else 0

    def close_fd(self) -> None:
        super().close_fd()
        self._on_close()


class Gate(HTTPServer):
    """When it is full, the address with the most unseated connections loses its oldest."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._open: dict[MeteredStream, str] = {}
        self._waiting: dict[str, deque[tuple[MeteredStream, Any]]] = {}
        self._admitting: asyncio.Task[None] | None = None

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        metered: MeteredStream = MeteredStream(stream.socket, lambda: self._forget(metered))
        self._open[metered] = address[0]
        queue = self._waiting.setdefault(address[0], deque(maxlen=MOST_CONNECTIONS))
        if len(self._open) > MOST_CONNECTIONS:
            self._make_room()
        queue.append((metered, address))
        self._admitting = self._admitting or asyncio.create_task(self._admit())

    def start_request(self, server_conn: Any, request_conn: Any) -> HTTPMessageDelegate:
        """One request for each connection. Tornado's `no_keep_alive` would break WebSockets."""
        if server_conn.stream.has_asked:
            server_conn.stream.close()
        server_conn.stream.has_asked = True
        return super().start_request(server_conn, request_conn)

    def stop(self) -> None:
        super().stop()
        for stream in list(self._open):
            stream.close()

    def _forget(self, stream: MeteredStream) -> None:
        self._open.pop(stream, None)

    def _make_room(self) -> None:
        strangers: dict[str, list[MeteredStream]] = {}
        for stream, host in self._open.items():
            if not stream.is_seated:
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

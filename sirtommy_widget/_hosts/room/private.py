"""Serves the teacher's pages: on the loopback alone, apart from the class's port, behind a secret.

A page posts its actions to one of its views, and gets that view's snapshot back if it is a new one.
"""

import asyncio
import json
import secrets
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError

from ..._views.connection import Connection
from .address import LOOPBACK
from .server import HEADERS, Guarded
from .threads import LoopThread

Connect: TypeAlias = Callable[[Callable[[Any], None]], Connection[Any]]

_ASSETS = Path(__file__).parents[2] / "_assets"
_FILES = {
    "": ("room/desk.html", "text/html"),
    "desk.js": ("room/desk.js", "text/javascript"),
    "desk.css": ("room/desk.css", "text/css"),
    "teacher.js": ("teacher.js", "text/javascript"),
    "widget.css": ("widget.css", "text/css"),
}
_LONGEST_MESSAGE = 150 * 2**20  # A class's files come in base64.


class PrivateServer:
    """Each has a port and a secret of its own, so the projector's address leads to no desk."""

    def __init__(self, views: Mapping[str, Connect]) -> None:
        self.secret = secrets.token_urlsafe(24)
        self.views = {name: _Shown(connect) for name, connect in views.items()}
        sockets = bind_sockets(0, LOOPBACK)
        self.host = f"{LOOPBACK}:{sockets[0].getsockname()[1]}"
        self.url = f"http://{self.host}/{self.secret}/"
        application = Application(
            [(r"/([\w-]+)/(.*)", _Page)],
            default_handler_class=_Page,
            log_function=lambda _: None,
            server=self,
        )
        self._server = HTTPServer(application, max_buffer_size=_LONGEST_MESSAGE)
        self._thread = LoopThread("sirtommy-teacher")
        self._thread.submit(self._server.add_sockets, sockets).result()

    def close(self) -> None:
        self._thread.submit(self._server.stop).result()
        self._thread.submit(self._server.close_all_connections).result()
        self._thread.stop()


class _Shown:
    """A view's latest snapshot. Its connection opens when a page first asks for it."""

    def __init__(self, connect: Connect) -> None:
        self.latest: tuple[str, object] = "", None
        self.turn = asyncio.Lock()
        self._connect = connect
        self._connection: Connection[Any] | None = None

    def receive(self, batch: object) -> None:
        if not self._connection:
            self._connection = self._connect(self._keep)
            self._connection.open()
        if batch:
            self._connection.receive(batch)

    def _keep(self, snapshot: object) -> None:
        self.latest = secrets.token_hex(8), snapshot


class _Page(Guarded):
    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            if name != "Connection":
                self.set_header(name, value)

    def prepare(self) -> None:
        """Another site can neither guess the secret nor, by renaming itself, pass for this one."""
        server, headers = self.settings["server"], self.request.headers
        given = self.path_args[0] if self.path_args else ""
        is_known = secrets.compare_digest(given.encode(), server.secret.encode())
        is_forwarded = any(
            name.lower().startswith(("forwarded", "x-forwarded")) for name in headers
        )
        if not is_known or is_forwarded or headers.get("Host") != server.host:
            raise HTTPError(404)
        if self.request.method != "GET" and headers.get("Origin") != f"http://{server.host}":
            raise HTTPError(403)

    def get(self, _secret: str, name: str) -> None:
        if name not in _FILES:
            raise HTTPError(404)
        path, kind = _FILES[name]
        data = (_ASSETS / path).read_bytes()
        if not name:
            views = " ".join(self.settings["server"].views).encode()
            data = data.replace(b"{views}", views)
            data = data.replace(b"<body>", (_ASSETS / "body.html").read_bytes())
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.write(data)

    async def post(self, _secret: str, name: str) -> None:
        view: _Shown | None = self.settings["server"].views.get(name)
        try:
            message = json.loads(self.request.body)
        except (ValueError, RecursionError):
            message = None
        if not view or not isinstance(message, dict):
            raise HTTPError(400)
        async with view.turn:  # A long export must not hold up the other views.
            await asyncio.to_thread(partial(view.receive, message.get("batch")))
        version, snapshot = view.latest
        if version == message.get("seen") or snapshot is None:
            self.set_status(204)
        else:
            self.write({"version": version, "snapshot": snapshot})

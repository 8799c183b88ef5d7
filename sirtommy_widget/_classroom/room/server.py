"""Serves the students' page and its WebSocket, and nothing else."""

import asyncio
import gzip
import json
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..._base.words import LANGUAGES, Message
from ..._link.room.protocol import Screen
from .address import is_code
from .gate import Gate, MeteredStream
from .lesson import Lesson
from .limits import LONGEST_MESSAGE
from .phone import Phone

_PING_SECONDS = 30  # by these a phone that has gone to sleep is noticed
_ASSETS = Path(__file__).parents[2] / "_assets"
_FILES = {
    "": ("room/page.html", "text/html"),
    "page.js": ("room/page.js", "text/javascript"),
    "page.css": ("room/page.css", "text/css"),
    "widget.js": ("widget.js", "text/javascript"),
    "widget.css": ("widget.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; img-src data:; "
    "style-src 'self' 'unsafe-inline'; connect-src 'self' ws: wss:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


def server_for(lesson: Lesson, url: str | None) -> Gate:
    files = {name: (_ASSETS / path).read_bytes() for name, (path, _) in _FILES.items()}
    files[""] = files[""].replace(b"{code}", lesson.code.encode())
    application = Application(
        [(r"/([\w-]+)/socket", _Socket), (r"/([\w-]+)(?:/(.*))?", _File)],
        default_handler_class=_Guarded,
        log_function=lambda _: None,
        websocket_max_message_size=LONGEST_MESSAGE,
        websocket_ping_interval=_PING_SECONDS,
        lesson=lesson,
        files={name: (data, gzip.compress(data)) for name, data in files.items()},
        proxy=url and urlsplit(url).netloc.lower(),
    )
    return Gate(
        application,
        max_header_size=16 * 1024,
        max_body_size=0,
        idle_connection_timeout=20,
    )


class _Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        if not (self.path_args and is_code(self.path_args[0], self.settings["lesson"].code)):
            raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("\n\n".join(map(Message("seat.wrong_address").worded, LANGUAGES)))

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):  # a stranger must not write into the notebook
            super().log_exception(kind, error, traceback)


class _File(_Guarded):
    def get(self, code: str, name: str | None) -> None:
        if name == "":  # the page's own links are relative, for the sake of a proxy
            self.redirect(f"../{code}")
            return
        name = name or ""
        if name not in _FILES:
            raise HTTPError(404)
        plain, packed = self.settings["files"][name]
        self.set_header("Content-Type", f"{_FILES[name][1]}; charset=utf-8")
        self.set_header("Vary", "Accept-Encoding")
        if is_packed := "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
        self.write(packed if is_packed else plain)


class _Socket(_Guarded, WebSocketHandler):
    """Screens are whole, so a stalled connection is owed only the latest one."""

    _phone: Phone | None = None
    _owed: Screen | None = None
    _is_writing = False

    def check_origin(self, origin: str) -> bool:
        own = (self.request.headers.get("Host", "").lower(), self.settings["proxy"])
        return origin.lower().partition("://")[2] in filter(None, own)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._stream = cast(MeteredStream, cast(Any, self.ws_connection).stream)
        self._phone = Phone(self.settings["lesson"], self._show, self._stream.close)

    async def on_message(self, message: str | bytes) -> None:
        if self._phone and not self._stream.closed():
            await self._phone.hear(message)
            await asyncio.sleep(0)  # the others' turn

    def on_close(self) -> None:
        if self._phone:
            self._phone.leave()

    def _show(self, screen: Screen) -> None:
        self._stream.is_seated = screen["stage"] == "seated"
        self._owed = screen
        if not self._is_writing:
            self._write()

    def _write(self, written: asyncio.Future[None] | None = None) -> None:
        screen, self._owed, self._is_writing = self._owed, None, False
        if written and (written.cancelled() or written.exception()):
            return
        if screen:
            try:
                self.write_message(json.dumps(screen)).add_done_callback(self._write)
                self._is_writing = True
            except WebSocketClosedError:
                pass

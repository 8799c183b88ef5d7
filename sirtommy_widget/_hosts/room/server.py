"""Serves the students' page and answers its messages, and nothing else.

Each message is a plain POST, and its answer is the whole screen. A page with nothing to say asks
for news once a second.
"""

import gzip
import json
import re
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from tornado.web import Application, HTTPError, RequestHandler

from ..._core.words import LANGUAGES, Message
from .address import is_code
from .gate import LONGEST_MESSAGE, Gate
from .open_room import OpenRoom

_SECRET = re.compile(r"[0-9a-f]{32}")
_ASSETS = Path(__file__).parents[2] / "_assets"
_FILES = {
    "": ("room/page.html", "text/html"),
    "page.js": ("room/page.js", "text/javascript"),
    "page.css": ("room/page.css", "text/css"),
    "widget.js": ("widget.js", "text/javascript"),
    "widget.css": ("widget.css", "text/css"),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; img-src data:; "
    "style-src 'self' 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


def server_for(room: OpenRoom, url: str | None) -> Gate:
    files = {name: (_ASSETS / path).read_bytes() for name, (path, _) in _FILES.items()}
    files[""] = files[""].replace(b"{code}", room.code.encode())
    files[""] = files[""].replace(b"<body>", (_ASSETS / "body.html").read_bytes())
    application = Application(
        [(r"/([\w-]+)/messages", _Messages), (r"/([\w-]+)(?:/(.*))?", _File)],
        default_handler_class=Guarded,
        log_function=lambda _: None,
        room=room,
        files={name: (data, gzip.compress(data)) for name, data in files.items()},
        proxy=url and urlsplit(url).netloc.lower(),
    )
    return Gate(
        application,
        max_header_size=16 * 1024,
        max_body_size=LONGEST_MESSAGE,
        body_timeout=20,
        idle_connection_timeout=20,
    )


class Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        if not (self.path_args and is_code(self.path_args[0], self.settings["room"].code)):
            raise HTTPError(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("\n\n".join(map(Message("seat.wrong_address").worded, LANGUAGES)))

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, HTTPError):  # a stranger must not write into the notebook
            super().log_exception(kind, error, traceback)


class _File(Guarded):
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


class _Messages(Guarded):
    """The page makes up its own secret, so a join whose answer was lost needs no repeating."""

    async def post(self, _code: str) -> None:
        self._check_origin()
        message = self._message()
        phone = self.settings["room"].phone_with(message["secret"])
        if not phone.may_send(message):
            raise HTTPError(429)
        if not await phone.hear(message):
            raise HTTPError(400)
        screen = await phone.news(message.get("seen"))
        if phone.seat and cast(Any, self.request.connection).stream.keep_for(phone.seat):
            self.clear_header("Connection")
        if screen:
            self.set_header("Content-Type", "application/json")
            self.write(json.dumps(screen))
        else:
            self.set_status(204)

    def _check_origin(self) -> None:
        headers = self.request.headers
        own = filter(None, (headers.get("Host", "").lower(), self.settings["proxy"]))
        if "Origin" in headers and headers["Origin"].lower().partition("://")[2] not in own:
            raise HTTPError(403)

    def _message(self) -> dict[str, Any]:
        try:
            message = json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise HTTPError(400) from None
        match message:
            case {"secret": str(secret)} if _SECRET.fullmatch(secret):
                return dict(message)
        raise HTTPError(400)

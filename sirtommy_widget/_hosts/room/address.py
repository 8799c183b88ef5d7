"""Where a room listens, and the link that leads there."""

import errno
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno
from tornado.netutil import bind_sockets

from ..._core.errors import BadInput, WrongType, quoted, whole_number

LOOPBACK = "127.0.0.1"

_SIGNS = "23456789abcdefghjkmnpqrstuvwxyz"  # none looks like another
_PORTS = range(8100, 8800)  # browsers allow all of them, and Jupyter takes none
_VIRTUAL = re.compile(r"(?i)docker|^br-|bridge|veth|vir|vbox|vmnet|vmware|tun|tap|vpn|^wg|tailsc")
WINDOWS_HOTSPOT = "192.168.137.1"
_HOTSPOTS = (WINDOWS_HOTSPOT, "10.42.0.1")  # what Windows and Linux call themselves on their own


class Wishes(NamedTuple):
    """What the teacher asked for. With None, the room chooses."""

    host: str | None
    port: int | None
    url: str | None


class Link(NamedTuple):
    url: str
    qr: list[str]
    is_local: bool
    other_hosts: list[str]


def checked_wishes(host: object, port: object, url: object) -> Wishes:
    if host is not None and not (isinstance(host, str) and re.fullmatch(r"[\w.:%-]{1,253}", host)):
        raise WrongType("opening.host", value=quoted(host))
    if url is not None and not _is_a_base(url):
        raise BadInput("opening.url", value=quoted(url))
    number = None if port is None else whole_number("port", port, 1, 65535)
    return Wishes(host, number, None if url is None else str(url).rstrip("/"))


def new_code() -> str:
    return "-".join("".join(secrets.choice(_SIGNS) for _ in range(4)) for _ in range(2))


def is_code(typed: str, code: str) -> bool:
    bare = typed.lower().replace("-", "").encode(errors="replace")
    return secrets.compare_digest(bare, code.replace("-", "").encode())


def own_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be on the class's network first."""
    found = {
        IPv4Address(ip.ip): bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (str(ip) not in _HOTSPOTS, found[ip], not ip.is_private))
    return [*filter(_is_connected, map(str, usable))] or [LOOPBACK]


def listening(host: str, port: int | None, last_port: int | None) -> list[socket.socket]:
    """On the port that was asked for, or else on the room's last one, or else on any free one."""
    free = [secrets.choice(_PORTS) for _ in range(20)]
    *others, final = [port] if port else [*filter(None, [last_port]), *free]
    try:
        for other in others:
            try:
                return bind_sockets(other, host, backlog=1024)
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        return bind_sockets(final, host, backlog=1024)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise BadInput("opening.cannot_listen", host=host, port=final, cause=cause) from None


def link_to(host: str, port: int, wishes: Wishes, code: str) -> Link:
    if host in ("0.0.0.0", "::"):
        host = own_addresses()[0]
    base = wishes.url or (f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
    url = f"{base}/{code}"
    qr = ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
    is_local = urlsplit(url).hostname in (LOOPBACK, "localhost", "::1")
    others = (
        [] if wishes.url else [each for each in own_addresses() if each not in (host, LOOPBACK)]
    )
    return Link(url, qr, is_local, others)


def _is_connected(address: str) -> bool:
    """Windows lists an unplugged adapter's address too, but will not bind to it."""
    with socket.socket() as probe, suppress(OSError):
        probe.bind((address, 0))
        return True
    return False


def _is_a_base(url: object) -> bool:
    with suppress(ValueError):
        if isinstance(url, str) and re.fullmatch(r"https?://[^\s?#]{1,200}", url):
            return bool(urlsplit(url).hostname)
    return False

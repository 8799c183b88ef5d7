"""A task as the end of a link, after its "#". It is a stored format, which docs/site.md defines."""

import base64
import json
import re
import zlib

from ..._base.errors import BadInput
from .tasks import Task

VERSION = 1
LONGEST_LINK = 8000  # letters; mail and chats are unsafe even well below this
_MOST_BYTES = 100_000  # unpacked


def write_link(task: Task) -> str:
    data = json.dumps(task, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    link = f"{VERSION}.{base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    if len(link) > LONGEST_LINK or len(data) > _MOST_BYTES:
        raise BadInput("site.long_link")
    return link


def read_link(link: str) -> Task:
    """A full stop or a bracket that a chat has added to its end does no harm."""
    found = re.match(r"([0-9]{1,4})\.([A-Za-z0-9_-]*)", link)
    if found and int(found[1]) > VERSION:
        raise BadInput("site.newer_link")
    if not found or int(found[1]) != VERSION or len(found[0]) > LONGEST_LINK:
        raise BadInput("site.bad_link")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(found[2] + "=="), _MOST_BYTES + 1)
        task = json.loads(data) if unpacker.eof else None  # only then was its checksum right
    except (ValueError, zlib.error, RecursionError):
        task = None
    if not isinstance(task, dict):
        raise BadInput("site.bad_link")
    return task

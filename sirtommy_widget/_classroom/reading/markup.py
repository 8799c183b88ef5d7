"""The texts inside JSON, notebooks, HTML and mail, with no word of who wrote which."""

import email
import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

_PAGE = re.compile(r"\s*<(!doctype|\?xml|html|head|meta|body|div|p|table)\b", re.IGNORECASE)
_WORD_BREAK = re.compile(r"<w?br\s*/?>", re.IGNORECASE)  # mail puts them into long lines


class Texts(NamedTuple):
    shown: list[str]
    hidden: list[str]  # a notebook's saved widgets, whose plain records nobody meant to hand in


def texts_in(text: str) -> Texts | None:
    """None if it is not markup."""
    if _PAGE.match(text):
        return Texts(html.unescape(_WORD_BREAK.sub("", text)).split("\n"), [])
    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            data = json.loads(text)
            hidden = data.pop("metadata", {}) if isinstance(data, dict) and "cells" in data else {}
            return Texts(list(_strings(data)), list(_strings(hidden)))
    return None


def texts_in_mail(data: bytes) -> Texts:
    bodies = (part.get_payload(decode=True) for part in email.message_from_bytes(data).walk())
    texts = [body.decode(errors="replace") for body in bodies if isinstance(body, bytes)]
    return Texts([_WORD_BREAK.sub("", text) for text in texts], [])


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _strings(item)

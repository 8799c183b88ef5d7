"""The texts inside JSON, notebooks, HTML, mail and documents, with no word of who wrote which."""

import email
import html
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from xml.etree import ElementTree

from .._errors import BadInput, quoted
from .bundles import check_size

_LARGEST_DOCUMENT = 10  # megabytes, unpacked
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


def texts_in_document(data: bytes, name: str) -> Texts:
    """One from Word or LibreOffice Writer."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            is_words = "word/document.xml" in archive.namelist()
            body = archive.getinfo("word/document.xml" if is_words else "content.xml")
            check_size(body.file_size, _LARGEST_DOCUMENT)
            return Texts(list(ElementTree.fromstring(archive.read(body)).itertext()), [])
    except (zipfile.BadZipFile, zlib.error, KeyError, ElementTree.ParseError):
        raise BadInput("class.bad_document", value=quoted(name)) from None


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _strings(item)

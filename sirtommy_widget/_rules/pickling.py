"""Makes an object pickle as `sirtommy_widget._restore(kind, version, data)`.

That one name never changes, so every class is free to. `_pickles` has each kind's plain data. It
knows all the layers, and so it is loaded only when something is pickled.
"""

from importlib import import_module
from typing import Any, SupportsIndex

_FORMATS = "sirtommy_widget._pickles.formats"


def _restore(kind: str, version: int, data: dict[str, Any]) -> object:
    return import_module(_FORMATS).restored(kind, version, data)


_restore.__module__ = "sirtommy_widget"


def as_plain_data(self: object, protocol: SupportsIndex) -> str | tuple[Any, ...]:
    """A class takes this as its `__reduce_ex__`."""
    if not type(self).__module__.startswith("sirtommy_widget."):  # a user's own subclass
        return object.__reduce_ex__(self, protocol)
    return _restore, import_module(_FORMATS).stored(self)

"""A teacher's live view of a room."""

from collections.abc import Callable
from typing import Any

from .._link.connection import Connection
from .linked import Linked


class RoomWidget(Linked):
    def __init__(self, connect: Callable[[Any], Connection[Any]], room: object) -> None:
        self._room = room
        super().__init__(connect(self._publish))

    def __repr__(self) -> str:
        """A saved notebook keeps this text, so it holds neither the link nor a name."""
        return repr(self._room)

"""Errors that carry a catalogue key and parameters, and the checks that every layer shares."""

import operator
import reprlib
import sys
import warnings
from functools import partial
from importlib import import_module
from types import FrameType
from typing import Any

from .words import Message, number


class SirTommyError(Exception):
    """The base of every error that this package raises about what it was given.

    Most of them are also a `ValueError`. The package makes them, from its catalogue of messages.

    Args:
        key: The message's name, which is the same in every language.
        params: The values that go into the message.

    >>> try:
    ...     st.Game("seven")
    ... except st.SirTommyError as error:
    ...     print(error.key)
    deal.unreadable
    """

    __module__ = "sirtommy_widget"

    def __init__(self, key: str, /, **params: Any) -> None:
        self.key = key
        self.params = params
        super().__init__(str(self.message))

    @property
    def message(self) -> Message:
        """The message, not yet put in any language."""
        return Message(self.key, **self.params)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.key, **self.params), (), self.__dict__


class IllegalMove(SirTommyError, ValueError):
    """A move that the rules do not allow. The game is left as it was.

    It has a `key` and `params`, as every `SirTommyError` does.

    >>> st.Game(7).place(0)
    Traceback (most recent call last):
    sirtommy_widget.IllegalMove: No card is waiting: turn one from the stock first.
    """

    __module__ = "sirtommy_widget"


class BadInput(SirTommyError, ValueError):
    """A value that cannot be used."""


class WrongType(BadInput, TypeError):
    """A value of the wrong kind altogether."""


class MissingExtra(SirTommyError, ImportError):
    """An optional package is needed for this."""


def callers_frame() -> FrameType:
    """The innermost frame outside this package."""
    frame = sys._getframe()  # noqa: SLF001
    ours = ("sirtommy_widget.", "contextlib")
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(ours):
        frame = frame.f_back
    return frame


def warn(key: str, /, **params: Any) -> None:
    """A warning at the user's own line. Unlike most, it is given again when a cell is rerun."""
    frame, text = callers_frame(), str(Message(key, **params))
    warnings.warn_explicit(text, UserWarning, frame.f_code.co_filename, frame.f_lineno)


def quoted(value: object) -> str:
    """A user's value, cut short enough to put in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"≈2**{value.bit_length()}"
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 60
    return shortener.repr(value)


def as_int(value: Any) -> int | None:
    """The value of an int or a NumPy integer; None for anything else, bools included."""
    if type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Check the argument called `name`."""
    found = as_int(value)
    if found is None or not low <= found <= high:
        error = WrongType if found is None else BadInput
        raise error(
            "input.whole_number", name=name, value=quoted(value), low=low, high=number(high)
        )
    return found


def can_import(module: str) -> bool:
    """An installed package may still fail to import, as Numba does beside too new a NumPy."""
    try:
        import_module(module)
    except Exception:
        return False
    return True

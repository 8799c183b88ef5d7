"""What one row, line or file hands in."""

from types import MappingProxyType
from typing import NamedTuple

from ..._base.words import Message
from ..._game.hand_in import find_lines
from ..._game.record import find_records
from ..._worksheets.work import Work
from .names import Accounts


class Submission(NamedTuple):
    row: int | str  # a row's or a line's number from 1, or a file's name
    name: str  # empty unless it is certain
    text: str  # any number of records, whole or not
    fault: Message | None = None  # why it could not be read
    line: str = ""  # the hand-in line that it came from, if any
    accounts: Accounts = MappingProxyType({})
    time: str = ""  # as its sheet has it
    paper: tuple[str, Work] | None = None  # a worksheet's id, and the work on it


def has_record(text: str) -> bool:
    return _may_hold_one(text) and any(find_records(text))


def has_game(text: str) -> bool:
    """Whether it holds a record or a hand-in line."""
    return has_record(text) or (_may_hold_one(text) and any(find_lines([text])))


def _may_hold_one(text: str) -> bool:
    """A quick test, for long sheets."""
    return "-" in text or not text.isascii()

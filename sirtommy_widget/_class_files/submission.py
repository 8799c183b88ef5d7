"""What one row, message or file hands in."""

from typing import NamedTuple

from .._game.record import find_records


class Submission(NamedTuple):
    row: int | str  # a row's or a line's number from 1, or a file's name
    name: str
    text: str  # any number of records, whole or not


def has_record(text: str) -> bool:
    return any(find_records(text))

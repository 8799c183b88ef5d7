"""A record's moves as one number, which is how a hand-in line holds many games in little room.

Each move is a digit: its place among the legal moves, in the order of their letters in a record.
The first move is the lowest digit, and a digit's base is how many moves were legal.
"""

import re
from functools import lru_cache

from .._base.errors import BadInput
from .._rules.moves import Move
from .._rules.position import Position, turned
from .record import MOVE_LETTERS, record_of, unpack

_PACKED = re.compile(r"([0-9A-Z]+-[0-9A-Z]+)-M([0-9]{1,3})X([0-9]{1,300})-(H[0-9]+-U[0-9]+)")


@lru_cache(maxsize=1000)  # a table writes its line again after every move
def packed(record: str) -> str:
    """The five fields of a legal game's record, with "M", the count, "X" and the number."""
    game = unpack(record)
    position, stock = game.start.start.position, [card.rank for card in game.start.start.stock]
    number, weight = 0, 1
    for move in game.moves:
        legal = _in_order(position)
        number += weight * legal.index(move)
        weight *= len(legal)
        position = _after(position, move, stock)
    _, rules, start, _, hints, undos, *_ = record.split("-")
    return f"{rules}-{start}-M{len(game.moves)}X{number}-{hints}-{undos}"


def unpacked(fields: str) -> str:
    """The record again."""
    found = _PACKED.fullmatch(fields)
    if not found:
        raise BadInput("hand_in.damaged")
    start, count, number, helps = found[1], int(found[2]), int(found[3]), found[4]
    layout = unpack(record_of(f"{start}-M-{helps}")).start.start
    position, stock, letters = layout.position, [card.rank for card in layout.stock], ""
    while len(letters) < count and (legal := _in_order(position)):
        number, digit = divmod(number, len(legal))
        letters += MOVE_LETTERS[legal[digit]]
        position = _after(position, legal[digit], stock)
    if number or len(letters) < count:
        raise BadInput("hand_in.damaged")
    return record_of(f"{start}-M{letters}-{helps}")


def _in_order(position: Position) -> list[Move]:
    return sorted(position.legal_moves, key=MOVE_LETTERS.__getitem__)


def _after(position: Position, move: Move, stock: list[int]) -> Position:
    if move.kind == "draw":
        return turned(position, stock[-position.stock_size])
    return position.after(move)

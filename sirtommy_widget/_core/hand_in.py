"""The hand-in line: a name, games, and a worksheet's answers. docs/records.md specifies it.

A game's moves are packed into one number, so that a line holds many games in little room. Each move
is a digit: its place among the legal moves, in the order of their letters in a record. The first
move is the lowest digit, and a digit's base is how many moves were legal.
"""

import json
import re
import zlib
from base64 import b32hexdecode, b32hexencode
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from .errors import BadInput, WrongType, quoted
from .game import Game, store_of
from .history import History
from .names import checked_name
from .position import Position
from .record import (
    MOVE_LETTERS,
    checksum,
    played_on,
    positions,
    record_of,
    squeezed,
    unpack,
    write_record,
)
from .rules import Move
from .words import number

_PACKED = re.compile(r"([0-9A-Z]+-[0-9A-Z]+)-M([0-9]{1,3})X([0-9]{1,300})-(H[0-9]+-U[0-9]+)")


@lru_cache(maxsize=1000)  # a table writes its line again after every move
def packed(record: str) -> str:
    """The five fields of a legal game's record, with "M", the count, "X" and the number."""
    game = unpack(record)
    number, weight = 0, 1
    for position, move in positions(game):
        if move:
            legal = _in_order(position)
            number += weight * legal.index(move)
            weight *= len(legal)
    _, rules, start, _, hints, undos, *_ = record.split("-")
    return f"{rules}-{start}-M{len(game.moves)}X{number}-{hints}-{undos}"


def unpacked(fields: str) -> str:
    """Turn what `packed` gave back into a record."""
    found = _PACKED.fullmatch(fields)
    if not found:
        raise BadInput("hand_in.damaged")
    start, count, number, helps = found[1], int(found[2]), int(found[3]), found[4]
    layout = unpack(record_of(f"{start}-M-{helps}")).start.start
    position, stock, letters = layout.position, iter(layout.stock), ""
    while len(letters) < count and (legal := _in_order(position)):
        number, digit = divmod(number, len(legal))
        letters += MOVE_LETTERS[legal[digit]]
        position = played_on(position, legal[digit], stock)
    if number or len(letters) < count:
        raise BadInput("hand_in.damaged")
    return record_of(f"{start}-M{letters}-{helps}")


def _in_order(position: Position) -> list[Move]:
    return sorted(position.legal_moves, key=MOVE_LETTERS.__getitem__)


VERSION = 3
MOST_GAMES = 100
LONGEST_LINE = 32_000  # it fits in a spreadsheet's cell

_MOST_BYTES = 500_000  # of its contents, inflated
_START = re.compile(r"STMYH([0-9]{1,6})-")
_TAIL = re.compile(r"-(?:U[0-9]+-|Z)[0-9A-F]{8}-FIN")
_HEAD = re.compile(r"(?P<head>STMYH[123]-N(?P<name>(?:[0-9A-F]{2})+))-K(?P<checksum>[0-9A-F]{8})-")
_GAME = re.compile(r"(?:[0-9A-Z]+-){5}")
_REST_1 = re.compile(
    rf"G(?P<count>[0-9]{{1,3}})-(?P<games>(?:{_GAME.pattern})+)(?P<checksum>[0-9A-F]{{8}})-FIN"
)
# These digits have no Y, so they never spell the start of a record or a line.
_REST_2 = re.compile(r"W(?P<digits>[0-9A-V]+)-Z(?P<checksum>[0-9A-F]{8})-FIN")


class Contents(NamedTuple):
    records: list[str]
    sheet: Any = None  # a worksheet's own plain data, not yet checked
    version: int = VERSION


def hand_in(name: str, games: Game | Iterable[Game]) -> str:
    """Make the one line that a student hands in. `collect` finds it wherever it is pasted.

    Args:
        name: The student's name, in any script, of up to 100 characters.
        games: Up to 100 games, finished or not.

    >>> games = [st.Game(deal).finish(st.strategies.closest) for deal in (1, 2)]
    >>> st.collect(st.hand_in("Анна", games)).leaderboard[0]
    Standing(name='Анна', games=2, wins=1, cards=79, hints=0, undos=0)
    """
    name, histories = checked_name(name), histories_of(games)
    if not histories:
        raise BadInput("hand_in.how_many", most=MOST_GAMES)
    return write_line(name, histories)


def histories_of(games: object) -> list[History]:
    listed = [games] if isinstance(games, str) or not isinstance(games, Iterable) else games
    histories: list[History] = []
    for game in listed:
        if not isinstance(game, Game):
            raise WrongType("hand_in.not_games", value=quoted(game))
        if len(histories) == MOST_GAMES:
            raise BadInput("hand_in.how_many", most=MOST_GAMES)
        histories.append(store_of(game).history)
    return histories


def write_line(name: str, histories: Sequence[History]) -> str:
    return line_of(name, Contents(list(map(write_record, histories))))


def line_of(name: str, contents: Contents) -> str:
    if len(contents.records) > MOST_GAMES:
        raise BadInput("hand_in.how_many", most=MOST_GAMES)
    data = [list(map(packed, contents.records)), contents.sheet]
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
    digits = b32hexencode(zlib.compress(text, 9, wbits=-15)).decode().rstrip("=")
    head = f"STMYH{VERSION}-N{name.encode().hex().upper()}"
    body = f"{head}-K{checksum(head)}-W{digits}"
    line = f"{body}-Z{checksum(body)}-FIN"
    if len(line) > LONGEST_LINE or len(text) > _MOST_BYTES:
        raise BadInput("hand_in.too_much", most=number(LONGEST_LINE))
    return line


def find_lines(texts: Iterable[str]) -> Iterator[tuple[int, str]]:
    """All that was meant as a line, whole or not, with the index of the text where it begins.

    A line may run on from one text into the next.
    """
    parts = list(map(squeezed, texts))
    text, ends = "".join(parts), list(accumulate(map(len, parts)))
    starts = [found.start() for found in _START.finditer(text)]
    for start, stop in zip([0, *starts], [*starts, len(text)], strict=True):
        if _START.match(text, start, stop):
            line, end, _ = text[start:stop].partition("-FIN")
            yield bisect_right(ends, start), line + end
            start += len(line + end)
        for tail in _TAIL.finditer(text, start, stop):  # lines that have lost their beginning
            yield bisect_right(ends, tail.start()), tail[0]


def name_in(line: str) -> str:
    """The name has a checksum of its own, so a damaged line often still says whose it was."""
    head = _HEAD.match(line)
    if head and checksum(head["head"]) == head["checksum"]:
        with suppress(UnicodeDecodeError):
            return bytes.fromhex(head["name"]).decode()
    return ""


def read_line(line: str) -> Contents:
    """Read the games and the worksheet in a text that `find_lines` gave."""
    marker, head = _START.match(line), _HEAD.match(line)
    if marker and int(marker[1]) > VERSION:
        raise BadInput("record.newer", version=int(marker[1]))
    if not marker or not line.endswith("-FIN"):
        raise BadInput("hand_in.cut_short")
    form = _REST_1 if marker[1] == "1" else _REST_2
    rest = form.fullmatch(line, head.end()) if head and name_in(line) else None
    if not rest or checksum(line.rsplit("-", 2)[0]) != rest["checksum"]:
        raise BadInput("hand_in.damaged")
    if form is _REST_2:
        return _inflated(rest["digits"])._replace(version=int(marker[1]))
    games = _GAME.findall(rest["games"])
    if len(games) != int(rest["count"]):
        raise BadInput("hand_in.damaged")
    return Contents([record_of(game.removesuffix("-")) for game in games])


def _inflated(digits: str) -> Contents:
    inflater, data = zlib.decompressobj(wbits=-15), None
    with suppress(ValueError, zlib.error, RecursionError):
        deflated = b32hexdecode(digits + "=" * (-len(digits) % 8))
        data = json.loads(inflater.decompress(deflated, _MOST_BYTES + 1))
    match data:
        case [list(games), sheet] if inflater.eof and len(games) <= MOST_GAMES:
            return Contents([unpacked(str(game)) for game in games], sheet)
    raise BadInput("hand_in.damaged")

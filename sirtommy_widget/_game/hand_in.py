"""The hand-in line, which holds a name and some games. docs/records.md specifies it."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from .._base.errors import BadInput, WrongType, quoted
from .game import Game, store_of
from .history import History
from .record import checksum, game_fields, record_of, squeezed

VERSION = 1
LONGEST_NAME, MOST_GAMES = 100, 100  # so that a line fits in a spreadsheet's cell

_JOINERS = "\u200c\u200d"  # Persian names and emoji need them
_START = re.compile(r"STMYH([0-9]{1,6})-")
_TAIL = re.compile(r"-U[0-9]+-[0-9A-F]{8}-FIN")
_HEAD = re.compile(r"(?P<head>STMYH1-N(?P<name>(?:[0-9A-F]{2})+))-K(?P<checksum>[0-9A-F]{8})-")
_GAME = re.compile(r"(?:[0-9A-Z]+-){5}")
_REST = re.compile(rf"G(?P<count>[0-9]{{1,3}})-(?P<games>(?:{_GAME.pattern})+)[0-9A-F]{{8}}-FIN")


def hand_in(name: str, games: Game | Iterable[Game]) -> str:
    """Make the one line that a student hands in. `collect` finds it wherever it is pasted.

    Args:
        name: The student's name, in any script, of up to 100 characters.
        games: Up to 100 games, finished or not.

    >>> games = [st.Game(deal).finish(st.strategies.closest) for deal in (1, 2)]
    >>> st.collect(st.hand_in("Анна", games)).leaderboard[0]
    Standing(name='Анна', games=2, wins=1, cards=79, hints=0, undos=0)
    """
    name = checked_name(name)
    if isinstance(games, str) or not isinstance(games, Iterable):
        games = [games]
    histories: list[History] = []
    for game in games:
        if not isinstance(game, Game):
            raise WrongType("hand_in.not_games", value=quoted(game))
        if len(histories) == MOST_GAMES:
            raise BadInput("hand_in.how_many", most=MOST_GAMES)
        histories.append(store_of(game).history)
    if not histories:
        raise BadInput("hand_in.how_many", most=MOST_GAMES)
    return write_line(name, histories)


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise WrongType("hand_in.not_a_name", value=quoted(name))
    tidy = tidy_name(name)
    if not tidy.strip(_JOINERS):
        raise BadInput("hand_in.no_name")
    if len(tidy) > LONGEST_NAME:
        raise BadInput("hand_in.long_name", most=LONGEST_NAME)
    return tidy


def tidy_name(name: str) -> str:
    """With single spaces, and without signs that cannot be seen."""
    signs = unicodedata.normalize("NFC", name)
    kept = (sign for sign in signs if sign.isprintable() or sign.isspace() or sign in _JOINERS)
    return " ".join("".join(kept).split())


def write_line(name: str, histories: Sequence[History]) -> str:
    head = f"STMYH{VERSION}-N{name.encode().hex().upper()}"
    body = "-".join(
        [head, f"K{checksum(head)}", f"G{len(histories)}", *map(game_fields, histories)]
    )
    return f"{body}-{checksum(body)}-FIN"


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


def records_in(line: str) -> list[str]:
    """The games in one of the texts that `find_lines` gives, as records."""
    marker, head = _START.match(line), _HEAD.match(line)
    if marker and int(marker[1]) > VERSION:
        raise BadInput("record.newer", version=int(marker[1]))
    if not marker or not line.endswith("-FIN"):
        raise BadInput("hand_in.cut_short")
    rest = _REST.fullmatch(line, head.end()) if head and name_in(line) else None
    games = _GAME.findall(rest["games"]) if rest else []
    body, _, stated = line.removesuffix("-FIN").rpartition("-")
    if not rest or len(games) != int(rest["count"]) or checksum(body) != stated:
        raise BadInput("hand_in.damaged")
    return [record_of(game.removesuffix("-")) for game in games]

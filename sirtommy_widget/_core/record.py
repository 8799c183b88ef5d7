"""The one-line record of a game. docs/records.md specifies it; stored records must always open."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain
from typing import NamedTuple

from .cards import LONGEST_TEXT, Card, Written, visible_text
from .deals import Cards, Layout, check_cards
from .errors import BadInput, IllegalMove, SirTommyError, WrongType, quoted
from .history import History
from .position import Position, check, turned
from .rules import BUILD, BUILD_FROM, DRAW, PLACE, Move, Rules

VERSION = 1

_RANK_LETTERS = "A23456789TJQK"
_MOVES = dict(zip("TU01234567ABCDEFGH", (DRAW, BUILD, *PLACE, *BUILD_FROM), strict=True))
MOVE_LETTERS = {move: letter for letter, move in _MOVES.items()}

# What chats, mail and word processors put into a long line, or make of its hyphens.
_PADDING = re.compile(r"[\s>]+")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_START = re.compile(r"STMY([0-9]{1,6})-")
_TAIL = re.compile(r"-H[0-9]+-U[0-9]+-[0-9A-F]{8}-END")
_RECORD = re.compile(
    r"(?P<body>STMY1-(?P<piles>[0-9])X(?P<ranks>[0-9]{1,2})X(?P<suits>[0-9])"
    r"-(?P<start>N[0-9]+|P(?:MS)?[0-9]+|D(?:[A2-9TJQK][CDHS])+|S(?:[A2-9TJQK][CDHS]|X)+)"
    r"-M(?P<moves>[TU0-7A-H]*)-H(?P<hints>[0-9]{1,9})-U(?P<undos>[0-9]{1,9}))"
    r"-(?P<checksum>[0-9A-F]{8})-END"
)


class Unplayed(NamedTuple):
    """What a record says, before its moves have been tried."""

    start: History
    moves: list[Move]
    hints: int
    undos: int


def write_record(history: History) -> str:
    return record_of(game_fields(history))


def record_of(fields: str) -> str:
    body = f"STMY{VERSION}-{fields}"
    return f"{body}-{checksum(body)}-END"


def game_fields(history: History) -> str:
    """The five fields that say what was played."""
    rules = history.rules
    fields = (
        f"{rules.piles}X{rules.ranks}X{rules.suits}",
        _write_start(history),
        "M" + "".join(MOVE_LETTERS[move] for move in history.moves),
        f"H{history.hints}",
        f"U{history.undos}",
    )
    return "-".join(fields)


def read_record(text: object) -> History:
    """Replay the one record that this text holds."""
    if not isinstance(text, str):
        raise WrongType("record.not_text", value=quoted(text))
    if len(text) > LONGEST_TEXT or len(text.encode(errors="replace")) > LONGEST_TEXT:
        raise BadInput("record.too_long")
    found = list(dict.fromkeys(find_records(text)))
    if not found:
        raise BadInput("record.none", value=quoted(text))
    if len(found) > 1:
        raise BadInput("record.several", found=len(found))
    start, moves, hints, undos = unpack(found[0])
    try:
        return replace(reduce(History.pushed, moves, start), hints=hints, undos=undos)
    except IllegalMove as error:
        raise impossible(error) from None


def find_records(text: str) -> Iterator[str]:
    """Everything in this text that was meant as a record, whole or not."""
    text = squeezed(text)
    starts = [found.start() for found in _START.finditer(text)]
    for start, stop in zip([0, *starts], [*starts, len(text)], strict=True):
        piece = text[start:stop]
        if _START.match(piece):
            record, end, piece = piece.partition("-END")
            yield record + end
        yield from _TAIL.findall(piece)  # records that have lost their beginning


def squeezed(text: str) -> str:
    return _PADDING.sub("", visible_text(text).translate(_DASHES)).upper()


def unpack(record: str) -> Unplayed:
    """The fields of one of the texts that `find_records` gives."""
    marker = _START.match(record)
    if marker and int(marker[1]) > VERSION:
        raise BadInput("record.newer", version=int(marker[1]))
    if not marker or not record.endswith("-END"):
        raise BadInput("record.cut_short")
    fields = _RECORD.fullmatch(record)
    if not fields or checksum(fields["body"]) != fields["checksum"]:
        raise BadInput("record.damaged")
    try:
        rules = Rules(int(fields["piles"]), int(fields["ranks"]), int(fields["suits"]))
        start = _read_start(fields["start"], rules)
    except BadInput as error:
        raise impossible(error) from None
    moves = [_MOVES[letter] for letter in fields["moves"]]
    return Unplayed(start, moves, int(fields["hints"]), int(fields["undos"]))


def positions(game: Unplayed) -> Iterator[tuple[Position, Move | None]]:
    """Each position with the move made from it. Many times quicker than making a `Game`."""
    position, stock = game.start.layout.position, iter(game.start.layout.stock)
    for move in game.moves:
        yield position, move
        position = played_on(position, move, stock)
    yield position, None


def played_on(position: Position, move: Move, stock: Iterator[Card]) -> Position:
    """The position after any move. A draw takes the stock's next card."""
    if move.kind != "draw":
        return position.after(move)
    check(position, move)
    return turned(position, next(stock).rank)


@lru_cache(maxsize=2000)
def end_of(record: str) -> Position:
    try:
        *_, (end, _) = positions(unpack(record))
    except IllegalMove as error:
        raise impossible(error) from None
    return end


def start_in(record: str) -> str:
    """The fields before the moves. All games on one deal under the same rules share them."""
    return record.partition("-M")[0]


def impossible(cause: SirTommyError) -> BadInput:
    return BadInput("record.impossible", cause=cause.message)


def checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode('ascii')):08X}"


def _write_start(history: History) -> str:
    start = history.start
    if isinstance(history.deal, int):
        return f"N{history.deal}"
    if history.deal is not None:
        return "P" + history.deal.removeprefix("pysol:").upper()
    if len(start.stock) == history.rules.cards:
        return "D" + _write_cards(start.stock)
    groups = (*start.foundations, *start.piles, (start.card,) if start.card else (), start.stock)
    return "S" + "X".join(map(_write_cards, groups))


def _read_start(field: str, rules: Rules) -> History:
    tag, text = field[0], field[1:]
    if tag in "NP":
        return History.of_deal(text if tag == "N" else f"pysol:{text}", rules)
    groups = [_read_cards(group) for group in text.split("X")]
    check_cards([Written(card.rank, card.suit) for card in chain(*groups)], rules, whole=True)
    if tag == "D":
        return History(rules, None, Layout.face_down(groups[0], rules))
    if len(groups) != rules.suits + rules.piles + 2:
        raise BadInput("record.bad_position")
    *laid, waiting, stock = groups
    foundations, piles = tuple(laid[: rules.suits]), tuple(laid[rules.suits :])
    in_order = all(card.rank == at for cards in foundations for at, card in enumerate(cards, 1))
    if not in_order or len(waiting) > 1:
        raise BadInput("record.bad_position")
    return History(rules, None, Layout(stock, waiting[0] if waiting else None, piles, foundations))


def _write_cards(cards: Cards) -> str:
    return "".join(_RANK_LETTERS[card.rank - 1] + card.suit for card in cards)


def _read_cards(text: str) -> Cards:
    pairs = zip(text[::2], text[1::2], strict=True)
    return tuple(Card(_RANK_LETTERS.index(rank) + 1, suit) for rank, suit in pairs)

"""Replays what was handed in, and decides what counts."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .._class_files.submission import Submission
from .._errors import BadInput, IllegalMove
from .._game.game import Game
from .._game.history import History
from .._game.record import Unplayed, find_records, impossible, unpack
from .._language import say
from .._rules.deals import Deal
from .._rules.moves import Move
from .._rules.position import Position, check, turned
from .._rules.rules import STANDARD

_EMOJI_JOINER = "\u200d"


@dataclass(frozen=True)
class Entry:
    """One player's game, as its record replays. `row` says where it was found.

    >>> line = st.Game(2).finish(st.strategies.closest).record()
    >>> st.collect(f"Ann: {line}").finished[0]
    Entry(name='Ann', deal=2, score=52, status='won', hints=0, undos=0, row=1)
    """

    name: str
    deal: Deal | None
    score: int
    status: str
    hints: int
    undos: int
    row: int | str
    record: str = field(repr=False)

    def game(self) -> Game:
        """Open the game itself, to review it or to put it on a table.

        >>> line = st.Game(2).finish(st.strategies.closest).record()
        >>> st.collect(f"Ann: {line}").finished[0].game().status
        'won'
        """
        return Game.from_record(self.record)


@dataclass(frozen=True)
class Problem:
    """Something that does not count: its `row` (or file), whose it is, and the `cause`.

    >>> st.collect("Ann: STMY1-4X13").problems[0].cause
    'The record is cut short. Copy all of it, from STMY to END.'
    """

    row: int | str
    name: str
    cause: str


def positions(game: Unplayed) -> Iterator[tuple[Position, Move | None]]:
    """Each position with the move made from it. Many times quicker than making a `Game`."""
    position, stock = game.start.layout.position, iter(game.start.layout.stock)
    for move in game.moves:
        yield position, move
        if move.kind == "draw":
            check(position, move)
            position = turned(position, next(stock).rank)
        else:
            position = position.after(move)
    yield position, None


def sort_out(
    submissions: Iterable[Submission], set_deals: set[Deal] | None
) -> tuple[dict[History, list[Entry]], list[Problem]]:
    """The games that count, by the deal that they began from, and everything else."""
    deals: dict[History, dict[str, Entry]] = {}
    problems: list[Problem] = []
    spellings: dict[str, str] = {}
    for row, typed, text in submissions:
        name = _tidy(typed) or say("class.unnamed", row=row)
        name = spellings.setdefault(name.casefold().replace("ё", "е"), name)
        records = list(find_records(text))
        if not records:
            problems.append(Problem(row, name, say("class.no_record")))
        for record in records:
            try:
                game = unpack(record)
                *_, (end, _) = positions(game)
            except (BadInput, IllegalMove) as error:
                cause = impossible(error) if isinstance(error, IllegalMove) else error
                problems.append(Problem(row, name, str(cause)))
                continue
            if set_deals is not None and (
                game.start.deal not in set_deals or game.start.rules != STANDARD
            ):
                problems.append(Problem(row, name, say("class.not_set")))
                continue
            entry = Entry(
                name, game.start.deal, end.score, end.status, game.hints, game.undos, row, record
            )
            first = deals.setdefault(game.start, {}).setdefault(name, entry)
            if first is not entry:
                problems.append(Problem(row, name, say("class.second_try", row=first.row)))
    return {start: list(entries.values()) for start, entries in deals.items()}, problems


def _tidy(name: str) -> str:
    words = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(sign for sign in words if sign.isprintable() or sign == _EMOJI_JOINER).strip()

"""The positions in which a class's players chose most differently."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from heapq import nlargest
from typing import Any

from .._analysis.advice import moves_text
from .._display.report import Report, Reported
from .._game.game import Game
from .._game.history import History
from .._game.record import unpack
from .._language import say
from .._rules.cards import code
from .._rules.moves import BUILD, PLACE, Move
from .._rules.position import from_pile
from .entries import Entry, positions


@dataclass(frozen=True, repr=False)
class Disagreement(Reported):
    """`game` stands at the position, and `choices` counts the players who made each move."""

    game: Game
    choices: dict[Move, int]

    def _report(self) -> Report:
        game = self.game
        assert game.card is not None
        parted = say(
            "class.parted",
            deal=deal_name(game._history),
            number=len(game.deck) - game.stock_size,
            card=code(game.card),
            choices=[f"{moves_text([move])} × {count}" for move, count in self.choices.items()],
        )
        return Report(parted)

    def _repr_html_(self) -> str:
        return super()._repr_html_() + self.game._repr_svg_()


def deal_name(start: History) -> str:
    return say("table.own_deal") if start.deal is None else say("table.deal", deal=start.deal)


def find_disagreements(deals: Iterable[list[Entry]], count: int) -> list[Disagreement]:
    """Those with the most players outside the commonest choice come first."""
    splits = (split for entries in deals if len(entries) > 1 for split in _splits(entries))
    found = []
    for _, entry, at, choices in nlargest(count, splits, key=lambda split: split[0]):
        unplayed = unpack(entry.record)
        game = Game._of(reduce(History.pushed, unplayed.moves[:at], unplayed.start))
        piles = game.position.piles
        moves = {BUILD if pile is None else PLACE[piles.index(pile)]: n for pile, n in choices}
        found.append(Disagreement(game, moves))
    return found


def _splits(entries: list[Entry]) -> Iterator[tuple[int, Entry, int, list[tuple[Any, int]]]]:
    # Piles are told apart by their cards: which empty pile someone began with is no opinion.
    choices: defaultdict[Any, Counter[Any]] = defaultdict(Counter)
    first_seen: dict[Any, tuple[Entry, int]] = {}
    for entry in entries:
        for at, (position, move) in enumerate(positions(unpack(entry.record))):
            if move and position.card and not from_pile(move):
                key = (position.card, position.foundations, *sorted(position.piles))
                choices[key][None if move.pile is None else position.piles[move.pile]] += 1
                first_seen.setdefault(key, (entry, at))
    for key, counts in choices.items():
        if len(counts) > 1:
            yield counts.total() - max(counts.values()), *first_seen[key], counts.most_common()

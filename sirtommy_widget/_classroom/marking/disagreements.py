"""The positions in which a class's players chose most differently."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import reduce
from heapq import nlargest
from typing import TypeAlias

from ..._base.words import say
from ..._display.picture import layout_svg
from ..._display.report import Report, Reported
from ..._game.game import Game, game_of, store_of
from ..._game.history import History
from ..._game.record import unpack
from ..._rules.cards import code
from ..._rules.moves import BUILD, PLACE, Move
from ..._rules.position import from_pile
from ..._rules.rules import STANDARD
from .entries import Entry, positions

Pile: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Disagreement(Reported):
    """`game` stands at a position, and `choices` counts the players who made each move there.

    >>> ann = st.hand_in("Ann", st.Game(7).finish(st.strategies.closest))
    >>> bo = st.hand_in("Bo", st.Game(7).finish(lambda position: 0))
    >>> st.collect(ann + bo).disagreements()[0].game.card
    10♣
    """

    game: Game
    choices: dict[Move, int]

    def _report(self) -> Report:
        game, history = self.game, store_of(self.game).history
        assert game.card is not None
        parted = say(
            "class.parted",
            deal=deal_name(history),
            number=len(game.deck) - game.stock_size,
            card=code(game.card),
            choices=[_chosen_by(move, count) for move, count in self.choices.items()],
        )
        return Report(parted)

    def _repr_html_(self) -> str:
        history = store_of(self.game).history
        return super()._repr_html_() + layout_svg(history.layout, history.deal)


def _chosen_by(move: Move, count: int) -> str:
    return say(
        "class.sent_up" if move.pile is None else "class.placed", count=count, pile=move.pile
    )


def deal_name(start: History, *, brief: bool = False) -> str:
    deal = say("table.own_deal") if start.deal is None else say("table.deal", deal=start.deal)
    if start.rules == STANDARD:
        return deal
    return f"{deal}*" if brief else say("class.under_rules", deal=deal, **asdict(start.rules))


def find_disagreements(deals: Iterable[list[Entry]], count: int) -> list[Disagreement]:
    """Those with the most players outside the commonest choice come first."""
    splits = (split for entries in deals if len(entries) > 1 for split in _splits(entries))
    found = []
    for _, entry, at, choices in nlargest(count, splits, key=lambda split: split[0]):
        unplayed = unpack(entry.record)
        game = game_of(reduce(History.pushed, unplayed.moves[:at], unplayed.start))
        piles = game.position.piles
        moves = {BUILD if pile is None else PLACE[piles.index(pile)]: n for pile, n in choices}
        found.append(Disagreement(game, moves))
    return found


def _splits(
    entries: list[Entry],
) -> Iterator[tuple[int, Entry, int, list[tuple[Pile | None, int]]]]:
    # Piles are told apart by their cards: which empty pile someone began with is no opinion.
    choices: defaultdict[Hashable, Counter[Pile | None]] = defaultdict(Counter)
    first_seen: dict[Hashable, tuple[Entry, int]] = {}
    for entry in entries:
        for at, (position, move) in enumerate(positions(unpack(entry.record))):
            if move and position.card and not from_pile(move):
                key: Hashable = (position.card, position.foundations, *sorted(position.piles))
                choices[key][None if move.pile is None else position.piles[move.pile]] += 1
                first_seen.setdefault(key, (entry, at))
    for key, counts in choices.items():
        if len(counts) > 1:
            yield counts.total() - max(counts.values()), *first_seen[key], counts.most_common()

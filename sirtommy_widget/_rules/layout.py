"""Where every card lies, the face-down ones too. `Position` decides what may move."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from .._base.errors import IllegalMove
from .cards import Card, code
from .moves import Move
from .position import Position, check, foundation_for, from_pile, replaced
from .rules import Rules

Cards: TypeAlias = tuple[Card, ...]


@dataclass(frozen=True)
class Layout:
    stock: Cards = field(repr=False)  # in the order dealt
    card: Card | None
    piles: tuple[Cards, ...]
    foundations: tuple[Cards, ...]

    @classmethod
    def face_down(cls, deck: Cards, rules: Rules) -> "Layout":
        return cls(deck, None, ((),) * rules.piles, ((),) * rules.suits)

    @cached_property
    def position(self) -> Position:
        piles = tuple(tuple(card.rank for card in pile) for pile in self.piles)
        foundations = tuple(map(len, self.foundations))
        cards = len(self.stock) + (self.card is not None) + sum(map(len, piles)) + sum(foundations)
        unseen = [0] * (cards // len(foundations) + 1)
        for card in self.stock:
            unseen[card.rank] += 1
        tops = tuple(pile[-1] if pile else 0 for pile in piles)
        return Position(self.card.rank if self.card else 0, tops, piles, foundations, tuple(unseen))

    def moved_card(self, move: Move) -> Card:
        """The face-up card that a build or a placement takes."""
        if move.kind == "build" and move.pile is not None:
            return self.piles[move.pile][-1]
        assert self.card is not None
        return self.card

    def covered_by(self, pile: int) -> list[Card]:
        """The cards that the waiting one would bury on this pile."""
        return [card for card in self.piles[pile] if card.rank < self.position.card]

    def after(self, move: Move) -> "Layout":
        self._check(move)
        if move.kind == "draw":
            return Layout(self.stock[1:], self.stock[0], self.piles, self.foundations)
        card, piles, foundations = self.moved_card(move), self.piles, self.foundations
        if move.kind == "build":
            index = foundation_for(self.position, card.rank)
            foundations = replaced(foundations, index, (*foundations[index], card))
        if move.pile is not None:
            pile = piles[move.pile]
            piles = replaced(piles, move.pile, pile[:-1] if from_pile(move) else (*pile, card))
        return Layout(self.stock, self.card if from_pile(move) else None, piles, foundations)

    def _check(self, move: Move) -> None:
        try:
            check(self.position, move)
        except IllegalMove as refusal:
            if "card" in refusal.params:  # a position knows the rank; add the suit
                refusal.params["card"] = code(self.moved_card(move))
            raise IllegalMove(refusal.key, **refusal.params) from None

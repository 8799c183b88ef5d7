"""A counting board: a question whose answer is a tick or a cross for each order and each pile.

The answer is a text. It has a word for each pile, and in it a sign for each order.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations

from .._core.deals import Layout
from .._core.game import store_of
from .._core.history import History
from .._core.rules import PLACE
from .._core.words import Message
from .checking import Variant

WON, LOST, OPEN = "✓", "✗", "□"


@dataclass(frozen=True)
class Cells:
    """The cells of one board, which are numbered down each column in turn."""

    start: History
    signs: str

    @property
    def orders(self) -> list[tuple[int, ...]]:
        return orders_of(self.start.layout)

    @property
    def columns(self) -> list[str]:
        rows = len(self.orders)
        return [self.signs[at : at + rows] for at in range(0, len(self.signs), rows)]

    @property
    def text(self) -> str:
        return " ".join(self.columns)

    @property
    def chances(self) -> list[Fraction | None]:
        """A column has one once it is full."""
        return [None if OPEN in it else Fraction(it.count(WON), len(it)) for it in self.columns]

    def with_sign(self, cell: int, sign: str) -> "Cells":
        """An order that has been won stays won."""
        kept = WON if self.signs[cell] == WON else sign
        return replace(self, signs=self.signs[:cell] + kept + self.signs[cell + 1 :])

    def dealt(self, cell: int) -> History:
        """A game that starts with the card on this cell's pile, and turns its order."""
        pile, row = divmod(cell, len(self.orders))
        layout, order = self.start.layout.after(PLACE[pile]), self.orders[row]
        stock = tuple(sorted(layout.stock, key=lambda card: order.index(card.rank)))
        return History(self.start.rules, None, replace(layout, stock=stock))


def orders_of(layout: Layout) -> list[tuple[int, ...]]:
    return list(permutations(sorted(card.rank for card in layout.stock)))


def cells_of(variant: Variant, text: object = None) -> Cells:
    """Any text that is not this board's gives an empty board."""
    assert variant.game
    start = store_of(variant.game).history
    size = len(orders_of(start.layout)) * len(start.layout.piles)
    signs = str(text).replace(" ", "")
    is_whole = len(signs) == size and set(signs) <= {WON, LOST, OPEN}
    return Cells(start, signs if is_whole else OPEN * size)


def order_name(order: tuple[int, ...], language: str) -> str:
    return " ".join(Message(f"rank.{rank}").worded(language) for rank in order)

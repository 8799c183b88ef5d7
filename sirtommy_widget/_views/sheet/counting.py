"""A counting board as the front end draws it, and the table on which one cell is played out."""

import secrets
from collections.abc import Callable
from threading import RLock

from ..._core.words import Message
from ..._players.coach.causes import why_lost
from ..._players.coach.sight import Sight
from ..._work.checking import Variant
from ..._work.counting import LOST, OPEN, WON, Cells, cells_of, order_name
from ..._work.worksheet import Table
from ..connection import message_data
from .protocol import BoardGrid, OwnBoard, PlayedCell
from .table import TablePart


class CellTable:
    """One order, dealt with the waiting card on one pile."""

    def __init__(
        self,
        variant: Variant,
        cell: int,
        *,
        language: str | None,
        secret: bool,
        lock: "RLock",
        on_news: Callable[[], None],
    ) -> None:
        self.variant, self.cell = variant, cell
        self.key = secrets.token_hex(8)  # A move for the table before must not land on this one.
        start = cells_of(variant).dealt(cell)
        self._knot = why_lost(Sight.of(start.layout))
        table = Table((start,), {"hints": False, "odds": "hidden"})
        self.table = TablePart(
            table, (), name="", language=language, secret=secret, lock=lock, on_news=lambda: None
        )
        self.table.on_news = on_news

    @property
    def _status(self) -> str:
        return self.table.connection.session.history.layout.position.status

    @property
    def sign(self) -> str:
        """Losing an order that can be won fills nothing. A copy with no answers cannot tell."""
        can_be_won = cells_of(self.variant, self.variant.right).signs[self.cell] == WON
        if self._status == "won":
            return WON
        return OPEN if self._status == "playing" or can_be_won else LOST

    @property
    def settled(self) -> range:
        """The cells that its result fills. A deadlock loses in every order, so once is enough."""
        rows = len(cells_of(self.variant).orders) if self._knot else 1
        first = self.cell - self.cell % rows
        return range(first, first + rows)

    def data(self, language: str) -> PlayedCell:
        orders = cells_of(self.variant).orders
        pile, row = divmod(self.cell, len(orders))
        is_missed = self._status == "lost" and self.sign == OPEN
        outcome = "missed" if is_missed else self._status
        if outcome == "lost" and self._knot:
            outcome = "deadlocked"
        elif outcome == "lost" and self.variant.right is None:
            outcome = "lost_unchecked"
        says = Message(f"counting.{outcome}", what=self._knot or "")
        order = order_name(orders[row], language).replace(" ", "\N{NO-BREAK SPACE}")
        return {
            "cell": self.cell,
            "key": self.key,
            "table": self.table.snapshot,
            "task": message_data(Message("counting.task", pile=pile, order=order)),
            "says": None if outcome == "playing" else message_data(says),
            "mayRetry": outcome in ("missed", "lost_unchecked"),
            "isDone": self.sign != OPEN,
        }


def grid_of(cells: Cells, language: str) -> BoardGrid:
    orders = cells.orders
    return {
        "orders": [order_name(order, language) for order in orders],
        "columns": [
            [None if sign == OPEN else sign == WON for sign in column] for column in cells.columns
        ],
        "chances": [None if it is None else str(it) for it in cells.chances],
    }


def own_board(
    cells: Cells, played: CellTable | None, *, is_shared: bool, language: str
) -> OwnBoard:
    return {
        "grid": None if is_shared else grid_of(cells, language),
        "played": played.data(language) if played else None,
    }

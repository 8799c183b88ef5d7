"""The game that users hold: a history, a lock, and whoever is listening."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from threading import RLock
from typing import Any, Self, TypeAlias

from .._display.picture import layout_svg
from .._display.text import layout_text
from .._errors import BadInput
from .._rules.cards import LONGEST_TEXT, Card
from .._rules.deals import Deal
from .._rules.layout import Cards, Layout
from .._rules.moves import DRAW, Move, as_move
from .._rules.position import Position, checked_pile
from .._rules.rules import STANDARD, Rules, checked_rules
from .._rules.setups import deck_starting_with, given_deck, set_position
from .files import as_path, decode, write_atomically
from .history import History
from .record import read_record, write_record
from .step import Step, finished, stepped
from .strategy import Strategy, check_function

SomeCards: TypeAlias = str | Iterable[Card | str | int]


class Game:
    """One game of Sir Tommy.

    `deal` is a number (7 or "7"), a PySolFC number ("pysol:24"), or None for a random one.
    Instead of it, `deck` can give every card in the order dealt, with or without suits.
    An illegal move raises `IllegalMove` and changes nothing.
    """

    _history: History

    def __init__(
        self, deal: Deal | None = None, *, deck: SomeCards | None = None, rules: Rules = STANDARD
    ) -> None:
        rules = checked_rules(rules)
        if deck is None:
            self._begin(History.of_deal(deal, rules))
        elif deal is None:
            self._begin(History(rules, None, Layout.face_down(given_deck(deck, rules), rules)))
        else:
            raise BadInput("setup.deal_and_deck")

    @classmethod
    def starting_with(
        cls, cards: SomeCards, seed: int | None = None, *, rules: Rules = STANDARD
    ) -> Self:
        """A game whose first cards are these, such as "A K 2 9"; `seed` shuffles the rest."""
        return cls(deck=deck_starting_with(cards, seed, checked_rules(rules)), rules=rules)

    @classmethod
    def from_position(
        cls,
        foundations: SomeCards = "",
        piles: Sequence[SomeCards] = (),
        card: Card | str | int | None = None,
        seed: int | None = None,
        rules: Rules = STANDARD,
    ) -> Self:
        """A set problem: the foundations' tops, the piles bottom first, and the waiting card.

        The other cards, shuffled by `seed`, form the stock.
        """
        start = set_position(foundations, piles, card, seed, checked_rules(rules))
        return cls._of(History(rules, None, start))

    @classmethod
    def from_record(cls, text: str) -> Self:
        """Open the game whose `record()` is somewhere in this text."""
        return cls._of(read_record(text))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a game that `save` wrote."""
        with as_path(path).open("rb") as file:
            data = file.read(LONGEST_TEXT + 1)
        if len(data) > LONGEST_TEXT:
            raise BadInput("record.too_long")
        return cls.from_record(decode(data))

    @property
    def card(self) -> Card | None:
        """The card that has been turned and waits to be played."""
        return self._history.layout.card

    @property
    def piles(self) -> tuple[Cards, ...]:
        """The cards of each waste pile, bottom first."""
        return self._history.layout.piles

    @property
    def foundations(self) -> tuple[Cards, ...]:
        """The cards of each foundation, ace first."""
        return self._history.layout.foundations

    @property
    def position(self) -> Position:
        """What a player can see, as a strategy receives it."""
        return self._history.layout.position

    @property
    def stock_size(self) -> int:
        """The number of cards face down."""
        return self.position.stock_size

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return self.position.score

    @property
    def status(self) -> str:
        """One of "playing", "won" and "lost"."""
        return self.position.status

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow now."""
        return self.position.legal_moves

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led to this position."""
        return self._history.moves

    @property
    def deal(self) -> Deal | None:
        """The deal's number, its "pysol:" name, or None for a given deck or a set position."""
        return self._history.deal

    @property
    def rules(self) -> Rules:
        """The size of the game."""
        return self._history.rules

    @property
    def deck(self) -> Cards:
        """The whole stock as it was at the start, in the order dealt. Looking is peeking."""
        return self._history.start.stock

    @property
    def hints(self) -> int:
        """How many hints were taken on a table."""
        return self._history.hints

    @property
    def undos(self) -> int:
        """How many times moves were taken back."""
        return self._history.undos

    def draw(self) -> None:
        """Turn the next card."""
        self.push(DRAW)

    def place(self, pile: int) -> None:
        """Put the waiting card on a waste pile. Piles count from 0."""
        self.push(Move("place", checked_pile(self.position, pile)))

    def build(self, pile: int | None = None) -> None:
        """Send the waiting card, or the top of `pile`, to the leftmost foundation that it fits."""
        self.push(Move("build", pile))

    def push(self, move: Move | str) -> None:
        """Make a move, given as a `Move` or as its text, such as "place 2"."""
        self._change(lambda history: history.pushed(as_move(move)))

    def undo(self) -> None:
        """Take back one move."""
        self._change(lambda history: history.undone_to(history.at - 1))

    def redo(self) -> None:
        """Make again the move that was last taken back."""
        self._change(lambda history: history.redone_to(history.at + 1))

    def seek(self, n: int) -> None:
        """Go to the position after `n` moves, keeping the later ones.

        It counts as an undo only once a different move is made from there.
        """
        self._change(lambda history: history.sought(n))

    def restart(self) -> None:
        """Go back to the start of this deal, which counts as one undo."""
        self._change(History.restarted)

    def new_deal(self, deal: Deal | None = None) -> None:
        """Begin another deal, by default a random one, under the same rules."""
        self._change(lambda history: History.of_deal(deal, history.rules))

    def step(self, strategy: Strategy) -> Step:
        """Let a strategy play one card: draw if none is waiting, then play until a draw is due."""
        check_function(strategy)
        with self._transaction():
            self._history, step = stepped(self._history, strategy)
        return step

    def finish(self, strategy: Strategy, until: Callable[[Position], object] | None = None) -> Self:
        """Let a strategy play to the end, and return this game.

        It stops early, with the card waiting, at the first new draw where `until(position)` holds.
        """
        check_function(strategy)
        if until is not None:
            check_function(until, "until")
        self._change(lambda history: finished(history, strategy, until))
        return self

    def copy(self) -> Self:
        """An independent game with the same history, which no table follows."""
        return self._of(self._history)

    def record(self) -> str:
        """The game so far as one line of text, which `Game.from_record` opens."""
        return write_record(self._history)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record to a file."""
        write_atomically(as_path(path), self.record() + "\n")

    def __repr__(self) -> str:
        history = self._history
        return layout_text(history.layout, history.deal)

    def _repr_svg_(self) -> str:
        history = self._history
        return layout_svg(history.layout, history.deal)

    def __getstate__(self) -> dict[str, Any]:
        # A pickle holds the record, not our classes, so that later releases can open it.
        history = self._history
        whole = write_record(history.sought(len(history.entries)))
        return {"record": whole, "at": history.at, "committed": history.committed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._begin(
            replace(read_record(state["record"]), at=state["at"], committed=state["committed"])
        )

    # The rest is for the layers above, the table most of all.

    @classmethod
    def _of(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._begin(history)
        return game

    def _begin(self, history: History) -> None:
        self._history = history
        self._lock = RLock()
        self._listeners: list[Callable[[], None]] = []
        self._in_transaction = False

    def _change(self, change: Callable[[History], History]) -> None:
        with self._transaction():
            self._history = change(self._history)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        """Hold the lock; on an error put everything back, and otherwise tell listeners once."""
        with self._lock:
            before, nested = self._history, self._in_transaction
            self._in_transaction = True
            try:
                yield
            except BaseException:
                self._history = before
                raise
            finally:
                self._in_transaction = nested
            if not nested and self._history is not before:
                for listener in tuple(self._listeners):
                    listener()

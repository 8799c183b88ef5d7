"""The game that users hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self, TypeAlias

from .cards import LONGEST_TEXT, Card
from .deals import Cards, Deal, Layout, deck_starting_with, given_deck, set_position
from .errors import BadInput
from .files import as_path, check_replaceable, decode, write_atomically
from .history import GameStore, History
from .picture import layout_svg, layout_text
from .position import Position, Status, checked_pile
from .record import read_record, unpack, write_record
from .rules import DRAW, STANDARD, Move, Rules, as_move, checked_rules
from .step import Step, finished, stepped
from .strategy import StrategyFunction, check_function, resolved

SomeCards: TypeAlias = str | Iterable[Card | str | int]


class Game:
    """One game of Sir Tommy. An illegal move raises `IllegalMove` and changes nothing.

    Args:
        deal: A deal's number, such as 7, or PySolFC's, such as "pysol:24". None picks one.
        deck: Instead of a deal, every card in the order dealt, with or without suits.
        rules: The size of the game.

    >>> game = st.Game(7)
    >>> game.draw()
    >>> game.card
    5♣
    """

    def __init__(
        self, deal: Deal | None = None, *, deck: SomeCards | None = None, rules: Rules = STANDARD
    ) -> None:
        rules = checked_rules(rules)
        if deck is None:
            self._store = GameStore(History.of_deal(deal, rules))
        elif deal is None:
            self._store = GameStore(
                History(rules, None, Layout.face_down(given_deck(deck, rules), rules))
            )
        else:
            raise BadInput("setup.deal_and_deck")

    @classmethod
    def starting_with(
        cls, cards: SomeCards, seed: int | None = None, *, rules: Rules = STANDARD
    ) -> Self:
        """Make a game whose first cards you choose.

        Args:
            cards: The first cards, as text or as a list.
            seed: A number that fixes how the other cards are shuffled.
            rules: The size of the game.

        >>> st.Game.starting_with("A K 2 9", seed=1).deck[:4]
        (A♣, K♣, 2♣, 9♣)
        """
        start = Layout.face_down(deck_starting_with(cards, seed, checked_rules(rules)), rules)
        return cls._of(History(rules, None, start, is_random=seed is None))

    @classmethod
    def from_position(
        cls,
        foundations: SomeCards | Position = "",
        piles: Sequence[SomeCards] = (),
        card: Card | str | int | None = None,
        seed: int | None = None,
        rules: Rules = STANDARD,
    ) -> Self:
        """Set up a problem. The cards that you do not name are shuffled into the stock.

        Args:
            foundations: The top card of each foundation. Or give a whole `Position` here.
            piles: The cards of each pile, bottom first.
            card: The waiting card, if there is one.
            seed: A number that fixes how the stock is shuffled.
            rules: The size of the game.

        >>> st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10").stock_size
        4
        """
        if isinstance(foundations, Position):
            if piles or card or rules not in (STANDARD, foundations.rules):
                raise BadInput("setup.position_and_more")
            whole = foundations
            foundations, piles, card, rules = (
                whole.foundations,
                whole.piles,
                whole.card,
                whole.rules,
            )
        start = set_position(foundations, piles, card, seed, checked_rules(rules))
        return cls._of(History(rules, None, start, is_random=seed is None))

    @classmethod
    def from_record(cls, text: str) -> Self:
        """Open a game from its record.

        Args:
            text: What `record()` gave. Other text around it does no harm.

        >>> st.Game.from_record("STMY1-4X13X4-N7-MT1T-H0-U0-714E556B-END").card
        2♣
        """
        return cls._of(read_record(text))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a game that `save` wrote.

        Args:
            path: The file.

        >>> st.Game(7).save("game.txt")
        >>> st.Game.load("game.txt").deal
        7
        """
        with as_path(path).open("rb") as file:
            data = file.read(LONGEST_TEXT + 1)
        if len(data) > LONGEST_TEXT:
            raise BadInput("record.too_long")
        return cls.from_record(decode(data).text)

    @property
    def card(self) -> Card | None:
        """The card that has been turned and waits to be played."""
        return self._store.history.layout.card

    @property
    def piles(self) -> tuple[Cards, ...]:
        """The cards of each waste pile, bottom first."""
        return self._store.history.layout.piles

    @property
    def foundations(self) -> tuple[Cards, ...]:
        """The cards of each foundation, ace first."""
        return self._store.history.layout.foundations

    @property
    def position(self) -> Position:
        """What a player can see, as a strategy receives it."""
        return self._store.history.layout.position

    @property
    def stock_size(self) -> int:
        """The number of cards face down."""
        return self.position.stock_size

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return self.position.score

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "lost"."""
        return self.position.status

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow now."""
        return self.position.legal_moves

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that led to this position."""
        return self._store.history.moves

    @property
    def deal(self) -> Deal | None:
        """The deal's number, its "pysol:" name, or None for a given deck or a set position."""
        return self._store.history.deal

    @property
    def rules(self) -> Rules:
        """The size of the game."""
        return self._store.history.rules

    @property
    def deck(self) -> Cards:
        """The whole stock as it was at the start, in the order dealt. Looking is peeking."""
        return self._store.history.start.stock

    @property
    def hints(self) -> int:
        """How many hints were taken on a table."""
        return self._store.history.hints

    @property
    def undos(self) -> int:
        """How many times moves were taken back."""
        return self._store.history.undos

    def draw(self) -> None:
        """Turn the next card.

        >>> game = st.Game(7)
        >>> game.draw()
        >>> game.card, game.stock_size
        (5♣, 51)
        """
        self.push(DRAW)

    def place(self, pile: int) -> None:
        """Put the waiting card on a waste pile.

        Args:
            pile: The pile's number, counted from 0.

        >>> game = st.Game.from_position(card="5")
        >>> game.place(2)
        >>> game.piles
        ((), (), (5♣,), ())
        """
        self.push(Move("place", checked_pile(self.position, pile)))

    def build(self, pile: int | None = None) -> None:
        """Send a card up to the leftmost foundation that it fits.

        Args:
            pile: The pile whose top card goes up. Leave it out for the waiting card.

        >>> game = st.Game.from_position(card="A")
        >>> game.build()
        >>> game.score
        1
        """
        self.push(Move("build", pile))

    def push(self, move: Move | str) -> None:
        """Make any move.

        Args:
            move: A `Move`, or its text: "draw", "place 2", "build" or "build 2".

        >>> game = st.Game(7)
        >>> game.push("draw")
        >>> game.moves
        (Move('draw'),)
        """
        self._store.change(lambda history: history.pushed(as_move(move)))

    def undo(self) -> None:
        """Take back one move.

        >>> game = st.Game(7).finish(st.strategies.closest)
        >>> game.undo()
        >>> game.status, game.undos
        ('playing', 1)
        """
        self._store.change(lambda history: history.undone_to(history.at - 1))

    def redo(self) -> None:
        """Make again the move that was last taken back.

        >>> game = st.Game(7).finish(st.strategies.closest)
        >>> game.undo()
        >>> game.redo()
        >>> game.status
        'lost'
        """
        self._store.change(lambda history: history.redone_to(history.at + 1))

    def seek(self, n: int) -> None:
        """Go to an earlier or later position. It is an undo only if you then play differently.

        Args:
            n: How many moves from the start.

        >>> game = st.Game(7).finish(st.strategies.closest)
        >>> game.seek(1)
        >>> game.card
        5♣
        """
        self._store.change(lambda history: history.sought(n))

    def restart(self) -> None:
        """Go back to the start of this deal, which counts as one undo.

        >>> game = st.Game(7).finish(st.strategies.closest)
        >>> game.restart()
        >>> game.stock_size
        52
        """
        self._store.change(History.restarted)

    def new_deal(self, deal: Deal | None = None) -> None:
        """Begin another deal under the same rules.

        Args:
            deal: Its number. None picks one.

        >>> game = st.Game(7)
        >>> game.new_deal(9)
        >>> game.deal
        9
        """
        self._store.change(lambda history: History.of_deal(deal, history.rules))

    def step(self, strategy: StrategyFunction) -> Step:
        """Let a strategy play one card. A card is turned first if none is waiting.

        Args:
            strategy: A function from a position to a pile.

        >>> st.Game(7).step(st.strategies.closest)
        5♣ to empty pile 0
        """
        with self._store.transaction():
            after, step = stepped(self._store.history, resolved(strategy))
            self._store.change(lambda _: after)
        return step

    def finish(
        self, strategy: StrategyFunction, until: Callable[[Position], object] | None = None
    ) -> Self:
        """Let a strategy play to the end, and return this game.

        Args:
            strategy: A function from a position to a pile.
            until: A function of the position, asked after each new card is turned. When it is
                true, play stops with that card waiting.

        >>> st.Game(7).finish(st.strategies.closest, until=lambda p: p.card == 13).card
        K♠
        """
        player = resolved(strategy)
        if until is not None:
            check_function(until, "until")
        self._store.change(lambda history: finished(history, player, until))
        return self

    def copy(self) -> Self:
        """Make an independent game with the same history. No table follows it.

        >>> game = st.Game(7)
        >>> game.copy().finish(st.strategies.closest).score, game.score
        (35, 0)
        """
        return self._of(self._store.history.as_new_attempt())

    def record(self) -> str:
        """Write the game so far as one line of text, which `Game.from_record` opens.

        >>> st.Game(7).record()
        'STMY1-4X13X4-N7-M-H0-U0-...-END'
        """
        return write_record(self._store.history)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record to a file, which `Game.load` opens.

        Args:
            path: The file. One that exists is replaced only if it is a saved game, unedited.

        >>> st.Game(7).save("game.txt")
        """
        file = as_path(path)
        check_replaceable(file, _is_saved_game)
        write_atomically(file, self.record() + "\n")

    def __repr__(self) -> str:
        history = self._store.history
        return layout_text(history.layout, history.deal)

    def _repr_svg_(self) -> str:
        history = self._store.history
        return layout_svg(history.layout, history.deal)

    def __getstate__(self) -> dict[str, Any]:
        # A pickle holds the record, not our classes, so that later releases can open it.
        history = self._store.history
        whole = write_record(history.sought(len(history.line)))
        return {"record": whole, "at": history.at, "committed": history.committed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._store = GameStore(
            replace(read_record(state["record"]), at=state["at"], committed=state["committed"])
        )

    @classmethod
    def _of(cls, history: History) -> Self:
        game = cls.__new__(cls)
        game._store = GameStore(history)
        return game


def store_of(game: Game) -> GameStore:
    """A game's history, lock and listeners, for the layers above."""
    return game._store


def game_of(history: History) -> Game:
    """A new game with this history."""
    return Game._of(history)


def _is_saved_game(data: bytes) -> bool:
    """Whether it is one whole record, and nothing else."""
    try:
        unpack(data.decode(errors="replace").strip())
    except BadInput:
        return False
    return True

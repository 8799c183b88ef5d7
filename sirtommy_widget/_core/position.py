"""What a player can see, and the rules of play."""

from collections.abc import Sequence
from fractions import Fraction
from math import factorial, prod
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from .cards import Card, read_cards
from .errors import IllegalMove, as_int, quoted
from .lookahead import deadline_above, is_deadlocked, is_locked, pile_deadlines, turn_ends
from .rules import BUILD, BUILD_FROM, DRAW, PLACE, Move, Rules, as_move

Item = TypeVar("Item")
Status: TypeAlias = Literal["playing", "won", "lost"]


class Position(NamedTuple):
    """What a player can see, as a strategy receives it. Nothing here tells the stock's order.

    Ranks are plain numbers, from 1 (ace) to 13 (king), and 0 means "none".

    Args:
        card: The waiting card.
        tops: The top card of each pile.
        piles: All the cards of each pile, bottom first.
        foundations: The top card of each foundation.
        unseen: For each rank, how many cards are still face down, so `unseen[1]` counts aces.

    >>> position = st.Game.from_position("2", ["9 5", "K"], card="7").position
    >>> position.card, position.tops, position.unseen[1]
    (7, (5, 13, 0, 0), 3)
    """

    card: int
    tops: tuple[int, ...]
    piles: tuple[tuple[int, ...], ...]
    foundations: tuple[int, ...]
    unseen: tuple[int, ...]

    @property
    def rules(self) -> Rules:
        """The size of the game."""
        return Rules(len(self.piles), len(self.unseen) - 1, len(self.foundations))

    @property
    def stock_size(self) -> int:
        """The number of cards face down."""
        return sum(self.unseen)

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return sum(self.foundations)

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "lost"."""
        if self.legal_moves:
            return "playing"
        return "lost" if any(self.tops) else "won"

    @property
    def deadlines(self) -> tuple[tuple[int, ...], ...]:
        """For each card in `piles`, how late among the cards of its rank it can go up.

        A queen with the deadline 2 must be the first or the second queen to go up.

        >>> st.Game.from_position(piles=["3 9 5 Q"]).position.deadlines[0]
        (4, 3, 3, 2)
        """
        return tuple(pile_deadlines(pile, len(self.foundations)) for pile in self.piles)

    @property
    def locked(self) -> bool:
        """Whether the cards of some rank cannot all meet their deadlines, so that no win is left.

        This test can be made by eye. `deadlocked` is slower, and finds more lost games.

        >>> st.Game.from_position(piles=["2 3 4 Q", "5 6 7 Q"]).position.locked
        True
        """
        return is_locked(self.piles, self.foundations)

    @property
    def deadlocked(self) -> bool:
        """Whether the piles could not be cleared even if the other cards came just when wanted.

        Every locked position is deadlocked. One that is not deadlocked may still be lost.

        >>> position = st.Game.from_position(piles=["2 2 3", "2 2 5"]).position
        >>> position.locked, position.deadlocked
        (False, True)
        """
        return self.locked or is_deadlocked(self.piles, self.foundations)

    def deadline_for(self, rank: int | Card | str, pile: int) -> int:
        """Work out the deadline that a card would get on top of a pile.

        Args:
            rank: A rank, a `Card`, or text such as "Q".
            pile: The pile's number, counted from 0.

        >>> st.Game.from_position(piles=["3 9 5"]).position.deadline_for("Q", 0)
        2
        """
        under, suits = self.piles[checked_pile(self, pile)], len(self.foundations)
        return deadline_above(under, pile_deadlines(under, suits), _rank_of(rank), suits)

    def fits(self, card: int | Card | str) -> bool:
        """Say whether a card could go to a foundation now.

        Args:
            card: A rank, a `Card`, or text such as "Q".

        >>> st.Game.from_position("2").position.fits(3)
        True
        """
        rank = _rank_of(card)
        return rank - 1 in self.foundations and rank < len(self.unseen)

    def buries(self, pile: int) -> int:
        """Count the cards in a pile that are lower than the waiting one, buried already or not.

        Args:
            pile: The pile's number, counted from 0.

        >>> st.Game.from_position(piles=["9 5 3"], card="7").position.buries(0)
        2
        """
        return sum(rank < self.card for rank in self.piles[checked_pile(self, pile)])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow now: builds first, then placements or the draw."""
        card, tops, _, foundations, unseen = self
        builds: tuple[Move, ...] = (BUILD,) if card - 1 in foundations else ()
        pile = 0  # counted by hand, since strategies ask for this millions of times
        for top in tops:
            if top - 1 in foundations:
                builds += (BUILD_FROM[pile],)
            pile += 1
        if card:
            return builds + PLACE[:pile]
        return (*builds, DRAW) if any(unseen) else builds

    def after(self, move: Move | str | int) -> "Position":
        """Look ahead to the position after any move but a draw.

        Args:
            move: A `Move` or its text. A bare number places the waiting card on that pile.

        >>> st.Game.from_position(card="7").position.after(2).tops
        (0, 0, 7, 0)
        """
        move = as_move(move) if isinstance(move, Move | str) else Move("place", move)
        if move.kind == "draw":
            raise IllegalMove("move.after_draw")
        check(self, move)
        card, tops, piles, foundations, unseen = self
        if move.kind == "build":
            rank = moved_rank(self, move)
            foundations = replaced(foundations, foundation_for(self, rank), rank)
        if move.pile is not None:
            pile = (*piles[move.pile], card) if move.kind == "place" else piles[move.pile][:-1]
            piles = replaced(piles, move.pile, pile)
            tops = replaced(tops, move.pile, pile[-1] if pile else 0)
        return Position(card if from_pile(move) else 0, tops, piles, foundations, unseen)

    def draws(self) -> list[tuple[Fraction, "Position"]]:
        """List each rank that could be turned next, as its chance and the position with it waiting.

        >>> chance, position = st.Game(7).position.draws()[0]
        >>> chance, position.card
        (Fraction(1, 13), 1)
        """
        size = self.stock_size
        if size:
            check(self, DRAW)
        counts = enumerate(self.unseen)
        return [(Fraction(count, size), turned(self, rank)) for rank, count in counts if count]

    def turns(self) -> list[tuple[tuple[Move, ...], "Position"]]:
        """List each position that can be reached before the next draw, with the moves to it.

        A card goes up as soon as it is safe, which is when all the cards of the rank below are up.
        Positions that differ only in the order of their piles count as one. If no card is left to
        draw, a turn goes on to the end of the game.

        >>> position = st.Game.from_position("6", ["K", "9"], card="7").position
        >>> [(str(moves[0]), after.tops) for moves, after in position.turns()][:2]
        [('build', (13, 9, 0, 0)), ('place 0', (7, 9, 0, 0))]
        """
        card, tops, piles, foundations, unseen = self
        ends = turn_ends(((), card, tops, piles, foundations), can_draw=any(unseen))
        return [(end[0], Position(*end[1:], unseen)) for end in ends]

    def settle(self) -> "Position":
        """Look ahead to the position once every card that fits has gone up.

        The waiting card goes first, and then the leftmost top that fits, again and again.

        >>> st.Game.from_position(piles=["3 2"], card="A").position.settle().foundations
        (3, 0, 0, 0)
        """
        position = self
        while move := first_build(position):
            position = position.after(move)
        return position


def _rank_of(card: int | Card | str) -> int:
    rank = as_int(card)
    return read_cards([card])[0].rank if rank is None else rank


def opening_position(rules: Rules) -> Position:
    unseen = (0, *[rules.suits] * rules.ranks)
    return Position(0, (0,) * rules.piles, ((),) * rules.piles, (0,) * rules.suits, unseen)


def check(position: Position, move: Move) -> None:
    """Raise `IllegalMove`, with the reason, unless the rules allow this move."""
    if move.pile is not None:
        checked_pile(position, move.pile)
    if move.kind == "draw" and position.card:
        raise IllegalMove("move.card_waiting", card=str(position.card))
    if move.kind == "draw" and any(position.unseen):
        return
    rank = moved_rank(position, move)
    if rank and (move.kind == "place" or position.fits(rank)):
        return
    if position.status != "playing":
        raise IllegalMove(f"move.already_{position.status}")
    if rank:
        raise IllegalMove("move.no_fit", card=str(rank), needs=needed_ranks(position))
    if from_pile(move):
        raise IllegalMove("move.empty_pile", pile=move.pile)
    raise IllegalMove("move.none_waiting" if any(position.unseen) else "move.stock_empty")


def checked_pile(position: Position, pile: object) -> int:
    index = as_int(pile)
    if index is None or not 0 <= index < len(position.piles):
        piles = list(range(len(position.piles)))
        raise IllegalMove("move.no_such_pile", value=quoted(pile), piles=piles)
    return index


def from_pile(move: Move) -> bool:
    """Whether the move takes a pile's top card, and not the waiting one."""
    return move.kind == "build" and move.pile is not None


def moved_rank(position: Position, move: Move) -> int:
    if move.kind == "build" and move.pile is not None:
        return position.tops[move.pile]
    return position.card


def foundation_for(position: Position, rank: int) -> int:
    """The leftmost foundation that a fitting rank can go to."""
    return position.foundations.index(rank - 1)


def needed_ranks(position: Position) -> list[int]:
    return [rank for rank in range(1, len(position.unseen)) if position.fits(rank)]


def stock_orders(position: Position) -> int:
    """How many ways the stock can lie when suits are ignored."""
    return factorial(position.stock_size) // prod(map(factorial, position.unseen))


def turned(position: Position, rank: int) -> Position:
    """The position after drawing a card of this rank."""
    _, tops, piles, foundations, unseen = position
    return Position(rank, tops, piles, foundations, replaced(unseen, rank, unseen[rank] - 1))


def first_build(position: Position) -> Move | None:
    """The waiting card if it fits, or else the leftmost top that does."""
    moves = position.legal_moves
    return moves[0] if moves and moves[0].kind == "build" else None


def first_safe_build(position: Position) -> Move | None:
    """A build that is never worth holding back, because all of the rank below are up."""
    for move in position.legal_moves:
        if move.kind == "build" and moved_rank(position, move) == min(position.foundations) + 1:
            return move
    return None


def buried(pile: Sequence[int]) -> list[bool]:
    """For each card of a pile, whether a higher one lies anywhere above it."""
    return [rank < max(pile[index:]) for index, rank in enumerate(pile)]


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])

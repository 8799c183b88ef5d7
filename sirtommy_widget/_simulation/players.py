"""What goes through a batch of deals: a strategy, plain or compiled, or a query about the deck."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import strategies
from .._core.deals import Cards
from .._core.errors import BadInput, MissingExtra, can_import, warn
from .._core.game import store_of
from .._core.history import History
from .._core.position import Position
from .._core.rules import DRAW, STANDARD, Move
from .._core.step import explain
from .._core.strategy import Strategy, play_card
from .._core.words import Message, say
from .asking import Query
from .compiler.program import SCORE_MASK, outcome_of
from .compiler.source import Refused, Unsure
from .deals import Deals, Seeder, seeded
from .plain_loop import deck_player, lists_only_placements
from .runs import interrupts_kept

if TYPE_CHECKING:
    from .compiler.loop import Loop
    from .compiler.program import Program

# In the time that compiling takes, the plain loop plays a good part of this many whole games.
WORTH_COMPILING = {"piles": 100_000, "every move": 10_000, "rating": 500}
CHAMPION_WORTH_COMPILING = 200
GAMES_CHECKED = 200

_compiled_before: set[tuple[Strategy, Position]] = set()  # built-in ones, with their starts
_deals_checked: dict[int, int] = {}  # by the hash of a program, its kind and its start


class Player:
    """Plays a strategy's games. It can be sent to a worker, which then compiles for itself.

    If compiling fails, a player that `is_alone` raises. Any other warns, and plays in plain Python.
    """

    def __init__(
        self,
        strategy: Strategy,
        deals: Deals,
        *,
        compiled: bool | None,
        is_alone: bool = True,
        progress: bool | None = False,
    ) -> None:
        self.strategy, self.compiled = strategy, False
        self._progress = progress
        self.functions = (strategy.function,)
        self._seeder = Seeder(strategy.function)
        self._program: tuple[Program, tuple[object, ...]] | None = None
        self._loop: Loop | None = None
        if compiled and not can_import("numba"):
            raise MissingExtra("extra.numba")
        if not (_repays_compiling(strategy, deals) if compiled is None else compiled):
            return
        try:
            self._compile(deals)
            if not is_built_in(strategy):
                self._check(deals)
            self.compiled = True
        except Refused as refusal:
            cause = (
                Message("compile.at", line=refusal.line, advice=refusal.advice)
                if refusal.line
                else refusal.advice
            )
            if is_alone and compiled and not isinstance(refusal, Unsure):
                raise BadInput("compile.refused", name=strategy.name, cause=cause) from None
            if compiled:
                warn("compile.plays_plainly", name=strategy.name, cause=cause)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_loop": None, "_progress": False}

    def would_gain_by_compiling(self, deals: Deals) -> bool:
        if self.compiled or is_built_in(self.strategy):  # Built-in ones decide by themselves.
            return False
        try:
            return bool(can_import("numba") and self._compile(deals))
        except Refused:
            return False

    def outcomes(self, deals: Deals) -> NDArray[np.int32]:
        if not self.compiled:
            return self._plain_outcomes(deals)
        outcomes = self._compiled_outcomes(deals)
        failed = outcomes < 0
        if failed.any():  # plain Python has the right answer, or a traceback to read
            outcomes[failed] = self._plain_outcomes(replace(deals, numbers=deals.array()[failed]))
        return outcomes & SCORE_MASK if is_built_in(self.strategy) else outcomes

    def one_by_one(self, deals: Deals) -> Callable[[int], int]:
        """From a deal's index to its outcome, in plain Python. Call it within `seeded`."""
        decks, play = deals.ranks().tolist(), deck_player(self.strategy, deals.position)
        can_change = not is_built_in(self.strategy)  # A built-in one needs no checksum.

        def outcome(index: int) -> int:
            choices: list[Move] = []
            try:
                score = play(decks[index], choices)
            except Exception as error:
                history = store_of(deals.game(deals.numbers[index])).history
                explain(error, self._replayed(history, choices, deals), self.strategy)
                raise
            return outcome_of(score, choices, self.strategy) if can_change else score

        return self._seeder.seeding(outcome, deals.seed, deals.numbers)

    def _compile(self, deals: Deals) -> "Loop":
        with interrupts_kept():
            if _is_the_champion(self.strategy, deals):
                from .compiler.jit import champions_loop

                loop = champions_loop(deals.position, self._progress)
            else:
                from .compiler.loop import strategys_loop
                from .compiler.rewriting import program_of

                self._program = self._program or program_of(self.strategy, deals.rules.piles)
                kind = self.strategy.kind
                loop = strategys_loop(*self._program, kind, deals.position, self._progress)
            loop(deals[:0].ranks(compiled=True))
        if is_built_in(self.strategy):
            _compiled_before.add((self.strategy, deals.position))
        self._loop = loop
        return loop

    def _compiled_outcomes(self, deals: Deals) -> NDArray[np.int32]:
        return (self._loop or self._compile(deals))(deals.ranks(compiled=True))

    def _check(self, deals: Deals) -> None:
        """A program is checked in full once. With other numbers, or run again, it gets one deal."""
        assert self._program
        key = hash((self._program[0], self.strategy.kind, deals.position))
        before = _deals_checked.get(key, 0)
        # A rating is asked about many positions at every card, so fewer games show as much.
        wanted = GAMES_CHECKED // (10 if self.strategy.kind == "rating" else 1)
        deals = deals.spread(max(wanted - before, min(1, wanted)))
        if not len(deals):
            return
        plain, compiled = self._plain_outcomes(deals), self._compiled_outcomes(deals)
        differing = deals.array()[(plain != compiled) & (compiled >= 0)]
        if len(differing):
            raise Refused("differs", deal=str(differing[0]))
        if (compiled < 0).all() and not before:
            raise Unsure("always_plain")
        _deals_checked[key] = before + len(deals)

    def _plain_outcomes(self, deals: Deals) -> NDArray[np.int32]:
        with seeded(deals.seed, deals.numbers[0]):
            return np.fromiter(map(self.one_by_one(deals), range(len(deals))), np.int32)

    def _replayed(self, history: History, choices: list[Move], deals: Deals) -> History:
        """The game up to where the strategy failed, which asking it again might not reach."""
        if not lists_only_placements(self.strategy, deals.position):
            return history.pushed_together(choices)
        piles = [move.pile for move in reversed(choices)]
        as_before = replace(self.strategy, function=lambda _: piles.pop())
        while True:
            history = history.pushed(DRAW)
            position = history.layout.position
            if not piles and not position.fits(position.card):
                return history
            turn = play_card(as_before, position)
            history = history.pushed_together(move for move, _ in turn)


class Asker:
    """It goes to the workers in a player's place. Its answer is NaN where `given` is false."""

    def __init__(self, query: Query, stock: Cards = ()) -> None:
        """`stock` has the cards to shuffle, for a query that takes cards."""
        self.query, self._stock = query, stock
        self.functions = query.function, query.given
        self._seeder = Seeder(*self.functions)

    def one_by_one(self, deals: Deals) -> Callable[[int], Any]:
        decks = deals.shuffles_of(self._stock) if self.query.cards else deals.ranks().tolist()
        key = "question.happened_cards" if self.query.cards else "question.happened"

        def answer(index: int) -> object:
            def say_where(error: Exception, _function: object) -> None:
                deal, shown = str(deals.numbers[index]), str(deck)
                error.add_note(say(key, deal=deal, ranks=shown, cards=shown))

            found = self.query.answer(deck := tuple(decks[index]), say_where)
            return np.nan if found is None else found

        return self._seeder.seeding(answer, deals.seed, deals.numbers)


def scores_in(outcomes: NDArray[np.integer[Any]]) -> NDArray[np.int16]:
    scores = outcomes.astype(np.int16)
    scores &= SCORE_MASK
    return scores


def is_built_in(strategy: Strategy) -> bool:
    return getattr(strategies, strategy.name, None) is strategy.function


def _is_the_champion(strategy: Strategy, deals: Deals) -> bool:
    return strategy.function is strategies.champion and deals.rules == STANDARD


def _repays_compiling(strategy: Strategy, deals: Deals) -> bool:
    if not is_built_in(strategy):
        return False
    enough = WORTH_COMPILING[strategy.kind]
    if _is_the_champion(strategy, deals):
        enough = CHAMPION_WORTH_COMPILING
    whole_games = len(deals) * deals.position.stock_size / deals.rules.cards
    is_worth_it = whole_games >= enough or (strategy, deals.position) in _compiled_before
    return is_worth_it and can_import("numba")

"""A strategy made ready to play batches of deals, plainly or compiled."""

from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import strategies
from .._compiler.source import Refused, Unsure
from .._errors import BadInput, MissingExtra, warn
from .._game.game import store_of
from .._game.history import History
from .._game.step import explain
from .._game.strategy import Strategy, play_card
from .._language import Message
from .._rules.moves import DRAW, Move
from .._rules.position import Position
from .._rules.rules import STANDARD
from .deals import Deals
from .interrupts import interrupts_kept
from .plain_loop import deck_player, lists_only_placements
from .randomness import Seeder

if TYPE_CHECKING:
    from .._compiler.loop import Loop
    from .._compiler.program import Program

# In the time that compiling takes, the plain loop plays a good part of this many whole games.
WORTH_COMPILING = {"piles": 100_000, "every move": 10_000}
CHAMPION_WORTH_COMPILING = 200
GAMES_CHECKED = 200

_compiled_before: set[tuple[Strategy, Position]] = set()  # built-in ones, with their starts


class Player:
    """It can be sent to a worker, which then compiles for itself.

    One that `is_alone` raises if it cannot be compiled. Among others, it warns and plays plainly.
    """

    def __init__(
        self, strategy: Strategy, deals: Deals, *, compiled: bool | None, is_alone: bool = True
    ) -> None:
        self.strategy, self.compiled = strategy, False
        self._seeder = Seeder()
        self._program: tuple[Program, tuple[object, ...]] | None = None
        self._loop: Loop | None = None
        if compiled and not find_spec("numba"):
            raise MissingExtra("extra.numba")
        if not (_repays_compiling(strategy, deals) if compiled is None else compiled):
            return
        try:
            self._compile(deals)
            self._check(deals.spread(0 if _is_built_in(strategy) else GAMES_CHECKED))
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
        return vars(self) | {"_loop": None}

    def would_gain_by_compiling(self, deals: Deals) -> bool:
        if self.compiled or _is_built_in(self.strategy):  # those weigh it for themselves
            return False
        try:
            return bool(find_spec("numba") and self._compile(deals))
        except Refused:
            return False

    def scores(self, deals: Deals) -> NDArray[np.int16]:
        if not self.compiled:
            return self._plain_scores(deals)
        scores = self._compiled_scores(deals)
        failed = scores < 0
        if failed.any():  # plain Python has the right answer, or a traceback to read
            scores[failed] = self._plain_scores(replace(deals, numbers=deals.array()[failed]))
        return scores

    def _compile(self, deals: Deals) -> "Loop":
        with interrupts_kept():
            from .._compiler.loop import champions_loop, strategys_loop
            from .._compiler.rewriting import program_of

            if _is_the_champion(self.strategy, deals):
                loop = champions_loop(deals.position)
            else:
                self._program = self._program or program_of(self.strategy, deals.rules.piles)
                loop = strategys_loop(*self._program, self.strategy.kind, deals.position)
            loop(deals[:0].ranks(compiled=True))
        if _is_built_in(self.strategy):
            _compiled_before.add((self.strategy, deals.position))
        self._loop = loop
        return loop

    def _compiled_scores(self, deals: Deals) -> NDArray[np.int16]:
        return (self._loop or self._compile(deals))(deals.ranks(compiled=True))

    def _check(self, deals: Deals) -> None:
        if not len(deals):
            return
        plain, compiled = self._plain_scores(deals), self._compiled_scores(deals)
        differing = deals.array()[(plain != compiled) & (compiled >= 0)]
        if len(differing):
            raise Refused("differs", deal=str(differing[0]))
        if (compiled < 0).all():
            raise Unsure("always_plain")

    def _plain_scores(self, deals: Deals) -> NDArray[np.int16]:
        decks, play = deals.ranks().tolist(), deck_player(self.strategy, deals.position)

        def score(index: int) -> int:
            choices: list[Move] = []
            try:
                return play(decks[index], choices)
            except Exception as error:
                history = store_of(deals.game(deals.numbers[index])).history
                explain(error, self._replayed(history, choices, deals), self.strategy)
                raise

        return np.array(self._seeder.answers(score, deals.seed, deals.numbers), np.int16)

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


def _is_built_in(strategy: Strategy) -> bool:
    return getattr(strategies, strategy.name, None) is strategy.function


def _is_the_champion(strategy: Strategy, deals: Deals) -> bool:
    return strategy.function is strategies.champion and deals.rules == STANDARD


def _repays_compiling(strategy: Strategy, deals: Deals) -> bool:
    if not _is_built_in(strategy):
        return False
    enough = WORTH_COMPILING[strategy.kind]
    if _is_the_champion(strategy, deals):
        enough = CHAMPION_WORTH_COMPILING
    whole_games = len(deals) * deals.position.stock_size / deals.rules.cards
    is_worth_it = whole_games >= enough or (strategy, deals.position) in _compiled_before
    return is_worth_it and bool(find_spec("numba"))

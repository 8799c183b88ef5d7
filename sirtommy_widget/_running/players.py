"""A strategy made ready to play batches of deals, plainly or compiled."""

from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import strategies
from .._errors import BadInput, MissingExtra
from .._game.game import store_of
from .._game.history import History
from .._game.step import explain
from .._game.strategy import Strategy, play_card
from .._rules.moves import DRAW, Move
from .._rules.rules import STANDARD, Rules
from .deals import Deals
from .plain_loop import play_deck

if TYPE_CHECKING:
    from .._compiler.loop import Loop

# Compiling takes some seconds, in which the plain loop plays a good part of this many games.
WORTH_COMPILING = 100_000
CHAMPION_WORTH_COMPILING = 2000
GAMES_CHECKED = 200

_built_in_loops: dict[tuple[Strategy, Rules], "Loop"] = {}


class Player:
    """It can be sent to a worker, which then compiles for itself."""

    def __init__(self, strategy: Strategy, deals: Deals, *, compiled: bool | None) -> None:
        self.strategy = strategy
        self._loop: Loop | None = None
        if compiled and not find_spec("numba"):
            raise MissingExtra("extra.numba")
        self.compiled = _repays_compiling(strategy, deals) if compiled is None else compiled
        if self.compiled:
            self._check(deals[: 0 if _is_built_in(strategy) else GAMES_CHECKED])

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_loop": None}

    def scores(self, deals: Deals) -> NDArray[np.int16]:
        if not self.compiled:
            return self._plain_scores(deals)
        from .._compiler.loop import FAILED, compiled_shuffle

        if self._loop is None:
            self._loop = _compiled_loop(self.strategy, deals.rules)
        decks = (
            deals.ranks() if deals.lists_orders else compiled_shuffle(deals.rules)(deals.array())
        )
        try:
            scores = self._loop(decks)
            if FAILED not in scores:
                return scores
        except Exception:
            pass  # the plain loop fails in the same place, and with a traceback to read
        return self._plain_scores(deals)

    def _check(self, deals: Deals) -> None:
        differing = deals.array()[self._plain_scores(deals) != self.scores(deals)]
        if len(differing):
            raise BadInput("compile.differs", name=self.strategy.name, deal=str(differing[0]))

    def _plain_scores(self, deals: Deals) -> NDArray[np.int16]:
        scores = np.empty(len(deals), np.int16)
        for index, deck in enumerate(deals.ranks().tolist()):
            choices: list[Move] = []
            try:
                scores[index] = play_deck(self.strategy, deck, deals.rules, choices)
            except Exception as error:
                history = store_of(deals.game(deals.numbers[index])).history
                explain(error, self._replayed(history, choices), self.strategy)
                raise
        return scores

    def _replayed(self, history: History, choices: list[Move]) -> History:
        """The game up to where the strategy failed, which asking it again might not reach."""
        if self.strategy.kind == "every move":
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


def _compiled_loop(strategy: Strategy, rules: Rules) -> "Loop":
    """Only a built-in strategy's loop is kept, since a user's may read globals that change."""
    from .._compiler.loop import compile_loop

    if not _is_built_in(strategy):
        return compile_loop(strategy, rules)
    if (strategy, rules) not in _built_in_loops:
        _built_in_loops[strategy, rules] = compile_loop(strategy, rules)
    return _built_in_loops[strategy, rules]


def _is_built_in(strategy: Strategy) -> bool:
    return getattr(strategies, strategy.name, None) is strategy.function


def _repays_compiling(strategy: Strategy, deals: Deals) -> bool:
    if not (_is_built_in(strategy) and find_spec("numba")):
        return False
    is_champion = strategy.function is strategies.champion and deals.rules == STANDARD
    if strategy.kind == "every move" and not is_champion:
        return False
    enough = CHAMPION_WORTH_COMPILING if is_champion else WORTH_COMPILING
    return len(deals) >= enough or (strategy, deals.rules) in _built_in_loops

"""A strategy made ready to play batches of deals, plainly or compiled."""

from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import strategies
from .._errors import BadInput, MissingExtra
from .._game.history import History
from .._game.step import explain
from .._game.strategy import Strategy, decides_every_move, name_of, play_card
from .._rules.moves import DRAW, Move
from .._rules.rules import STANDARD, Rules
from .deals import Deals
from .plain_loop import play_deck

# Compiling takes some seconds, in which the plain loop plays a good part of this many games.
WORTH_COMPILING = 100_000
CHAMPION_WORTH_COMPILING = 2000
GAMES_CHECKED = 200

_built_in_loops: dict[tuple[Strategy, Rules], Any] = {}


class Player:
    """It can be sent to a worker, which then compiles for itself."""

    def __init__(self, strategy: Strategy, deals: Deals, compiled: bool | None) -> None:
        self.strategy = strategy
        self._loop: Any = None
        if compiled and not find_spec("numba"):
            raise MissingExtra("extra.numba")
        self.compiled = _repays_compiling(strategy, deals) if compiled is None else compiled
        if self.compiled:
            first = deals[: 0 if _is_built_in(strategy) else GAMES_CHECKED]
            self._check(first, self._plain_scores(first))

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_loop": None}

    def scores(self, deals: Deals) -> NDArray[np.int16]:
        if not self.compiled:
            return self._plain_scores(deals)
        from .compiled_loop import FAILED, compile_loop, decks_of

        if self._loop is None and _is_built_in(self.strategy):
            key = (self.strategy, deals.rules)
            self._loop = _built_in_loops[key] = _built_in_loops.get(key) or compile_loop(*key)
        self._loop = self._loop or compile_loop(self.strategy, deals.rules)
        decks = decks_of(deals)
        try:
            scores: NDArray[np.int16] = self._loop(decks)
            if FAILED not in scores:
                return scores
        except Exception:
            pass  # the plain loop fails in the same place, and with a traceback to read
        return self._plain_scores(deals)

    def _check(self, deals: Deals, expected: NDArray[np.int16]) -> None:
        for deal in deals.array()[self.scores(deals) != expected]:
            raise BadInput("compile.differs", name=name_of(self.strategy), deal=str(deal))

    def _plain_scores(self, deals: Deals) -> NDArray[np.int16]:
        scores = np.empty(len(deals), np.int16)
        for index, deck in enumerate(deals.ranks().tolist()):
            choices: list[Move] = []
            try:
                scores[index] = play_deck(self.strategy, deck, deals.rules, choices)
            except Exception as error:
                history = deals.game(deals.numbers[index])._history
                explain(error, self._replayed(history, choices), self.strategy)
                raise
        return scores

    def _replayed(self, history: History, choices: list[Move]) -> History:
        """The game up to where the strategy failed, which asking it again might not reach."""
        if decides_every_move(self.strategy):
            return history.pushed_together(choices)
        piles = [move.pile for move in reversed(choices)]
        while True:
            history = history.pushed(DRAW)
            position = history.layout.position
            if not piles and not position.fits(position.card):
                return history
            turn = play_card(lambda _: piles.pop(), position)
            history = history.pushed_together(move for move, _ in turn)


def _is_built_in(strategy: Strategy) -> bool:
    return getattr(strategies, name_of(strategy), None) is strategy


def _repays_compiling(strategy: Strategy, deals: Deals) -> bool:
    if not (_is_built_in(strategy) and find_spec("numba")):
        return False
    is_champion = strategy is strategies.champion and deals.rules == STANDARD
    if decides_every_move(strategy) and not is_champion:
        return False
    enough = CHAMPION_WORTH_COMPILING if is_champion else WORTH_COMPILING
    return len(deals) >= enough or (strategy, deals.rules) in _built_in_loops

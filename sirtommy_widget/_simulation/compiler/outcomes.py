"""A game's outcome is one number: its score, and above that a checksum of the strategy's choices.

By it, a game that is played again is known to be the game that was counted.
"""

from collections.abc import Iterable

from ..._champion.state import BUILD, BUILD_TOP
from ..._game.strategy import Strategy
from ..._rules.moves import Move

SCORE_BITS = 6
SCORE_MASK = 2**SCORE_BITS - 1

_FACTOR, _CHECKSUM_MASK = 1_000_003, 2**25 - 1  # an outcome fits an int32


def with_move(checksum: int, code: int) -> int:
    return (checksum * _FACTOR + code + 1) & _CHECKSUM_MASK


def outcome_of(score: int, moves: Iterable[Move], strategy: Strategy) -> int:
    checksum, chooses_builds = 0, strategy.kind != "piles"
    for move in moves:
        if move.kind == "place":
            checksum = with_move(checksum, move.pile or 0)
        elif chooses_builds and move.kind == "build":
            checksum = with_move(checksum, BUILD if move.pile is None else BUILD_TOP + move.pile)
    return checksum << SCORE_BITS | score

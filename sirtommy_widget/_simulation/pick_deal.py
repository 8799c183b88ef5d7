"""Picks deals by how hard they are. A deal's grade says which of the built-in players win it."""

import random
from typing import Literal

from .._base.errors import BadInput, quoted, whole_number
from .._game.strategy import StrategyFunction, resolved
from .._rules.deals import LAST_DEAL, SHORT_DEALS, dealt_deck
from .._rules.position import opening_position
from .._rules.rules import STANDARD
from ..strategies import champion, closest, king_pile, least_buried, patient
from .running.plain_loop import deck_player

# Whether each player must win. The quickest to ask come first.
GRADES: dict[str, dict[StrategyFunction, bool]] = {
    "easy": {closest: True, king_pile: True, patient: True},
    "medium": {closest: False, king_pile: False, least_buried: False, patient: True},
    "hard": {closest: False, king_pile: False, least_buried: False, patient: False, champion: True},
}


def pick_deal(difficulty: Literal["easy", "medium", "hard"], seed: int | None = None) -> int:
    """Pick the number of a deal that is known to be winnable under the standard rules.

    Args:
        difficulty: An "easy" deal is won by the traditional advice. A "medium" one is won only by
            holding cards back, as `patient` does. A "hard" one is won only by the champion.
        seed: A number that fixes which deal is picked.

    >>> st.Game(st.pick_deal("easy")).finish(st.strategies.closest).status
    'won'
    """
    if not isinstance(difficulty, str) or difficulty not in GRADES:
        choices = list(map(repr, GRADES))
        raise BadInput(
            "settings.choice", name="difficulty", value=quoted(difficulty), choices=choices
        )
    numbers = random.Random(None if seed is None else whole_number("seed", seed, 0, LAST_DEAL))
    start = opening_position(STANDARD)
    players = {
        deck_player(resolved(each), start): wins for each, wins in GRADES[difficulty].items()
    }
    while True:
        deal = numbers.randint(1, SHORT_DEALS)
        deck = [card.rank for card in dealt_deck(deal, STANDARD)]
        if all((play(deck, []) == STANDARD.cards) == wins for play, wins in players.items()):
            return deal

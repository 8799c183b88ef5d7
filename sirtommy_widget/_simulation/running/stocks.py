"""The cards that an experiment shuffles."""

from dataclasses import replace

from ..._base.errors import BadInput, WrongType, quoted
from ..._game.game import Game, store_of
from ..._rules.layout import Layout
from ..._rules.position import Position
from ..._rules.rules import STANDARD, Rules, ordered_deck


def layout_to_reshuffle(start: object, rules: Rules) -> Layout | None:
    """The layout of `start=`, with its stock put in the deck's order."""
    if start is None:
        return None
    if not isinstance(start, Game | Position):
        raise WrongType("experiment.not_a_start", value=quoted(start))
    game = start if isinstance(start, Game) else Game.from_position(start)
    if rules not in (STANDARD, game.rules):
        raise BadInput("experiment.other_rules", rules=repr(game.rules))
    layout = store_of(game).history.layout
    unseen = tuple(card for card in ordered_deck(game.rules) if card in layout.stock)
    return replace(layout, stock=unseen)

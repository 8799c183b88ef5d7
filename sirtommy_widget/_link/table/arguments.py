"""Checks what a table is given, before any widget is made."""

from collections.abc import Mapping
from difflib import get_close_matches

from ..._base.errors import BadInput, WrongType, quoted
from ..._game.game import Game, game_of
from ..._rules.deals import Deal
from ..._rules.rules import STANDARD, Rules
from .assignment import Assignment
from .settings import Settings


def game_for(
    game: object, deal: Deal | None, rules: Rules | None, deals: object
) -> tuple[Game, Assignment | None]:
    if game is not None and not isinstance(game, Game):
        raise WrongType("settings.not_a_game", value=quoted(game))
    if deals is not None and (game is not None or deal is not None):
        raise BadInput("settings.deals_alone")
    if game is not None and (deal is not None or rules is not None):
        raise BadInput("settings.game_and_deal")
    if game is None:
        game = Game(deal, rules=STANDARD if rules is None else rules)
    if deals is None:
        return game, None
    assignment = Assignment(deals, game.rules)
    return game_of(next(iter(assignment.games.values()))), assignment


def check_settings(settings: Mapping[str, object]) -> None:
    """Refuse a mistyped keyword, for which traitlets would only warn, or a wrong value."""
    own = Settings.class_trait_names()
    known = ["deal", "deals", "rules", *own, "layout"]
    for name, value in settings.items():
        if name not in known:
            choices = get_close_matches(name, known, 1) or known
            raise WrongType("settings.unknown", name=name, choices=choices)
        if name in own:
            setattr(Settings(), name, value)


def check_attribute(name: str) -> None:
    """Refuse a name that is no setting, since giving it a value would silently do nothing."""
    if name in ("rules", "deals"):
        raise BadInput(f"settings.{name}_fixed")
    if not name.startswith("_"):
        check_settings({name: None})

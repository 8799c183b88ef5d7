"""A table's switches. They are plain traits, so `observe` and `link` work on them."""

from typing import get_args

import traitlets
from traitlets.utils.bunch import Bunch

from ..._base.errors import BadInput, WrongType, quoted
from ..._base.language import checked_language
from ..._game.strategy import check_function
from .protocol import Panel


# Colab's traitlets takes no type arguments.
class Switch(traitlets.Bool):  # type: ignore[type-arg]
    def validate(self, obj: object, value: object) -> bool:
        if value not in (True, False):
            raise WrongType("settings.switch", name=self.name, value=quoted(value))
        return bool(value)


class Choice(traitlets.TraitType):  # type: ignore[type-arg]
    def __init__(self, *choices: str | None) -> None:
        super().__init__(choices[0], allow_none=None in choices)
        self.choices = choices

    def validate(self, obj: object, value: object) -> object:
        if value not in self.choices:
            choices = list(map(repr, self.choices))
            raise BadInput("settings.choice", name=self.name, value=quoted(value), choices=choices)
        return value


class Settings(traitlets.HasTraits):
    auto_draw = Switch(default_value=True).tag(player_may_set=True)
    auto_build = Switch(default_value=True).tag(player_may_set=True)
    undo = Switch(default_value=True)
    hints = Switch(default_value=True)
    chance_bar = Switch(default_value=False).tag(player_may_set=True)
    deadlines = Switch(default_value=False).tag(player_may_set=True)
    odds = Choice("shown", "covered", "hidden")
    language = traitlets.Any(None).tag(player_may_set=True)
    panel = Choice(None, *get_args(Panel)).tag(player_may_set=True)
    strategy = traitlets.Any(None)
    preview = Switch(default_value=True)

    # The browser may set these as the player last had them, until somebody chooses here.
    _unchosen: tuple[str, ...] = ("auto_draw", "auto_build", "chance_bar", "deadlines", "language")

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in self._unchosen:
            self._unchosen = tuple(other for other in self._unchosen if other != name)

    @traitlets.validate("strategy")
    def _check_strategy(self, proposal: Bunch) -> object:
        if proposal.value is not None:
            check_function(proposal.value)
        return proposal.value

    @traitlets.validate("language")
    def _check_language(self, proposal: Bunch) -> str | None:
        return None if proposal.value is None else checked_language(proposal.value)


def unchosen(settings: Settings) -> list[str]:
    return list(settings._unchosen)  # noqa: SLF001

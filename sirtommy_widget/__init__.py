"""Sir Tommy, the patience game, as a Jupyter widget and a Python model."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import strategies
from ._errors import IllegalMove, SirTommyError, set_language
from ._game.game import Game
from ._game.hand_in import hand_in
from ._game.strategy import every_move
from ._pickles.old_modules import serve_old_modules as _serve_old_modules
from ._rules.cards import Card
from ._rules.moves import Move
from ._rules.pickling import _restore as _restore  # the one name that pickles hold
from ._rules.position import Position
from ._rules.rules import Rules

if TYPE_CHECKING:
    from . import odds
    from . import types as types
    from ._analysis.advice import advise
    from ._analysis.review import review
    from ._analysis.solver import solve
    from ._lessons.checks import check
    from ._marking.collect import collect
    from ._questions.calls import chance, compare, sample, simulate
    from ._questions.diagnosis import diagnose
    from ._questions.difficulty import pick_deal
    from ._tournament.race import tournament
    from ._widget.table import SirTommy

__version__ = "0.1.0"
__all__ = [
    "Card",
    "Game",
    "IllegalMove",
    "Move",
    "Position",
    "Rules",
    "SirTommy",
    "SirTommyError",
    "advise",
    "chance",
    "check",
    "collect",
    "compare",
    "diagnose",
    "every_move",
    "hand_in",
    "odds",
    "pick_deal",
    "review",
    "sample",
    "set_language",
    "simulate",
    "solve",
    "strategies",
    "tournament",
]

# These need NumPy or Jupyter, so they load when first used. `types` is not in `__all__`, where
# a star import would have it hide the standard module.
_LAZY = {
    "SirTommy": "._widget.table",
    "advise": "._analysis.advice",
    "chance": "._questions.calls",
    "check": "._lessons.checks",
    "collect": "._marking.collect",
    "compare": "._questions.calls",
    "diagnose": "._questions.diagnosis",
    "pick_deal": "._questions.difficulty",
    "review": "._analysis.review",
    "sample": "._questions.calls",
    "simulate": "._questions.calls",
    "solve": "._analysis.solver",
    "tournament": "._tournament.race",
}

_serve_old_modules()

if not TYPE_CHECKING:  # so that a type checker still catches a mistyped name

    def __getattr__(name: str) -> object:
        if name in ("odds", "types"):
            return import_module(f".{name}", __name__)
        if name in _LAZY:
            return getattr(import_module(_LAZY[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "types"]

"""Sir Tommy, the patience game, as a Jupyter widget and a Python model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import strategies
from ._errors import IllegalMove, set_language
from ._game.game import Game
from ._game.strategy import every_move
from ._rules.cards import Card
from ._rules.moves import Move
from ._rules.position import Position
from ._rules.rules import Rules

if TYPE_CHECKING:
    from . import odds
    from ._analysis.advice import advise
    from ._analysis.review import review
    from ._analysis.solver import solve
    from ._classroom.classwork import collect
    from ._experiments.comparison import compare
    from ._experiments.questions import chance, sample
    from ._experiments.results import simulate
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
    "advise",
    "chance",
    "collect",
    "compare",
    "every_move",
    "odds",
    "review",
    "sample",
    "set_language",
    "simulate",
    "solve",
    "strategies",
]

# These need NumPy or Jupyter, so they load when first used.
_LAZY = {
    "chance": "._experiments.questions",
    "collect": "._classroom.classwork",
    "odds": ".odds",
    "sample": "._experiments.questions",
    "advise": "._analysis.advice",
    "review": "._analysis.review",
    "solve": "._analysis.solver",
    "SirTommy": "._widget.table",
    "compare": "._experiments.comparison",
    "simulate": "._experiments.results",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_LAZY[name], __name__)
    return module if _LAZY[name] == f".{name}" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__

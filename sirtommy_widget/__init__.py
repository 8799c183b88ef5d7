"""Sir Tommy, the patience game, as a Jupyter widget and a Python model."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._errors import IllegalMove, set_language
from ._game.game import Game
from ._rules.cards import Card
from ._rules.moves import Move
from ._rules.position import Position
from ._rules.rules import Rules

if TYPE_CHECKING:
    from ._widget.table import SirTommy

__version__ = "0.1.0"
__all__ = ["Card", "Game", "IllegalMove", "Move", "Position", "Rules", "SirTommy", "set_language"]

# These need NumPy or Jupyter, so they load when first used.
_LAZY = {"SirTommy": "._widget.table"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_LAZY[name], __name__)
    return module if _LAZY[name] == f".{name}" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__

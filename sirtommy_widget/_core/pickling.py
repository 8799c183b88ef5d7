"""Makes an object pickle as `sirtommy_widget._restore(kind, version, data)`.

That one name never changes, so every class is free to move. The kinds and the names of their fields
are a stored format. The results of simulations need NumPy, so their data is in another module,
which loads only for them.
"""

import copyreg
import sys
from dataclasses import asdict
from typing import Any

from .cards import Card
from .deals import Layout
from .errors import BadInput
from .game import Game
from .position import Position
from .rules import Move, Rules
from .strategy import Strategy

VERSION = 1

_MADE_FROM_FIELDS = {"Card": Card, "Move": Move, "Position": Position, "Rules": Rules}


def as_plain_data(thing: Any, _protocol: object = None) -> tuple[Any, ...]:
    """Say how to pickle it. The class of a result takes this as its `__reduce_ex__`."""
    if isinstance(thing, Game):
        data = thing.__getstate__()
    elif isinstance(thing, Position):
        data = thing._asdict()
    elif isinstance(thing, Card | Move | Rules):
        data = asdict(thing)
    else:
        from .._simulation.pickled_results import data_of

        data = data_of(thing)
    return _restore, (type(thing).__name__, VERSION, data)


def _restore(kind: str, version: int, data: dict[str, Any]) -> object:
    if version > VERSION:
        raise BadInput("input.newer_pickle")
    if kind == "Game":
        game = Game.__new__(Game)
        game.__setstate__(data)
        return game
    if kind in _MADE_FROM_FIELDS:
        return _MADE_FROM_FIELDS[kind](**data)
    from .._simulation.pickled_results import result_from

    return result_from(kind, data)


_restore.__module__ = "sirtommy_widget"

for _kind in (Game, *_MADE_FROM_FIELDS.values()):
    copyreg.pickle(_kind, as_plain_data)

# The first releases pickled classes under the names of modules that are gone. This module answers
# to all those names, as `posixpath` answers to `os.path`.
_OLD_PACKAGES = {
    "_experiments": ("comparison", "deals", "questions", "results", "run"),
    "_game": ("game", "strategy"),
    "_questions": ("answers", "comparison", "difference", "results"),
    "_rules": ("cards", "layout", "moves", "position", "rules"),
    "_running": ("deals", "options"),
}
for _package, _modules in _OLD_PACKAGES.items():
    for _name in (_package, *(f"{_package}.{module}" for module in _modules)):
        sys.modules[f"sirtommy_widget.{_name}"] = sys.modules[__name__]

__all__ = ["Layout", "Strategy", "as_plain_data"]  # Old pickles look for the first two here.


def __getattr__(name: str) -> type:
    """Give the class of a result that an old pickle names."""
    if name[:1].isupper():
        from .._simulation.pickled_results import OLD_CLASSES

        if name in OLD_CLASSES:
            return OLD_CLASSES[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

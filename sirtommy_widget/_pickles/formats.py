"""The plain data in a pickle. The names of its kinds and of their fields are a stored format."""

from dataclasses import fields
from typing import Any

from .._base.errors import BadInput
from .._game.game import Game
from .._rules.cards import Card
from .._rules.moves import Move
from .._rules.position import Position
from .._rules.rules import Rules

VERSION = 1

_MADE_FROM_FIELDS = {"Card": Card, "Move": Move, "Position": Position, "Rules": Rules}


def stored(thing: Any) -> tuple[str, int, dict[str, Any]]:
    kind = type(thing).__name__
    if isinstance(thing, Game):
        return kind, VERSION, thing.__getstate__()
    if isinstance(thing, Position):
        return kind, VERSION, thing._asdict()
    if kind in _MADE_FROM_FIELDS:
        return kind, VERSION, {each.name: getattr(thing, each.name) for each in fields(thing)}
    from .results import data_of  # loads NumPy

    return kind, VERSION, data_of(thing)


def restored(kind: str, version: int, data: dict[str, Any]) -> object:
    if version > VERSION:
        raise BadInput("input.newer_pickle")
    if kind == "Game":
        game = Game.__new__(Game)
        game.__setstate__(data)
        return game
    if kind in _MADE_FROM_FIELDS:
        return _MADE_FROM_FIELDS[kind](**data)
    from .results import result_from

    return result_from(kind, data)

"""Sir Tommy, the patience game, as a Jupyter widget and a Python model."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import strategies
from ._core.cards import Card
from ._core.errors import IllegalMove, SirTommyError
from ._core.game import Game
from ._core.hand_in import hand_in
from ._core.language import set_language
from ._core.pickling import _restore as _restore  # Pickles hold this name.
from ._core.position import Position
from ._core.rules import Move, Rules
from ._core.strategy import every_move, rating
from ._simulation.registration import RegisteringSpec as _RegisteringSpec

if TYPE_CHECKING:
    from . import odds
    from . import types as types
    from ._core.figures import Figure
    from ._hosts.lessons import check
    from ._hosts.notebook import SirTommy
    from ._hosts.room.room import Room
    from ._players.coach.advice import advise
    from ._players.coach.review import review
    from ._players.solver import solve
    from ._simulation.calls import chance, compare, sample, simulate
    from ._simulation.diagnosis import diagnose
    from ._simulation.plain_loop import pick_deal
    from ._simulation.tune import tune
    from ._work.course import worksheet
    from ._work.experiment import Experiment
    from ._work.marking.classwork import collect
    from ._work.marking.gradebook import Gradebook
    from ._work.puzzle import puzzle
    from ._work.question import Question
    from ._work.rule_bench import RuleBench
    from ._work.tournament.race import tournament
    from ._work.worksheet import Note, Worksheet

__version__ = "0.3.0"
__all__ = [
    "Card",
    "Experiment",
    "Figure",
    "Game",
    "Gradebook",
    "IllegalMove",
    "Move",
    "Note",
    "Position",
    "Question",
    "Room",
    "RuleBench",
    "Rules",
    "SirTommy",
    "SirTommyError",
    "Worksheet",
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
    "puzzle",
    "rating",
    "review",
    "sample",
    "set_language",
    "simulate",
    "solve",
    "strategies",
    "tournament",
    "tune",
    "worksheet",
]

# These need NumPy or Jupyter, so they load when first used. `types` is not in `__all__`, where
# a star import would have it hide the standard module.
_LAZY = {
    "Experiment": "._work.experiment",
    "Figure": "._core.figures",
    "Gradebook": "._work.marking.gradebook",
    "Question": "._work.question",
    "Room": "._hosts.room.room",
    "RuleBench": "._work.rule_bench",
    "SirTommy": "._hosts.notebook",
    "Note": "._work.worksheet",
    "Worksheet": "._work.worksheet",
    "advise": "._players.coach.advice",
    "chance": "._simulation.calls",
    "check": "._hosts.lessons",
    "collect": "._work.marking.classwork",
    "compare": "._simulation.calls",
    "diagnose": "._simulation.diagnosis",
    "pick_deal": "._simulation.plain_loop",
    "puzzle": "._work.puzzle",
    "review": "._players.coach.review",
    "sample": "._simulation.calls",
    "simulate": "._simulation.calls",
    "solve": "._players.solver",
    "tournament": "._work.tournament.race",
    "tune": "._simulation.tune",
    "worksheet": "._work.course",
}

__spec__.__class__ = _RegisteringSpec

if not TYPE_CHECKING:  # so that a type checker still catches a mistyped name

    def __getattr__(name: str) -> object:
        if name in ("odds", "types"):
            return import_module(f".{name}", __name__)
        if name in _LAZY:
            return getattr(import_module(_LAZY[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "types"]

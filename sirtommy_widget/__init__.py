"""Sir Tommy, the patience game, as a Jupyter widget and a Python model."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import strategies
from ._base.errors import IllegalMove, SirTommyError
from ._base.language import set_language
from ._game.game import Game
from ._game.hand_in import hand_in
from ._game.strategy import every_move
from ._pickles.old_modules import serve_old_modules as _serve_old_modules
from ._rules.cards import Card
from ._rules.moves import Move
from ._rules.pickling import _restore as _restore  # the one name that pickles hold
from ._rules.position import Position
from ._rules.rules import Rules
from ._simulation.environment.registration import offer_environment as _offer_environment

if TYPE_CHECKING:
    from . import odds
    from . import types as types
    from ._classroom.lessons.checks import check
    from ._classroom.marking.collect import collect
    from ._classroom.room.room import Room
    from ._classroom.tournament.race import tournament
    from ._coach.advice import advise
    from ._coach.review import review
    from ._display.figures import Figure
    from ._game.rating import rating
    from ._simulation.experiments.calls import chance, compare, sample, simulate
    from ._simulation.experiments.diagnosis import diagnose
    from ._simulation.pick_deal import pick_deal
    from ._simulation.tuning.tune import tune
    from ._solver.solver import solve
    from ._widget.table import SirTommy
    from ._worksheets.experiment import Experiment
    from ._worksheets.puzzle import puzzle
    from ._worksheets.question import Question
    from ._worksheets.school.course import worksheet
    from ._worksheets.worksheet import Worksheet

__version__ = "0.2.0"
__all__ = [
    "Card",
    "Experiment",
    "Figure",
    "Game",
    "IllegalMove",
    "Move",
    "Position",
    "Question",
    "Room",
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
    "Experiment": "._worksheets.experiment",
    "Figure": "._display.figures",
    "Question": "._worksheets.question",
    "Room": "._classroom.room.room",
    "SirTommy": "._widget.table",
    "Worksheet": "._worksheets.worksheet",
    "advise": "._coach.advice",
    "chance": "._simulation.experiments.calls",
    "check": "._classroom.lessons.checks",
    "collect": "._classroom.marking.collect",
    "compare": "._simulation.experiments.calls",
    "diagnose": "._simulation.experiments.diagnosis",
    "pick_deal": "._simulation.pick_deal",
    "puzzle": "._worksheets.puzzle",
    "rating": "._game.rating",
    "review": "._coach.review",
    "sample": "._simulation.experiments.calls",
    "simulate": "._simulation.experiments.calls",
    "solve": "._solver.solver",
    "tournament": "._classroom.tournament.race",
    "tune": "._simulation.tuning.tune",
    "worksheet": "._worksheets.school.course",
}

_serve_old_modules()
_offer_environment()

if not TYPE_CHECKING:  # so that a type checker still catches a mistyped name

    def __getattr__(name: str) -> object:
        if name in ("odds", "types"):
            return import_module(f".{name}", __name__)
        if name in _LAZY:
            return getattr(import_module(_LAZY[name], __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "types"]

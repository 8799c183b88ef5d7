"""What a table is given: its switches, and the deals of an assignment."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import get_args

import traitlets
from traitlets.utils.bunch import Bunch

from ..._core.deals import Deal, canonical_deal
from ..._core.errors import BadInput, WrongType, quoted
from ..._core.game import Game, game_of
from ..._core.hand_in import write_line
from ..._core.history import History
from ..._core.language import checked_language
from ..._core.record import start_in, write_record
from ..._core.rules import STANDARD, Rules
from ..._core.strategy import check_function
from ..._work.work import counted_games
from ..copies import Copies
from . import protocol
from .keeping import redo_record
from .protocol import Mode, Panel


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
    """The switches are plain traits, so `observe` and `link` work on them."""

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


MOST_DEALS = 20
STORED_VERSION = 1


class Assignment:
    """A deal is handed in as it first ended. What is played on it afterwards is practice."""

    def __init__(self, deals: object, rules: Rules) -> None:
        if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
            raise WrongType("assignment.deals", most=MOST_DEALS)
        given = list(islice(deals, MOST_DEALS + 1))
        numbers = list(map(canonical_deal, given))
        if not 0 < len(set(numbers)) == len(numbers) <= MOST_DEALS:
            raise BadInput("assignment.deals", most=MOST_DEALS)
        self.name: str | None = None
        self.copies = Copies()
        self.rules = rules
        self.games: dict[Deal, History] = {
            number: History.of_deal(deal, rules)
            for number, deal in zip(numbers, given, strict=True)
        }

    @property
    def game_to_play(self) -> History:
        """The first game that is not over, or else the last."""
        games = list(self.games.values())
        return next((game for game in games if not game.is_over), games[-1])

    @property
    def begun(self) -> list[History]:
        return [game for game in self.games.values() if game.line]

    def is_set(self, history: History) -> bool:
        return history.deal in self.games and history.rules == self.rules

    def follow(self, history: History) -> None:
        if history.deal is None or not self.is_set(history):
            return
        known = self.games[history.deal]
        is_just_dealt = not history.line and history.attempt != known.attempt
        if not (known.is_over or is_just_dealt):
            self.games[history.deal] = history.as_played()

    def take_in(self, others: Iterable[History]) -> None:
        """Take each game from elsewhere that counts ahead of the one here on its deal."""
        for other in others:
            if other.deal is not None and self.is_set(other):
                own = write_record(self.games[other.deal])
                if counted_games([own, write_record(other)])[start_in(own)] != own:
                    self.games[other.deal] = other

    def labels(self, *, secret: bool) -> dict[Deal, str]:
        """What the browser calls each deal. A deal's number gives its stock away."""
        return {deal: str(at if secret else deal) for at, deal in enumerate(self.games, 1)}

    def to_data(self, history: History, mode: Mode) -> protocol.Assignment:
        """Only a table that stands alone has the browser keep its work, and gives a line."""
        labels = self.labels(secret=mode == "secret")
        name = self.name if mode == "free" else None
        played = [game for game in self.games.values() if game.at]
        rules = f"{self.rules.piles}x{self.rules.ranks}x{self.rules.suits}"
        counted = self.games.get(history.deal) if history.deal is not None else None
        return {
            "id": "_".join([rules, *labels.values()]),
            "name": self.name,
            "keeping": self.copies.keeping(self._stored()) if name else None,
            "line": write_line(name, played) if name and played else None,
            "deals": [
                {
                    "deal": labels[deal],
                    "status": game.layout.position.status,
                    "score": game.layout.position.score,
                }
                for deal, game in self.games.items()
            ],
            "current": None if history.deal is None else labels.get(history.deal),
            "practising": bool(counted and counted.is_over and history.undos > counted.undos),
            "ended": {f"{rules}_{labels[deal]}": it.is_over for deal, it in self.games.items()},
        }

    def _stored(self) -> dict[str, object]:
        games = {
            str(game.deal): {"record": write_record(game), "redo": redo_record(game)}
            for game in self.begun
        }
        return {"version": STORED_VERSION, "name": self.name, "games": games}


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
    return game_of(assignment.game_to_play), assignment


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

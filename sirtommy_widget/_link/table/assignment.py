"""The deals that a table was set, whose work they are, and how far each has got."""

from collections.abc import Iterable
from itertools import islice

from ..._base.errors import BadInput, WrongType
from ..._game.hand_in import write_line
from ..._game.history import History
from ..._game.record import write_record
from ..._rules.deals import Deal, canonical_deal
from ..._rules.rules import Rules
from . import protocol
from .keeping import redo_record

MOST_DEALS = 20


class Assignment:
    """A deal is handed in as it first ended. What is played on it afterwards is practice."""

    def __init__(self, deals: object, rules: Rules) -> None:
        if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
            raise WrongType("assignment.deals", most=MOST_DEALS)
        numbers = list(map(canonical_deal, islice(deals, MOST_DEALS + 1)))
        if not 0 < len(set(numbers)) == len(numbers) <= MOST_DEALS:
            raise BadInput("assignment.deals", most=MOST_DEALS)
        self.name: str | None = None
        self.former_name: str | None = None  # before it was corrected
        self.rules = rules
        self.games: dict[Deal, History] = {deal: History.of_deal(deal, rules) for deal in numbers}

    @property
    def next_game(self) -> History | None:
        """The first that is not over."""
        return next((game for game in self.games.values() if not game.is_over), None)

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

    def labels(self, *, secret: bool) -> dict[Deal, str]:
        """What the browser calls each deal. A deal's number gives its stock away."""
        return {deal: str(at if secret else deal) for at, deal in enumerate(self.games, 1)}

    def to_data(self, history: History, *, secret: bool) -> protocol.Assignment:
        labels = self.labels(secret=secret)
        begun = [game for game in self.games.values() if game.at]
        rules = f"{self.rules.piles}x{self.rules.ranks}x{self.rules.suits}"
        counted = self.games.get(history.deal) if history.deal is not None else None
        return {
            "id": "_".join([rules, *labels.values()]),
            "name": self.name,
            "formerName": self.former_name,
            "deals": [
                {
                    "deal": labels[deal],
                    "status": game.layout.position.status,
                    "score": game.layout.position.score,
                    "record": write_record(game) if game.line and not secret else None,
                    "redo": None if secret else redo_record(game),
                }
                for deal, game in self.games.items()
            ],
            "current": None if history.deal is None else labels.get(history.deal),
            "practising": bool(counted and counted.is_over and history.undos > counted.undos),
            "line": write_line(self.name, begun) if self.name and begun and not secret else None,
        }

"""What a table remembers beside its game."""

from collections import deque

from .._game.game import Game
from .._game.history import History
from .settings import Settings

_GAMES_KEPT = 20


class Session:
    def __init__(self, game: Game, settings: Settings) -> None:
        self.game = game
        self.settings = settings
        self.earlier_games: deque[History] = deque(maxlen=_GAMES_KEPT)

    @property
    def history(self) -> History:
        return self.game._history

    @history.setter
    def history(self, history: History) -> None:
        self.game._change(lambda _: history)

    def switch_to(self, history: History) -> None:
        """Leave the current game so that the player can come back to it."""
        if self.history.entries or not self.earlier_games:
            self.earlier_games.append(self.history)
        self.history = history

    def switch_back(self) -> None:
        left, self.history = self.history, self.earlier_games.pop()
        if left.at:
            self.earlier_games.appendleft(left)

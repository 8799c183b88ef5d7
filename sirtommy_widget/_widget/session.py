"""What a table remembers beside its game."""

from collections.abc import Callable

from .._errors import IllegalMove
from .._game.game import Game, store_of
from .._game.history import History
from .._rules.layout import Layout
from ..strategies import champion
from .coach import Coach
from .keeping import Keeper
from .pilot import Pilot
from .settings import Settings
from .tally import TallyKeeper


class Session:
    def __init__(self, game: Game, settings: Settings, on_news: Callable[[], None]) -> None:
        self.game = game
        self._store = store_of(game)
        self.settings = settings
        self.keeper = Keeper(self.history)
        self.tally_keeper = TallyKeeper(self.history)
        self.coach = Coach(on_news)
        self.watching = False  # the champion, in place of the table's own strategy
        self.odds_revealed_in: Layout | None = None
        self._own_pilot: Pilot | None = None
        self._champion = Pilot(champion)

    @property
    def history(self) -> History:
        return self._store.history

    @history.setter
    def history(self, history: History) -> None:
        self._store.change(lambda _: history)

    @property
    def pilot(self) -> Pilot | None:
        """The strategy at the table, if there is one."""
        return self._champion if self.watching else self._own_pilot

    def follow_game(self) -> None:
        self.keeper.follow(self.history)
        self.tally_keeper.follow(self.history)

    def follow_settings(self) -> None:
        self.watching = self.watching and self.settings.hints
        function, pilot = self.settings.strategy, self._own_pilot
        if function is None:
            self._own_pilot = None
        elif pilot is None or pilot.strategy.function is not function:
            self._own_pilot = Pilot(function)

    def rewindable(self) -> History:
        """The history, for an action that the strict game forbids."""
        if not self.settings.undo:
            raise IllegalMove("table.strict")
        return self.history

    def count_hint(self) -> None:
        if self.game.status == "playing":
            self.history = self.history.hinted()

    def count_champions_mark(self) -> None:
        """While the champion is watched, each position shows its move, which is a hint."""
        if self.watching:
            self.count_hint()

    def switch_to(self, history: History) -> None:
        self.history, self.watching = history, False

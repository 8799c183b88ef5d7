"""What a table remembers beside its game."""

from collections import deque
from collections.abc import Callable

from .._errors import IllegalMove
from .._game.game import Game, store_of
from .._game.history import History
from .._game.strategy import resolved
from .._rules.layout import Layout
from ..strategies import champion
from .coach import Coach
from .pilot import Plan, make_plan
from .settings import Settings
from .tally import TallyKeeper

_GAMES_KEPT = 20


class Session:
    def __init__(self, game: Game, settings: Settings, on_news: Callable[[], None]) -> None:
        self.game = game
        self._store = store_of(game)
        self.settings = settings
        self.earlier_games: deque[History] = deque(maxlen=_GAMES_KEPT)
        self.coach = Coach(on_news)
        self.watching = False  # the champion, in place of the table's own strategy
        self.tally_keeper = TallyKeeper(self.history)
        self.odds_revealed_in: Layout | None = None
        self._plan: Plan | None = None

    @property
    def history(self) -> History:
        return self._store.history

    @history.setter
    def history(self, history: History) -> None:
        self._store.change(lambda _: history)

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

    def plan(self) -> Plan | None:
        """What the table's strategy, if it has one, would do now."""
        self.watching = self.watching and self.settings.hints
        function, plan = champion if self.watching else self.settings.strategy, self._plan
        if function is None:
            return None
        if not (plan and plan.strategy.function is function and plan.layout is self.history.layout):
            self._plan = make_plan(self.history, resolved(function))
        return self._plan

    def switch_to(self, history: History) -> None:
        """Leave the current game so that the player can come back to it."""
        self.keep_reviewed_game()
        if self.history.line or not self.earlier_games:
            self.earlier_games.append(self.history)
        self.history, self.watching = history, False

    def switch_back(self) -> None:
        left, self.watching = self.history, False
        earlier = self.earlier_games.pop()
        # A restart that is taken back at once was a slip, and is no undo.
        self.history = earlier if left == earlier.restarted() else earlier.with_help_from(left)
        if left.line:
            self.earlier_games.appendleft(left)

    def keep_reviewed_game(self) -> None:
        """Before the review is dropped: it may be all that holds the game first played."""
        reviewed = self.coach.reviewed
        if reviewed and not self.history.holds(reviewed.moves):
            self.earlier_games.append(reviewed)

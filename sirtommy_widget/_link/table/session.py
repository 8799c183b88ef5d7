"""What a table remembers beside its game."""

from collections.abc import Callable

from ..._base.errors import IllegalMove
from ..._game.game import Game, store_of
from ..._game.history import History
from ..._rules.layout import Layout
from ...strategies import champion
from .assignment import Assignment
from .coach import Coach
from .exercises import Exercise
from .keeping import Keeper
from .peek import WinningLine
from .pilot import Pilot
from .protocol import Mode
from .settings import Settings


class Session:
    def __init__(
        self,
        game: Game,
        settings: Settings,
        assignment: Assignment | None,
        on_news: Callable[[], None],
        mode: Mode,
    ) -> None:
        self.mode = mode
        self.game = game
        self.assignment = assignment
        self._store = store_of(game)
        self.settings = settings
        self.keeper = Keeper(self.history)
        self.coach = Coach(on_news)
        self.exercise: Exercise | None = None
        self.game_set_aside: History | None = None  # while a puzzle or the lesson has the table
        self._guide: Pilot | None = None
        self.winning_line: WinningLine | None = None
        self.odds_revealed_in: Layout | None = None
        self._line_start: Layout | None = None
        self._own_pilot: Pilot | None = None

    @property
    def history(self) -> History:
        return self._store.history

    @history.setter
    def history(self, history: History) -> None:
        self._store.change(lambda _: history)

    @property
    def guide(self) -> Pilot | None:
        """The champion or the solver, in place of the table's own strategy."""
        line = self.winning_line
        return None if line and not line.next_move(self.game.position) else self._guide

    @property
    def pilot(self) -> Pilot | None:
        """The strategy at the table, if there is one."""
        return self.guide or self._own_pilot

    def follow_game(self, *, by_player: bool) -> None:
        if self.winning_line and self.history.start is not self._line_start:
            self.dismiss_guide()
        if self.exercise and self.history.start is not self.exercise.asked.start:
            self.exercise = self.game_set_aside = None
        if self.mode == "free" and (self.history.is_over or not self.game_set_aside):
            self.keeper.follow(self.history, by_player=by_player)
        if self.coach.reviewer:
            self.coach.reviewer.follow(self.history)
        if self.assignment:
            self.assignment.follow(self.history)

    def follow_settings(self) -> None:
        if not self.settings.hints:
            self.dismiss_guide()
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

    def count_guides_mark(self) -> None:
        """While a guide is watched, each position shows its move, which is a hint."""
        if self.guide:
            self.count_hint()

    def watch(self, line: WinningLine | None = None) -> None:
        """Follow the solver's line or, without one, the champion."""
        self._guide = Pilot(line.strategy if line else champion)
        self.winning_line, self._line_start = line, self.history.start
        self.keeper.tally_keeper.leave_out(self.history)
        self.count_guides_mark()

    def dismiss_guide(self) -> None:
        self._guide = self.winning_line = None

    def begin(self, exercise: Exercise) -> None:
        """Give it the table. Its position is not kept among the player's games."""
        self.game_set_aside, self.exercise = self.game_set_aside or self.history, exercise
        self.switch_to(exercise.asked)

    def leave_exercise(self) -> None:
        set_aside, self.exercise, self.game_set_aside = self.game_set_aside, None, None
        if set_aside:
            self.switch_to(set_aside)

    def switch_to(self, history: History) -> None:
        self.history = history.as_new_attempt() if self.keeper.is_outdated(history) else history
        self.dismiss_guide()

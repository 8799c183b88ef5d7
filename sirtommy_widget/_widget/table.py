"""The widget: wires a game to the front end."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import traitlets

from .._base.words import chosen_language
from .._coach.puzzles import Stored
from .._display.picture import layout_svg
from .._game.game import Game
from .._link.table.arguments import check_attribute, check_settings, game_for
from .._link.table.connection import TableConnection
from .._link.table.exercises import PuzzleExercise
from .._link.table.settings import Settings, unchosen
from .._link.table.tally import Tally
from .._rules.deals import Deal
from .._rules.rules import Rules
from .cells import after_each_cell
from .linked import Linked

if TYPE_CHECKING:
    from .._worksheets.parts import Table


class SirTommy(Linked, Settings):
    """A table to play on. Make it a cell's last value to show it.

    Args:
        game: A `Game` for the table to follow. By default it makes a new one.
        deal: The new game's deal. None picks one.
        rules: The new game's size.
        deals: Up to 20 deals to set as an assignment. The table then asks for the student's name,
            leads through those deals, and gives one line to hand in.
        settings: The keywords below. Each is also a trait that can be changed and observed.

    - `auto_draw=True`: turn the next card after a move on the table.
    - `auto_build=True`: send up the cards that are never worth holding back.
    - `undo=True`: with False, nothing can be taken back.
    - `hints=True`: with False, no hint, chance, solver or review is offered.
    - `chance_bar=False`: show the chance of winning as the game goes.
    - `deadlines=False`: show on each card how late among its rank it can go up.
    - `odds="shown"`: "covered" hides the Odds tab's answer until clicked, and "hidden" the tab.
    - `language=None`: "en" or "ru". By default it is the browser's.
    - `panel=None`: the drawer's open tab: "odds", "coach", "history" or "help".
    - `strategy=None`: a function whose choices the table marks, steps through and plays.
    - `preview=True`: with False, the strategy's choice is not marked before it is made.

    `status` and `score` are read-only traits that follow the game.

    >>> table = st.SirTommy(deal=7, auto_draw=False)
    >>> table.game.finish(st.strategies.closest).score == table.score == 35
    True
    """

    _connection: TableConnection

    status = traitlets.Unicode("playing", read_only=True)
    score = traitlets.Int(0, read_only=True)

    def __init__(
        self,
        game: Game | None = None,
        *,
        deal: Deal | None = None,
        rules: Rules | None = None,
        deals: Iterable[Deal] | None = None,
        **settings: object,
    ) -> None:
        game, assignment = game_for(game, deal, rules, deals)
        check_settings(settings)
        connection = TableConnection(
            game,
            self,
            assignment,
            publish=self._publish,
            reply=self.send,
            on_change=self._follow_game,
        )
        if language := chosen_language():
            settings.setdefault("language", language)
        super().__init__(connection, **settings)
        self.observe(lambda _: self._connection.follow_settings(), Settings.class_trait_names())
        self._closing.callback(after_each_cell(self._connection.follow_edits))

    @property
    def game(self) -> Game:
        """The game on this table. Moves made on it from code show at once."""
        return self._connection.session.game

    @property
    def deal(self) -> Deal | None:
        """The game's deal. Setting it begins that deal."""
        return self.game.deal

    @deal.setter
    def deal(self, deal: Deal | None) -> None:
        self.game.new_deal(deal)

    @property
    def tally(self) -> Tally:
        """The deals played by hand here, as `(played, won)`, counted as the deal menu counts."""
        return self._connection.session.keeper.tally_keeper.tally

    def __setattr__(self, name: str, value: object) -> None:
        if not hasattr(type(self), name):
            check_attribute(name)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return repr(self.game)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, object], dict[str, object]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        history = self._connection.session.history
        # Exports show the picture, and untrusted notebooks the text.
        data["image/svg+xml"] = layout_svg(history.layout, history.deal)
        data["text/plain"] = repr(self)
        return data, metadata

    def _as_table_(self) -> "Table":
        """What a worksheet keeps of it. The language is the worksheet's."""
        from .._worksheets.parts import Table, start_of

        session, usual = self._connection.session, Settings()
        games = session.assignment.games.values() if session.assignment else [session.history]
        chosen = set(unchosen(usual)) - set(unchosen(self))
        settings = {
            name: getattr(self, name)
            for name in Settings.class_trait_names()
            if name != "language"
            and (name in chosen or getattr(self, name) != getattr(usual, name))
        }
        return Table(tuple(map(start_of, games)), settings, is_set=session.assignment is not None)

    def _follow_game(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("score", self.game.score)
            self.set_trait("status", self.game.status)


def puzzle_table(stored: Stored, theme: str | None) -> SirTommy:
    table = SirTommy()
    table._connection.session.begin(PuzzleExercise(stored, theme))  # noqa: SLF001
    return table

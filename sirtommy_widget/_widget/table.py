"""The widget: wires a game to the front end."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .._base.words import chosen_language
from .._display.picture import layout_svg
from .._game.game import Game
from .._link.protocol import Snapshot
from .._link.table.arguments import check_attribute, check_settings, game_for
from .._link.table.connection import Connection
from .._link.table.settings import Settings
from .._link.table.tally import Tally
from .._rules.deals import Deal
from .._rules.rules import Rules
from .cells import after_each_cell
from .nulls import with_nulls, without_nulls

_ASSETS = Path(__file__).parents[1] / "_assets"


class SirTommy(anywidget.AnyWidget, Settings):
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

    _esm = _ASSETS / "widget.js"
    _css = _ASSETS / "widget.css"

    status = traitlets.Unicode("playing", read_only=True)
    score = traitlets.Int(0, read_only=True)

    _state = traitlets.Dict().tag(sync=True, to_json=with_nulls)
    _actions = traitlets.Any(None).tag(sync=True, echo_update=False)

    def __init__(
        self,
        game: Game | None = None,
        *,
        deal: Deal | None = None,
        rules: Rules | None = None,
        deals: Iterable[Deal] | None = None,
        **settings: object,
    ) -> None:
        self._closing = ExitStack()
        game, assignment = game_for(game, deal, rules, deals)
        check_settings(settings)
        self._connection = Connection(
            game,
            self,
            assignment,
            publish=self._publish,
            reply=self.send,
            on_change=self._follow_game,
        )
        if language := chosen_language():
            settings.setdefault("language", language)
        super().__init__(**settings)
        self.on_msg(self._on_resend)
        self.observe(lambda _: self._connection.follow_settings(), Settings.class_trait_names())
        self._closing.callback(self._connection.close)
        self._closing.callback(after_each_cell(self._connection.follow_edits))
        self._connection.open()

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

    def close(self) -> None:
        """Take the table away, and stop following the game.

        >>> st.SirTommy().close()
        """
        if "_closing" in vars(self):  # it also runs on a table whose arguments were refused
            self._closing.close()
        super().close()

    def set_state(self, sync_data: object) -> None:
        """Jupyter calls this with a message from the browser, which may write only `_actions`."""
        if isinstance(sync_data, dict):
            self._connection.receive(without_nulls(sync_data.get("_actions")))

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

    def _on_resend(self, _widget: object, batch: object, _buffers: object) -> None:
        if not self._connection.receive(without_nulls(batch)):
            self.send_state("_state")  # all were done before, so the answer was lost

    def _publish(self, snapshot: Snapshot) -> None:
        self._state = dict(snapshot)

    def _follow_game(self) -> None:
        with self.hold_trait_notifications():
            self.set_trait("score", self.game.score)
            self.set_trait("status", self.game.status)

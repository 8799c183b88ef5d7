"""The anywidget classes. Each only wires a connection in `_views` to Jupyter.

A kernel in the browser drops None from what it sends, and gets null as an object of its own, so
both are translated here.
"""

import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from .._core.deals import Deal
from .._core.game import Game
from .._core.picture import layout_svg
from .._core.rules import Rules
from .._core.words import chosen_language
from .._players.coach.puzzles import StoredPuzzle
from .._views.connection import Connection
from .._views.sheet.connection import SheetConnection
from .._views.table.connection import TableConnection
from .._views.table.exercises import PuzzleExercise
from .._views.table.keeping import Tally
from .._views.table.settings import Settings, check_attribute, check_settings, game_for, unchosen
from .._work.experiment import Experiment
from .._work.puzzle import Puzzle
from .._work.question import Question, Shown
from .._work.worksheet import Table, Worksheet, language_of, start_of

JS_NULL: object = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def with_nulls(value: object, _widget: object = None) -> object:
    return _swapped(value, None, JS_NULL)


def without_nulls(value: object) -> object:
    return _swapped(value, JS_NULL, None)


def _swapped(value: object, old: object, new: object) -> object:
    if old is new:
        return value
    if isinstance(value, dict):
        return {key: _swapped(item, old, new) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_swapped(item, old, new) for item in value]
    return new if value is old else value


def after_each_cell(call: Callable[[], None]) -> Callable[[], None]:
    """Have IPython, if it is running, make this call. Returns the function that stops that."""
    shell = get_ipython()
    if shell is None:
        return lambda: None

    def on_cell(_result: object) -> None:
        call()

    shell.events.register("post_run_cell", on_cell)
    return lambda: shell.events.unregister("post_run_cell", on_cell)


_ASSETS = Path(__file__).parents[1] / "_assets"


class Linked(anywidget.AnyWidget):
    """Shows a connection that was made with `publish=self._publish`."""

    _esm = _ASSETS / "widget.js"
    _css = _ASSETS / "widget.css"

    _state = traitlets.Dict().tag(sync=True, to_json=with_nulls)
    _actions = traitlets.Any(None).tag(sync=True, echo_update=False)

    def __init__(self, connection: Connection[Any], **traits: object) -> None:
        self._connection = connection
        self._closing = ExitStack()
        super().__init__(**traits)
        self.on_msg(self._on_resend)
        self._closing.callback(connection.close)
        connection.open()

    def close(self) -> None:
        """Take the widget away, and stop following what it showed.

        >>> st.SirTommy().close()
        """
        if "_closing" in vars(self):  # it also runs on a widget whose arguments were refused
            self._closing.close()
        super().close()

    def set_state(self, sync_data: object) -> None:
        """Jupyter calls this with a message from the browser, which may write only `_actions`."""
        if isinstance(sync_data, dict):
            self._connection.receive(without_nulls(sync_data.get("_actions")))

    def _on_resend(self, _widget: object, batch: object, _buffers: object) -> None:
        if not self._connection.receive(without_nulls(batch)):
            self.send_state("_state")  # all were done before, so the answer was lost

    def _publish(self, snapshot: Mapping[str, object]) -> None:
        self._state = dict(snapshot)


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

    def _as_table_(self) -> Table:
        """What a worksheet keeps of it. The language is the worksheet's."""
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


def puzzle_table(stored: StoredPuzzle, theme: str | None) -> SirTommy:
    table = SirTommy()
    table._connection.session.begin(PuzzleExercise(stored, theme))  # noqa: SLF001
    return table


class SheetWidget(Linked):
    def __init__(self, model: Any) -> None:
        """The model is a worksheet, a question or an experiment."""
        own = language_of(model) if isinstance(model, Worksheet) else None
        language = own or chosen_language()
        super().__init__(SheetConnection(model, publish=self._publish, language=language))


class GradebookWidget(Linked):
    _esm = _ASSETS / "teacher.js"

    def __init__(self, gradebook: Any) -> None:
        from .._views.gradebook.connection import GradebookConnection  # It needs NumPy.

        super().__init__(GradebookConnection(gradebook, self._publish))


def shown(model: Shown, **options: Any) -> tuple[dict[str, object], dict[str, object]]:
    """Each showing is a widget of its own, so the model holds no student's work."""
    if isinstance(model, Puzzle):
        table = puzzle_table(model._stored, model._asked_theme)  # noqa: SLF001
        return table._repr_mimebundle_(**options)
    is_set_work = isinstance(model, Worksheet | Question | Experiment)
    widget = SheetWidget(model) if is_set_work else GradebookWidget(model)
    data, metadata = widget._repr_mimebundle_(**options) or ({}, {})
    return {**data, "text/plain": repr(model)}, metadata


class RoomWidget(Linked):
    _esm = _ASSETS / "teacher.js"

    def __init__(self, connect: Callable[[Any], Connection[Any]], room: object) -> None:
        self._room = room
        super().__init__(connect(self._publish))

    def __repr__(self) -> str:
        """A saved notebook keeps this text, so it holds neither the link nor a name."""
        return repr(self._room)

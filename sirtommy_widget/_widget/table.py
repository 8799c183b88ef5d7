"""The widget: wires a game to the front end."""

from difflib import get_close_matches
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from .._errors import BadInput, IllegalMove, SirTommyError, WrongType, quoted
from .._game.game import Game
from .._language import chosen_language
from .._rules.deals import Deal
from .._rules.layout import Layout
from .._rules.rules import STANDARD, Rules
from .actions import TIMELESS, perform
from .channel import Action, Inbox, Throttle
from .session import Session
from .settings import Settings
from .snapshot import snapshot
from .tally import Tally

_ASSETS = files("sirtommy_widget") / "_assets"


class SirTommy(anywidget.AnyWidget, Settings):
    """A table to play on. Give it a `Game` to follow, or a `deal` and `rules` for a new one.

    These keywords are also traits, which can be changed, observed and linked:

    - `auto_draw=True`: turn the next card after a move on the table.
    - `auto_build=True`: send up the cards that are never worth holding back.
    - `undo=True`: with False, the strict game, in which nothing can be taken back.
    - `hints=True`: with False, no hint, chance, solver or review is offered or worked out.
    - `chance_bar=False`: show the chance of winning as the game goes.
    - `odds="shown"`: the Odds tab; "covered" hides its answer until clicked, "hidden" removes it.
    - `language=None`: "en" or "ru"; by default the browser's.
    - `panel=None`: the drawer's open tab: "odds", "coach", "history" or "help".
    - `strategy=None`: a function whose choices the table marks, steps through and plays.

    `status` and `score` are read-only traits that follow the game.
    """

    _esm = (_ASSETS / "table.js").read_text(encoding="utf-8")
    _css = (_ASSETS / "table.css").read_text(encoding="utf-8")

    status = traitlets.Unicode("playing", read_only=True)
    score = traitlets.Int(0, read_only=True)

    _state = traitlets.Dict().tag(sync=True)
    _actions = traitlets.Any(None).tag(sync=True, echo_update=False)

    def __init__(
        self,
        game: Game | None = None,
        *,
        deal: Deal | None = None,
        rules: Rules | None = None,
        **settings: Any,
    ) -> None:
        game = _game_for(game, deal, rules)
        _check_settings(settings)
        self._session = Session(game, self, self._refresh)
        self._inbox = Inbox()
        self._throttle = Throttle(self._publish)
        self._sender: str | None = None  # the client whose action is being carried out
        self._layout: Layout | None = None
        self._receiving = False
        self._refusal: dict[str, Any] | None = None
        super().__init__(**{"language": chosen_language(), **settings})

        self.on_msg(self._on_resend)
        self.observe(self._on_setting, Settings.class_trait_names())
        with game._lock:
            game._listeners.append(self._on_game_changed)
            self._on_game_changed()

    @property
    def game(self) -> Game:
        """The game on this table. Moves made on it from code show at once."""
        return self._session.game

    @property
    def tally(self) -> Tally:
        """This table's games, as `(played, won)`. A deal counts once, by its first ending."""
        return self._session.tally_keeper.tally

    def close(self) -> None:
        """Take the table away, and stop following the game."""
        if "_session" in vars(self):  # also runs on a table whose arguments were refused
            with self.game._lock:
                self._session.coach.follow(None)
                if self._on_game_changed in self.game._listeners:
                    self.game._listeners.remove(self._on_game_changed)
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take a message from the browser, which may write `_actions` and no other trait."""
        if isinstance(sync_data, dict):
            self._receive(sync_data.get("_actions"))

    def __repr__(self) -> str:
        return repr(self.game)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        # Exports show the picture, and untrusted notebooks the text.
        return data | {"text/plain": repr(self), "image/svg+xml": self.game._repr_svg_()}, metadata

    def _on_resend(self, _widget: object, batch: object, _buffers: object) -> None:
        if not self._receive(batch):  # all were done before, so the answer must have been lost
            self.send_state("_state")

    def _receive(self, batch: object) -> bool:
        with self.game._lock:
            received, self._receiving = False, True
            try:
                for client, action in self._inbox.fresh(batch):
                    if not received:  # a refusal outlasts the later actions that came with it
                        received, self._refusal = True, None
                    self._perform(client, action)
            finally:
                self._receiving, self._sender = False, None
                if received:
                    self._publish()
            return received

    def _perform(self, client: str, action: Action) -> None:
        self._sender = client
        try:
            if action["type"] not in TIMELESS and self._inbox.is_stale(client, action):
                raise IllegalMove("table.stale")
            with self.game._transaction():
                answer = perform(self._session, action)
        except SirTommyError as error:  # a handler's traceback would show in no cell
            says = error.message.to_data()
            self._refusal = {"client": client, "seq": action["seq"], "says": says}
        else:
            if answer is not None:
                self.send({"client": client, action["type"]: answer})

    def _on_game_changed(self) -> None:
        self._session.tally_keeper.follow(self._session.history)
        layout = self._session.history.layout
        if layout is not self._layout:  # counting a hint moves no card, and outdates no click
            self._layout = layout
            self._inbox.note_change(self._sender)
        self._sender = None  # what an observer does next is code's doing
        if not self._receiving:
            self._refusal = None
        self._refresh()
        with self.hold_trait_notifications():
            self.set_trait("score", self.game.score)
            self.set_trait("status", self.game.status)

    def _on_setting(self, _change: object) -> None:
        self._refresh()

    def _refresh(self) -> None:
        with self.game._lock:
            if not self._receiving:
                self._throttle.request()

    def _publish(self) -> None:
        with self.game._lock:
            if self.comm is not None:
                self._state = snapshot(self._session) | {
                    "epoch": self._inbox.epoch,
                    "acknowledged": dict(self._inbox.acknowledged),
                    "refusal": self._refusal,
                }


def _game_for(game: object, deal: Deal | None, rules: Rules | None) -> Game:
    if game is None:
        return Game(deal, rules=STANDARD if rules is None else rules)
    if not isinstance(game, Game):
        raise WrongType("settings.not_a_game", value=quoted(game))
    if deal is not None or rules is not None:
        raise BadInput("settings.game_and_deal")
    return game


def _check_settings(settings: dict[str, Any]) -> None:
    """Refuse a mistyped keyword, for which traitlets would only warn, or a wrong value."""
    own = Settings.class_trait_names()
    known = ["deal", "rules", *own, "layout"]
    for name, value in settings.items():
        if name not in known:
            choices = get_close_matches(name, known, 1) or known
            raise WrongType("settings.unknown", name=name, choices=choices)
        if name in own:
            setattr(Settings(), name, value)

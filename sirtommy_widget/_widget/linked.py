"""What every widget shares: the bundle, and the two traits that carry a connection."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .._link.connection import Connection
from .nulls import with_nulls, without_nulls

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

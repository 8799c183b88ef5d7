"""`sirtommy teach 9B.room`: a room, with the teacher's desk and gradebook on one page."""

import time
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from ..._core.words import Message
from ..._views.gradebook.connection import GradebookConnection
from ..._work.marking.gradebook import gradebook_at
from .address import Wishes
from .host import hosted
from .private import Connect, PrivateServer
from .setting import Shelf
from .view import DeskConnection


@contextmanager
def desk_for(path: Path, files: Sequence[Path], wishes: Wishes) -> Iterator[PrivateServer]:
    """The desk outlasts its room, so that the teacher can go on marking."""
    shelf = Shelf(files)
    with ExitStack() as closing:
        host = hosted(path.resolve(), wishes)
        closing.callback(host.close)
        views: dict[str, Connect] = {
            "room": partial(DeskConnection, host, shelf=shelf),
            "gradebook": partial(GradebookConnection, gradebook_at(host.path), copies=shelf.own),
        }
        server = PrivateServer(views)
        closing.callback(server.close)
        yield server


def teach(
    path: Path,
    files: Sequence[Path],
    wishes: Wishes,
    tell: Callable[[Message], None],
    *,
    opens_browser: bool,
) -> None:
    with desk_for(path, files, wishes) as desk, suppress(KeyboardInterrupt):
        tell(Message("teach.opened", url=desk.url))
        if opens_browser:
            webbrowser.open(desk.url)
        while True:  # Windows can interrupt a sleep, but not a wait for a lock.
            time.sleep(1)

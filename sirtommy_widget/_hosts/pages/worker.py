"""What a page's worker calls. `_views/site/protocol.py` lists the calls."""

import json
import sys
import traceback
from collections.abc import Callable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from ..._core.errors import BadInput, SirTommyError
from ..._core.words import choose_language, in_words_without_code, say
from ..._views.connection import Connection
from ..._views.gradebook.protocol import File
from ..._views.site.protocol import Links, Task
from ..._views.table.connection import TableConnection
from ..._views.table.settings import Settings, game_for
from . import tasks
from .tasks import opened, read_link

if TYPE_CHECKING:  # it needs NumPy
    from ..._views.gradebook.connection import GradebookConnection


def import_on_demand(install: Callable[[str], bool]) -> None:
    """Have the import of a missing package wait for `install`, which says if it knows that one."""

    class Finder:
        @staticmethod
        def find_spec(name: str, path: object, target: object = None) -> ModuleSpec | None:
            if path is not None or not install(name):
                return None
            invalidate_caches()
            return PathFinder.find_spec(name)

    sys.meta_path.append(Finder())


class Worker:
    _connection: Connection[Any]
    _screen: "GradebookConnection"

    def __init__(self, post: Callable[[str, str], object]) -> None:
        self._post = post

    def answer(self, request: str) -> str:
        """Call the method that the page names. A refusal comes back in the page's language."""
        asked = json.loads(request)
        if asked["language"]:
            choose_language(asked["language"])
        with in_words_without_code():
            try:
                return json.dumps({"result": getattr(self, asked["method"])(**asked["params"])})
            except SirTommyError as error:
                return json.dumps({"refusal": str(error.message)})
            except Exception:
                return json.dumps({"fault": traceback.format_exc()})

    def open(self, task: Task | str, language: str) -> str:
        """Publishes the first snapshot, and gives the title."""
        work = opened(_task(task))
        language = work.language or language
        if work.sheet:
            from ..._views.sheet.connection import SheetConnection

            sheet = SheetConnection(work.sheet, publish=self._publish, language=language)
            if not work.checks:
                sheet.cover(True)  # noqa: FBT003
            self._connection = sheet
        else:
            game, assignment = game_for(None, None, None, work.deals)
            settings = Settings(**work.settings, language=language)
            self._connection = TableConnection(
                game, settings, assignment, publish=self._publish, reply=self._reply
            )
        self._connection.open()
        return work.title

    def receive(self, batch: object) -> None:
        self._connection.receive(batch)

    def warm_up(self) -> None:
        """Load NumPy and the champion, so that the first hint need not."""
        from ..._core.game import Game
        from ..._players.coach.advice import advise

        advise(Game(1))

    def set_work(self, form: Task, home: str) -> Links:
        return tasks.links_to(tasks.task_from(form), home)

    def links_in(self, link: str, home: str) -> Links:
        task = read_link(link)
        tasks.check_markable(task)
        return tasks.links_to(task, home)

    def open_book(self, file: File | None) -> None:
        """Publishes the first snapshot. The class's file lives in the browser's memory."""
        from ..._views.gradebook.connection import GradebookConnection
        from ..._views.gradebook.files import written
        from ..._work.marking.gradebook import Gradebook

        folder = TemporaryDirectory()
        path = written(file or (f"{say('site.new_book')}.room", ""), Path(folder.name))
        try:
            gradebook = Gradebook(path)
        except SirTommyError as error:  # Its path would mean nothing to the teacher.
            raise BadInput(error.key, **error.message.params | {"path": path.name}) from None
        self._connection = self._screen = GradebookConnection(gradebook, self._publish)
        self._folder, self._path = folder, path
        self._screen.open()

    def choose(self, task: Task | str) -> None:
        """Say which work the next lines are for."""
        tasks.check_markable(_task(task))
        work = opened(_task(task))
        self._screen.collecting = {"worksheet": work.sheet, "deals": work.deals}
        self._screen.publish_now()

    def save_book(self) -> File:
        from ..._views.gradebook.files import sent

        return sent(self._path, self._path.stem)

    def _publish(self, snapshot: object) -> None:
        self._post("snapshot", json.dumps(snapshot))

    def _reply(self, reply: object) -> None:
        self._post("reply", json.dumps(reply))


def _task(given: Task | str) -> Task:
    return read_link(given) if isinstance(given, str) else given

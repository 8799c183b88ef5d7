"""What a page's worker calls. `js/src/site/python.ts` is the other end, and all between is JSON."""

import json
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import TYPE_CHECKING, Any

from ..._base.errors import SirTommyError
from ..._base.words import catalogue, choose_language, current_language
from ..._link.connection import Connection
from ..._link.table.arguments import game_for
from ..._link.table.connection import TableConnection
from ..._link.table.settings import Settings
from . import setting
from .links import read_link
from .tasks import Task, opened

if TYPE_CHECKING:  # it needs NumPy
    from .marking import File, Marked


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
    _marked: "Marked"

    def __init__(self, post: Callable[[str, str], object]) -> None:
        self._post = post

    def answer(self, request: str) -> str:
        """Call the method that the page names. A refusal comes back in the page's language."""
        asked = json.loads(request)
        if asked["language"]:
            choose_language(asked["language"])
        with _in_words_without_code():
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
            from ..._link.sheet.connection import SheetConnection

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
        from ..._coach.advice import advise
        from ..._game.game import Game

        advise(Game(1))

    def set_work(self, form: Task, home: str) -> setting.Links:
        return setting.links_to(setting.task_from(form), home)

    def links_in(self, link: str, home: str) -> setting.Links:
        task = read_link(link)
        setting.check_markable(task)
        return setting.links_to(task, home)

    def mark(self, task: Task | str, lines: str, files: "list[File]", roster: "str | File") -> str:
        from .marking import Marked

        setting.check_markable(_task(task))
        self._marked = Marked(opened(_task(task)), lines, files, roster)
        return self._marked.report()

    def gradebook(self) -> "File":
        return self._marked.gradebook()

    def feedback(self) -> "File":
        return self._marked.feedback()

    def _publish(self, snapshot: object) -> None:
        self._post("snapshot", json.dumps(snapshot))

    def _reply(self, reply: object) -> None:
        self._post("reply", json.dumps(reply))


def _task(given: Task | str) -> Task:
    return read_link(given) if isinstance(given, str) else given


@contextmanager
def _in_words_without_code() -> Iterator[None]:
    """A message that tells how to mend a call has a twin here, under "SECTION_on_page"."""
    words = catalogue(current_language())
    usual = {name: words[name] for name in words if f"{name}_on_page" in words}
    words.update({name: usual[name] | words[f"{name}_on_page"] for name in usual})
    try:
        yield
    finally:
        words.update(usual)

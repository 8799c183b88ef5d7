"""Writes the plain pages. Each is a shell, whose settings `js/src/site/config.ts` describes."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from html import escape
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote

from ..._base.words import Message
from ..._display.picture import layout_svg
from ..._game.game import Game, store_of
from ..._worksheets.parts import Figure, Text
from ...strategies import patient
from ..pages.tasks import Task
from .contents import Added, Notebook, Sheet, our_exercises, our_notebooks, our_sheets
from .jupyter import JUPYTER
from .runtime import Runtime, versioned
from .tools import ASSETS

APP = "app"  # the site's folder for the pages' scripts and styles

_FILES = ("main.js", "main.css", "worker.js", "jupyter.js", "../widget.js", "../widget.css")
_OFFLINE = "offline.js"  # a service worker sees only the folder that it lies in
# Whatever a link or a worksheet says, the browser asks no other host and runs no other script.
_POLICY = "default-src 'self' data: blob:; script-src 'self'; style-src 'self' 'unsafe-inline'"
_ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'>"
    "<rect width='16' height='16' rx='3' fill='#1d6a4a'/>"
    "<path d='m8 2 4 6-4 6-4-6z' fill='#ffd45e'/></svg>"
)


class Pages:
    def __init__(self, site: Path, languages: Sequence[str], added: Added) -> None:
        self._site, self._languages, self._added = site, languages, added
        self._ours = {language: our_sheets(language) for language in languages}
        self._sheets = [*(s for sheets in self._ours.values() for s in sheets), *added.sheets]
        self._written: list[str] = []
        (site / APP).mkdir(parents=True)
        copies = [Path(shutil.copy(ASSETS / name, site / APP)) for name in _FILES]
        self._files = {copy.name: f"{APP}/{versioned(copy)}" for copy in copies}

    @property
    def tasks(self) -> list[Task]:
        """The game's, and then each worksheet's."""
        return [{"kind": "game"}, *({**sheet.task, "check": True} for sheet in self._sheets)]

    @property
    def jupyter_head(self) -> str:
        return f'<script src="../../{self._files["jupyter.js"]}"></script>'

    def write(self, runtime: Runtime) -> None:
        self._write("index.html", self._first())
        shared = runtime.manifest(1)  # a link may hold questions, which need what any sheet does
        game = {"page": "play", "task": None, "language": None, "preview": None}
        self._write("play.html", game | {"python": shared})
        self._write("teacher.html", self._teacher() | {"python": shared})
        for at, (sheet, task) in enumerate(zip(self._sheets, self.tasks[1:], strict=True), 1):
            facts = {"task": task, "language": task.get("language"), "preview": _preview(sheet)}
            self._write(sheet.page, {"page": "play", "python": runtime.manifest(at), **facts})
        self._write_service_worker([*self._files.values(), *runtime.offline()])

    def _first(self) -> dict[str, object]:
        shown = store_of(Game(2).finish(patient, until=lambda p: p.stock_size == 30)).history
        return {
            "page": "first",
            "picture": layout_svg(shown.layout, shown.deal),
            "own": [*map(_sheet, self._added.sheets), *map(_notebook, self._added.notebooks)],
            "ours": {
                language: {
                    "sheets": list(map(_sheet, sheets)),
                    "lessons": list(map(_notebook, our_notebooks(language)[1:])),
                }
                for language, sheets in self._ours.items()
            },
            "notebooks": f"{JUPYTER}/tree/index.html",
        }

    def _teacher(self) -> dict[str, object]:
        return {
            "page": "teacher",
            "own": list(map(_sheet, self._added.sheets)),
            "ours": {language: list(map(_sheet, each)) for language, each in self._ours.items()},
            "exercises": {language: our_exercises(language) for language in self._languages},
        }

    def _write(self, name: str, config: Mapping[str, object]) -> None:
        files, language = self._files, self._languages[0]
        scripts = {"widget": files["widget.js"], "worker": files["worker.js"], "offline": _OFFLINE}
        whole = {**config, "languages": list(self._languages), "files": scripts}
        data = json.dumps(whole, ensure_ascii=False).replace("<", "\\u003c")
        styles = ["main.css", *(["widget.css"] if config["page"] == "play" else [])]
        (self._site / name).write_text(
            f'<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{escape(Message('pages.name').worded(language))}</title>"
            f'<link rel="icon" href="data:image/svg+xml,{quote(_ICON)}">'
            + "".join(f'<link rel="stylesheet" href="{files[style]}">' for style in styles)
            + f'<script id="config" type="application/json">{data}</script>'
            f'<script type="module" src="{files["main.js"]}"></script></head><body>'
            f"<noscript>{escape(Message('site.no_script').worded(language))}</noscript>"
            "</body></html>\n",
            encoding="utf-8",
        )
        self._written.append(name)

    def _write_service_worker(self, files: Sequence[str]) -> None:
        """The pages name every other file with its digest, so theirs tells builds apart."""
        pages = b"".join((self._site / name).read_bytes() for name in self._written)
        facts = {
            "BUILD": hashlib.sha256(pages).hexdigest()[:12],
            "FILES": [*map(quote, self._written), *files],
        }
        lines = [f"const {name} = {json.dumps(value)};\n" for name, value in facts.items()]
        script = (ASSETS / _OFFLINE).read_text(encoding="utf-8")
        (self._site / _OFFLINE).write_text("".join(lines) + script, encoding="utf-8")


def _sheet(sheet: Sheet) -> dict[str, object]:
    task = {**sheet.task, "check": True}
    return {"title": sheet.worksheet.title, "address": quote(sheet.page), "task": task}


def _notebook(notebook: Notebook) -> dict[str, object]:
    address = f"{JUPYTER}/notebooks/index.html?path={quote(notebook.path)}"
    return {"title": notebook.title, "address": address}


def _preview(sheet: Sheet) -> dict[str, str]:
    """Only the opening: what follows a question may give its answer away."""
    opening = takewhile(lambda part: isinstance(part, Text | Figure), sheet.worksheet.parts)
    html = "".join(part.html for part in opening if isinstance(part, Text))
    return {"title": sheet.worksheet.title, "html": html}

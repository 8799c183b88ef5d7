"""Puts a site together from plain pages and JupyterLite, and replaces the old one when it is whole.

Each plain page is a shell, whose settings `js/src/site/config.ts` describes.
"""

import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from html import escape
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote

from ..._core.errors import BadInput, MissingExtra, quoted
from ..._core.game import Game, store_of
from ..._core.picture import layout_svg
from ..._core.words import Message
from ..._work.worksheet import Figure, Text
from ...strategies import patient
from ..pages.tasks import Task
from .contents import (
    Added,
    Notebook,
    SiteWorksheet,
    our_exercises,
    our_notebooks,
    our_sheets,
    our_test,
    teachers_files,
)
from .runtime import (
    ASSETS,
    EXTENSIONS,
    KERNEL,
    LOADER,
    PYTHON,
    Runtime,
    body_start,
    check_tools,
    download,
    run,
    versioned,
    wheels_in,
)

JUPYTER = "jupyter"  # the site's folder for JupyterLite

_APPS = ("consoles", "edit", "lab", "notebooks", "tree")  # the list of files links to them all
# JupyterLite draws no <main>, by which a plain page shows that it has started.
_STARTED = "<style>body:has(#main) #st-not-started { display: none !important }</style>"
_CONFIG = {
    "appName": "Sir Tommy",
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": KERNEL},
            "pyodideUrl": f"./../{PYTHON}/{LOADER}",
        }
    },
    "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2}},
}


def write_jupyter(site: Path, files: Mapping[str, bytes], downloads: Path, head: str) -> None:
    """`head` goes into each of its pages, ahead of its own scripts."""
    source = site.with_name("lite")
    for path, data in files.items():
        (source / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        (source / "files" / path).write_bytes(data)
    wheels = wheels_in(downloads)
    build = {
        "apps": _APPS,
        "federated_extensions": [_kernel(), *(str(wheels[name]) for name in EXTENSIONS)],
        "ignore_sys_prefix": ["federated_extensions"],  # Installed ones might ask other hosts.
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": _CONFIG},
    }
    for name, values in settings.items():
        (source / name).write_text(json.dumps(values), encoding="utf-8")
    run("jupyter lite", sys.executable, "-m", "jupyterlite_core", "build", folder=source)
    shutil.move(source / "_output", site / JUPYTER)
    for app in _APPS:
        page = site / JUPYTER / app / "index.html"
        before, script, after = page.read_text(encoding="utf-8").partition("<script")
        notices = body_start().partition(">")[2] + _STARTED
        after = after.replace("</body>", f"{notices}</body>")
        page.write_text(before + head + script + after, encoding="utf-8")


def _kernel() -> str:
    from jupyter_core.paths import jupyter_path

    name = "@jupyterlite/pyodide-kernel-extension"
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return str(Path(folder, name))
    raise MissingExtra("site.no_extra")


APP = "app"  # the site's folder for the pages' scripts and styles

_WIDGETS = ("../widget.js", "../teacher.js", "../widget.css")
_FILES = ("main.js", "main.css", "worker.js", "jupyter.js", *_WIDGETS)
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
        return [{"kind": "game"}, *(sheet.task for sheet in self._sheets)]

    @property
    def jupyter_head(self) -> str:
        return f'<script src="../../{self._files["jupyter.js"]}"></script>'

    def write(self, runtime: Runtime) -> None:
        self._write("index.html", self._first())
        shared = runtime.manifest(1)  # a link may hold questions, which need what any sheet does
        game = {"page": "play", "task": None, "language": None, "preview": None}
        self._write("play.html", game | {"python": shared})
        self._write("teacher.html", self._teacher() | {"python": shared})
        for at, sheet in enumerate(self._sheets, 1):
            task = sheet.task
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
            "ours": {
                language: [*map(_sheet, sheets), our_test(language)]
                for language, sheets in self._ours.items()
            },
            "exercises": {language: our_exercises(language) for language in self._languages},
        }

    def _write(self, name: str, config: Mapping[str, object]) -> None:
        files, language = self._files, self._languages[0]
        scripts = {name: files[f"{name}.js"] for name in ("widget", "teacher", "worker")}
        scripts["offline"] = _OFFLINE
        whole = {**config, "languages": list(self._languages), "files": scripts}
        data = json.dumps(whole, ensure_ascii=False).replace("<", "\\u003c")
        styles = ["main.css", *(["widget.css"] if config["page"] != "first" else [])]
        (self._site / name).write_text(
            f'<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{escape(Message('pages.name').worded(language))}</title>"
            f'<link rel="icon" href="data:image/svg+xml,{quote(_ICON)}">'
            + "".join(f'<link rel="stylesheet" href="{files[style]}">' for style in styles)
            + f'<script id="config" type="application/json">{data}</script>'
            f'<script type="module" src="{files["main.js"]}"></script></head>'
            f"{body_start()}</body></html>\n",
            encoding="utf-8",
        )
        self._written.append(name)

    def _write_service_worker(self, files: Sequence[str]) -> None:
        """The pages hold every other file's digest, so a digest of the pages names the build."""
        pages = b"".join((self._site / name).read_bytes() for name in self._written)
        facts = {
            "BUILD": hashlib.sha256(pages).hexdigest()[:12],
            "FILES": [*map(quote, self._written), *files],
        }
        lines = [f"const {name} = {json.dumps(value)};\n" for name, value in facts.items()]
        script = (ASSETS / _OFFLINE).read_text(encoding="utf-8")
        (self._site / _OFFLINE).write_text("".join(lines) + script, encoding="utf-8")


def _sheet(sheet: SiteWorksheet) -> dict[str, object]:
    return {"title": sheet.worksheet.title, "address": quote(sheet.page), "task": sheet.task}


def _notebook(notebook: Notebook) -> dict[str, object]:
    address = f"{JUPYTER}/notebooks/index.html?path={quote(notebook.path)}"
    return {"title": notebook.title, "address": address}


def _preview(sheet: SiteWorksheet) -> dict[str, str]:
    """Only the opening: what follows a question may give its answer away."""
    opening = takewhile(lambda part: isinstance(part, Text | Figure), sheet.worksheet.parts)
    html = "".join(part.html for part in opening if isinstance(part, Text))
    return {"title": sheet.worksheet.title, "html": html}


_MARK = Path(JUPYTER, "sirtommy-site.txt")  # It lists what the build made.
_ALWAYS_MADE = ("index.html", JUPYTER)


def build_site(folder: Path, languages: Sequence[str], paths: Sequence[Path]) -> None:
    earlier = _earlier_build(folder)
    check_tools()
    added = teachers_files(paths)
    notebooks = [*(n for language in languages for n in our_notebooks(language)), *added.notebooks]
    files = {notebook.path: notebook.text.encode() for notebook in notebooks} | added.pictures
    with tempfile.TemporaryDirectory() as scratch:
        site, downloads = Path(scratch, "site"), Path(scratch, "downloads")
        downloads.mkdir()
        download(downloads)
        pages = Pages(site, languages, added)
        pages.write(Runtime(site, downloads, added.sources, pages.tasks))
        write_jupyter(site, files, downloads, pages.jupyter_head)
        (site / ".nojekyll").touch()  # or GitHub Pages would drop the files that begin with "_"
        names = sorted(path.name for path in site.iterdir())
        lines = ["These are replaced whenever the site is built:", *names]
        (site / _MARK).write_text("\n".join(lines) + "\n", encoding="utf-8")
        _replace(folder, earlier, site)


def _earlier_build(folder: Path) -> list[Path]:
    """Refuse a folder with other files in it, since they would be published with the site."""
    made = set()
    if (folder / _MARK).exists():
        made = {*_ALWAYS_MADE, *(folder / _MARK).read_text(encoding="utf-8").splitlines()}
    found = sorted(folder.iterdir()) if folder.exists() else []
    for path in found:
        if path.name not in {*made, "CNAME"} and not path.name.startswith("."):
            raise BadInput("site.not_empty", folder=quoted(str(folder)), name=quoted(path.name))
    return [path for path in found if path.name in made]


def _replace(folder: Path, earlier: Sequence[Path], site: Path) -> None:
    """The copying, which may fail, comes first. Then there are only renames."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as beside:
        new = Path(shutil.move(site, Path(beside, "new")))
        for path in earlier:
            path.rename(Path(beside, path.name))
        for path in list(new.iterdir()):
            path.replace(folder / path.name)

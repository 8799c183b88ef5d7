"""Puts a site together. Until it is whole, the folder is left as it was."""

import json
import shutil
import sys
import tempfile
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from ..._base.errors import BadInput, MissingExtra, quoted
from .contents import Notebook, our_notebooks, teachers_notebooks
from .first_page import JUPYTER, first_page
from .runtime import write_runtime
from .tools import check_tools, run

_EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
_MARK = "sirtommy-site.txt"
_CONFIG = {
    "appName": "Sir Tommy",
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": ["micropip", "comm", "ipython", "jedi"]},
        }
    },
    "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2}},
}


def build_site(folder: Path, languages: Sequence[str], added: Sequence[Path]) -> None:
    _check_folder(folder)
    ours = {language: our_notebooks(language) for language in languages}
    teachers = teachers_notebooks(added)
    check_tools()
    with tempfile.TemporaryDirectory() as scratch:
        built = _jupyterlite([*chain(*ours.values()), *teachers], Path(scratch))
        (built / _MARK).write_text("This folder is replaced whenever the site is built.\n")
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / JUPYTER).exists():
            shutil.rmtree(folder / JUPYTER)
        shutil.move(built, folder / JUPYTER)
    (folder / "index.html").write_text(first_page(ours, teachers), encoding="utf-8")
    (folder / ".nojekyll").touch()  # or GitHub Pages would drop the files that begin with "_"


def _check_folder(folder: Path) -> None:
    """All that is in it will be public, such as the teacher's answers from an earlier command."""
    own = {"CNAME", *(["index.html", JUPYTER] if (folder / JUPYTER / _MARK).exists() else [])}
    for path in folder.iterdir() if folder.exists() else []:
        if path.name not in own and not path.name.startswith("."):
            raise BadInput("site.not_empty", folder=quoted(str(folder)), name=quoted(path.name))


def _jupyterlite(notebooks: Sequence[Notebook], scratch: Path) -> Path:
    source = scratch / "source"
    for path, text, _ in notebooks:
        (source / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        (source / "files" / path).write_text(text, encoding="utf-8")
    write_runtime(source / "static" / "pyodide", scratch)
    build = {
        "apps": ["lab", "notebooks", "tree"],
        "federated_extensions": list(map(_extension, _EXTENSIONS)),
        "ignore_sys_prefix": ["federated_extensions"],  # others might ask other hosts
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
    return source / "_output"


def _extension(name: str) -> str:
    from jupyter_core.paths import jupyter_path

    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return str(Path(folder, name))
    raise MissingExtra("site.no_extra")

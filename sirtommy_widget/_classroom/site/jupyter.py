"""Builds JupyterLite, for the lessons with Python and for strategies."""

import json
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from ..._base.errors import MissingExtra
from .downloads import wheels_in
from .packages import EXTENSIONS, KERNEL
from .runtime import LOADER, PYTHON
from .tools import run

JUPYTER = "jupyter"  # the site's folder for it

_APPS = ("consoles", "edit", "lab", "notebooks", "tree")  # the list of files links to them all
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
    shutil.move(source / "_output", site / JUPYTER)
    for app in _APPS:
        page = site / JUPYTER / app / "index.html"
        before, script, after = page.read_text(encoding="utf-8").partition("<script")
        page.write_text(before + head + script + after, encoding="utf-8")


def _kernel() -> str:
    from jupyter_core.paths import jupyter_path

    name = "@jupyterlite/pyodide-kernel-extension"
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return str(Path(folder, name))
    raise MissingExtra("site.no_extra")

"""Pins the newest wheels that the site can use: python -m tools.pins"""

import json
import tempfile
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from sirtommy_widget._hosts.site import runtime
from sirtommy_widget._hosts.site.runtime import PINNED

# JupyterLite's kernel is made for this IPython and Jedi. No earlier NumPy has a wheel for Pyodide.
LIMITS = {"ipython": "==9.12.0", "jedi": "==0.19.2", "numpy": ">=2.6"}


def newest(folder):
    archive = runtime.fetch_pyodide(PYODIDE_VERSION, folder)
    runtime.unpack_pyodide(archive)
    runtime.fetch_wheels([name + LIMITS.get(name, "") for name in PINNED], folder)
    return {
        "pyodide": {"version": PYODIDE_VERSION, "sha256": runtime.sha256(archive)},
        "wheels": {
            name: {"version": wheel.name.split("-")[1], "sha256": runtime.sha256(wheel)}
            for name, wheel in runtime.wheels_in(folder).items()
        },
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        pins = newest(Path(scratch))
    runtime.PINS.write_text(json.dumps(pins, indent=1) + "\n", encoding="utf-8")

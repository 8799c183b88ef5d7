"""Python for the browser: Pyodide and the wheels, tried out before they are served."""

import gzip
import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..pages.tasks import OWN_FOLDER
from .downloads import pyodide_info, sha256, wheels_in
from .packages import CHAMPION, NEEDS, OURS, PLAIN_PAGES
from .tools import ASSETS, run
from .wheels import modules_in, read_zip, write_wheels, write_zip

PYTHON = "python"  # the site's folder for all this
LOADER = "pyodide.js"

_STDLIB = "python_stdlib.zip"
_OWN = "own.zip"
# A stock nginx gives .mjs no type, and sends the largest file by far uncompressed.
_LOADER = """import createPyodideModule from "./{asm}";
import {{ loadPyodide as load }} from "./{loader}";
const at = (name) => new URL(name, import.meta.url).href;
const usual = fetch;
globalThis.fetch = async (address, options) => {{
  if (!String(address).endsWith("pyodide.asm.wasm")) return usual(address, options);
  const packed = await usual(at("{packed}"), options);
  const body = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, {{ headers: {{ "Content-Type": "application/wasm" }} }});
}};
const ours = {{ indexURL: at("."), stdLibURL: at("{stdlib}"), lockFileURL: at("{lock}") }};
export const loadPyodide = (options) => load({{ ...options, ...ours, createPyodideModule }});
"""


class Runtime:
    """Writes the folder. `tasks` are what the site's pages open, and each of them is tried."""

    def __init__(
        self, site: Path, downloads: Path, own: Mapping[str, bytes], tasks: Sequence[object]
    ) -> None:
        self._folder = folder = site / PYTHON
        folder.mkdir(parents=True)
        write_wheels(downloads, folder)
        write_zip(folder / _OWN, {f"{OWN_FOLDER}/{name}.py": own[name] for name in own})
        shutil.copy(downloads / _STDLIB, folder)
        self._wheels = wheels_in(folder)
        self._imports = {
            module: [name, CHAMPION] if name == "numpy" else [name]
            for name, wheel in self._wheels.items()
            for module in modules_in(wheel)
        }
        self._needs = self._try_out(downloads, tasks)
        self._interpreter = self._write_interpreter(downloads)

    def manifest(self, task: int) -> dict[str, object]:
        """What the worker of that task's page fetches. `js/src/site/config.ts` describes it."""
        first = [*(self._wheels[name].name for name in self._needs[task]), _OWN]
        counted = [*first, _STDLIB, "pyodide.asm.packed"]
        return {
            "loader": self._address(LOADER),
            "first": list(map(self._address, first)),
            "bytes": sum((self._folder / name).stat().st_size for name in counted),
            "later": {
                module: [self._address(self._wheels[name].name) for name in names]
                for module, names in self._imports.items()
                if names[0] not in self._needs[task]
            },
        }

    def offline(self) -> list[str]:
        """All that the plain pages may ask for."""
        wheels = (self._wheels[name].name for name in sorted({*PLAIN_PAGES, *self._needs[-1]}))
        return list(map(self._address, [*self._interpreter, _OWN, *wheels]))

    def _address(self, name: str) -> str:
        return f"{PYTHON}/{versioned(self._folder / name)}"

    def _try_out(self, downloads: Path, tasks: Sequence[object]) -> list[list[str]]:
        """The wheels that had been needed by the time each task was open."""
        trial = self._folder.parent.with_name("trial")
        trial.mkdir()
        plan = {
            "pyodide": str(downloads),
            "wheels": {name: str(wheel) for name, wheel in self._wheels.items()},
            "own": str(self._folder / _OWN),
            "ours": OURS,
            "imports": self._imports,
            "tasks": tasks,
        }
        (trial / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
        run("Pyodide", "node", ASSETS / "trial.mjs", folder=trial, failure="site.trial_failed")
        self._add_compiled(trial / "compiled")
        needs: list[list[str]] = json.loads((trial / "needs.json").read_text(encoding="utf-8"))
        return needs

    def _add_compiled(self, folder: Path) -> None:
        """Compiling its modules would take a page most of its time to start."""
        found = sorted(folder.rglob("*.pyc"))
        compiled = {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}
        homes = {self._wheels[names[0]]: module for module, names in self._imports.items()}
        for archive, top in {**homes, self._folder / _STDLIB: "python_stdlib"}.items():
            inside = {name: data for name, data in compiled.items() if name.startswith(f"{top}/")}
            if inside:
                cut = len(top) + 1
                write_zip(archive, read_zip(archive) | {n[cut:]: inside[n] for n in inside})

    def _write_interpreter(self, downloads: Path) -> list[str]:
        folder = self._folder
        names = {
            "asm": "pyodide.asm.js",
            "loader": "loader.js",
            "packed": "pyodide.asm.packed",
            "stdlib": _STDLIB,
            "lock": "pyodide-lock.json",
        }
        shutil.copy(downloads / "pyodide.asm.mjs", folder / names["asm"])
        shutil.copy(downloads / "pyodide.mjs", folder / names["loader"])
        wasm = (downloads / "pyodide.asm.wasm").read_bytes()
        (folder / names["packed"]).write_bytes(gzip.compress(wasm, mtime=0))
        # Pyodide's own lock names hundreds of packages on another host.
        packages = {name: _entry(name, wheel) for name, wheel in self._wheels.items()}
        lock = {"info": pyodide_info(downloads), "packages": packages}
        (folder / names["lock"]).write_text(json.dumps(lock), encoding="utf-8")
        addresses = {key: versioned(folder / name) for key, name in names.items()}
        (folder / LOADER).write_text(_LOADER.format(**addresses), encoding="utf-8")
        return [LOADER, *names.values()]


def versioned(file: Path) -> str:
    """Its address changes with its contents, so a browser never mixes two builds."""
    return f"{file.name}?v={sha256(file)[:12]}"


def _entry(name: str, wheel: Path) -> dict[str, Any]:
    """With `imports`, a cell's own `import` fetches the package, and no `%pip` is needed."""
    return {
        "name": name,
        "version": wheel.name.split("-")[1],
        "file_name": wheel.name,
        "sha256": sha256(wheel),
        "imports": modules_in(wheel),
        "depends": NEEDS.get(name, []),
        "install_dir": "site",
        "package_type": "package",
    }

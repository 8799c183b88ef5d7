"""Fetches, packs and tries out the Python that runs in a browser: Pyodide and the wheels.

Each download is exactly what `_assets/site/pins.json` names, and the same files always give a wheel
of the same bytes.
"""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..._core.errors import MissingExtra, SirTommyError
from ..pages.tasks import OWN_FOLDER

PACKAGE = Path(__file__).parents[2]
ASSETS = PACKAGE / "_assets" / "site"


def check_tools() -> None:
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pip"))):
        raise MissingExtra("site.no_extra")
    if not (shutil.which("npm") and shutil.which("node")):
        raise MissingExtra("site.no_npm")


def run(tool: str, *command: str | Path, folder: Path, failure: str = "site.tool_failed") -> None:
    program = shutil.which(command[0]) or command[0]  # on Windows, npm is npm.cmd
    done = subprocess.run(
        [program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        last_lines = (done.stdout + done.stderr).strip().splitlines()[-12:]
        raise SirTommyError(failure, tool=tool, output="\n".join(last_lines))


def body_start() -> str:
    """A page's `<body>` tag, and the notices that need no script. See `js/src/page/body.html`."""
    return (ASSETS.parent / "body.html").read_text(encoding="utf-8")


OURS = "sirtommy-widget"
CHAMPION = "sirtommy-champion"  # the network's weights, which a first move can do without

KERNEL = ("micropip", "comm", "ipython", "jedi")
_IPYTHON = (
    "asttokens decorator executing ipython-pygments-lexers jedi matplotlib-inline parso"
    " prompt-toolkit pure-eval pygments stack-data traitlets wcwidth"
)
_PAGES = (
    "charset-normalizer et-xmlfile latex2mathml markdown-it-py mdurl numpy openpyxl python-dateutil"
    " segno tqdm traitlets tzdata xlsxwriter"
)
_WIDGETS = "anywidget ipywidgets psygnal typing-extensions"

PLAIN_PAGES = [OURS, CHAMPION, *_PAGES.split()]
# What a notebook's `import` of each of these brings with it.
NEEDS = {"ipython": _IPYTHON.split(), OURS: [*PLAIN_PAGES[1:], *_WIDGETS.split()]}
# The halves of the widgets that run in Jupyter's page.
EXTENSIONS = ("anywidget", "jupyterlab-widgets")

THIRD_PARTY = sorted({*KERNEL, *NEEDS["ipython"], *NEEDS[OURS]} - {CHAMPION})
PINNED = sorted({*THIRD_PARTY, *EXTENSIONS})


PINS = ASSETS / "pins.json"


def download(folder: Path) -> None:
    """Leaves Pyodide's files and the wheels side by side."""
    pins = json.loads(PINS.read_text(encoding="utf-8"))
    pyodide = pins["pyodide"]
    archive = fetch_pyodide(pyodide["version"], folder)
    if sha256(archive) != pyodide["sha256"]:
        raise SirTommyError("site.wrong_hash", name=archive.name)
    unpack_pyodide(archive)
    wanted = folder / "wanted.txt"
    wanted.write_text(
        "".join(
            f"{name}=={pin['version']} --hash=sha256:{pin['sha256']}\n"
            for name, pin in pins["wheels"].items()
        )
    )
    fetch_wheels(["--require-hashes", "-r", wanted.name], folder)


def fetch_pyodide(version: str, folder: Path) -> Path:
    run("npm", "npm", "pack", f"pyodide@{version}", folder=folder)
    return folder / f"pyodide-{version}.tgz"


def unpack_pyodide(archive: Path) -> None:
    with tarfile.open(archive) as packed:
        for member in packed:
            if file := packed.extractfile(member):
                archive.with_name(Path(member.name).name).write_bytes(file.read())


def fetch_wheels(wanted: Sequence[str], folder: Path) -> None:
    """Download wheels that fit the Pyodide in that folder."""
    info = pyodide_info(folder)
    options = (
        f"--python-version={info['python']}",
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        "--only-binary=:all:",
        "--no-deps",
    )
    run("pip", sys.executable, "-m", "pip", "download", *options, *wanted, folder=folder)


def pyodide_info(folder: Path) -> Mapping[str, str]:
    return dict(json.loads((folder / "pyodide-lock.json").read_text(encoding="utf-8"))["info"])


def wheels_in(folder: Path) -> dict[str, Path]:
    """The folder's wheels, by their packages' names."""
    wheels = sorted(folder.glob("*.whl"))
    return {wheel.name.split("-")[0].lower().replace("_", "-"): wheel for wheel in wheels}


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


# What a student never needs: tests, files for servers and compilers, other languages' lexers.
_LEFT_OUT = re.compile(
    r".*/(tests|django-stubs|typeshed/third_party)/|[^/]+\.data/|anywidget/(lab|nb)extension/"
    r"|numpy/(f2py/|.*\.(a|h|pyi)$)|pygments/lexers/(?!__init__|_mapping|python|special)"
)
# The lessons' sources hold the teacher's answers.
_OURS_LEFT_OUT = re.compile(r"/(__pycache__|_assets/site|_hosts/site)/|/_assets/lessons/.*\.txt$")
_WEIGHTS = "sirtommy_widget/_assets/champion.npz"


def write_wheels(downloads: Path, folder: Path) -> None:
    for name, wheel in wheels_in(downloads).items():
        if name in THIRD_PARTY:
            files = read_zip(wheel)
            write_zip(folder / wheel.name, {n: files[n] for n in files if not _LEFT_OUT.match(n)})
    ours = dict(_our_files())
    _write_wheel(folder, CHAMPION, {_WEIGHTS: ours.pop(_WEIGHTS)})
    _write_wheel(folder, OURS, ours)


def modules_in(wheel: Path) -> list[str]:
    """The top-level modules that the wheel holds."""
    with zipfile.ZipFile(wheel) as archive:
        found = (re.fullmatch(r"(\w+)(/__init__)?\.py", name) for name in archive.namelist())
        return [each[1] for each in found if each]


def read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def _our_files() -> Iterator[tuple[str, bytes]]:
    """The installed files, so that the site has the very version that the teacher has."""
    for file in sorted(PACKAGE.rglob("*")):
        inner = file.relative_to(PACKAGE.parent).as_posix()
        if file.is_file() and not _OURS_LEFT_OUT.search(inner):
            yield inner, file.read_bytes()


def _write_wheel(folder: Path, name: str, files: Mapping[str, bytes]) -> None:
    release = version("sirtommy-widget")
    stem = f"{name.replace('-', '_')}-{release}"
    facts = f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n"
    metadata = {f"{stem}.dist-info/METADATA": facts.encode()}
    write_zip(folder / f"{stem}-py3-none-any.whl", {**files, **metadata})


PYTHON = "python"  # the site's folder for Pyodide and the wheels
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

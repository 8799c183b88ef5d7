"""Python for the browser: Pyodide, with just the packages that the kernel and the table need."""

import gzip
import hashlib
import json
import re
import sys
import tarfile
import zipfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from .tools import run

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"

_IPYTHON_NEEDS = (
    "asttokens decorator executing ipython-pygments-lexers jedi==0.19.2 matplotlib-inline parso"
    " prompt-toolkit pure-eval pygments stack-data traitlets wcwidth"
)
_TABLE_NEEDS = (
    "anywidget chardet python-dateutil tzdata et-xmlfile ipywidgets numpy>=2.6.0rc1 openpyxl"
    " psygnal tqdm typing-extensions"
)
_KERNEL_NEEDS = "comm ipython==9.12.0 micropip"

# What a student never needs: tests, files for servers and compilers, other languages' lexers.
_LEFT_OUT = re.compile(
    r".*/(tests|django-stubs|typeshed/third_party)/|[^/]+\.data/|anywidget/(lab|nb)extension/"
    r"|numpy/(f2py/|.*\.(a|h|pyi)$)|pygments/lexers/(?!__init__|_mapping|python|special)"
)
_UNPACKING_LOADER = """export * from "./loader.mjs";
const usual = fetch;
globalThis.fetch = async (address, options) => {
  if (!String(address).endsWith("pyodide.asm.wasm")) return usual(address, options);
  const packed = await usual(String(address).replace(/wasm$/, "packed"), options);
  const body = packed.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
};
"""
# The lessons' sources hold the teacher's answers.
_OURS_LEFT_OUT = ("__pycache__", "_assets/lessons", "_classroom/site", "_champion/training")


def write_runtime(folder: Path, scratch: Path) -> None:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    folder.mkdir(parents=True)
    run("npm", "npm", "pack", f"pyodide@{PYODIDE_VERSION}", folder=scratch)
    with tarfile.open(next(scratch.glob("pyodide-*.tgz"))) as archive:
        for name in (*_RUNTIME, _LOCK):
            file = archive.extractfile(f"package/{name}")
            assert file is not None
            (folder / name).write_bytes(file.read())
    _pack_the_interpreter(folder)
    lock = json.loads((folder / _LOCK).read_text(encoding="utf-8"))
    for wheel in _downloaded_wheels(lock["info"], scratch / "wheels"):
        _copy_lighter(wheel, folder / wheel.name)
    _write_our_wheel(folder)
    # The lock that came with it names hundreds of packages on another host.
    lock["packages"] = {entry["name"]: entry for entry in map(_entry, folder.glob("*.whl"))}
    (folder / _LOCK).write_text(json.dumps(lock, indent=1), encoding="utf-8")


def _pack_the_interpreter(folder: Path) -> None:
    """It is the largest file by far, and a plain web server would send it uncompressed."""
    plain = folder / "pyodide.asm.wasm"
    (folder / "pyodide.asm.packed").write_bytes(gzip.compress(plain.read_bytes(), mtime=0))
    plain.unlink()
    (folder / "pyodide.mjs").rename(folder / "loader.mjs")
    (folder / "pyodide.mjs").write_text(_UNPACKING_LOADER, encoding="utf-8")


def _downloaded_wheels(pyodide: dict[str, str], folder: Path) -> Iterable[Path]:
    folder.mkdir()
    wanted = f"{_KERNEL_NEEDS} {_IPYTHON_NEEDS} {_TABLE_NEEDS}".split()
    # Their front ends come from this environment, and the two halves must match.
    wanted += [f"{name}=={version(name)}" for name in ("anywidget", "ipywidgets")]
    options = (
        f"--python-version={pyodide['python']}",
        f"--platform=pyemscripten_{pyodide['abi_version']}_wasm32",
        "--only-binary=:all:",
        "--no-deps",
    )
    run("pip", sys.executable, "-m", "pip", "download", *options, *wanted, folder=folder)
    return folder.glob("*.whl")


def _copy_lighter(wheel: Path, copy: Path) -> None:
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as light:
        for name in whole.namelist():
            if not _LEFT_OUT.match(name):
                light.writestr(name, whole.read(name))


def _write_our_wheel(folder: Path) -> None:
    """From the installed files, so that the site has the very version that the teacher has."""
    package, release = Path(__file__).parents[2], version("sirtommy-widget")
    name = f"sirtommy_widget-{release}"
    path = folder / f"{name}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in sorted(package.rglob("*")):
            inner = file.relative_to(package.parent).as_posix()
            if file.is_file() and not any(f"/{part}/" in inner for part in _OURS_LEFT_OUT):
                wheel.writestr(inner, file.read_bytes())
        facts = f"Metadata-Version: 2.1\nName: sirtommy-widget\nVersion: {release}\n"
        wheel.writestr(f"{name}.dist-info/METADATA", facts)


def _entry(wheel: Path) -> dict[str, object]:
    """With `imports`, a cell's own `import` fetches the package, and no `%pip` is needed."""
    module, release, *_ = wheel.name.lower().split("-")
    needs = {"ipython": _IPYTHON_NEEDS, "sirtommy_widget": _TABLE_NEEDS}.get(module, "")
    return {
        "name": module.replace("_", "-"),
        "version": release,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": [module],
        "depends": [need.replace(">", "=").partition("=")[0] for need in needs.split()],
        "install_dir": "site",
        "package_type": "package",
    }

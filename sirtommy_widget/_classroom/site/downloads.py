"""Fetches Pyodide and the wheels, each exactly as `_assets/site/pins.json` names it."""

import hashlib
import json
import sys
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..._base.errors import SirTommyError
from .tools import ASSETS, run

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
    """For the Pyodide that is in that folder."""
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
    """By their packages' names."""
    wheels = sorted(folder.glob("*.whl"))
    return {wheel.name.split("-")[0].lower().replace("_", "-"): wheel for wheel in wheels}


def sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()

"""Packs the wheels that a site serves. The same files always give the same bytes."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

from .downloads import wheels_in
from .packages import CHAMPION, OURS, THIRD_PARTY
from .tools import PACKAGE

# What a student never needs: tests, files for servers and compilers, other languages' lexers.
_LEFT_OUT = re.compile(
    r".*/(tests|django-stubs|typeshed/third_party)/|[^/]+\.data/|anywidget/(lab|nb)extension/"
    r"|numpy/(f2py/|.*\.(a|h|pyi)$)|pygments/lexers/(?!__init__|_mapping|python|special)"
)
# The lessons' sources hold the teacher's answers.
_OURS_LEFT_OUT = re.compile(
    r"/(__pycache__|_assets/site|_classroom/site|_champion/training)/|/_assets/lessons/.*\.txt$"
)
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
    """The names that import it."""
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
    """The installed ones, so that the site has the very version that the teacher has."""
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

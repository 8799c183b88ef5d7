"""Keeps what an entry writes or installs away from the teacher's files and Python."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path, PurePath

from ..._game.strategy import is_users_file

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv", "apt", "apt-get")


@contextmanager
def workplace(
    folder: Path, files: Iterable[tuple[PurePath, bytes]], entry: PurePath
) -> Iterator[None]:
    """Works among copies of `files`, with a home of its own and installers that do nothing."""
    from unittest.mock import patch

    work, home, idle = folder / "work", folder / "home", folder / "idle"
    here = (work / entry).parent
    for each in (here, home, idle):
        each.mkdir(parents=True)
    for file, data in files:
        if (path := work / file).is_relative_to(work):
            with suppress(OSError):  # a name that this system cannot hold
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
    for name in INSTALLERS:  # as a module, and as a command on each system
        (idle / f"{name}.py").write_text("raise SystemExit")
        (idle / f"{name}.bat").touch()
        (idle / name).write_text("#!/bin/sh\n")
        (idle / name).chmod(0o755)
    variables = dict.fromkeys(("HOME", "USERPROFILE", "IPYTHONDIR"), str(home))
    for name in ("PATH", "PYTHONPATH"):
        variables[name] = os.pathsep.join([str(idle), os.environ.get(name, "")])
    ours = {path.stem for path in here.glob("*.py")}
    # Where entries share the teacher's process, it may hold a module of the same name.
    hidden = {name: sys.modules.pop(name) for name in ours if _is_a_users_module(name)}
    try:
        with (
            chdir(here),
            patch.dict(os.environ, variables),
            patch.multiple(sys, path=[str(here), *sys.path], argv=[entry.name]),
        ):
            yield
    finally:  # where entries share a process, the next may have a module of the same name
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(work)):
                del sys.modules[name]
        sys.modules.update(hidden)


def _is_a_users_module(name: str) -> bool:
    file = getattr(sys.modules.get(name), "__file__", None)
    return file is not None and is_users_file(file)

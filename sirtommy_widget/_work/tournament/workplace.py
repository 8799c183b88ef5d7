"""Where an entry's code runs: a folder of its own, and an IPython with no screen.

They keep what it writes or installs away from the teacher's files and Python.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell

from ..._core.strategy import is_users_file

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv", "apt", "apt-get")


@contextmanager
def workplace(
    folder: Path, files: Iterable[tuple[PurePath, bytes]], entry: PurePath
) -> Iterator[None]:
    """Works among copies of `files`, with a home of its own and installers that do nothing."""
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


class Shell(InteractiveShell):
    def errors_in(self, source: str, name: str) -> list[BaseException]:
        """Runs a cell, which tracebacks will call `name`."""
        self._errors: list[BaseException] = []
        # IPython drops leading blank lines, which would shift the lines' numbers.
        blank = source[: len(source) - len(source.lstrip())].count("\n")
        self.input_transformers_post = [lambda lines: ["\n"] * blank + lines]
        usual = self.compile.get_code_name

        def code_name(raw: str, *rest: Any) -> Any:  # a magic may run other code
            return name if raw == source else usual(raw, *rest)

        with patch.object(self.compile, "get_code_name", code_name):
            self.run_cell(source, store_history=True)
        return self._errors

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Errors that a magic such as `%%capture` swallows come here too."""
        if error := sys.exception():
            self._errors.append(error)

    showsyntaxerror = showindentationerror = showtraceback

    def init_history(self) -> None:
        self.config.HistoryManager.enabled = False
        super().init_history()

    def ask_exit(self) -> None:
        raise SystemExit

    # The usual one opens a terminal, where a command could wait for an answer for ever.
    system = InteractiveShell.system_raw


@contextmanager
def fresh_shell(module_name: str) -> Iterator[Shell]:
    """It stands in for the caller's own IPython, if there is one, until the block ends."""
    shell = Shell(user_module=ModuleType(module_name), display_page=True)
    for name in ("matplotlib", *INSTALLERS):
        shell.register_magic_function(lambda _: None, "line", name)
    try:
        with (
            patch.object(InteractiveShell, "_instance", shell),
            patch.object(shell.display_formatter, "format", lambda *_, **__: ({}, {})),
        ):
            yield shell
    finally:
        shell.restore_sys_module_state()

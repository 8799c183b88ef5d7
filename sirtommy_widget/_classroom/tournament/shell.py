"""An IPython with no screen, which runs an entry's cells."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any
from unittest.mock import patch

from IPython.core.interactiveshell import InteractiveShell

from .workplace import INSTALLERS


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

"""The programs that building a site needs."""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from ..._base.errors import MissingExtra, SirTommyError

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

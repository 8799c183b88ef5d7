"""Rewrites every generated file: python -m tools.regenerate [--pictures]"""

import argparse
import shutil
import subprocess
import sys

from tests.support import ROOT


def run_tool(name: str) -> None:
    subprocess.run([sys.executable, "-m", f"tools.{name}"], cwd=ROOT, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", action="store_true", help="also retake the docs' pictures")
    arguments = parser.parse_args()
    run_tool("typescript")
    subprocess.run([shutil.which("npm") or "npm", "run", "build"], cwd=ROOT / "js", check=True)
    run_tool("notebooks")
    if arguments.pictures:
        run_tool("pictures")

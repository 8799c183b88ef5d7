"""Importing the package is light and changes no other import, and import-linter sees its layers."""

import ast
import subprocess
import sys

from tests.support import ROOT

PACKAGE = ROOT / "sirtommy_widget"
MAY_IMPORT_BY_STRING = {
    "__init__.py",  # It is above all the layers.
    "_core/errors.py",  # `can_import` tries optional packages.
}
IMPORTERS = {"import_module", "__import__", "resolve_name"}
SCRIPT = """
import sys
before = [*sys.meta_path, *sys.path_hooks]
import sirtommy_widget as st
st.Experiment(lambda ranks: ranks[0] < 7).run(10)
assert [*sys.meta_path, *sys.path_hooks] == before
assert not {"gymnasium", "numpy"} & sys.modules.keys()
"""


def test_no_module_of_ours_is_imported_by_a_string():
    found = set()
    for file in PACKAGE.rglob("*.py"):
        name = file.relative_to(PACKAGE).as_posix()
        if name in MAY_IMPORT_BY_STRING or name.startswith("_assets/"):
            continue
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Name(used) | ast.Attribute(_, used) | ast.alias(used) if used in IMPORTERS:
                    found.add(name)
                case ast.Call(ast.Name("can_import"), [ast.Constant(module)]):
                    assert not module.startswith("sirtommy_widget")
    assert found == set()


def test_importing_adds_no_hook_and_an_experiment_needs_no_numpy():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)

"""The example notebooks, and the code in the README and the docs, run as written."""

import ast
import doctest
import re

import nbformat
import pytest
from nbclient import NotebookClient

from sirtommy_widget._hosts.lessons import copy_lessons
from tests.support import ROOT

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("C*.md"), *ROOT.glob("docs/*.md")]
# The ladder trains for minutes, so `test_ladder.py` runs a smaller one.
NOTEBOOKS = sorted(set(ROOT.glob("examples/*.ipynb")) - set(ROOT.glob("examples/ladder*")))
IMPORT = "import sirtommy_widget as st"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
@pytest.mark.long
def test_an_example_notebook_runs(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert outputs
    assert not [output for output in outputs if output.get("name") == "stderr"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
@pytest.mark.long
def test_a_pages_code_runs_and_its_links_lead_somewhere(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy_lessons(tmp_path / "lessons", ["en"], with_answers=True)
    text, names = path.read_text(encoding="utf-8"), {"__name__": "example"}
    for kind, code in re.findall(r"^```(python|pycon)\n(.*?)^```", text, re.M | re.S):
        if kind == "python":
            if IMPORT in code:  # it may be pasted into an empty notebook, so it must work alone
                names = {"__name__": "example"}
            exec(code, names)
        else:
            test = doctest.DocTestParser().get_doctest(code, names, path.name, str(path), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(test, clear_globs=False).failed
            names = test.globs
    for code in re.findall(r"^```python\n(.*?)^```", text, re.M | re.S):
        if "SirTommy(deals=" in code:  # a student's cell, which must also show its table
            assert IMPORT in code
            assert isinstance(ast.parse(code).body[-1], ast.Expr)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (path.parent / target).exists(), target

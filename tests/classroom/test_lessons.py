import os
import re
import subprocess
import sys
from fractions import Fraction

import nbformat
import pytest
from nbclient import NotebookClient

from sirtommy_widget._lessons.notebooks import (
    CHECKED_NUMBER,
    lesson_cells,
    lesson_files,
    lesson_names,
)
from tests.support import ROOT

every_lesson = pytest.mark.parametrize("name", lesson_names())
every_language = pytest.mark.parametrize("language", ["en", "ru"])


def check_for(shown, expression, language):
    """A line of code that fails unless the expression, rounded as shown, is what is shown."""
    text = shown.replace(",", "." if language == "ru" else "").removesuffix("%")
    scale = 100 if shown.endswith("%") else 1
    slack = 0.5 * 10 ** -len(text.partition(".")[2]) if "." in text or scale > 1 else 1e-9
    return f"assert abs({scale} * ({expression}) - {float(Fraction(text))}) <= {slack}, {shown!r}"


@every_lesson
@every_language
def test_a_lesson_runs_and_the_numbers_in_its_prose_are_right(name, language):
    cells = [
        cell.source
        if cell.is_code
        else "\n".join(check_for(*found, language) for found in CHECKED_NUMBER.findall(cell.source))
        for cell in lesson_cells(name, language)
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    plots = sum("image/png" in output.get("data", {}) for output in outputs)
    assert plots == "".join(cells).count(".plot()") > 0


@every_lesson
def test_no_fraction_or_percentage_in_the_prose_escapes_the_check(name):
    checks = []
    for language in ("en", "ru"):
        prose = "\n".join(cell.source for cell in lesson_cells(name, language) if not cell.is_code)
        checks.append([expression for _, expression in CHECKED_NUMBER.findall(prose)])
        rest = CHECKED_NUMBER.sub("", prose)
        assert set(re.findall(r"\d+(?:%|/\d|\.\d)", rest)) <= {"95%", "5%"}
    assert checks[0] == checks[1]


def test_the_lessons_in_examples_are_made_from_the_sources():
    folder = ROOT / "examples/lessons"
    found = [path for path in folder.rglob("*.*") if ".ipynb_checkpoints" not in path.parts]
    stored = {path.relative_to(folder): path.read_text(encoding="utf-8") for path in found}
    assert stored == dict(lesson_files(["en", "ru"], with_answers=True))


def test_copying_the_lessons_out_overwrites_nothing(tmp_path):
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path, "--language=ru", "--no-answers"]
    subprocess.run(command, check=True)
    mine, other, *_ = notebooks = sorted(tmp_path.rglob("*.ipynb"))
    assert len(notebooks) == 6
    nbformat.validate(nbformat.read(mine, as_version=4))
    assert "three_cards" not in mine.read_text(encoding="utf-8")
    mine.write_text("my work")
    other.unlink()
    subprocess.run(command, check=True)
    assert (mine.read_text(), other.exists()) == ("my work", True)


@pytest.mark.parametrize(("encoding", "word"), [("cp1252", "The lessons"), ("cp1251", "Уроки")])
def test_the_command_speaks_a_language_that_its_output_can_hold(tmp_path, encoding, word):
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path / "уроки", "--language=ru"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert output.decode(encoding).startswith(word)

"""What a site is built from: the pins, and the teacher's own files."""

import json
import re
import subprocess
import sys

import nbformat
import pytest

import sirtommy_widget as st
from sirtommy_widget._core.words import chosen_language
from sirtommy_widget._hosts.lessons import notebook
from sirtommy_widget._hosts.site.contents import teachers_files
from sirtommy_widget._hosts.site.runtime import PINNED, PINS

SHEETS = """import sirtommy_widget as st
st.set_language("ru")
first = same = st.Worksheet("Один", [st.Question("2 + 2?", 4)])
more = [st.Worksheet("Два", ["Текст."])]
"""


def write(path, prose, code=""):
    path.parent.mkdir(exist_ok=True)
    cells = [nbformat.v4.new_markdown_cell(prose), nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_every_download_is_pinned_with_its_hash_and_no_host():
    constants = pytest.importorskip("jupyterlite_pyodide_kernel.constants")
    pins = json.loads(PINS.read_text())
    assert sorted(pins["wheels"]) == PINNED, "Run python -m tools.pins"
    assert pins["pyodide"]["version"] == constants.PYODIDE_VERSION
    for pin in [pins["pyodide"], *pins["wheels"].values()]:
        assert re.fullmatch(r"[\w.]+ [0-9a-f]{64}", " ".join(pin.values()))


def test_a_folder_gives_its_notebooks_with_their_pictures_and_its_worksheets(tmp_path):
    own = tmp_path / "own"
    prose = (
        '![a](img/a%20b.png "A") <img width=9 src="../up.svg"> ![c][c] `![no](code.png)`\n'
        "![d](attachment:d.png) ![e](https://a.example/e.png)\n\n[c]: <дерево.jpg>"
    )
    write(own / "week 1.ipynb", prose, "Image('shown.png'); save('new.png'); open('marks.csv')")
    (own / "img").mkdir()
    for name in ("img/a b.png", "../up.svg", "дерево.jpg", "shown.png", "marks.csv", "spare.png"):
        (own / name).write_text(name, encoding="utf-8")
    (own / "quiz.py").write_text(SHEETS, encoding="utf-8-sig")
    added = teachers_files([own])
    assert added.pictures == {
        "class/img/a b.png": b"img/a b.png",
        "up.svg": b"../up.svg",
        "class/дерево.jpg": "дерево.jpg".encode(),
        "class/shown.png": b"shown.png",
    }
    assert [each.path for each in added.notebooks] == ["class/week-1.ipynb"]
    found = [(sheet.worksheet.title, sheet.task["language"]) for sheet in added.sheets]
    assert (found, chosen_language()) == ([("Один", "ru"), ("Два", "ru")], None)


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("a.ipynb", "![](gone.png)", "'gone.png', which is not there"),
        ("a.ipynb", "![](../../far.png)", "cannot reach by that path"),
        ("a.ipynb", '<img src="C:\\me\\far.png">', "cannot reach by that path"),
        ("a.py", "x = 1", "makes no worksheet"),
        ("a.py", "x = 1\ny = z", "a.py:2: NameError"),
        ("a.md", "# Notes", "cannot be read as a notebook"),
        ("a.json", notebook("1-next-card", "en", with_answers=True), "teacher's copy"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_would_not_work_there_is_refused(tmp_path, name, text, says):
    if name.endswith(".ipynb"):
        write(tmp_path / name, text)
    else:
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(st.SirTommyError, match=re.escape(says)):
        teachers_files([tmp_path / name])


def test_two_pictures_cannot_take_one_place(tmp_path):
    notebooks = [write(tmp_path / name / f"{name}.ipynb", "![](tree.png)") for name in "ab"]
    for name in "ab":
        (tmp_path / name / "tree.png").write_text(name)
    with pytest.raises(st.SirTommyError, match=r"Two of your files are called 'tree\.png'"):
        teachers_files(notebooks)


@pytest.mark.parametrize(("there", "says"), [([], "Install Node.js"), (["a.txt"], "holds 'a.txt'")])
def test_a_site_that_cannot_be_built_says_why(tmp_path, monkeypatch, there, says):
    pytest.importorskip("jupyterlite_core")
    for name in there:
        (tmp_path / name).touch()
    monkeypatch.setenv("PATH", "")
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path, "--site"]
    done = subprocess.run(command, capture_output=True, text=True)
    left = [path.name for path in tmp_path.iterdir()]
    assert (done.returncode, says in done.stderr, left) == (1, True, there)

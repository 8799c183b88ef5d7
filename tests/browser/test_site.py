"""The site, built for real, with every other host blocked."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from sirtommy_widget._classroom.lessons.notebooks import lesson_names, notebook
from tests.browser.driver import Table, write_notebook
from tests.browser.site import SiteLab, build, cells_of, run_all, run_cell, served
from tests.support import ROOT

ASSIGNMENT = "import sirtommy_widget as st\ntable = st.SirTommy(deals=[1], rules=st.Rules(2, 2, 2))"
PLOT = ".jp-RenderedVegaCommon5 canvas"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("building the site needs npm")
    own = tmp_path_factory.mktemp("own") / "Week #1 <b>.ipynb"
    write_notebook(own, f"{ASSIGNMENT}\ntable")
    folder = tmp_path_factory.mktemp("www") / "class-7b"
    build(folder, "--add", own)
    return folder


@pytest.fixture
def site(folder, playwright, browser):
    with served(folder, playwright) as opened:
        yield opened
        assert opened.elsewhere == []


def play_to_the_end(lab, table):
    while moves := lab.value("[str(move) for move in table.game.legal_moves]"):
        table.play(moves[0], "keys")


def test_a_student_plays_hands_in_and_works_through_a_lesson(site, folder):
    answers = "ace_then_miss"
    assert answers in notebook("1-next-card", "en", with_answers=True)
    with zipfile.ZipFile(next(folder.rglob("sirtommy_widget-*.whl"))) as wheel:
        files = [
            *map(wheel.read, wheel.namelist()),
            *(p.read_bytes() for p in folder.rglob("*.ipynb")),
        ]
    assert not any(answers.encode() in data for data in files)

    page = site.first_page()
    lab = site.follow(page, "Play")
    run_cell(lab, 1)
    table = Table(page.locator(".st"))
    assert sum(site.sent.values()) < 25e6
    table.press("Space", "a", "h", "?", "Escape")
    assert lab.value("table.panel, table.game.hints") == (None, 1)
    record = lab.value("table.game.record()")
    lab.start("# my own note")
    page.wait_for_function("!panel.model.dirty")
    page.reload()
    lab.wait_for_kernel()
    assert cells_of(lab)[-1]["source"] == "# my own note"
    run_cell(lab, 1)
    page.locator("[data-name=continue]").click()
    Table(page.locator(".st")).settle()
    assert lab.value("table.game.record()") == record

    table = lab.show("table = st.SirTommy(st.Game(deck='A 2', rules=st.Rules(1, 2, 1))); table")
    play_to_the_end(lab, table)
    expect(table[".st-result"]).to_contain_text("You won!")

    page.goto(site.url)
    lab = site.follow(page, "Week #1 <b>")
    run_cell(lab, 0)
    table = Table(page.locator(".st"))
    table["[name=student]"].fill("Анна")
    table.choose("begin")
    play_to_the_end(lab, table)
    table.choose("hand_in_all")
    line = page.evaluate("navigator.clipboard.readText()")
    assert st.collect(line).leaderboard[0].name == "Анна"
    assert lab.value(f"st.collect({line!r}).games") == 1

    page.goto(f"{site.url}#ru")
    lab = site.follow(page, "2. Долго ли ждать туза?")
    run_all(lab)
    plots = [cell for cell in cells_of(lab) if ".plot()" in cell["source"]]
    assert len(plots) == 3
    page.evaluate(
        "panel.content.notebookConfig = {...panel.content.notebookConfig, windowingMode: 'none'}"
    )
    expect(page.locator(PLOT)).to_have_count(3)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*lesson_names(), "strategies"])
def test_a_whole_lesson_runs_there_with_no_long_cell(site, name):
    """That kernel cannot be interrupted. The answers are run too, since students write them."""
    lab = SiteLab(site.first_page(), f"{site.url}jupyter/notebooks/index.html?path=en/play.ipynb")
    lesson = json.loads(notebook(name, "en", with_answers=True, on_site=True))
    lab.page.evaluate("lesson => panel.model.fromJSON(lesson)", lesson)
    taken = run_all(lab)
    slowest = max(taken, key=taken.get)
    print(f"{name}: the slowest cell took {taken[slowest]:.1f} s: {slowest[:70]!r}")
    outputs = [output for cell in cells_of(lab) for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    plots = sum("application/vnd.vegalite.v5+json" in output.get("data", {}) for output in outputs)
    assert plots == "".join(taken).count(".plot()")


@pytest.mark.parametrize(
    ("options", "path", "says"),
    [
        ([], "", "Install Node.js"),
        (["--add", ROOT / "examples/lessons/en/teacher/1-next-card.ipynb"], None, "teacher's copy"),
        (["--add", ROOT / "README.md"], None, "cannot be read as a notebook"),
    ],
)
def test_a_site_that_cannot_be_built_says_why(tmp_path, monkeypatch, options, path, says):
    if path is not None:
        monkeypatch.setenv("PATH", path)
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path / "site", "--site", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, says in done.stderr, list(tmp_path.iterdir())) == (1, True, [])


def test_a_folder_with_other_files_is_not_published(tmp_path):
    (tmp_path / "answers.txt").touch()
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path, "--site"]
    assert (
        "already holds 'answers.txt'"
        in subprocess.run(command, capture_output=True, text=True).stderr
    )

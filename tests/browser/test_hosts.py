"""Hosts beyond JupyterLab in Chromium. `.ci/matrix` installs them."""

import shutil
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from tests.browser.driver import Lab, Table, serve, serve_jupyter, write_notebook
from tests.support import RECORDS

WON = st.Game.from_record(RECORDS["won"]["record"])
NEW_TABLE = f"st.SirTommy(deal={WON.deal}, auto_draw=False, auto_build=False)"
MARIMO_APP = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import sirtommy_widget as st
    {}
    return
"""


def needs(package):
    return pytest.mark.skipif(not find_spec(package), reason=f"{package} is in the hosts extra")


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        yield context.new_page()


def play_to_a_win(page):
    table = Table(page.locator(".st"))
    for index, move in enumerate(WON.moves):
        table.play(str(move), ("click", "keys", "drag", "keys", "keys")[index % 5])
    expect(table[".st-result"]).to_contain_text("You won!")
    table.choose("copy_record")
    expect(table[".st-record"]).to_have_value(WON.record())


def play_in_jupyter(page, folder, application, address):
    write_notebook(folder / "play.ipynb", "")
    with serve_jupyter(folder, application) as (url, token):
        Lab(page, f"{url}/{address}/play.ipynb?token={token}").run(
            f"import sirtommy_widget as st\n{NEW_TABLE}"
        )
        play_to_a_win(page)


@needs("notebook")
def test_a_whole_game_in_notebook_7(page, tmp_path):
    play_in_jupyter(page, tmp_path, "notebook", "notebooks")


@needs("voila")
def test_a_whole_game_in_voila(page, tmp_path):
    write_notebook(tmp_path / "play.ipynb", f"import sirtommy_widget as st\n{NEW_TABLE}")
    options = ("--no-browser", "--Voila.ip=127.0.0.1", "--port={port}")
    with serve(tmp_path, "voila", "play.ipynb", *options) as (url, _):
        page.goto(url)
        play_to_a_win(page)


@needs("marimo")
@pytest.mark.parametrize(
    "shown", [NEW_TABLE, f"mo.ui.anywidget({NEW_TABLE})"], ids=["bare", "wrapped"]
)
def test_a_whole_game_in_marimo(page, tmp_path, shown, monkeypatch):
    monkeypatch.setenv("MARIMO_SKIP_UPDATE_CHECK", "1")
    (tmp_path / "play.py").write_text(MARIMO_APP.format(shown))
    with serve(tmp_path, "marimo", "run", "play.py", "--headless", "--port={port}") as (url, _):
        page.goto(url)
        play_to_a_win(page)


@needs("notebook")
def test_a_whole_game_in_firefox(playwright, tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("Firefox is not installed")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as firefox:
        # Stock Firefox cannot emulate media features, so none may be asked for.
        media = dict.fromkeys(
            ("color_scheme", "reduced_motion", "forced_colors", "contrast"), "null"
        )
        page = firefox.new_page(viewport={"width": 1280, "height": 1000}, **media)
        play_in_jupyter(page, tmp_path, "jupyterlab", "lab/tree")

"""Hosts beyond JupyterLab in Chromium. `.ci/matrix` installs them."""

import shutil
from importlib.util import find_spec
from itertools import cycle

import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from tests.browser.driver import (
    SAME_GESTURE_MS,
    Lab,
    Table,
    free_port,
    key_for,
    serve,
    serve_jupyter,
    spots_for,
    write_notebook,
)
from tests.support import RECORDS

WON = st.Game.from_record(RECORDS["won"]["record"])
NEW_TABLE = f"st.SirTommy(deal={WON.deal}, auto_draw=False, auto_build=False)"
WAYS = ("click", "keys", "drag", "keys", "keys")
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
HUB = """
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = [
    "--allow-root", "--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"
]
c.Spawner.env_keep = ["PATH", "JUPYTERLAB_SETTINGS_DIR"]
c.Spawner.http_timeout = 120
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
"""


def needs(package):
    return pytest.mark.skipif(not find_spec(package), reason=f"{package} is in the hosts extra")


@pytest.fixture
def page(browser):
    size, permissions = {"width": 1280, "height": 1000}, ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport=size, permissions=permissions) as context:
        yield context.new_page()


def play_to_a_win(page):
    table = Table(page.locator(".st"))
    for move, by in zip(WON.moves, cycle(WAYS)):
        table.play(str(move), by)
    expect(table[".st-result"]).to_contain_text("You won!")
    table.choose("copy_record")
    expect(table[".st-line"]).to_have_text("The record is copied.")
    assert page.evaluate("navigator.clipboard.readText()") == WON.record()


@needs("notebook")
def test_a_whole_game_in_notebook_7(page, tmp_path):
    write_notebook(tmp_path / "play.ipynb", "")
    with serve_jupyter(tmp_path, "notebook") as (url, token):
        notebook = Lab(page, f"{url}/notebooks/play.ipynb?token={token}")
        notebook.run(f"import sirtommy_widget as st\n{NEW_TABLE}")
        play_to_a_win(page)
        assert page.locator(".jp-Cell").count() == 2  # no key reached the notebook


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


@needs("jupyterhub")
def test_a_whole_game_in_jupyterhub(page, tmp_path):
    if not shutil.which("configurable-http-proxy"):
        pytest.skip("npm's configurable-http-proxy is needed")
    (tmp_path / "ann").mkdir()
    write_notebook(tmp_path / "ann" / "play.ipynb", "")
    config = HUB.format(hub=free_port(), proxy=free_port(), homes=str(tmp_path / "{username}"))
    (tmp_path / "jupyterhub_config.py").write_text(config)
    with serve(tmp_path, "jupyterhub", "--ip=127.0.0.1", "--port={port}") as (url, _):
        for _ in range(100):  # the proxy answers before the hub does
            if page.goto(f"{url}/hub/login").ok:
                break
            page.wait_for_timeout(300)
        page.get_by_label("Username").fill("ann")
        page.get_by_label("Username").press("Enter")
        page.wait_for_url("**/user/ann/lab**", timeout=120_000)
        lab = Lab(page, f"{url}/user/ann/lab/tree/play.ipynb")
        lab.run(f"import sirtommy_widget as st\n{NEW_TABLE}")
        play_to_a_win(page)


@needs("selenium")
def test_a_whole_game_in_firefox(tmp_path):
    """Playwright cannot drive a stock Firefox, so this one goes through Selenium."""
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    if not (options.binary_location and shutil.which("geckodriver")):
        pytest.skip("Firefox and geckodriver are needed")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    write_notebook(tmp_path / "play.ipynb", f"import sirtommy_widget as st\n{NEW_TABLE}")

    with serve_jupyter(tmp_path) as (url, token), webdriver.Firefox(options, service) as firefox:

        def until(script):
            wait = WebDriverWait(firefox, 90, poll_frequency=0.02)
            return wait.until(lambda _: firefox.execute_script(f"return {script}"))

        def find(selector):
            return until(f"document.querySelector('{selector}')")

        firefox.set_window_size(1280, 1100)
        firefox.get(f"{url}/lab/tree/play.ipynb?token={token}")
        until(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        until("!document.querySelector('#jupyterlab-splash')")
        firefox.execute_script("jupyterapp.commands.execute('notebook:run-cell')")
        for move, by in zip(map(str, WON.moves), cycle(WAYS)):
            hands = webdriver.ActionChains(firefox, duration=20)
            source, target = (name and find(f"[data-spot={name}]") for name in spots_for(move))
            if by == "keys":
                hands.send_keys(key_for(move).replace("Space", " "))
            elif by == "drag" and target:
                hands.drag_and_drop(source, target)
            elif move.startswith("place"):
                hands.move_to_element_with_offset(target, 0, 185).click()
            else:
                hands.click(source)
            hands.pause(SAME_GESTURE_MS / 1000 * (by != "keys")).perform()
            find('.st[data-pending="0"]')
        assert "You won!" in find(".st-result").get_attribute("textContent")
        assert len(firefox.find_elements("css selector", ".jp-Cell")) == 1

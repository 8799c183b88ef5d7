"""Starts real servers on the loopback, and drives JupyterLab and a table as a user would."""

import ast
import json
import math
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

NO_BROWSER = (
    "No Chromium found. Install one (`apt install chromium`, or `.venv/bin/playwright install "
    "chromium`), or set SIRTOMMY_BROWSER to the path of Chrome or Chromium."
)
SAME_GESTURE_MS = 560
expect.set_options(timeout=20_000)

LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


def launch_chromium(playwright, *options):
    """A headless browser, or None if there is none to be found."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = [os.environ.get("SIRTOMMY_BROWSER"), *map(shutil.which, names)]
    for path in [*found, playwright.chromium.executable_path]:
        if path and Path(path).exists():
            return playwright.chromium.launch(executable_path=path, args=list(options))
    return None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(folder, *command):
    """Run `python -m command` in a folder of its own; "{port}" and "{token}" are filled in."""
    port, token, home = free_port(), secrets.token_hex(8), folder / ".home"
    for name, values in LAB_SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = ("JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES")
    environment = os.environ | {f"{n}_DIR": str(home / n.split("_")[1].lower()) for n in folders}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    arguments = [sys.executable, "-m", *(word.format(port=port, token=token) for word in command)]
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(arguments, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        url = f"http://127.0.0.1:{port}"
        for _ in range(600):
            try:
                urllib.request.urlopen(f"{url}/favicon.ico", timeout=5).close()
                break
            except urllib.error.HTTPError:
                break
            except OSError:
                assert server.poll() is None, (home / "server.log").read_text()
                time.sleep(0.1)
        yield url, token
    finally:
        server.terminate()
        server.wait(30)


def serve_jupyter(folder, application="jupyterlab"):
    return serve(
        folder,
        application,
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port={port}",
        "--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--JupyterNotebookApp.expose_app_in_browser=True",
    )


def write_notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def spots_for(move):
    """Where a move's card is, and where to drop it."""
    kind, _, pile = move.partition(" ")
    if kind == "build":
        return f"top-{pile}" if pile else "waiting-0", "foundation-0"
    return ("waiting-0", f"lane-{pile}") if pile else ("stock-0", None)


def key_for(move):
    kind, _, pile = move.partition(" ")
    return {"draw": ["Space"], "place": "asdf", "build": "qwer" if pile else "g"}[kind][
        int(pile or 0)
    ]


class Lab:
    """One browser tab with one notebook open."""

    def __init__(self, page, url):
        self.page, self.url, self.errors = page, url, []
        self._size = page.viewport_size
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.goto(url)
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                window.panel = window.jupyterapp?.shell.currentWidget;
                window.kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.status === "idle" && kernel.connectionStatus === "connected";
            }""",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, arguments])

    def start(self, code):
        """Put code in a new last cell and run it, without waiting."""
        self.page.evaluate(
            """source => {
                const cells = panel.content.model.sharedModel;
                cells.addCell({cell_type: "code", source, metadata: {trusted: true}});
                panel.content.activeCellIndex = cells.cells.length - 1;
                panel.content.deselectAll();
                window.running = jupyterapp.commands.execute("notebook:run-cell");
            }""",
            code,
        )

    def run(self, code):
        self.start(code)
        assert self.page.evaluate("running"), self.page.locator(".jp-OutputArea").last.inner_text()

    def value(self, expression, setup=""):
        """The value of a Python expression, asked without a cell."""
        reply = self.page.evaluate(
            """async ([code, value]) => (await kernel.requestExecute(
                {code, user_expressions: {value}, store_history: false}).done).content""",
            [setup, f"repr(({expression}))"],
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return ast.literal_eval(ast.literal_eval(value["data"]["text/plain"]))

    def do(self, code):
        self.value("None", code)

    def show(self, expression):
        """Show a table in a new cell."""
        count = self.page.locator(".st").count()
        self.run(expression)
        return Table(self.page.locator(".st").nth(count))

    def new_table(self, arguments="deal=7"):
        """Make `table` and `game` in the kernel, and show them."""
        return self.show(f"table = st.SirTommy({arguments}); game = table.game; table")

    def clear(self):
        self.do(
            "import asyncio, time, ipywidgets, sirtommy_widget as st\nipywidgets.Widget.close_all()"
        )
        self.page.evaluate("panel.model.sharedModel.deleteCellRange(0, panel.model.cells.length)")
        self.page.evaluate("localStorage.clear()")
        self.page.evaluate("document.fullscreenElement && document.exitFullscreen()")
        self.resize(**self._size)
        self.errors.clear()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        if width < 600:
            self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def cards(self, game="game"):
        """The model's face-up cards, in the form of `Table.cards`."""
        places = self.value(
            f"{{p: [f'{{c.rank}}{{c.suit}}' for c in cards if c] for p, cards in ["
            f"('waiting', [{game}.card]),"
            f"*((f'pile-{{i}}', c) for i, c in enumerate({game}.piles)),"
            f"*((f'foundation-{{i}}', c) for i, c in enumerate({game}.foundations))]}}"
        )
        return {place: cards for place, cards in places.items() if cards}

    def agrees_with(self, table, game="game"):
        table.settle()
        deadline = time.monotonic() + 10
        while table.cards() != self.cards(game) and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        return table.cards() == self.cards(game)


class Table:
    """One view of a table."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self._last_click = None
        root.locator(".st-board").wait_for(timeout=60_000)
        root.evaluate("root => root.scrollIntoView({block: 'center'})")

    def __getitem__(self, selector):
        return self.root.locator(selector)

    def spot(self, name):
        return self[f"[data-spot={name}]"]

    def point(self, name):
        """The middle of a card, or the free foot of a lane."""
        box = self.spot(name).bounding_box()
        y = box["height"] - 20 if name.startswith("lane") else box["height"] / 2
        return box["x"] + box["width"] / 2, box["y"] + y

    def click(self, name, touch=False):
        x, y = self.point(name)
        self._pause_unless_far(x, y)
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(x, y)
        self.settle()

    def _pause_unless_far(self, x, y):
        """Two quick clicks on one place are a double-click."""
        if self._last_click and math.dist((x, y), self._last_click) < 50:
            self.page.wait_for_timeout(SAME_GESTURE_MS)
        self._last_click = x, y

    def drag(self, source, target):
        self.page.mouse.move(*self.point(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(target), steps=2)
        self.page.mouse.up()
        self.settle()

    def press(self, *keys):
        if not self.root.evaluate("root => root.matches(':focus-within')"):
            self.root.focus()
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()  # A move counts only for a card that is on the screen.

    def choose(self, *names):
        """Press named buttons in turn, such as a menu and then its item."""
        for name in names:
            button = self[f"[data-name={name}]"].first
            button.scroll_into_view_if_needed()
            box = button.bounding_box()
            self._pause_unless_far(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            button.click()
        self.settle()

    def play(self, move, by="click"):
        source, target = spots_for(move)
        if by == "keys":
            self.press(key_for(move))
        elif by == "drag" and target:
            self.drag(source, target)
        else:
            self.click(target if move.startswith("place") else source)

    def settle(self):
        self.root.evaluate(
            """async root => {
                for (let wait = 0; root.dataset.pending !== "0"; wait++) {
                    if (wait > 6000) throw new Error("Python never answered");
                    await new Promise(done => setTimeout(done, 5));
                }
            }"""
        )

    def rest(self):
        """Wait until nothing moves."""
        self.settle()
        self.root.evaluate(
            "r => Promise.allSettled(r.getAnimations({subtree: true}).map(a => a.finished))"
        )

    def cards(self):
        """The face-up cards on the page, by place, bottom first."""
        return self.root.evaluate(
            """root => {
                const depth = card => Number(card.style.zIndex);
                const places = {};
                const cards = [...root.querySelectorAll(".st-card:not([data-place=stock])")];
                for (const {dataset} of cards.sort((a, b) => depth(a) - depth(b))) {
                    (places[dataset.place] ??= []).push(dataset.card);
                }
                return places;
            }"""
        )

    def marked(self, mark):
        return sorted(self[f".st-{mark}"].evaluate_all("cards => cards.map(c => c.dataset.card)"))

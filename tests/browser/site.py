"""Builds the site, serves it under a subfolder, and drives it with every other host blocked."""

import ast
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from tests.browser.driver import Lab, launch_chromium

# Playwright's routes do not reach workers, and the kernel runs in one.
ONLY_THE_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def build(folder, *options):
    command = [sys.executable, "-m", "sirtommy_widget", folder, "--site", *options]
    subprocess.run(command, check=True)


class SiteLab(Lab):
    def value(self, expression, setup=""):
        """This kernel does not evaluate expressions on request, so the value is printed."""
        reply, printed = self.page.evaluate(
            """async code => {
                const asked = kernel.requestExecute({code, store_history: false});
                let printed = "";
                asked.onIOPub = ({content}) => { printed += content.text ?? ""; };
                return [(await asked.done).content, printed];
            }""",
            f"{setup}\nprint(repr(({expression})))",
        )
        assert reply["status"] == "ok", reply
        return ast.literal_eval(printed.splitlines()[-1])


class Site:
    def __init__(self, browser, url, sent):
        self.browser, self.url, self.sent = browser, url, sent
        self.elsewhere = []

    def first_page(self, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        options = {"viewport": {"width": 1280, "height": 1100}, "locale": "en-GB", **options}
        context = self.browser.new_context(permissions=permissions, **options)
        context.on("request", self._note)
        page = context.new_page()
        page.goto(self.url)
        return page

    def follow(self, page, link):
        address = page.get_by_role("link", name=link).first.evaluate("link => link.href")
        return SiteLab(page, address)

    def _note(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.elsewhere.append(request.url)


@contextmanager
def served(folder, playwright):
    sent = {}

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sent[self.path] = output.write(source.read())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        browser = launch_chromium(playwright, ONLY_THE_LOOPBACK)
        try:
            yield Site(browser, f"http://127.0.0.1:{server.server_port}/{folder.name}/", sent)
        finally:
            browser.close()
            server.shutdown()


def run_cell(lab, index):
    """Run one cell of the notebook, as Shift+Enter does. Returns the seconds that it took."""
    began = time.monotonic()
    went_well = lab.page.evaluate(
        """index => {
            panel.content.activeCellIndex = index;
            panel.content.deselectAll();
            return jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )
    assert went_well, cells_of(lab)[index]
    return time.monotonic() - began


def cells_of(lab):
    return lab.page.evaluate("panel.model.toJSON().cells")


def run_all(lab):
    """The seconds that each code cell took, by its source."""
    code = [(at, cell) for at, cell in enumerate(cells_of(lab)) if cell["cell_type"] == "code"]
    return {cell["source"]: run_cell(lab, at) for at, cell in code if cell["source"]}

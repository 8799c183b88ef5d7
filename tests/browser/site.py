"""Builds the site, serves it under a subfolder, and drives it with every other host blocked."""

import ast
import io
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.driver import Lab, free_port, launch_chromium

# Playwright's routes do not reach workers, and the kernel runs in one.
ONLY_THE_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
PATIENCE_MS = 120_000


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
    def __init__(self, browser, url, network=None):
        self.browser, self.url, self.network = browser, url, network
        self.elsewhere, self.errors = [], []

    def first_page(self, address=None, **options):
        """In a new browser profile."""
        permissions = ["clipboard-read", "clipboard-write"]
        options = {"viewport": {"width": 1280, "height": 1100}, "locale": "en-GB", **options}
        context = self.browser.new_context(permissions=permissions, **options)
        context.on("request", self._note)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.goto(address or self.url)
        return page

    def follow(self, page, link):
        address = page.get_by_role("link", name=link).first.evaluate("link => link.href")
        return SiteLab(page, address)

    def notebook(self, page, path):
        return SiteLab(page, f"{self.url}jupyter/notebooks/index.html?path={path}")

    def _note(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.elsewhere.append(request.url)


class Network:
    """`sent` has the bytes of each address. One with a word of `cut` in it is not answered."""

    def __init__(self):
        self.sent, self.cut = {}, []


@contextmanager
def served(folder, playwright):
    network = Network()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not any(word in self.path for word in network.cut):
                super().do_GET()

        def guess_type(self, path):
            """As a stock nginx does."""
            return "application/octet-stream" if path.endswith(".mjs") else super().guess_type(path)

        def copyfile(self, source, output):
            data = source.read()
            network.sent[self.path] = network.sent.get(self.path, 0) + len(data)
            with suppress(ConnectionError):
                output.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        browser = playwright and launch_chromium(playwright, ONLY_THE_LOOPBACK)
        try:
            yield Site(browser, url, network)
        finally:
            if browser:
                browser.close()
            server.shutdown()


@contextmanager
def behind_nginx(folder, scratch):
    """With the file types that nginx came with, and nothing else. Gives the site's address."""
    port = free_port()
    paths = "".join(
        f"{kind}_temp_path {scratch};"
        for kind in ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")
    )
    (scratch / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {scratch}/pid; events {{}} http {{ {paths}"
        "include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;"
        f"server {{ listen 127.0.0.1:{port}; root {folder.parent}; }} }}"
    )
    server = subprocess.Popen(["nginx", "-e", "stderr", "-c", scratch / "nginx.conf"])
    try:
        while not (scratch / "pid").exists():  # it listens before it writes that
            assert server.poll() is None
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/{folder.name}/"
    finally:
        server.terminate()
        server.wait(30)


def wait_until_stored(page):
    """For visits with no network."""
    deadline = time.monotonic() + 90
    while not page.evaluate("navigator.serviceWorker.controller !== null"):
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def set_quiz(page):
    """On the teacher's page. Gives the students' link, which has no answers, and the other."""
    page.locator("[name=kind][value=questions]").check()
    page.locator("[name=title]").fill("Quiz <b>")
    page.locator("[data-name=add_question]").click()
    first, second = page.locator(".question").all()
    first.locator("[name=text]").fill("P(A)*P(B)*<i>?")
    first.locator("[name=answer]").fill("4/52")
    second.locator("[name=text]").fill("♥ / K?")
    second.locator("[name=kind]").select_option("choice")
    second.locator("[name=choices]").fill("♥\nK")
    second.locator("[name=right]").select_option("♥")
    page.locator("[name=check][value=false]").check()
    return made_links(page)


def made_links(page):
    page.locator("[data-name=make_link]").click()
    expect(page.locator("form .waiting")).to_have_count(0, timeout=PATIENCE_MS)
    fields = (page.locator(f"[name={name}]") for name in ("students", "marking"))
    return [field.input_value(timeout=PATIENCE_MS) for field in fields]


def sign(page, name):
    page.locator("[name=student]").fill(name, timeout=PATIENCE_MS)
    page.locator("[data-name=begin]").click()


def asks_who(page):
    expect(page.locator("[data-name=begin]")).to_be_visible(timeout=PATIENCE_MS)
    page.wait_for_timeout(500)  # a student who is signed in again sees that card for a moment
    expect(page.locator("[data-name=begin]")).to_be_visible()


def go_on(page):
    page.locator("[data-name=continue]").click(timeout=PATIENCE_MS)


def answer_quiz(page, typed, choice):
    page.locator("[name=answer]").fill(typed)
    page.keyboard.press("Enter")
    page.locator(".st-pick").nth(choice).click()
    page.locator(".st-feedback").nth(1).wait_for()


def hand_in(page):
    page.locator("[data-name=hand_in][aria-disabled=false]").first.click()
    return page.locator(".st-record").input_value()


def download(page, name):
    with page.expect_download(timeout=PATIENCE_MS) as coming:
        page.locator(f"[data-name={name}]").click()
    return io.BytesIO(coming.value.path().read_bytes())


def hand_over(page, leaving, coming):
    page.get_by_role("button", name="Hand the computer over").click()
    page.locator("[name=owner]").fill(leaving)
    with page.expect_navigation():
        page.get_by_role("button", name=coming).click()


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

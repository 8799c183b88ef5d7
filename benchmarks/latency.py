"""From click to confirmed table, against a bare anywidget echo in the same JupyterLab.

python -m benchmarks.latency
"""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.driver import Lab, launch_chromium, serve_jupyter, write_notebook

REST_MS = 350  # before each click, so that neither pays for the other's redrawing
ECHO = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default {render({model, el}) {
        el.innerHTML = "<div id=echo data-pending=0><button>echo</button></div>";
        const {dataset} = el.firstChild;
        el.onclick = () => {
            dataset.pending = 1; model.set("ping", model.get("ping") + 1); model.save_changes();
        };
        model.on("change:pong", () => { dataset.pending = 0 });
    }}"""
    ping = traitlets.Int().tag(sync=True)
    pong = traitlets.Int().tag(sync=True)
echo = Echo()
traitlets.dlink((echo, "ping"), (echo, "pong"))
echo
'''
TIME_A_CLICK = """(root, selector) => new Promise(done => {
    const start = performance.now();
    root.querySelector(selector).click();
    const shown = performance.now() - start;
    const watcher = new MutationObserver(() => {
        if (root.dataset.pending !== "0") return;
        watcher.disconnect();
        done([shown, performance.now() - start]);
    });
    watcher.observe(root, {attributes: true});
})"""


def measure(lab):
    lab.clear()
    lab.run(ECHO)
    table, echo = lab.new_table(), lab.page.locator("#echo")
    ours, bare = [], []
    for deal in range(1, 4):
        lab.do(f"game.new_deal({deal}); game.draw()")
        for turn in range(35):
            lab.page.wait_for_timeout(REST_MS)
            bare.append(echo.evaluate(TIME_A_CLICK, "button")[1])
            lab.page.wait_for_timeout(REST_MS)
            ours.append(table.root.evaluate(TIME_A_CLICK, f"[data-spot=lane-{turn % 4}]"))
    shown, confirmed = map(median, zip(*ours, strict=True))
    print(f"card sets off: {shown:.1f} ms; confirmed: {confirmed:.1f} ms")
    print(f"bare echo: {median(bare):.1f} ms; ratio {confirmed / median(bare):.2f} (target <= 1.5)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        write_notebook(Path(name) / "latency.ipynb", "")
        with serve_jupyter(Path(name)) as (url, token):
            page = launch_chromium(playwright).new_page(viewport={"width": 1280, "height": 1400})
            measure(Lab(page, f"{url}/lab/tree/latency.ipynb?token={token}"))

"""From a link to the first table, with an empty cache: python -m benchmarks.site [SITE]"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import sirtommy_widget as st
from benchmarks.baseline import seconds
from tests.browser.driver import Table
from tests.browser.site import build, run_cell, served


def measure(site):
    began = time.monotonic()
    lab = site.follow(site.first_page(), "Play")
    run_cell(lab, 1)
    table = Table(lab.page.locator(".st"))
    taken, megabytes = time.monotonic() - began, sum(site.sent.values()) / 1e6
    print(f"the first table: {megabytes:.1f} MB (target 25), in {taken:.1f} s")
    for path in sorted(site.sent, key=site.sent.get, reverse=True)[:8]:
        print(f"  {site.sent[path] / 1e6:.1f} MB  {path.rpartition('/')[2]}")

    lab.do("table.deal = 7")
    table.press("Space")
    game, there, here = st.Game(7), [], []
    game.draw()
    for card in range(30):
        there.append(seconds(lambda: table.press("h"), repeats=1))
        here.append(seconds(lambda: st.advise(game), repeats=1))
        lab.do("table.game.step(st.strategies.patient); table.game.draw()")
        game.step(st.strategies.patient)
        game.draw()
        table.root.get_by_text(str(50 - card), exact=True).first.wait_for()
    print(f"a hint: median {median(there):.2f} s, the slowest {max(there):.2f} s")
    print(f"that median is {median(there) / median(here):.1f} times that of st.advise in CPython")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "site")
        if not folder.exists():
            build(folder)
        with served(folder, playwright) as site:
            measure(site)

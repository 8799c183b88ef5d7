"""From the first page to the first move, with an empty cache: python -m benchmarks.site [SITE]"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.baseline import seconds
from tests.browser.driver import Table
from tests.browser.site import build, run_cell, served, wait_until_stored

VISITS = 5


def first_move(site, page):
    """The seconds and the megabytes from here until Python has answered a move."""
    began = time.monotonic()
    page.get_by_role("link", name="Play", exact=True).click()
    table = Table(page.locator(".st"))
    table.press("Space")
    return table, time.monotonic() - began, megabytes(site)


def megabytes(site):
    return sum(site.network.sent.values()) / 1e6


def measure(site):
    firsts, seconds_offline = [], []
    for _ in range(VISITS):
        site.network.sent.clear()
        site.network.cut.clear()
        page = site.first_page()
        table, taken, size = first_move(site, page)
        firsts.append((taken, size))
        wait_until_stored(page)
        whole = megabytes(site)
        page.wait_for_timeout(8000)  # a player thinks, and the champion warms up
        hint = seconds(lambda table=table: table.press("h"), repeats=1)
        site.network.cut.append("/")
        page.goto(site.url)
        seconds_offline.append(first_move(site, page)[1])
        page.context.close()
    taken, size = map(median, zip(*firsts, strict=True))
    print(f"the first move: {taken:.1f} s (target 6), after {size:.1f} MB (target 15)")
    print(f"with all that follows in the background: {whole:.1f} MB; a first hint: {hint:.2f} s")
    print(f"a second visit, offline: {median(seconds_offline):.1f} s")

    site.network.sent.clear()
    site.network.cut.clear()
    page, began = site.first_page(), time.monotonic()
    run_cell(site.notebook(page, "en/play.ipynb"), 1)
    Table(page.locator(".st"))
    print(f"a table in a notebook: {time.monotonic() - began:.1f} s, {megabytes(site):.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "site")
        if not folder.exists():
            build(folder)
        with served(folder, playwright) as site:
            measure(site)

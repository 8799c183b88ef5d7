"""Retakes the pictures in the docs: python -m tools.pictures"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import Lab, launch_chromium, serve_jupyter, write_notebook
from tests.support import ROOT

MIDGAME = "st.Game(2).finish(st.strategies.champion, lambda p: p.stock_size == 29)"
HOLD = "st.Game.from_position('6', ['2 3 4 7', 'K', 'Q', 'J'], card='7')"
PICTURES = {  # a table's arguments, and the keys to press
    "table": (MIDGAME, "h"),
    "table-ru": (f"{MIDGAME}, language='ru'", "h"),
    "deadlines": ("st.Game.from_position(piles=['3 9 5 Q', 'K J 8', '6 6']), deadlines=True", ""),
    "coach": (f"{MIDGAME}, deadlines=True, panel='coach'", "h"),
    "hold": (f"{HOLD}, deadlines=True", "h"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder) / "pictures.ipynb", "")
        with serve_jupyter(Path(folder)) as (url, token):
            size = {"width": 1450, "height": 1000}
            page = launch_chromium(playwright).new_page(viewport=size, locale="en-GB")
            lab = Lab(page, f"{url}/lab/tree/pictures.ipynb?token={token}")
            for name, (arguments, keys) in PICTURES.items():
                lab.clear()
                table = lab.new_table(arguments)
                table.press(*keys)
                table.rest()
                shown = table.root if "panel" in arguments else table[".st-felt"]
                shown.screenshot(path=ROOT / f"docs/images/{name}.png")

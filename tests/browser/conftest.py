import itertools
import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import NO_BROWSER, Lab, launch_chromium, serve_jupyter, write_notebook


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    found = launch_chromium(playwright)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    return found


@pytest.fixture(scope="package")
def open_lab(browser, tmp_path_factory):
    """Opens a notebook, by default a new one, in a browser profile of its own."""
    folder, numbers = tmp_path_factory.mktemp("lab"), itertools.count()
    with serve_jupyter(folder) as (url, token):

        def opened(name=None, **options):
            number = next(numbers)
            if name is None:
                name = f"{number}.ipynb"
                write_notebook(folder / name, "")
            options = {"viewport": {"width": 1280, "height": 1400}, "locale": "en-GB", **options}
            page = browser.new_context(**options).new_page()
            lab = Lab(page, f"{url}/lab/workspaces/w{number}/tree/{name}?token={token}")
            lab.name = name
            return lab

        opened.folder = folder
        yield opened


@pytest.fixture(scope="package")
def shared_lab(open_lab):
    return open_lab(has_touch=True, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def lab(shared_lab):
    """An empty notebook. The test fails if the page logs an error."""
    shared_lab.clear()
    yield shared_lab
    assert shared_lab.errors == []


@pytest.fixture
def own_lab(open_lab):
    """Like `open_lab`, for tests that reload, restart or need another kind of browser."""
    labs = []

    def opened(name=None, **options):
        labs.append(open_lab(name, **options))
        if name is None:
            labs[-1].clear()
        return labs[-1]

    yield opened
    for lab in labs:
        lab.page.context.close()

"""Browsers that are too old, that cannot run a page's script, or that translate it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

BODY = (ROOT / "sirtommy_widget/_assets/body.html").read_text(encoding="utf-8")
WAIT_NO_LONGER = "document.getAnimations().forEach(animation => animation.finish())"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_the_manual_names_the_browsers_that_we_build_for():
    oldest = json.loads((ROOT / "js/src/browsers.json").read_bytes())["oldest"]
    sentence = "Chrome or Edge {chrome}, Firefox {firefox} or Safari {safari}".format(**oldest)
    assert sentence in (ROOT / "docs/hosts.md").read_text(encoding="utf-8")


def test_a_page_says_why_it_has_not_started_until_it_starts(page):
    page.set_content(BODY)
    page.evaluate(WAIT_NO_LONGER)
    shown = page.inner_text("body")
    assert shown.startswith("This page has not started")
    assert "Страница не запустилась" in shown
    page.evaluate("document.body.append(document.createElement('main'))")
    assert page.inner_text("body") == ""


def test_a_page_tells_an_old_browser_what_it_needs(page):
    page.set_content(BODY.replace("color-mix(", "unknown(") + "<main></main>")
    shown = page.inner_text("body")
    assert "You need at least Chrome" in shown
    assert "Этот браузер устарел" in shown


def test_a_notebook_tells_an_old_browser_what_it_needs_and_keeps_translators_out(lab):
    notice = lab.page.get_by_text("This browser is too old")
    assert not lab.new_table().root.evaluate("root => root.translate")
    expect(notice).to_have_count(0)
    lab.page.evaluate("window.supports = CSS.supports; void (CSS.supports = () => false)")
    lab.new_table()
    lab.page.evaluate("void (CSS.supports = supports)")
    expect(notice).to_be_visible()

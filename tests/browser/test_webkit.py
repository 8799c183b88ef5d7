"""Safari's engine, through Selenium. `.ci/matrix webkit` installs it and gives it a screen."""

import os
import shutil
from pathlib import Path

import pytest

import sirtommy_widget as st
from tests.browser.driver import SAME_GESTURE_MS, key_for, spots_for
from tests.browser.site import build, served

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("WebKitWebDriver") and os.environ.get("DISPLAY")),
        reason="WebKitWebDriver and a display are needed",
    ),
]

# An iPhone zooms in on a box whose text is under 16 px, and does not zoom out again.
SMALL_BOXES = """return [...document.querySelectorAll("input, textarea, select")]
    .filter(box => !["radio", "checkbox", "range", "file"].includes(box.type) && box.offsetWidth)
    .filter(box => parseFloat(getComputedStyle(box).fontSize) < 16).map(box => box.outerHTML)"""


@pytest.fixture
def webkit(tmp_path):
    from tests.browser.firefox import Browser

    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.set_window_size(450, 1100)  # as narrow as it goes
        yield Browser(driver, tmp_path)


@pytest.fixture
def room(tmp_path):
    with st.Room(tmp_path / "9B.room", host="127.0.0.1") as opened:
        yield opened


def join(webkit, room):
    webkit.open(room.url)
    webkit.type("#name", "Анна Ким\n")


def rest(webkit):
    """A table takes a frame to find its width, and then its cards glide."""
    webkit.driver.execute_async_script(
        "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
    )
    webkit.until("document.getAnimations().every(each => each.playState !== 'running')")


def check_the_fit(webkit, name):
    rest(webkit)
    if folder := os.environ.get("SIRTOMMY_SCREENSHOTS"):
        webkit.driver.save_screenshot(Path(folder, f"{name}.png"))
    assert webkit.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert webkit.driver.execute_script(SMALL_BOXES) == []
    assert "too old" not in webkit.driver.find_element("tag name", "body").text


def play(webkit, move, by):
    hands = webdriver.ActionChains(webkit.driver, duration=20)
    source, target = (name and webkit.find(f"[data-spot={name}]") for name in spots_for(move))
    rest(webkit)
    if by == "keys":
        hands.send_keys(key_for(move).replace("Space", " "))
    elif by == "drag" and target:
        hands.drag_and_drop(source, target)
    else:
        hands.click(target if move.startswith("place") else source)
    hands.pause(SAME_GESTURE_MS / 1000 * (by != "keys")).perform()
    webkit.find('.st[data-pending="0"]')


def cards_in(webkit, place):
    script = "return [...document.querySelectorAll(arguments[0])].map(card => card.dataset.card)"
    return webkit.driver.execute_script(script, f".st-card[data-place={place}]")


def test_a_game_in_a_room_is_played_by_click_drag_and_key_and_outlives_a_reload(webkit, room):
    room.play(deals=[7])
    join(webkit, room)
    play(webkit, "draw", "click")
    for pile, by in enumerate(("click", "drag", "keys")):
        play(webkit, f"place {pile}", by)
    webkit.driver.refresh()
    webkit.find(".st-card[data-place=pile-2]")
    check_the_fit(webkit, "game")
    assert cards_in(webkit, "pile-0") == ["5C"]
    assert len(cards_in(webkit, "pile-1")) == 1


def test_a_worksheet_in_a_room_is_answered_and_its_plot_ends_in_a_round_dot(webkit, room):
    experiment = st.Experiment(lambda ranks: ranks[0] < 7, exact=6 / 13)
    room.give(st.Worksheet("Low", [st.Question("What is the chance?", "6/13"), experiment]))
    join(webkit, room)
    webkit.type("[name=answer]", "24/52\n")
    webkit.until("document.querySelector('.st-feedback')?.textContent.includes('Right')")
    webkit.click("[data-name=shuffle-100]")
    dot = webkit.find(".st-lab-dot")
    check_the_fit(webkit, "worksheet")
    assert dot.rect["width"] == pytest.approx(dot.rect["height"], abs=1)


def test_the_site_runs_python_for_a_game(webkit, tmp_path):
    build(tmp_path / "site")
    with served(tmp_path / "site", None) as site:
        webkit.open(site.url)
        webkit.find("[href='teacher.html']")
        check_the_fit(webkit, "site")
        webkit.open(f"{site.url}play.html")
        play(webkit, "draw", "click")
        webkit.find(".st-card:not([data-place=stock])")
        check_the_fit(webkit, "site-game")

"""A lesson from `sirtommy teach`, with a phone, a second window and a clicker."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.test_room import answer, phone_of, press


def test_a_clicker_leads_a_lesson_from_the_projectors_window(browser, tmp_path):
    command = [sys.executable, "-m", "sirtommy_widget", "teach", tmp_path / "9B.room"]
    options = ["--host", "127.0.0.1", "--no-browser"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
                teach(browser, context, server.stdout.readline().split()[-1])
        finally:
            server.terminate()


def teach(browser, context, url):
    desk = context.new_page()
    desk.goto(url)
    press(desk, "panel-class")
    desk.locator("textarea").fill("Anna Lee\nBo Smith")
    press(desk, "use_roster")
    press(desk, "panel-set")
    press(desk.locator("[data-sheet='1']"), "teach")
    with context.expect_page() as opened:
        press(desk, "window")
    projector = opened.value
    link = projector.locator(".st-room-lobby a").get_attribute("href")
    phone = phone_of(browser, link, "Anna Lee", errors := [])
    projector.keyboard.press("PageDown")
    answer(phone, "3")
    expect(projector.locator("main")).to_contain_text("Answered: 1 of 1")
    projector.keyboard.press("b")
    expect(phone.locator("h1")).to_have_text("Look at the board")
    press(desk, "full")
    expect(desk.locator(":fullscreen")).not_to_contain_text("Anna")
    desk.keyboard.press("PageDown")
    expect(projector.locator(".st-room-bars b")).to_have_text(["3"])
    assert projector.locator(".st-room").evaluate("it => it.scrollHeight <= it.clientHeight + 1")
    press(desk, "leave_full")
    press(desk, "tab-gradebook")
    expect(desk.locator("main:visible")).to_contain_text("Will the first card fit?")
    phone.context.close()
    assert errors == []


def test_a_cell_that_opens_a_room_and_teaches_shows_one_desk(lab):
    opening = "import sirtommy_widget as st; room = st.Room('one.room', host='127.0.0.1')"
    lab.run(f"{opening}; room.ask(st.Question('Suits?', 4))")
    expect(lab.page.locator(".st-room")).to_contain_text("Suits?")
    lab.run("room.ask(st.Question('Ranks?', 13))")
    expect(lab.page.locator(".st-desk")).to_have_count(2)
    lab.do("room.close()")

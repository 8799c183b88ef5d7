"""A whole lesson in a real JupyterLab, with five phones and a kernel that is killed halfway."""

import os
import signal

import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from tests.browser.driver import Table

NAMES = ["Anna Lee", "Bo Smith", "Cy <b>Young</b>", "Даша Орлова", "Eve Stone"]
OPEN = f"""
import os, sirtommy_widget as st
room = st.Room("lesson.room", roster={NAMES}, host="127.0.0.1")
"""
HEART = 'st.Question("What is the chance of a heart?", "1/4", solution="Thirteen of 52.")'


def press(within, name):
    within.locator(f"[data-name={name}]").first.click()


def shown_by(lab, code):
    count = lab.page.locator(".st-desk").count()
    lab.run(code)
    return lab.page.locator(".st-desk").nth(count)


def phone_of(browser, url, name, errors):
    size = {"width": 360, "height": 740}
    page = browser.new_context(viewport=size, has_touch=True, locale="en-GB").new_page()
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(url)
    page.locator("#name").fill(name[:6])
    page.get_by_role("button", name=name).tap()
    return page


def answer(page, typed):
    page.locator("input[name=answer]").first.fill(typed)
    page.keyboard.press("Enter")


def test_a_phone_joins_plays_and_comes_back_after_a_reload(browser, tmp_path):
    with st.Room(tmp_path / "9B.room", roster=NAMES, host="127.0.0.1") as room:
        room.play(deals=[7])
        page = phone_of(browser, room.url, NAMES[2], errors := [])
        table = Table(page.locator(".st"))
        table.click("stock-0", touch=True)
        table.click("lane-1", touch=True)
        page.reload()
        assert Table(page.locator(".st")).cards()["pile-1"] == ["5C"]
        expect(page.locator("header")).to_contain_text(NAMES[2])
    expect(page.locator("h1")).to_have_text("The lesson is over")
    page.context.close()
    assert errors == []


def test_taps_on_a_frozen_table_outlast_a_reload_and_reach_no_unseen_card(browser, tmp_path):
    with st.Room(tmp_path / "9B.room", roster=NAMES, host="127.0.0.1") as room:
        room.play(deals=[7])
        page = phone_of(browser, room.url, NAMES[0], errors := [])
        table = Table(page.locator(".st"))
        table.click("stock-0", touch=True)
        page.route("**/messages", lambda route: route.abort())
        for lane in "130213":
            page.touchscreen.tap(*table.point(f"lane-{lane}"))
        expect(table.root).to_have_attribute("data-pending", "6")
        page.reload()
        page.unroute("**/messages")
        expect(page.locator(".st-card[data-place=pile-1]")).to_have_count(1)
        page.wait_for_function("() => !Object.keys(localStorage).some(key => /unsent/.test(key))")
        assert [len(pile) for pile in room.work.unfinished[0].game().piles] == [0, 1, 0, 0]
    page.context.close()
    assert errors == []


@pytest.mark.slow
def test_a_student_changes_a_wrong_name_and_is_told_of_each_unsent_answer(browser, tmp_path):
    with st.Room(tmp_path / "9B.room", roster=NAMES, host="127.0.0.1") as room:
        room.ask(suits := st.Question("How many suits?", 4))
        page = phone_of(browser, room.url, NAMES[0], errors := [])
        press(page, "not-me")
        page.locator("#name").fill("smi")
        page.get_by_role("button", name=NAMES[1]).tap()
        box, main = page.locator("input[name=answer]"), page.locator("main")
        box.fill("2+2")
        page.reload()
        expect(box).to_have_value("2+2")
        room.ask(st.Question("How many ranks?", 13))
        expect(main).to_contain_text("The task changed before you sent “2+2”")

        page.route("**/messages", lambda route: route.abort())
        answer(page, "13")
        room.ask(suits)
        room.reveal()
        page.unroute("**/messages")
        expect(main).to_contain_text("You typed “2+2”")
        expect(main).to_contain_text("did not reach your teacher")
        room.ask(st.Question("How many ranks?", 13))
        expect(box).to_have_attribute("data-mark", "noted")
        assert [(each.name, each.typed) for each in room.work.answers] == [(NAMES[1], "13")]
    page.context.close()
    assert errors == []


@pytest.mark.slow
def test_a_whole_lesson_survives_a_killed_kernel(own_lab, browser):
    lab, errors = own_lab(), []
    lobby = shown_by(lab, OPEN)
    url = lab.value("room.url")
    phones = [phone_of(browser, url, name, errors) for name in NAMES]
    expect(lobby).to_contain_text("5 students have joined")
    expect(lobby).not_to_contain_text("Anna")
    press(lobby, "show_names")
    expect(lobby).to_contain_text(NAMES[2])
    press(lobby, "hide_names")

    view = shown_by(lab, f"room.ask({HEART})")
    for page, typed in zip(phones, ["1/4", "25%", "0,25", "1/13", "1/2"], strict=True):
        answer(page, typed)
    expect(view).to_contain_text("Answered: 5 of 5")
    press(view, "next")
    expect(view.locator(".st-room-bars span")).to_have_text(["1", "3", "1"])
    expect(phones[3].locator("main")).not_to_contain_text("Thirteen")
    press(view, "next")
    expect(phones[3].locator("main")).to_contain_text("Thirteen of 52.")

    view = shown_by(lab, "room.run(st.Experiment(lambda ranks: ranks.index(1) + 1))")
    for page in phones:
        press(page, "shuffle-10")
    expect(view).to_contain_text("50 shuffles")

    shown_by(lab, "room.play(deals=[7, 2], hints=False)")
    tables = [Table(page.locator(".st:has(.st-board)")) for page in phones]
    for table in tables:
        table.click("stock-0", touch=True)
    os.kill(lab.value("os.getpid()"), signal.SIGKILL)
    expect(phones[0].locator("header")).to_contain_text("No connection")
    phones[0].touchscreen.tap(*tables[0].point("lane-2"))  # it waits in the page's queue
    lab.page.locator(".jp-Dialog-footer button").last.click(timeout=30_000)  # "Kernel Restarting"
    lab.wait_for_kernel()
    lobby = shown_by(lab, OPEN)
    assert lab.value("room.url") == url
    tables[0].settle()
    expect(phones[1].locator("header")).to_contain_text(NAMES[1])
    tables[1].click("lane-3", touch=True)
    first_piles = "{g.name: [len(p) for p in g.game().piles] for g in room.work.unfinished}"
    piles = lab.value(first_piles)
    assert [piles[name] for name in NAMES[:3]] == [[0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]]

    phones[0].context.close()  # a flat battery
    phones[0] = phone_of(browser, url, NAMES[0], errors)
    expect(lobby).to_contain_text(phones[0].locator(".seat-number").inner_text())
    press(lobby, "admit")
    assert Table(phones[0].locator(".st")).cards()["pile-2"] == ["5C"]

    view = shown_by(lab, "room.vote(st.Game(7))")
    for page, pile in zip(phones, "11101", strict=True):
        page.locator(f"[data-move='place {pile}']").tap()
    expect(view).to_contain_text("Voted: 5 of 5")
    press(view, "next")
    expect(view.locator(".st-room-champion")).to_be_visible(timeout=90_000)
    press(view, "next")
    expect(phones[3].locator(".st-card[data-place=pile-1]")).not_to_have_count(0)

    view = shown_by(lab, 'room.give(st.Worksheet("Deck", [st.Question("How many ranks?", 13)]))')
    expect(phones[4].locator("main")).to_contain_text("How many ranks?")
    answer(phones[4], "13")
    expect(view.locator("td[data-state=right]")).to_have_count(1)
    marks = lab.value("[answer.right for answer in room.work.answers]")
    assert (marks.count(True), marks.count(False)) == (4, 2)

    lab.run("room.close()")
    for page in phones:
        expect(page.locator("h1")).to_have_text("The lesson is over")
        page.context.close()
    assert errors == []

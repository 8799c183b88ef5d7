"""Everyone can play: by ear, by keyboard alone, and by touch on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ROOT

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"
TWO_LIT = 'st.Game.from_position("4 8", ["K 3 5", "2 J", "Q"], card="9", seed=1)'


def heard(table):
    return table[".st-speaker"].inner_text()


def focused(table):
    return table[":focus"].get_attribute("aria-label")


@pytest.mark.parametrize("theme", ["Light", pytest.param("Dark", marks=pytest.mark.slow)])
def test_axe_finds_no_violation(own_lab, theme):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci` in js/")
    lab = own_lab(reduced_motion="reduce")
    lab.page.add_script_tag(path=AXE)
    lab.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    lab.page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(state="attached")
    lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
    table = lab.new_table(f"{TWO_LIT}, strategy=st.strategies.closest, chance_bar=True")

    def violations():
        found = table.root.evaluate("async root => (await axe.run(root)).violations")
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]

    for buttons in (["hint", "deal"], ["more"], ["odds"], ["coach"], ["help"]):
        table.choose(*buttons)
        assert violations() == []
    lab.do("game.finish(st.strategies.closest)")
    table.choose("review", "copy_record")
    table[".st-graph"].wait_for()
    assert violations() == []


@pytest.mark.slow
def test_a_game_can_be_finished_from_what_is_announced(lab):
    """The player hears only the live region, and uses only keys."""
    table = lab.new_table("deal=2")
    table.press("Space")
    for turn in range(200):
        if "cards up" in (said := heard(table)):
            break
        if fitting := re.search(r"on pile (\d) fits", said):
            table.press(f"Shift+Digit{fitting[1]}")
        else:
            assert "Waiting card:" in said
            table.press("g" if "which fits" in said else str(turn % 4))
    assert f"{lab.value('game.score')} of 52 cards up" in heard(table)
    assert lab.value("game.status") != "playing"


def test_controls_are_named_and_piles_are_read_card_by_card(lab):
    table = lab.new_table(TWO_LIT)
    table.spot("waiting-0").focus()
    assert focused(table) == "Waiting card: 9 of clubs, which fits a foundation"
    table.press("Tab")
    assert focused(table).startswith("Pile 0: 3 cards, 5 of diamonds on top. Place here: buries")
    readings = []
    for _ in range(3):
        table.press("ArrowUp")
        readings.append(heard(table))
    assert readings[1:] == [
        "3 of hearts, 2 of 3 from the top, buried",
        "king of clubs, 3 of 3 from the top",
    ]
    table.press("e")
    assert heard(table).startswith("The queen of clubs fits no foundation")
    table.press("h")
    assert "to win" in heard(table)


def test_focus_is_visible_survives_a_move_and_is_never_trapped(lab):
    table = lab.new_table(TWO_LIT)
    table.spot("lane-0").focus()
    table.press("Tab", "Enter")  # sends up the 5, whose button then goes
    assert focused(table).startswith("Stock")
    expect(table[":focus"]).to_have_css("outline-style", "solid")
    for way_out in (["Escape"], ["Tab"] * 12, ["Shift+Tab"] * 12):
        table.spot("lane-0").focus()
        for key in way_out:
            if table[":focus"].count():
                lab.page.keyboard.press(key)
        assert not table.root.evaluate("root => root.matches(':focus-within')")


def test_touch_plays_at_360_px_and_leaves_the_page_its_scroll(own_lab):
    lab = own_lab(has_touch=True, viewport={"width": 1000, "height": 900})
    table = lab.new_table(f"{TWO_LIT}, layout={{'width': '360px'}}, auto_draw=False")
    lab.run("print('\\n' * 80)")
    table.root.evaluate("root => root.scrollIntoView()")
    expect(table.root).to_have_attribute("data-narrow", "")
    assert table.root.evaluate("root => root.scrollWidth") <= 360
    fingers = lab.page.context.new_cdp_session(lab.page)

    def swipe(start, end):
        for step in range(9):
            x, y = (a + (b - a) * min(step, 6) / 6 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            fingers.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
            lab.page.wait_for_timeout(30)
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        table.settle()

    top = table.root.bounding_box()["y"]
    table.click("top-0", touch=True)
    swipe(table.point("waiting-0"), table.point("lane-2"))
    table.click("stock-0", touch=True)
    assert table.root.bounding_box()["y"] == top
    x, y = table.point("lane-1")
    swipe((x, y), (x, y - 150))
    assert table.root.bounding_box()["y"] < top - 50
    assert lab.value("list(map(str, game.moves))") == ["build 0", "place 2", "draw"]

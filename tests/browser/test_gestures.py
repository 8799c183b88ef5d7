"""One gesture makes one move, and no slip makes any."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_playing import TWO_LIT

PLACED = "sum(move.kind == 'place' for move in game.moves)"


def timed_clicks(lab, *clicks, touch=False):
    """Each click is (milliseconds, x, y, slip). The times are stamped, so load cannot skew them."""
    tools, began = lab.page.context.new_cdp_session(lab.page), lab.page.evaluate("Date.now()")
    for when, x, y, slip in clicks:
        stamp = {"timestamp": (began + when) / 1000}
        if touch:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                tools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points} | stamp
                )
        else:
            mouse = {"y": y, "button": "left", "clickCount": 1} | stamp
            for kind, at in (("Pressed", x), ("Moved", x + slip), ("Released", x + slip)):
                held = {"buttons": int(kind != "Released"), "type": f"mouse{kind}", "x": at}
                tools.send("Input.dispatchMouseEvent", mouse | held)
        lab.page.wait_for_timeout(150)  # for the next card to be turned


@pytest.mark.parametrize(
    ("pause", "shift", "slip", "touch", "placed"),
    [
        (375, 0, 0, False, 1),
        (490, 0, 0, False, 1),
        (150, 14, 0, False, 1),
        (150, 0, 14, False, 1),
        (280, 14, 0, True, 1),
        (700, 0, 0, False, 2),
        (700, 0, 0, True, 2),
        (150, 100, 0, False, 2),
    ],
)
def test_a_double_click_places_one_card_and_two_clicks_two(lab, pause, shift, slip, touch, placed):
    table = lab.new_table("deal=4")
    table.click("stock-0")
    box = table.spot("lane-1").bounding_box()
    x, y = box["x"] + 40, box["y"] + 90  # where the first card will lie
    timed_clicks(lab, (0, x, y, 0), (pause, x + shift, y, slip), touch=touch)
    table.settle()
    assert lab.value(PLACED) == placed


@pytest.mark.parametrize("pause", [150, 900])
@pytest.mark.parametrize("item", ["redo", "odds"])
def test_a_second_click_on_a_menus_item_plays_no_card(lab, item, pause):
    table = lab.new_table()
    table.press("Space", "a", "z")
    table.choose("more")
    box = table[f"[data-name={item}]"].bounding_box()
    x, y = box["x"] + 90, box["y"] + 10
    timed_clicks(lab, (0, x, y, 0), (pause, x, y, 0))
    table.settle()
    assert lab.value(PLACED) == (1 if item == "redo" else 0)


def test_a_double_click_that_closes_a_menu_plays_no_card(lab):
    table = lab.new_table(TWO_LIT)
    table.choose("more")
    lab.page.wait_for_timeout(600)
    lab.page.mouse.dblclick(*table.point("lane-0"))
    table.settle()
    assert (table[".st-menu"].count(), lab.value("game.moves")) == (0, ())


def test_escape_cancels_a_drag(lab):
    table = lab.new_table(TWO_LIT)
    lab.page.mouse.move(*table.point("waiting-0"))
    lab.page.mouse.down()
    lab.page.mouse.move(*table.point("lane-2"), steps=3)
    lab.page.keyboard.press("Escape")
    assert table[".st-dragged"].count() == 0
    lab.page.mouse.up()
    table.press("f")  # the table still has the keys
    assert lab.value("str(game.moves[0])") == "place 3"


def test_a_held_finger_only_previews(lab):
    table = lab.new_table(TWO_LIT)
    fingers, (x, y) = lab.page.context.new_cdp_session(lab.page), table.point("lane-0")
    fingers.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    lab.page.wait_for_timeout(500)
    assert table.marked("threatened") == ["3H", "5D"]
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    lab.page.wait_for_timeout(100)
    table.settle()
    assert lab.value("game.moves") == ()


def test_shortcuts_stay_on_the_table_and_ctrl_y_redoes(lab):
    table = lab.new_table()
    lab.page.evaluate(
        "window.ran = []; jupyterapp.commands.commandExecuted.connect((_, c) => ran.push(c.id))"
    )
    table.press("Space", "a", "Control+z", "Control+a", "Control+y", "Control+Shift+ArrowUp")
    assert lab.page.evaluate("[ran, getSelection().toString()]") == [[], ""]
    assert lab.value(f"{PLACED}, game.undos") == (1, 1)


def test_space_presses_a_focused_button_but_not_one_that_was_just_clicked(lab):
    table = lab.new_table("st.Game(7).finish(st.strategies.closest)")
    table["[data-name=new_deal]"].focus()
    table.press("Space")
    assert lab.value("game.moves") == ()
    table.choose("hint")
    table.press("Space")
    assert lab.value("str(game.moves[0])") == "draw"


@pytest.mark.parametrize("undo", ["key", "code"])
def test_undo_pauses_a_strategy_even_while_its_step_is_on_the_way(lab, undo):
    lab.do("def slow(position): time.sleep(0.15); return st.strategies.closest(position)")
    table = lab.new_table("deal=7, strategy=slow")
    table["[name=speed]"].fill("4")
    table.choose("play")
    expect(table[".st-card[data-place^=pile]"].nth(1)).to_be_attached()
    lab.page.wait_for_function("document.querySelector('.st').dataset.pending === '1'")
    if undo == "key":
        table.press("z")
    else:
        lab.do("game.undo()")
    expect(table["[data-name=play]"]).to_have_text("Play", timeout=3000)
    assert lab.value("game.undos") == 1

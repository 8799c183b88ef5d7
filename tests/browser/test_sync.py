import subprocess
import sys

import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from tests.browser.driver import Table, write_notebook

BY_HAND = "deal=7, auto_draw=False, auto_build=False"


def test_two_views_two_tables_and_code_agree(lab):
    views = [lab.new_table(), lab.show("table"), lab.show("st.SirTommy(game)")]
    lab.do("game.draw()")
    for view, key in zip(views, "asd", strict=True):
        assert lab.agrees_with(view)
        view.press(key)
    assert lab.value("game.position.tops") == (5, 2, 10, 0)
    assert all(map(lab.agrees_with, views))


@pytest.mark.parametrize(
    "kernel",
    [
        "busy",
        "awaiting",
        pytest.param("idle", marks=pytest.mark.slow),
        pytest.param("reconnecting", marks=pytest.mark.slow),
    ],
)
def test_100_rapid_actions_lose_and_repeat_nothing(own_lab, kernel):
    lab = own_lab()
    table = lab.new_table(BY_HAND)
    table.press("Space")
    if kernel in ("busy", "awaiting"):
        lab.start("time.sleep(3)" if kernel == "busy" else "await asyncio.sleep(3)")
        lab.page.wait_for_function("kernel.status === 'busy'")
    table.root.focus()
    model = st.Game(7)
    model.draw()
    for turn in range(50):
        if kernel == "reconnecting" and turn in (10, 30):
            lab.page.evaluate("void kernel.reconnect()")
        for key, change in (("z", model.undo), ("Space", model.draw)):
            lab.page.keyboard.press(key)
            change()
    table.settle()
    assert lab.value("game.record()") == model.record()
    assert model.undos == 50  # so the record counts them
    assert lab.agrees_with(table)


def test_keys_pressed_while_the_kernel_is_busy_place_only_the_card_that_was_shown(lab, tmp_path):
    table = lab.new_table()
    table.press("Space")
    lab.start(f"import os\nwhile not os.listdir({str(tmp_path)!r}): time.sleep(0.01)")
    lab.page.wait_for_function("kernel.status === 'busy'")
    table.root.focus()
    for key in "asdf":
        lab.page.keyboard.press(key)
    (tmp_path / "go on").touch()
    table.settle()
    assert lab.value("game.position.tops") == (5, 0, 0, 0)


def test_after_5000_fast_moves_the_table_shows_the_last(lab):
    table = lab.new_table()
    lab.run(
        "for deal in range(50):\n"
        "    game.new_deal(deal)\n"
        "    for turn in range(50): game.draw(); game.place(turn % 4)"
    )
    assert lab.agrees_with(table)


def test_a_click_on_a_position_that_code_has_changed_is_refused(lab):
    table = lab.new_table()
    table.press("Space")
    lab.start("time.sleep(2); game.place(0); game.draw()")
    lab.page.wait_for_function("kernel.status === 'busy'")
    table.press("f")
    expect(table[".st-line"]).to_contain_text("The position changed")
    assert lab.value("game.position.tops") == (5, 0, 0, 0)
    assert lab.agrees_with(table)


@pytest.mark.slow
def test_a_reload_and_a_second_tab_carry_on_the_game(own_lab):
    lab = own_lab()
    lab.new_table().press("Space", "a")
    lab.page.evaluate("panel.context.save()")
    lab.page.reload()
    lab.wait_for_kernel()
    other = own_lab(lab.name)
    tables = [Table(tab.page.locator(".st")) for tab in (lab, other)]
    for table, key in zip(tables, "sd", strict=True):
        assert lab.agrees_with(table)
        table.press(key)
    assert lab.value("game.position.tops") == (5, 2, 10, 0)
    assert all(map(lab.agrees_with, tables))


def test_without_a_kernel_the_table_says_so_and_offers_the_record(own_lab):
    lab = own_lab()
    table = lab.new_table()
    table.press("Space", "a")
    record = lab.value("game.record()")
    lab.page.evaluate("kernel.restart()")
    expect(table[".st-notice"]).to_contain_text("No kernel")
    expect(table[".st-record"]).to_have_value(record)


@pytest.mark.slow
def test_an_export_shows_a_picture_and_an_untrusted_notebook_text(open_lab, own_lab):
    path = open_lab.folder / "untrusted.ipynb"
    write_notebook(path, "import sirtommy_widget as st\nt = st.SirTommy(deal=7)\nt.game.draw()\nt")
    convert = [sys.executable, "-m", "nbconvert", str(path)]
    no_state = "--ExecutePreprocessor.store_widget_state=False"
    subprocess.run([*convert, "--execute", "--inplace", no_state], check=True)
    subprocess.run([*convert, "--to", "html"], check=True)

    page = own_lab(path.name).page
    expect(page.locator(".jp-OutputArea")).to_contain_text("Waiting 5♣")
    page.route("http*://**", lambda request: request.abort())  # the export's CDN scripts
    page.goto(path.with_suffix(".html").as_uri())
    assert page.locator(".jp-OutputArea img").evaluate("image => image.naturalWidth") > 300

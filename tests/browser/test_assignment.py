"""From typing a name to the gradebook."""

import openpyxl
import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from sirtommy_widget._core.hand_in import read_line
from tests.browser.driver import Table

CLIPBOARD = ["clipboard-read", "clipboard-write"]
NEW_TABLE = "import sirtommy_widget as st; table = st.SirTommy(deals=[1, 2]); table"


def sign(table, name):
    table["[name=student]"].click()
    table.page.keyboard.type(name)
    table.press("Enter")


@pytest.mark.parametrize(
    ("locale", "name"),
    [pytest.param("en-GB", "Ann d'Arc", marks=pytest.mark.slow), ("ru-RU", "Анна Ёлкина")],
)
def test_the_whole_path(own_lab, tmp_path, locale, name):
    lab = own_lab(locale=locale, permissions=CLIPBOARD)
    table = lab.new_table("deals=[1, 2], rules=st.Rules(2, 2, 2)")
    sign(table, name)
    for onward in ("next_deal", "hand_in_all"):
        table.click("stock-0")
        while moves := lab.value("[str(move) for move in game.legal_moves]"):
            table.play(moves[0])
        table.choose(onward)
    with lab.page.expect_download() as download:
        table.choose("save_file")
    line = lab.page.evaluate("navigator.clipboard.readText()")
    assert download.value.path().read_text() == line + "\n"
    st.collect(f"Somebody Else: {line}", roster=[name]).to_excel(tmp_path / "marks.xlsx")
    assert list(openpyxl.load_workbook(tmp_path / "marks.xlsx").active.values)[1][:2] == (name, 2)


def test_work_survives_a_restart_and_a_shared_computer(own_lab):
    lab = own_lab(permissions=CLIPBOARD)
    table = lab.show(NEW_TABLE)
    sign(table, "Ann Le")
    lab.do("table.game.finish(st.strategies.closest)")
    table.choose("next_deal")
    table.press("Space", "a", "h")
    table.choose("student")
    table["[name=student]"].fill("Ann Lee")
    table.choose("rename")
    line = lab.value("table._state['assignment']['line']")

    lab.page.evaluate("kernel.restart()")
    expect(table[".st-notice"]).to_contain_text("Your work is kept")
    table.choose("hand_in")
    expect(table[".st-hand-in input"]).to_have_value(line)
    lab.page.reload()
    lab.wait_for_kernel()
    table = lab.show(NEW_TABLE)
    expect(table["[data-name=continue]"]).to_have_text("Continue as Ann Lee (1 of 2 done)")
    table.choose("continue")
    assert lab.value("table._state['assignment']['line']") == line

    table.choose("student")
    table["[name=student]"].fill("Bo")
    table.press("Enter")
    expect(table[".st-correction"]).to_contain_text("Are you another student")
    assert lab.value("table._state['assignment']['line']") == line
    table.choose("afresh")
    expect(table["[data-name=student]"]).to_have_text("Bo")
    assert lab.value("table.game.deal, table.game.moves") == (1, ())
    lab.page.keyboard.press("Shift+Enter")
    lab.page.locator("[data-name=continue]").wait_for()
    sign(Table(lab.page.locator(".st").last), "lee ann")
    assert lab.value("table.game.record()") == read_line(line).records[-1]

    table = lab.show(NEW_TABLE.replace("[1, 2]", "[2, 3, 1]"))
    expect(table["[data-name=continue]"]).to_have_text("Continue as lee ann (1 of 3 done)")
    table.choose("continue")
    assert lab.value("table.game.record()") == read_line(line).records[-1]
    table.choose("student")
    table["[name=student]"].fill("BO")
    table.choose("rename")
    expect(table[".st-correction"]).to_contain_text("other work under that name")

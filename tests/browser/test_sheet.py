"""A worksheet, from typing a name to the line that is handed in."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Table
from tests.support import ROOT, read_work

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"
SHEET = """
import sirtommy_widget as st
st.Worksheet("Aces", [
    "## Try <script>it</script>",
    st.Question("What is the chance of an ace?", "1/13", nudge="Count them.", solution="4 of 52"),
    st.Question("Is a king as likely?", True),
    st.Experiment(lambda ranks: ranks[0] == 1),
    st.SirTommy(deal=7),
])
"""


class Sheet:
    def __init__(self, lab, code=SHEET):
        count = lab.page.locator(".st-sheet").count()
        lab.run(code)
        self.page, self.root = lab.page, lab.page.locator(".st-sheet").nth(count)

    def __getitem__(self, selector):
        return self.root.locator(selector)

    def enter(self, box, text):
        self[box].click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text + "\n")
        expect(self.root).to_have_attribute("data-pending", "0")

    def handed_in(self):
        self["[data-name=hand_in]"].click()
        return read_work(self[".st-record"].input_value())


def test_two_copies_a_dead_kernel_and_no_clipboard_lose_nothing(own_lab):
    lab = own_lab()
    lab.page.evaluate("delete Navigator.prototype.clipboard")
    one, other = Sheet(lab), Sheet(lab)
    cells = lab.page.locator(".jp-Cell").count()
    one.enter("[name=student]", "Ada Maddox")
    other.enter("[name=student]", "maddox ada")
    one.enter("[name=answer]", "0,25")
    expect(one[".st-feedback"]).to_contain_text("Count them.")
    other[".st-pick"].first.click()
    other[".st-pick"].first.press("a")  # in a notebook this adds a cell
    Table(other[".st"]).press("Space", "s")
    expect(one[".st-sheet-head"]).to_contain_text("2 of 2 answered")
    expect(one[".st-card[data-place=pile-1]"]).to_have_count(1)
    assert lab.page.locator(".jp-Cell").count() == cells

    lab.page.evaluate("kernel.restart()")
    expect(one[".st-trouble"]).to_contain_text("Your work is saved")
    work = one.handed_in()
    expect(one[".st-record"]).to_be_focused()
    assert {tries.last.text for tries in work.answers.values()} == {"0,25", "Yes"}

    lab.wait_for_kernel()
    again = Sheet(lab)
    again["[data-name=continue]"].click()
    assert replace(again.handed_in(), name="") == replace(work, name="")
    again["[name=answer]"].fill("4/5")
    again = Sheet(lab)
    again["[data-name=continue]"].click()
    expect(again["[name=answer]"]).to_have_value("4/5")
    again.enter("[name=answer]", "4 cards")
    again.handed_in()
    expect(again[".st-handed"]).to_contain_text("not counted yet: question 1.")
    again["[data-name=student]"].click()
    again["[name=student]"].fill("Bo")
    again["[data-name=afresh]"].click()
    expect(again["[name=answer]"]).to_have_value("")
    expect(again[".st-card[data-place=pile-1]"]).to_have_count(0)
    assert "Ada" in lab.page.evaluate("JSON.stringify(localStorage)").title()


def test_work_that_the_last_release_stored_opens_with_its_draft(lab):
    sample = json.loads((ROOT / "tests/fixtures/c9b8392/storage.json").read_bytes())[0]
    for key, entry in sample["entries"].items():
        lab.page.evaluate("pair => localStorage.setItem(...pair)", [key, json.dumps(entry)])
    for name in ("Lee, Ánna", "Anna Lee"):  # By the second time, the work is under today's key.
        sheet = Sheet(lab, "st.worksheet(3, language='ru')")
        sheet.enter("[name=student]", name)
        expect(sheet["[name=answer]"].first).to_have_value("12")
        expect(sheet["[name=answer]"].nth(2)).to_have_value("1/17")
    assert not sample["entries"].keys() & lab.page.evaluate("Object.keys(localStorage)")


@pytest.mark.slow
def test_on_a_phone_a_fraction_can_be_typed_and_axe_finds_no_violation(own_lab):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci` in js/")
    lab = own_lab(locale="ru-RU", has_touch=True, reduced_motion="reduce")
    lab.resize(360, 740)
    lab.page.add_script_tag(path=AXE)
    sheet = Sheet(lab)
    sheet.enter("[name=student]", "Анна Ли")
    sheet["[name=answer]"].tap()
    lab.page.keyboard.type("1")
    sheet[".st-keypad"].get_by_text("/").tap()
    lab.page.keyboard.type("13")
    sheet["[data-name=answer]"].tap()
    expect(sheet[".st-said"]).to_have_text("Верно.")
    assert [tries.last.text for tries in sheet.handed_in().answers.values()] == ["1/13"]
    assert sheet.root.evaluate("root => root.scrollWidth <= root.clientWidth + 1")
    found = sheet.root.evaluate("async root => (await axe.run(root)).violations")
    assert [(each["id"], node["html"]) for each in found for node in each["nodes"]] == []


def test_a_counting_board_is_played_by_keys_with_its_result_in_sight(own_lab):
    lab = own_lab(viewport={"width": 1366, "height": 650})
    sheet = Sheet(lab, "import sirtommy_widget as st; st.puzzle(5, hidden=3).board()")
    sheet["[data-cell='0']"].focus()
    for key in ("ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    table = Table(sheet[".st"])
    expect(table.root).to_be_focused()
    while not sheet[".st-counting-said"].count():
        lab.page.keyboard.press("Space")
        table.settle()
        lab.page.keyboard.press("f")
        table.settle()
    expect(sheet[".st-counting-said"]).to_be_in_viewport()
    expect(sheet["[data-result=lost]"]).to_have_count(6)
    expect(sheet["[data-name=next-cell]"]).to_be_focused()
    lab.page.keyboard.press("Enter")
    expect(sheet[".st-counting-task"]).to_contain_text("pile 2")
    expect(sheet[".st-counting-task"]).to_be_in_viewport()

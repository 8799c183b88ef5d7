"""Nothing is cut off and nothing overlaps, at any size and in either language."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
SCREENS = {
    "phone": (360, 740),
    "notebook": (1280, 800),
    "projector 4:3": (1024, 768),
    "projector 5:4": (1280, 1024),
    "projector 16:9": (1920, 1080),
}
LABELS_GAPS = """label => [
    parseFloat(getComputedStyle(label).columnGap),
    label.getBoundingClientRect().right - label.lastElementChild.getBoundingClientRect().right,
]"""
LINES_OF_FIRST_WORD = """span => {
    const [range, text] = [new Range(), span.lastChild];
    range.setStart(text, 0);
    range.setEnd(text, text.data.split(" ")[0].length);
    return range.getClientRects().length;
}"""
SIX_EM = "root => 6 * parseFloat(getComputedStyle(root).fontSize)"
WORDY = """
def wordy(position):
    print("thinking about", position.card)
    return st.strategies.closest(position), "because " * 30
"""


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.slow), "ru"])
@pytest.mark.parametrize("screen", SCREENS)
def test_every_menu_and_tab_fits(lab, screen, language):
    lab.do(WORDY)
    table = lab.new_table(f"deal=999999, language='{language}', chance_bar=True")
    lab.resize(*SCREENS[screen])
    faults = {}

    def look(name):
        table.rest()
        if found := table.root.evaluate(FAULTS):
            faults[name] = found

    table.press("Space", "a")
    if screen.startswith("projector"):
        table.choose("more", "full_screen")
        expect(lab.page.locator(".st:fullscreen")).to_be_visible()
    lab.do("game.new_deal(888888)")
    expect(table["[data-name=continue]"]).to_be_visible()
    look("offer")
    lab.do("game.finish(st.strategies.patient, lambda p: p.stock_size == 38)")
    for names in (["hint"], ["deal"], ["forget"], ["copy_record"], ["more"]):
        table.choose(*names)
        look(names[-1])
    for tab in ("odds", "coach", "history", "help"):
        table.choose(tab)
        expect(table[".st-tabs"]).to_be_in_viewport(ratio=0.99)
        look(tab)
    lab.do("table.strategy = wordy; table.panel = None")
    expect(table[".st-strip pre"]).to_be_attached()
    look("strategy")
    lab.do("table.strategy = lambda position: int('9 ' * 99)")
    assert table[".st-line[data-failed]"].bounding_box()["height"] < table.root.evaluate(SIX_EM)
    lab.do("table.strategy = None; game.finish(st.strategies.closest)")
    table.choose("review")
    table[".st-graph"].wait_for()
    look("review")
    lab.do("game.new_deal(2); game.finish(st.strategies.champion, lambda p: p.stock_size == 14)")
    table.press("Space", "h")
    expect(table[".st-pile-chance"].first).to_have_text(">99%")
    look("the longest chances")
    assert table["[data-name=deal] span"].evaluate(LINES_OF_FIRST_WORD) == 1
    for label in table[".st-label:has(.st-pile-chance)"].all():
        inner_gap, margin = label.evaluate(LABELS_GAPS)
        assert inner_gap < 2 * margin, "a chance stands nearer to the next pile's number"
    lab.do("game.finish(st.strategies.champion); game.undo()")
    expect(table["[data-name=finish]"]).to_be_visible()
    look("Finish")
    table.root.evaluate("root => root.scrollIntoView()")
    table.press("Shift+Z")
    expect(table[".st-ending"]).to_be_in_viewport(ratio=0.99)
    assert table[".st-spot:focus"].count() == 0, "its ring would cross the result"
    lab.do("game.new_deal(2**64 - 1); game.finish(st.strategies.champion)")
    expect(table["[data-name=deal]"]).to_contain_text("615")
    look("ending")
    assert faults == {}

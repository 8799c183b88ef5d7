"""A gradebook's screen in JupyterLab."""

import pytest
from playwright.sync_api import expect

CLASS = """
why = st.Question("Why?", written=True, points=2)
sheet = st.Worksheet("Deck", [st.Question("An ace?", "0.077"), why])
typed = {"Ann": ["1/13", "Luck."], "Bo": ["4/52", "Symmetry."], "Cy": ["1/4", "No idea."]}
book = st.Gradebook(f"{time.time_ns()}.room", roster=[*typed, "Di"])
book.collect([sheet.hand_in(*each) for each in typed.items()], worksheet=sheet)
"""


@pytest.mark.slow
def test_a_class_is_marked_by_keys_alone_and_none_reaches_the_notebook(lab):
    lab.run(CLASS)
    screen, keys = lab.page.locator(".st-book"), lab.page.keyboard
    cells = lab.page.locator(".jp-Cell").count()

    def press(*names):
        for name in names:
            keys.press(name)

    screen.locator("[data-cursor]").focus()
    press("c")
    keys.type("Use a decimal.")
    press("Enter", "h", "1", "Enter")  # The key too many marks nothing.
    press("ArrowDown", "2", "a", "0", "Enter")
    expect(screen.locator("aside")).to_contain_text("Deck Di", use_inner_text=True)
    screen.locator("[data-name=piece]").press("Enter")
    press("ArrowDown", "ArrowDown", "ArrowDown", "7", "Enter")  # A slip holds it there.
    press("1", "Enter", "1", ",", "5", "Enter")
    expect(screen.locator("tr", has_text="Di")).to_contain_text("2.5/3")
    assert lab.value("[it.points for it in book.answers]") == [0.5, 0, 0.5, 2, 0, 0, 1, 1.5]
    assert lab.value("book.answers[2].comment") == "Use a decimal."
    expect(lab.page.locator(".jp-Cell")).to_have_count(cells)


@pytest.mark.slow
def test_enter_begins_a_new_line_of_a_written_answer_and_the_button_sends_it(lab):
    lab.run('st.Question("Why?", written=True)')
    lab.page.locator(".st textarea").press_sequentially("One.\nTwo.")
    expect(lab.page.locator(".st-feedback")).to_have_count(0)
    lab.page.locator("[data-name=answer]").click()
    expect(lab.page.locator(".st-feedback")).to_contain_text("Your answer is saved")
    expect(lab.page.locator(".st textarea")).to_have_value("One. Two.")

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import AXE

KINDS = {
    "truth": "lambda ranks: ranks[0] < 7, exact=6 / 13",
    "number": "lambda ranks: ranks.index(1) + 1, exact=10.6",
    "category": "lambda cards: cards[0].suit, cards=True, exact=dict.fromkeys('CDHS', 0.25)",
    "pair": "lambda r: (r[0] < 7, r[-1]), label=['<b>Low</b>', 'Last']",
}


def shown(lab, arguments):
    lab.run(f"st.Experiment({arguments})")
    return lab.page.locator(".st-lab").last


def test_a_student_slides_shuffles_and_uncovers_with_the_keys(lab):
    lab.do("from fractions import Fraction")
    root = shown(
        lab,
        "lambda ranks, n: sum(ranks[:n]), vary={'n': [1, 2, 3]}, title='<i>{n}</i> cards', "
        "exact=lambda n: Fraction(7 * n)",
    )
    root.get_by_role("slider").focus()
    for key in ("End", "Tab", "Enter"):
        lab.page.keyboard.press(key)
    expect(root.get_by_role("heading")).to_have_text("<i>3</i> cards")
    expect(root.locator(".st-lab-cards img")).to_have_count(3)
    for key in ("Tab", "Tab", "Tab", "Space", "Tab", "Enter"):
        lab.page.keyboard.press(key)
    expect(root.get_by_role("status")).to_contain_text("1,001 shuffles")
    expect(root.get_by_role("status")).to_contain_text("Exact mean: 21")
    heights = root.locator(".st-lab-column .st-lab-bar").evaluate_all(
        "bars => bars.map(bar => parseFloat(bar.style.height))"
    )
    counts = root.locator("details tbody td:nth-child(2)").all_text_contents()
    assert [1001 * each / sum(heights) for each in heights] == pytest.approx(
        list(map(int, counts)), abs=0.01
    )


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_fits_a_phone_and_passes_axe(lab, kind):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci` in js/")
    lab.resize(360, 1400)
    root = shown(lab, KINDS[kind])
    root.locator("[data-name=shuffle-100]").click()
    expect(root.get_by_role("status")).to_contain_text("100 shuffles")
    if "exact" in KINDS[kind]:
        root.locator("[data-name=uncover]").click()
        expect(root.locator("[data-name=uncover]")).to_contain_text("Hide")
    lab.page.add_script_tag(path=AXE)
    assert root.evaluate("async root => (await axe.run(root)).violations") == []
    assert (
        root.evaluate("root => root.parentElement.scrollWidth - root.parentElement.clientWidth")
        == 0
    )

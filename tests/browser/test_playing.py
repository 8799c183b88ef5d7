from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import sirtommy_widget as st
from tests.support import RECORDS

TWO_LIT = 'st.Game.from_position("4 8", ["K 3 5", "2 J", "Q"], card="9", seed=1)'


@pytest.mark.parametrize(
    ("by", "ending"),
    [
        ("click", "won"),
        pytest.param("drag", "lost", marks=pytest.mark.slow),
        pytest.param("keys", "won", marks=pytest.mark.slow),
        pytest.param("click", "lost", marks=pytest.mark.slow),
        pytest.param("drag", "won", marks=pytest.mark.slow),
        pytest.param("keys", "lost", marks=pytest.mark.slow),
    ],
)
def test_a_whole_game_can_be_played(lab, by, ending):
    title = {"won": "You won!", "lost": "No moves left"}[ending]
    model = st.Game.from_record(RECORDS[ending]["record"])
    table = lab.new_table(f"deal={model.deal}, auto_draw=False, auto_build=False")
    table.root.evaluate(
        """root => {
            window.heights = [];
            const note = () => root.offsetHeight && heights.push(root.offsetHeight);
            new ResizeObserver(note).observe(root);
        }"""
    )
    for move in model.moves:
        table.play(str(move), by)
    assert lab.value("game.record()") == model.record()
    assert lab.agrees_with(table)
    expect(table[".st-result"]).to_contain_text(f"{title}{model.score} of 52 cards up")
    assert len(set(lab.page.evaluate("heights"))) == 1


def test_cards_that_fit_are_lit_and_buried_ones_marked(lab):
    table = lab.new_table(TWO_LIT)
    assert (table.marked("lit"), table.marked("buried")) == (["5D", "9C"], ["2H", "3H"])
    assert table["[data-open]"].count() == 2


def test_pointing_previews(lab):
    table = lab.new_table(TWO_LIT)
    lab.page.mouse.move(*table.point("lane-0"))
    assert table.marked("threatened") == ["3H", "5D"]
    expect(table[".st-ghost span"]).to_have_text("buries 2")
    lab.page.mouse.move(*table.point("foundation-0"))
    assert table.marked("marked") == ["5D"]


@pytest.mark.parametrize("clicks", [2, 3])
@pytest.mark.parametrize(("spot", "move"), [("top-0", "build 0"), ("lane-2", "place 2")])
def test_a_double_or_triple_click_plays_once(lab, clicks, spot, move):
    table = lab.new_table(TWO_LIT)
    lab.page.mouse.click(*table.point(spot), click_count=clicks, delay=20)
    table.settle()
    assert lab.value("[str(m) for m in game.moves if m.pile is not None]") == [move]


def test_a_refused_move_says_why_and_a_made_one_shows_its_python(lab):
    table = lab.new_table(TWO_LIT)
    table.drag("top-1", "foundation-0")
    expect(table[".st-line"]).to_have_text(
        "The J♣ fits no foundation: they need an ace, a 5 or a 9."
    )
    table.drag("top-1", "lane-2")
    expect(table[".st-line"]).to_contain_text("No card moves between piles")
    table.click("lane-2")
    expect(table[".st-footer code"]).to_have_text("game.place(2)")


def test_a_click_shows_before_python_answers(lab):
    table = lab.new_table(TWO_LIT)
    place = table.spot("lane-3").evaluate(
        """lane => {
            lane.click();
            return lane.parentNode.querySelector("[data-card='9C']").dataset.place;
        }"""
    )
    assert place == "pile-3"


def test_keys_never_reach_the_notebook(lab):
    table = lab.new_table()
    lab.page.evaluate(
        "window.ran = []; jupyterapp.commands.commandExecuted.connect((_, c) => ran.push(c.id))"
    )
    table.click("stock-0")
    table.press(*"abddxm1400zyii", "ArrowUp", "ArrowDown", "Shift+M", "Control+z", "Space")
    assert lab.page.evaluate("ran") == []
    table.choose("deal")
    table["[name=deal_number]"].click()
    table.press(*"pysol:24", "Enter")
    assert (lab.page.evaluate("ran"), lab.value("game.deal")) == ([], "pysol:24")


def test_a_held_key_plays_once(lab):
    table = lab.new_table()
    table.press("Space")
    for _ in range(4):
        lab.page.keyboard.down("a")
    lab.page.keyboard.up("a")
    table.settle()
    assert lab.value("game.position.piles") == ((5,), (), (), ())


def test_undo_during_an_animation_strands_no_card(lab):
    table = lab.new_table(TWO_LIT)
    boxes = """root => [...root.querySelectorAll('.st-card:not([data-place=stock])')]
        .map(card => JSON.stringify(card.getBoundingClientRect())).sort()"""
    table.rest()
    before = table.root.evaluate(boxes)
    table.press("q", "s", "z", "z")
    table.rest()
    assert table.root.evaluate(boxes) == before


def test_a_record_is_copied_and_pasted_and_a_new_deal_taken_back(lab):
    table = lab.new_table(TWO_LIT)
    table.press("q")
    record = lab.value("game.record()")
    table.choose("deal", "copy_record")
    expect(table[".st-line"]).to_have_text("The record is copied.")
    assert lab.page.evaluate("navigator.clipboard.readText()") == record
    lab.do("table.chance_bar = True")  # a snapshot that the player did not cause
    expect(table[".st-meter"]).to_be_attached()
    expect(table[".st-line"]).to_have_text("The record is copied.")
    table.press("h")
    expect(table[".st-line"]).not_to_have_text("The record is copied.")
    record = lab.value("game.record()")
    table.choose("deal", "new_deal", "deal", "previous")
    assert lab.value("game.record()") == record
    table.choose("deal")
    table["[name=paste_record]"].fill(RECORDS["lost"]["record"].lower())
    table.press("Enter")
    assert lab.value("(game.deal, game.status)") == (7, "lost")


def test_the_strict_game_shows_no_undo(lab):
    assert lab.new_table("undo=False")["[data-name=undo]"].count() == 0


def test_opening_the_drawer_moves_no_card(lab):
    table = lab.new_table(TWO_LIT)
    before = table.spot("top-0").bounding_box()
    table.press("Shift+Slash")
    expect(table[".st-panel"]).to_contain_text("Suits do not matter")
    assert table.spot("top-0").bounding_box() == before


def test_a_russian_browser_gets_a_russian_table_and_reduced_motion_a_still_one(own_lab):
    lab = own_lab(locale="ru-RU", reduced_motion="reduce")
    table = lab.new_table(TWO_LIT)
    table.press("e")
    expect(table[".st-line"]).to_contain_text("Д♣ не подходит ни к одному основанию")
    assert ">Д<" in unquote(table["[data-card='12C'] .st-face img"].get_attribute("src"))
    table.press("f")
    assert table.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0


def test_one_click_too_many_leaves_the_ending_in_place(lab):
    table = lab.new_table("st.Game(7).finish(st.strategies.closest)")
    table.click("lane-0")
    expect(table[".st-ending [data-name=new_deal]"]).to_be_visible()


def test_without_a_clipboard_the_record_is_shown_under_the_table(own_lab):
    lab = own_lab()
    lab.page.evaluate("void (navigator.clipboard.writeText = () => Promise.reject())")
    table = lab.new_table(TWO_LIT)
    table.choose("deal", "copy_record")
    expect(table[".st-record"]).to_have_value(lab.value("game.record()"))
    board = table[".st-board"].bounding_box()
    assert table[".st-notice"].bounding_box()["y"] > board["y"] + board["height"]

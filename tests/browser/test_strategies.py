import pytest
from playwright.sync_api import expect


def test_a_stepping_cell_moves_the_table_and_shows_a_sentence(lab):
    table = lab.new_table()
    for pile in (2, 3):
        lab.run(f"def mine(position): return {pile}\ngame.step(mine)")
    expect(lab.page.locator(".jp-OutputArea-output").last).to_have_text("2♣ to empty pile 3")
    assert lab.agrees_with(table)


def test_the_choice_is_marked_and_can_be_overruled(lab):
    table = lab.new_table("deal=7, strategy=st.strategies.closest")
    table.choose("step")
    expect(table["[data-advised]"]).to_have_attribute("data-spot", "lane-0")
    table.click("lane-3")
    table.press(".")
    assert lab.value("game.position.piles") == ((), (), (), (5, 2))


def test_autoplay_leaves_the_kernel_free_and_stops_at_the_end(lab):
    table = lab.new_table("deal=7, strategy=st.strategies.closest, panel='history'")
    table["[name=speed]"].fill("4")
    table.choose("play")
    expect(table[".st-count"]).not_to_have_text("52")
    assert lab.value("game.status") == "playing"
    expect(table[".st-result"]).to_be_visible(timeout=90_000)
    expect(table["[data-name=play]"]).to_have_text("Play")

    record = lab.value("game.record()")
    table["[name=history]"].fill("10")
    assert lab.agrees_with(table)
    assert lab.value("len(game.moves)") == 10
    table.spot("stock-0").focus()
    table.press("ArrowLeft", "End")
    assert lab.value("game.record()") == record


def test_going_back_stops_autoplay_before_it_overwrites_moves(lab):
    table = lab.new_table("st.Game(7).finish(st.strategies.closest, lambda p: p.card == 13)")
    lab.do("table.strategy = st.strategies.closest")
    table.press("p", "Home")
    expect(table["[data-name=play]"]).to_have_text("Play")
    assert lab.value("game.moves") == ()


def test_an_edited_strategy_is_offered_and_a_failure_names_its_line(lab):
    lab.run("def mine(position):\n    print('card', position.card)\n    return 1 // 0")
    table = lab.new_table("deal=7, strategy=mine")
    table.press("Space")
    expect(table[".st-strip .st-line"]).to_contain_text("line 3, “return 1 // 0”. ZeroDivision")
    expect(table[".st-strip pre"]).to_have_text("card 5")
    lab.run("def mine(position):\n    return 2")
    expect(table[".st-outdated"]).to_contain_text("mine has been defined anew")
    expect(table[".st-strip"]).not_to_contain_text("ZeroDivision")
    table.choose("take_new", "step")
    assert lab.value("game.position.tops, table.strategy is mine") == ((0, 0, 5, 0), True)


@pytest.mark.slow
def test_interrupting_a_strategy_that_loops_frees_the_table(own_lab):
    lab = own_lab()
    lab.run("def mine(position):\n    while True:\n        position.buries(0)")
    table = lab.new_table("deal=7, strategy=mine")
    table.spot("stock-0").click()
    expect(table[".st-footer"]).to_contain_text("interrupt the kernel")
    lab.page.evaluate("kernel.interrupt()")
    expect(table[".st-strip .st-line"]).to_contain_text("mine: was interrupted at line")
    lab.do("table.strategy = None")
    table.press("a")
    assert lab.value("game.position.tops") == (5, 0, 0, 0)


@pytest.mark.slow
def test_a_run_stops_before_each_move_that_the_champion_finds_costly(lab):
    table = lab.new_table("deal=7, strategy=st.strategies.closest")
    lab.do("costly = st.diagnose(st.strategies.closest, deals=[7]).positions")
    for at, stock in sorted(lab.value("[(c.mistake.at, c.game.stock_size) for c in costly]"))[:2]:
        table.choose("to_disagreement")
        expect(table[".st-count"]).to_have_text(str(stock))
        expect(table["[data-name=play]"]).to_have_text("Play")
        expect(table["[data-name=disagreement]"]).to_contain_text("The champion disagrees")
        assert lab.value("len(game.moves)") == at

"""The first lesson, puzzles and habits, as a player meets them."""

import pytest
from playwright.sync_api import expect

from sirtommy_widget._players.coach.puzzles import STEPS
from tests.browser.test_fit import FAULTS


def test_a_first_visit_offers_the_lesson_which_leads_to_an_easy_deal(lab):
    table = lab.new_table("deal=7, language='ru'")
    lab.resize(360, 740)
    table.choose("lesson")
    for number, step in enumerate(STEPS, 1):
        expect(table["[data-name=deal]"]).to_have_text(f"Урок {number}/{len(STEPS)}")
        assert table.root.evaluate(FAULTS) == []
        table.play(step.right[0], by="keys")
        expect(table[".st-line"]).to_contain_text("✓")
        table["[data-name=next]"].press("Enter")
        table.settle()
    assert lab.value("game.copy().finish(st.strategies.closest).status") == "won"
    assert lab.new_table()["[data-name=lesson]"].count() == 0


def test_a_puzzle_shows_the_chances_and_the_browser_keeps_the_progress(lab):
    table = lab.show("puzzle = st.puzzle(1); puzzle")
    expect(table[".st-line"]).to_contain_text("Find the move")
    table.play(lab.value("str(st.advise(puzzle.game)[-1].moves[0])"), by="keys")
    expect(table[".st-pile-chance"]).to_have_count(4)
    table = lab.new_table()
    for _ in range(2):
        table.choose("deal", "puzzle")
        table.play(lab.value("str(st.advise(game)[0].moves[0])"), by="keys")
    assert lab.page.evaluate("JSON.parse(localStorage['sirtommy.1.learning.puzzles']).score") == 2


@pytest.mark.slow
def test_habits_come_from_the_kept_games_and_lead_to_puzzles(lab):
    table = lab.new_table()
    table.press("Space", "a")
    lab.do("for move in game.copy().finish(st.strategies.closest).moves[3:]: game.push(move)")
    assert lab.agrees_with(table)
    lab.resize(390, 740)
    table.choose("deal", "habits")
    expect(table[".st-accuracy circle"]).to_have_count(1)
    table.choose("practise")
    expect(table["[data-name=deal]"]).to_have_text("Puzzle")
    expect(table.spot("waiting-0")).to_be_in_viewport(ratio=1, timeout=3000)


@pytest.mark.slow
def test_a_review_of_the_first_cards_is_made_again_when_the_game_ends(lab):
    table = lab.new_table("deal=7, panel='history'")
    lab.do("game.finish(st.strategies.champion, until=lambda p: p.stock_size == 47)")
    table.choose("review")
    expect(table[".st-panel"]).to_contain_text("No move cost")
    lab.do("game.finish(st.strategies.closest)")
    expect(table[".st-mistake"].first).to_be_visible()


def test_a_hint_pauses_a_strategy(lab):
    table = lab.new_table("deal=7, strategy=st.strategies.closest")
    table.press("p", "h")
    expect(table["[data-name=play]"]).to_have_text("Play")

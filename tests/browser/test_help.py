from playwright.sync_api import expect

PROBLEM = 'st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10", seed=1)'


def test_a_hint_lights_the_move_and_shows_each_piles_chance(lab):
    table = lab.new_table(f"{PROBLEM}, chance_bar=True")
    table.choose("hint")
    expect(table["[data-advised]"]).to_have_attribute("data-spot", "lane-2")
    expect(table[".st-pile-chance"]).to_have_text(["0%", "33%", "42%", "0%"])
    expect(table[".st-toolbar .st-meter b"]).to_have_text("42%")


def test_the_solver_answers_and_is_labelled_as_peeking(lab):
    table = lab.new_table("deal=7, panel='history'")
    table.choose("peek")
    expect(table[".st-verdict"]).to_have_text("Peeking at the order: yes, it can be won.")


def test_one_click_finishes_a_certain_win(lab):
    table = lab.new_table('st.Game.from_position("K K 10 10", ["K Q J", "K Q", "J"])')
    table.choose("finish")
    expect(table[".st-result"]).to_contain_text("You won!")


def test_a_review_leads_back_to_a_mistake(lab):
    table = lab.new_table("st.Game(7).finish(st.strategies.closest)")
    table.choose("review")
    table[".st-mistake"].first.click()
    table.settle()
    worst = lab.value("st.review(st.Game(7).finish(st.strategies.closest), 0).mistakes[0].at")
    assert lab.value("len(game.moves)") == worst
    assert lab.agrees_with(table)


def test_watching_the_champion_plays_the_game_out(lab):
    table = lab.new_table(f"{PROBLEM}, panel='coach'")
    table.choose("watch")
    expect(table[".st-result"]).not_to_contain_text("You")
    assert lab.value("str(game.moves[0])") == "place 2"


def test_the_class_guesses_before_the_odds_are_uncovered(lab):
    table = lab.new_table("deal=7, panel='odds', odds='covered', hints=False")
    assert table["[data-fits], .st-answer, [data-name=hint]"].count() == 0
    table.choose("reveal")
    expect(table[".st-answer"]).to_have_text("4/52 ≈ 7.7%")
    expect(table["[data-fits] b"]).to_have_text("A")


def test_the_odds_say_that_they_leave_out_a_card_that_fits(lab):
    table = lab.new_table("st.Game.from_position('4', card='5'), panel='odds'")
    expect(table[".st-panel"]).to_contain_text("The 5♣ could go up first")


def test_a_strategys_win_is_its_own(lab):
    table = lab.new_table("st.Game(2).finish(st.strategies.closest)")
    expect(table[".st-result b"]).to_have_text("Won by closest")


def test_clicking_where_a_hint_points_makes_the_hinted_move(lab):
    problem = "st.Game.from_position('8 K K K', ['J 9', 'Q', 'K'], card='10', seed=1)"
    lab.do("stubborn = st.every_move(lambda p: 'place 0' if p.card else p.legal_moves[0])")
    table = lab.new_table(f"{problem}, strategy=stubborn")
    box, top = table[".st-target"].bounding_box(), table.spot("top-0").bounding_box()
    assert box["y"] >= top["y"] + top["height"]
    lab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 2)
    table.settle()
    assert lab.value("str(game.moves[0])") == "place 0"


def test_the_coach_marks_the_cards_that_a_cause_names_and_shows_deadlines(lab):
    table = lab.new_table("st.Game.from_position('6', ['2 3 4 7C', 'K'], '7H'), panel='coach'")
    table.choose("ask_coach")
    table[".st-option"].filter(has_text="Send up the 7♥").hover()
    assert table.marked("named") == ["7C", "7H"]
    table["[name=deadlines]"].check()
    expect(table["[data-card='7C']"]).to_have_attribute("data-deadline", "1")
    lab.page.mouse.move(*table.point("lane-1"))
    expect(table[".st-ghost"]).to_have_text("deadline 4")


def test_the_deal_menu_gives_an_easy_deal(lab):
    lab.new_table().choose("deal", "easy")
    assert lab.value("game.finish(st.strategies.closest).status") == "won"

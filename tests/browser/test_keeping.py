"""No ordinary accident loses a game."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.driver import Table
from tests.support import ROOT

NEW_TABLE = "import sirtommy_widget as st; table = st.SirTommy(); game = table.game; table"
STORED = json.loads((ROOT / "tests/fixtures/storage-v1.json").read_text(encoding="utf-8"))


def play_a_little(lab, table):
    table.press("Space", "a", "h", "s", "z", "d")
    record = lab.value("game.record()")
    assert "-H1-U1-" in record
    return record


def play_out(lab, table):
    """End the game with moves from code, which leave it the player's own."""
    lab.do("ended = game.copy().finish(st.strategies.closest)")
    lab.do("for move in ended.moves[len(game.moves) :]: game.push(move)")
    expect(table[".st-result"]).to_be_visible()


def store_samples(lab):
    entries = {key: json.dumps(value) for key, value in STORED.items()}
    lab.page.evaluate("entries => Object.assign(localStorage, entries)", entries)


def stored(lab):
    return lab.page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('sirtommy'))")


@pytest.mark.parametrize(
    "accident",
    ["rerun", "new deal from code", pytest.param("restart", marks=pytest.mark.slow), "reload"],
)
def test_one_click_continues_the_game_after(own_lab, accident):
    lab = own_lab()
    table = lab.new_table()
    record = play_a_little(lab, table)
    if accident == "rerun":
        lab.page.keyboard.press("Shift+Enter")
        lab.page.locator("[data-name=continue]").wait_for()
        table = Table(lab.page.locator(".st"))
    elif accident == "new deal from code":
        lab.do("game.new_deal(9)")
    else:
        lab.page.evaluate("kernel.restart()")
        expect(table[".st-notice"]).to_contain_text("Your game is kept")
        if accident == "reload":
            lab.page.reload()
        lab.wait_for_kernel()
        table = lab.show(NEW_TABLE)
    expect(table["[data-name=continue]"]).to_have_text("Continue deal 7 (0/52)")
    assert lab.value("game.moves") == ()  # it only offers
    table.choose("continue")
    assert lab.value("game.record()") == record
    table.press("z")
    assert lab.value("len(game.moves)") == 3
    assert len([key for key in stored(lab) if ".game." in key]) == 1


def test_continue_offers_only_what_the_player_last_had(lab):
    def offered():
        return lab.new_table("deal=1")["[data-name=continue]"].all_inner_texts()

    table = lab.new_table("deal=2")
    table.press("Space", "a", "n", "Space", "a")
    table.choose("deal", "previous")
    lab.do("first = game")
    lab.new_table("deal=9")
    lab.run("game.step(st.strategies.closest)")
    assert [text.split(" (")[0] for text in offered()] == ["Continue deal 2"]
    table.choose("deal", "restart")
    table.press("Space", "a")
    lab.run("first.finish(st.strategies.closest)")
    assert offered() == []


@pytest.mark.slow
@pytest.mark.parametrize("detour", ["a puzzle", "an old game", "Run All", "a game by code"])
def test_continue_is_still_offered_after(lab, detour):
    store_samples(lab)
    table = lab.new_table("deal=1")
    if detour == "a puzzle":
        table.choose("deal", "puzzle")
        table.play(lab.value("str(st.advise(game)[0].moves[0])"), by="keys")
        while lab.value("game.status") == "playing":
            table.play(lab.value("str(game.legal_moves[0])"), by="keys")
        table = lab.new_table("deal=1")
    elif detour == "an old game":
        table.choose("deal")
        table["[data-name=recent]"].last.click()
        expect(table[".st-graph"]).to_be_visible()
        table = lab.new_table("deal=1")
    elif detour == "Run All":
        cells = nbformat.read(ROOT / "examples/play.ipynb", 4).cells
        table = lab.show(cells[1].source)
        for cell in cells[2:]:
            if cell.cell_type == "code":
                lab.run(cell.source)
    else:
        lab.run("game.finish(st.strategies.closest)")
    expect(table["[data-name=continue]"]).to_have_text("Continue deal 7 (0/52)")
    table.choose("continue")
    assert lab.value("game.record()") == STORED["sirtommy.1.game.00000000000000aa"]["record"]


@pytest.mark.slow
def test_an_old_game_that_is_opened_keeps_its_place_in_the_list(lab):
    store_samples(lab)
    table = lab.new_table("deal=1")
    table.choose("deal")
    rows = table["[data-name=recent]"].all_inner_texts()
    table["[data-name=recent]"].last.click()
    expect(table[".st-graph"]).to_be_visible()
    table.press("Home", "End", "n")
    table.choose("deal")
    assert table["[data-name=recent]"].all_inner_texts() == rows


@pytest.mark.slow
def test_habits_count_a_deal_once_however_often_it_is_ended(lab):
    table = lab.new_table()
    for _ in range(2):
        table.press("Space", "a")
        play_out(lab, table)
        table.press("z")
        play_out(lab, table)
        table.choose("retry")
    table.choose("deal", "habits")
    expect(table[".st-habit"].first).to_be_visible()
    assert table[".st-accuracy circle"].count() == 1


@pytest.mark.slow
def test_a_win_after_watching_the_champion_does_not_count_after_a_restart(own_lab):
    lab = own_lab()
    table = lab.new_table("deal=2, panel='coach'")
    table.press("Space", "a")
    table.choose("watch")
    lab.page.evaluate("kernel.restart()")
    lab.wait_for_kernel()
    table = lab.show(NEW_TABLE)
    table.choose("continue")
    lab.do("for move in st.solve(game).moves: game.push(move)")
    expect(table[".st-result"]).to_contain_text("You won")
    table.choose("deal")
    assert table[".st-tally"].inner_text() == "Played 1, won 0"
    assert lab.value("table.tally.won") == 0


def test_choices_and_moves_to_redo_come_back_unless_the_cell_chooses(lab):
    table = lab.new_table()
    table.press("Space", "a", "s", "z")
    table.choose("more")
    for control in ("[name=auto_build]", "[name=auto_draw]", "[lang=ru]"):
        table[control].click()
    table.settle()
    lab.do("import sirtommy_widget._views.table.keeping as k; k._in_kernel.clear()")
    table = lab.new_table("auto_draw=True")
    table.choose("continue")
    table.press("Shift+Z")
    assert lab.value("table.language, table.auto_build, table.auto_draw") == ("ru", False, True)
    assert lab.value("game.position.tops") == (5, 2, 0, 0)


@pytest.mark.slow
def test_a_set_position_stays_in_the_kernel_which_keeps_the_way_back(own_lab):
    lab = own_lab()
    record = play_a_little(lab, lab.new_table("st.Game.starting_with('5 9 K', seed=1)"))
    assert "STMY" not in lab.page.evaluate("JSON.stringify(localStorage)")
    lab.new_table().choose("continue")
    assert lab.value("game.record()") == record
    lab.page.evaluate("kernel.restart()")
    lab.wait_for_kernel()
    assert lab.show(NEW_TABLE)["[data-name=continue]"].count() == 0


def test_the_menu_lists_games_to_continue_or_review_and_a_loop_pushes_none_out(lab):
    table = lab.new_table()
    record = play_a_little(lab, table)
    lab.run("for deal in range(30): game.new_deal(deal); game.finish(st.strategies.closest)")
    lab.do("game.new_deal(99)")
    table.choose("deal")
    expect(table["[data-name=recent]"].first).to_contain_text("Deal 29")
    assert table["[data-name=recent]"].count() == 20
    table.choose("recent")
    expect(table[".st-graph"]).to_be_visible()
    table.choose("deal")
    table["[data-name=recent]"].last.click()
    table.settle()
    assert lab.value("game.record()") == record


def test_the_tally_lasts_and_games_can_be_forgotten(lab):
    def win(deal):
        table = lab.new_table(f"deal={deal}, auto_draw=False, auto_build=False")
        lab.do("moves = st.solve(game).moves; at = [m.kind for m in moves].index('place')")
        lab.do("for move in moves[:at]: game.push(move)")
        assert lab.agrees_with(table)
        table.press(str(lab.value("moves[at].pile")))
        lab.do("for move in moves[at + 1:]: game.push(move)")
        expect(table[".st-result"]).to_contain_text("You won!")
        return table

    lab.new_table("deal=3").press("Space", "a")  # left midway
    lab.page.evaluate("localStorage['sirtommy.1.work.x'] = '{}'")
    for deal in (2, 7, 7):
        table = win(deal)
    table.choose("deal")
    expect(table[".st-tally"]).to_have_text("Played 3, won 2Wins in a row: 2 (best 2)")
    assert lab.value("tuple(table.tally)") == (1, 1)
    first = table["[data-name=forget]"].bounding_box()
    table.choose("forget")
    assert table["[data-name=forget_now]"].bounding_box()["x"] > first["x"] + first["width"]
    table.choose("forget_now", "deal")
    expect(table[".st-tally"]).to_have_text("Played 0, won 0")
    assert (stored(lab), lab.page.locator("[data-name=recent]").count()) == (
        ["sirtommy.1.work.x"],
        0,
    )
    expect(table["[data-name=previous]"]).to_have_attribute("aria-disabled", "true")


def test_what_version_1_stored_opens_and_damage_beside_it_does_no_harm(lab):
    damaged = {"sirtommy.1.game.a": "{", "sirtommy.1.game.b": "[]", "sirtommy.1.result.5": "7"}
    entries = {key: json.dumps(value) for key, value in STORED.items()} | damaged
    lab.page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    table = lab.new_table("deal=1")
    table.choose("deal")
    expect(table[".st-tally"]).to_contain_text("Played 2, won 1")
    table.press("Escape")
    table.choose("continue", "deal")
    expect(table[".st-tally"]).to_contain_text("Played 1, won 1")
    assert lab.value("game.record()") == STORED["sirtommy.1.game.00000000000000aa"]["record"]


@pytest.mark.parametrize("fault", ["full", pytest.param("blocked", marks=pytest.mark.slow)])
def test_storage_that_fails_never_stops_play(own_lab, fault):
    lab = own_lab()
    lab.page.evaluate(
        """fault => {
            const fail = () => { throw new DOMException("no") };
            if (fault === "full") Storage.prototype.setItem = fail;
            else Object.defineProperty(window, "localStorage", {get: fail});
        }""",
        fault,
    )
    table = lab.new_table()
    record = play_a_little(lab, table)
    table.choose("deal")
    expect(table[".st-menu"]).to_contain_text("cannot store games")
    table.choose("new_deal", "continue")
    assert lab.value("game.record()") == record


def test_two_tables_that_continue_one_game_overwrite_nothing(lab):
    first = lab.new_table()
    first.press("Space", "a")
    lab.do("first = game")
    second = lab.new_table()
    second.choose("continue")
    first.press("s")
    second.press("d")
    entries = lab.page.evaluate("Object.values(localStorage).join()")
    assert all(record in entries for record in lab.value("first.record(), game.record()"))

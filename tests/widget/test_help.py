import asyncio

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest
from tests.support import RECORDS, problem
from tests.widget.client import Client


def test_a_hint_gives_each_piles_chance_and_counts_once():
    client = Client(st.SirTommy(problem()))
    client.play({"type": "hint"}, {"type": "hint"})
    hint = client.state["coach"]["hint"]
    assert (hint["move"], [24 * pile["value"] for pile in hint["piles"]]) == (
        "place 2",
        [0, 8, 10, 0],
    )
    assert "-H1-" in client.table.game.record()
    client.play("place 2")
    assert client.state["coach"]["hint"] is None


@pytest.mark.parametrize(
    "game",
    [
        st.Game(1),
        st.Game(1, rules=st.Rules(3)),
        st.Game.from_record(RECORDS["lost"]["record"]),
        st.Game.from_position(piles=["A 2", "A 2", "A 2", "A 2"], card="9"),
    ],
    ids=range(4),
)
def test_a_hint_is_never_silent(game):
    client = Client(st.SirTommy(game))
    client.ask("hint")
    assert client.state["coach"]["hint"]["says"]["key"]


@pytest.mark.parametrize("action", ["hint", "peek", "review", "finish"])
def test_without_hints_nothing_is_worked_out_or_sent(action, monkeypatch):
    monkeypatch.setattr("sirtommy_widget._players.champion.choice.best_line", None)
    game = st.Game.from_position("K K K J", ["Q"], card="K")
    client = Client(st.SirTommy(game, hints=False, chance_bar=True))
    client.ask(action)
    assert (client.refusal, client.state["coach"]) == ("coach.off", None)


def test_a_certain_win_is_finished_in_one_click():
    client = Client(st.SirTommy(st.Game.from_position("K K K 10", ["Q J"], card="K")))
    assert client.state["coach"]["canFinish"]
    client.ask("finish")
    assert (client.table.status, client.table.game.hints) == ("won", 0)


def test_the_solver_leaves_the_table_free_and_is_dropped_by_a_move():
    async def peek():
        client = Client(st.SirTommy(deal=7))
        client.ask("peek")
        assert client.state["coach"]["peek"]["verdict"] == "thinking"
        client.play("draw")
        await asyncio.sleep(0.3)
        assert client.state["coach"]["peek"] is None
        client.ask("peek")
        while client.state["coach"]["peek"]["verdict"] == "thinking":
            await asyncio.sleep(0.02)
        return client.state["coach"]["peek"]["verdict"], client.table.game.hints

    assert asyncio.run(peek()) == ("winnable", 2)


def test_a_mistake_can_be_tried_again_without_losing_the_original():
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    game = client.table.game
    original = game.moves
    client.ask("review")
    at = client.state["coach"]["review"]["marks"][0]["at"]
    client.ask("revisit", at=at)
    assert game.moves == original[:at]
    game.finish(champion)
    assert client.state["coach"]["review"]["strayed"]
    client.ask("revisit", at=len(original))
    assert (game.moves, game.undos) == (original, 0)


def test_watching_the_champion_replays_a_finished_deal_and_counts_as_help():
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    client.ask("watch", on=True)
    while client.table.status == "playing":
        client.ask("step")
    assert client.table.game.moves == st.Game(7).finish(champion).moves
    assert client.table.game.hints > 50


def test_a_covered_answer_is_not_sent_until_it_is_asked_for():
    client = Client(st.SirTommy(deal=7, odds="covered"))
    assert client.state["odds"] == {"unseen": [4] * 13, "answer": None}
    client.ask("reveal")
    assert client.state["odds"]["answer"] == {"ranks": [1], "fitting": 4, "of": 52}
    client.play("draw")
    assert client.state["odds"]["answer"] is None
    client.table.odds = "hidden"
    assert client.state["odds"] is None


def test_going_to_a_mistake_keeps_the_moves_made_since_the_review():
    client = Client(st.SirTommy(st.Game(7).finish(closest, lambda p: p.stock_size == 30)))
    client.ask("review")
    moves = len(client.table.game.finish(closest).moves)
    client.ask("revisit", at=3)
    assert (client.state["at"], client.state["length"]) == (3, moves)


@pytest.mark.parametrize("then", ["review", "new_deal"])
def test_the_original_game_outlives_its_review(then):
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    original = client.table.game.moves
    client.play({"type": "review"}, {"type": "revisit", "at": 1}, "place 3", {"type": then})
    assert original in [game.moves for game in client.table._connection.session.keeper.earlier]


def test_help_stays_counted_when_a_restart_is_taken_back():
    client = Client(st.SirTommy(deal=7))
    client.play("draw", {"type": "restart"}, "draw", {"type": "hint"}, {"type": "previous_game"})
    assert (client.table.game.hints, client.table.game.undos) == (1, 1)


def test_copying_the_champions_marked_moves_counts_as_hints():
    client = Client(st.SirTommy(deal=7))
    client.play({"type": "watch", "on": True}, "draw", "place 0")
    assert client.table.game.hints == 3


@pytest.mark.parametrize("way_back", ["original", "previous_game"])
@pytest.mark.parametrize("retry", ["by hand", "watching"])
@pytest.mark.long
def test_no_retry_changes_the_finished_games_record(retry, way_back):
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    game, record = client.table.game, client.table.game.record()
    client.ask("review")
    if retry == "watching":
        client.ask("watch", on=True)
    else:
        client.play({"type": "revisit", "at": 1}, {"type": "hint"}, "place 3")
    assert game.hints == 1
    game.finish(champion)
    client.ask("review")
    assert client.state["coach"]["review"]["retrying"]
    client.ask(way_back)
    assert game.record() == record


def test_a_hint_taken_while_looking_back_is_not_in_a_finished_record():
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    client.play({"type": "seek", "at": 5}, {"type": "hint"})
    client.ask("seek", at=client.state["length"])
    assert client.state["record"] == RECORDS["lost"]["record"]


def test_a_move_takes_the_reviews_verdict_off_show():
    client = Client(st.SirTommy(deal=7))
    client.play("draw", {"type": "review"})
    assert client.state["coach"]["review"]["peek"]["key"] == "review.still"
    client.play("place 0")
    assert client.state["coach"]["review"]["peek"] is None


@pytest.mark.parametrize("by", ["step", "hand"])
@pytest.mark.long
def test_yes_leads_along_a_winning_line_which_counts_as_help(by):
    client = Client(st.SirTommy(deal=7))
    client.play({"type": "peek"}, {"type": "show_line"})
    while client.table.status == "playing":
        client.play({"type": "step"} if by == "step" else client.state["plan"]["move"] or "draw")
    assert (client.table.status, client.state["strategy"]) == ("won", "winning_line")
    assert (client.table.game.hints > 40, client.table.tally) == (True, (0, 0))


def test_undo_brings_back_the_winning_line_after_a_wrong_move():
    client = Client(st.SirTommy(deal=7))
    client.play("draw", {"type": "peek"}, {"type": "show_line"})
    marked = client.state["plan"]["move"]
    client.play("place 3" if marked != "place 3" else "place 2")
    assert (client.state["plan"], client.state["offTheLine"]) == (None, True)
    client.ask("undo")
    assert (client.state["plan"]["move"], client.state["offTheLine"]) == (marked, False)


def test_no_leads_back_to_the_last_position_that_could_be_won():
    game = st.Game(deck="A 2 3 2 3 A", rules=st.Rules(1, 3, 2)).finish(closest)
    client = Client(st.SirTommy(game))
    client.ask("peek")
    assert client.state["coach"]["peek"] == {"verdict": "unwinnable", "backTo": 5, "card": 3}


@pytest.mark.long
@pytest.mark.parametrize("between", [[], [{"type": "undo"}], [{"type": "restart"}]])
def test_an_early_review_is_made_again_when_the_game_ends(between):
    client = Client(st.SirTommy(st.Game(7).finish(champion, lambda p: p.stock_size == 47)))
    client.play({"type": "review"}, *between)
    game = client.table.game.finish(closest)
    review = client.state["coach"]["review"]
    assert (review["points"][-1][0], review["scope"]) == (len(game.moves), None)
    assert (bool(review["marks"]), game.hints) == (True, 1)


def test_a_review_says_when_it_is_not_of_the_whole_game_on_the_table():
    def scope():
        return client.state["coach"]["review"]["scope"]

    client = Client(st.SirTommy(deal=7, auto_draw=False))
    client.play("draw", "place 0", "draw", "place 1", {"type": "seek", "at": 1}, {"type": "review"})
    assert scope() is None
    client.play({"type": "seek", "at": 4}, "draw")
    assert scope() == {"key": "review.stops_early", "params": {"number": 2}}
    client.play({"type": "seek", "at": 1}, "place 2")
    assert scope()["key"] == "review.of_another_try"

import json
from datetime import UTC, datetime

import pytest
import traitlets

import sirtommy_widget as st
from tests.support import RECORDS, ROOT
from tests.widget.client import Client


def seated(first_cards="2 A 9 5", **settings):
    table = st.SirTommy(st.Game.starting_with(first_cards, seed=1), **settings)
    return Client(table), table.game


def test_a_gesture_sets_off_safe_builds_and_a_draw_and_is_undone_whole():
    client, game = seated()
    client.play("draw", "place 0")
    assert list(map(str, game.moves)) == ["draw", "place 0", "draw", "build", "draw"]
    assert client.state["last"]["python"] == "game.place(0)"
    client.ask("undo")
    assert (len(game.moves), game.undos) == (1, 1)
    client.ask("redo")
    assert len(game.moves) == 5


def test_code_and_showing_set_off_nothing():
    client, game = seated("A 2")
    client.table._repr_mimebundle_()
    game.draw()
    assert (len(game.moves), client.state["card"]) == (1, "1C")


def test_the_switches_turn_the_follow_ups_off():
    client, game = seated("A 2", auto_draw=False)
    client.play("draw")
    assert (game.score, game.card) == (1, None)
    client.ask("restart")
    client.ask("set", name="auto_build", value=False)
    client.play("draw")
    assert game.score == 0


@pytest.mark.parametrize("kind", ["undo", "redo", "restart"])
def test_the_strict_game_takes_nothing_back(kind):
    client, game = seated(undo=False)
    client.play("draw")
    client.ask("set", name="undo", value=True)
    client.ask(kind)
    assert (client.refusal, len(game.moves)) == ("table.strict", 1)


@pytest.mark.parametrize("slip", [["restart"], ["new_deal"], ["new_deal", "new_deal"]])
def test_a_slip_in_the_deal_menu_can_be_taken_back(slip):
    client, game = seated()
    client.play("draw", "place 1")
    record = game.record()
    for kind in slip:
        client.ask(kind)
    assert not game.moves
    client.ask("previous_game")
    assert (game.record(), client.table.game) == (record, game)


def test_restarting_a_loaded_game_keeps_its_deal():
    client, game = seated()
    client.ask("open_record", text=RECORDS["lost"]["record"])
    client.ask("restart")
    assert (game.deal, game.deck, game.moves) == (7, st.Game(7).deck, ())


def test_no_snapshot_depends_on_the_stocks_order(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1.0)  # a kept game says when it was played
    clients = [Client(st.SirTommy(st.Game.starting_with("5 9", seed))) for seed in (1, 2)]
    for client in clients:
        client.name = "the same"
        client.play("draw", "place 0")
    one, other = (json.dumps(each.state).replace(each.state["attempt"], "") for each in clients)
    assert one == other


def test_status_and_score_can_be_observed_but_not_set():
    table, seen = st.SirTommy(st.Game.from_position("K K K Q", card="K")), []
    table.observe(lambda change: seen.append((table.status, table.score)), "status")
    table.game.build()
    assert seen == [("won", 52)]
    with pytest.raises(traitlets.TraitError):
        table.score = 0


def test_switches_can_be_linked():
    one, other = st.SirTommy(), st.SirTommy()
    traitlets.link((one, "auto_draw"), (other, "auto_draw"))
    Client(one).ask("set", name="auto_draw", value=False)
    assert other._state["settings"]["auto_draw"] is False


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"autodraw": False}, "Did you mean auto_draw"),
        ({"auto_draw": "no"}, "True or False"),
        ({"language": "de"}, "no language"),
        ({"panel": "x"}, "panel must be"),
        ({"game": 7}, r"SirTommy\(deal=7\)"),
        ({"game": st.Game(1), "deal": 2}, "either a game"),
    ],
)
def test_a_wrong_argument_is_an_error(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        st.SirTommy(**arguments)


def test_a_host_without_widgets_gets_a_picture_and_text():
    data, _ = st.SirTommy(deal=7)._repr_mimebundle_()
    assert data["text/plain"].startswith("Deal 7")
    assert data["image/svg+xml"].startswith("<svg")


def test_the_bundle_stays_small():
    files = (ROOT / "sirtommy_widget/_assets").glob("widget.*")
    assert 50_000 < sum(path.stat().st_size for path in files) < 300_000


def test_undo_in_an_opened_record_takes_back_a_whole_gesture():
    client, game = seated()
    client.play("draw", "place 0")
    client.play({"type": "open_record", "text": game.record()}, {"type": "undo"})
    assert len(game.moves) == 1


def test_a_refusal_is_not_hidden_by_the_next_quick_action():
    client, _ = seated()
    client.play("draw", "build", "place 0")
    assert client.refusal == "move.no_fit"


def test_setting_the_deal_begins_it_and_a_mistyped_setting_is_refused():
    table = st.SirTommy(deal=7)
    table.deal = 5
    assert (table.deal, table.game.deal, table._state["deal"]) == (5, 5, "5")
    with pytest.raises(st.SirTommyError, match="Did you mean auto_draw"):
        table.autodraw = False
    with pytest.raises(st.SirTommyError, match="does not change"):
        table.rules = st.Rules(2)


def test_the_deal_of_the_day_is_numbered_by_the_date():
    client, game = seated()
    before = datetime.now(UTC)
    client.ask("todays_deal")
    assert str(game.deal) in {f"{day:%Y%m%d}" for day in (before, datetime.now(UTC))}


@pytest.mark.parametrize(
    "accident",
    [
        lambda game: game.restart(),
        lambda game: game.new_deal(9),
        lambda game: [game.seek(1), game.place(3)],
    ],
)
def test_a_game_that_code_abandons_is_kept_whole(accident):
    client = Client(st.SirTommy(deal=7))
    client.play("draw", "place 0", "place 1")
    record = client.table.game.record()
    accident(client.table.game)
    left, current = client.state["kept"]
    assert (left["record"], left["id"] != current["id"]) == (record, True)

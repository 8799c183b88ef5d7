import random
from functools import partial

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.support import RECORDS
from tests.widget.client import Client


def test_stepping_on_the_table_plays_the_strategys_own_game():
    client = Client(st.SirTommy(deal=7, strategy=closest))
    while client.table.status == "playing":
        client.ask("step")
    assert client.state["record"] == RECORDS["lost"]["record"]


def test_the_move_marked_is_the_move_made_even_by_a_random_strategy():
    client = Client(st.SirTommy(deal=7, strategy=lambda position: random.randrange(4)))
    client.ask("step")
    for _ in range(12):
        marked, at = client.state["plan"]["move"], client.state["at"]
        client.ask("set", name="panel", value=random.choice(["help", None]))
        client.ask("step")
        assert str(client.table.game.moves[at]) == marked


def test_a_failing_strategy_says_so_on_the_table_and_can_be_replaced():
    client = Client(st.SirTommy(deal=7, strategy=lambda position: 1 // 0))
    client.play("draw", {"type": "step"})
    assert "ZeroDivisionError" in client.state["plan"]["says"]["params"]["cause"]
    client.table.strategy = closest
    assert client.state["plan"]["move"] == "place 0"


def test_walking_the_history_loses_no_moves():
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    client.ask("seek", at=0)
    client.ask("walk", by=-1)
    client.ask("seek", at=client.state["length"])
    assert client.state["record"] == RECORDS["lost"]["record"]


def test_a_mended_helper_clears_the_failure_and_a_partial_keeps_its_arguments():
    cell = {}
    exec("def gap(): return 1 // 0\ndef mine(position, shift): return gap() + shift", cell)
    client = Client(st.SirTommy(deal=7, strategy=partial(cell["mine"], shift=1)))
    client.play("draw")
    assert client.state["plan"]["failed"]
    exec("def gap(): return 1", cell)
    client.table._connection.follow_edits()
    assert client.state["plan"]["move"] == "place 2"
    exec("def mine(position, shift): return 2 + shift", cell)
    client.ask("take_new_strategy")
    assert (client.state["plan"]["move"], client.state["plan"]["outdated"]) == ("place 3", False)


def piloted(source):
    cell = {}
    exec(source, cell)
    client = Client(st.SirTommy(deal=7, strategy=cell["mine"]))
    client.play("draw")
    return client, cell


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        ("W = {'pile': 1}\ndef mine(position): return W['pile']", "W['pile'] = 3"),
        ("W = [[1]]\nmine = lambda position, w=W: w[0][0]", "W[0][0] = 3"),
        ("class C:\n pile = 1\n def __call__(s, p): return s.pile\nmine = C()", "mine.pile = 3"),
    ],
)
@pytest.mark.parametrize("in_a_cell", [True, False])
def test_a_change_in_place_is_marked_before_it_is_played(source, edit, in_a_cell):
    client, cell = piloted(source)
    exec(edit, cell)
    if in_a_cell:
        client.table._connection.follow_edits()
    else:
        client.ask("step")
    assert (client.state["plan"]["move"], client.state["at"]) == ("place 3", 1)
    client.ask("step")
    assert client.table.game.position.tops == (0, 0, 0, 5)


def test_a_counting_strategy_is_called_once_a_card_however_many_cells_run():
    client, cell = piloted("n = 0\ndef mine(position):\n global n\n n += 1\n return n % 4")
    for _ in range(2):
        for _ in range(3):
            client.table._connection.follow_edits()
        client.ask("step")
    assert (cell["n"], client.table.game.position.tops) == (3, (0, 5, 2, 0))


def test_without_a_preview_the_choice_shows_only_once_it_is_made():
    client = Client(st.SirTommy(deal=7, strategy=lambda position: 2, preview=False))
    client.play("draw")
    assert (client.state["plan"]["move"], client.state["plan"]["says"]) == (None, None)
    client.ask("step")
    assert client.table.game.position.tops == (0, 0, 5, 0)


def test_a_piles_number_is_for_holding_the_card_there_and_a_lock_is_never_rated():
    @st.rating
    def built(position):
        assert not position.locked
        return position.score + sum(position.tops) / 100

    game = st.Game.from_position("6", ["K", "8", "Q", "3 4 5"], card="7")
    numbers = st.SirTommy(game, strategy=built)._state["plan"]["numbers"]
    assert numbers == ["6.32", "6.37", "6.33", "6.4"]
    game = st.Game.from_position(piles=["K", "8", "Q", "2 3 4 5"], card="7")
    assert st.SirTommy(game, strategy=built)._state["plan"]["numbers"][3] is None


@pytest.mark.parametrize("hints", [True, False])
def test_a_rating_shows_its_number_on_each_pile(hints):
    game = st.Game.from_position(piles=["K", "8", "Q", "2 3 4 5"], card="7")
    table = st.SirTommy(game, strategy=st.rating(lambda p: sum(p.tops) / 2), hints=hints)
    plan = table._state["plan"]
    assert (plan["numbers"], len(plan["piles"])) == (["16", "18.5", "16.5", None], 4 * hints)


@pytest.mark.long
def test_the_champion_disagrees_with_just_the_steps_that_a_diagnosis_counts(monkeypatch):
    monkeypatch.setattr("sirtommy_widget._simulation.diagnosis.POSITIONS_KEPT", 200)
    client, steps = Client(st.SirTommy(deal=7, strategy=closest)), []
    while client.table.status == "playing":
        start, said = client.state["at"], client.state["plan"]["disagreement"]
        client.ask("step")
        steps.append((range(start, client.state["at"]), said))
    costly = {each.mistake.at for each in st.diagnose(client.table.game).positions}
    assert 0 < len(costly) < len(steps)
    for moves, said in steps:
        assert bool(said) == bool(costly.intersection(moves))


@pytest.mark.parametrize("options", [{"hints": False}, {"preview": False}])
def test_the_champion_says_nothing_of_a_strategy_without_hints_or_a_preview(options):
    game = st.diagnose(closest, 1).positions[0].game
    plan = Client(st.SirTommy(game, strategy=closest, **options)).state["plan"]
    assert (plan["judged"], plan["disagreement"]) == (False, None)

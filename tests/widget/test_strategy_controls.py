import random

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

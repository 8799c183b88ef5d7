import asyncio
import threading

import pytest

import sirtommy_widget as st
from tests.widget.client import Client


@pytest.fixture
def client():
    return Client(st.SirTommy(deal=7))


def test_an_action_that_arrives_twice_is_applied_once(client):
    batch = client.batch("draw", "place 0")
    client.deliver(batch)
    moves = client.table.game.moves
    client.deliver(batch)
    client.table._handle_custom_msg(batch, [])
    assert (client.table.game.moves, client.state["acknowledged"]) == (moves, {client.name: 2})


def test_a_click_aimed_before_someone_elses_move_is_refused(client):
    game = client.table.game
    client.play("draw")
    for interfere in (lambda: Client(client.table).play("place 1"), game.undo):
        late = client.batch("place 0", "place 0")
        interfere()
        moves = game.moves
        client.deliver(late)
        assert (game.moves, client.refusal) == (moves, "table.stale")


def test_a_quick_run_of_clicks_is_not_stale(client):
    for batch in [client.batch(move) for move in ("draw", "place 0", "place 1")]:
        client.deliver(batch)
    assert client.table.game.position.tops == (5, 2, 0, 0)


def test_a_move_aimed_at_another_card_is_refused(client):
    client.play("draw", {"type": "move", "move": "place 0", "card": "13S"})
    assert (client.refusal, len(client.table.game.moves)) == ("table.stale", 1)


@pytest.mark.parametrize(
    ("top", "waiting", "tops"), [("1S", "9C", (0, 5)), ("5H", "9C", (1, 9)), ("5H", "?", (1, 5))]
)
def test_a_quick_click_on_a_pile_sends_up_or_covers_only_the_cards_seen(top, waiting, tops):
    game = st.Game.from_position(piles=["AS", "5H"], card="9C")
    client, pile = Client(st.SirTommy(game, auto_build=False)), ["1S", "5H"].index(top)
    otherwise = {"move": f"place {pile}", "card": waiting}
    client.ask("move", move=f"build {pile}", card=top, otherwise=otherwise)
    assert game.position.tops[:2] == tops


@pytest.mark.parametrize(
    "action",
    [
        {"type": "explode"},
        {"type": "move"},
        {"type": "move", "move": ["draw"]},
        {"type": "move", "move": "draw", "extra": 1},
        {"type": "move", "move": "draw", "seq": "1"},
        {"type": "move", "move": "draw", "epoch": 99},
        {"type": "move", "move": "build 0", "otherwise": {"pile": -1}},
        {"type": "set", "name": ["auto_draw"], "value": False},
        {"type": "set", "name": "_esm", "value": ""},
        {"type": "set", "name": "language", "value": {}},
        {"type": "new_deal", "deal": 1.5},
        {"type": "open_record", "text": 5},
    ],
)
def test_a_malformed_action_changes_nothing(client, action):
    before = client.state
    client.play(action)
    assert client.state | {"refusal": None, "acknowledged": {}} == before


@pytest.mark.parametrize(
    "message",
    [
        None,
        {"_state": {}},
        {"score": 52, "_esm": ""},
        {"_actions": []},
        {"_actions": {"client": 1}},
    ],
)
def test_a_malformed_message_changes_nothing(client, message):
    before = client.table.get_state()
    client.table.set_state(message)
    assert client.table.get_state() == before


def test_a_flood_of_moves_sends_few_snapshots_and_ends_on_the_last():
    async def flood():
        table, sent = st.SirTommy(deal=7), []
        table.observe(sent.append, "_state")
        for _ in range(2500):
            table.game.draw()
            table.game.undo()
        table.game.draw()
        await asyncio.sleep(0.2)
        return len(sent), table._state["card"]

    snapshots, card = asyncio.run(flood())
    assert snapshots < 1000
    assert card == "5C"


def test_a_click_on_another_thread_waits_for_the_move_that_code_is_making(client):
    game = client.table.game
    click = threading.Thread(target=client.ask, args=["new_deal"], kwargs={"deal": "9"})

    def slow_strategy(position):
        click.start()
        click.join(0.3)  # with no lock the click lands now, and the step then overwrites it
        return 0

    game.step(slow_strategy)
    click.join()
    assert (game.deal, game.moves, client.state["deal"]) == (9, (), "9")


def test_an_observer_that_raises_leaves_no_table_behind():
    game = st.Game.from_position(card="A")
    tables = [st.SirTommy(game) for _ in range(3)]
    tables[1].observe(lambda _: 1 / 0, "score")
    with pytest.raises(ZeroDivisionError):
        game.build()
    assert [(table.score, table._state["score"]) for table in tables] == [(1, 1)] * 3


def test_closed_tables_leave_no_listeners():
    game = st.Game(1)
    for _ in range(200):
        st.SirTommy(game).close()
    assert game._store.listeners == []

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest
from tests.widget.client import Client


def signed(name="Ann Lee", records=(), **settings):
    client = Client(st.SirTommy(deals=[7, 2], **settings))
    client.ask("sign", name=name, games=[{"record": record} for record in records])
    return client


def handed_in(client):
    work = st.collect(client.state["assignment"]["line"])
    return [(e.name, e.deal, e.status) for e in work.finished + work.unfinished]


def test_nothing_is_played_without_a_name_or_beside_the_deals():
    client = signed("  ")
    assert client.refusal == "hand_in.no_name"
    client.play("draw")
    assert (client.refusal, client.table.game.moves) == ("assignment.name_first", ())
    client = signed()
    for action in ({"type": "new_deal"}, {"type": "go_to_deal", "deal": "3"}):
        client.play(action)
        assert (client.refusal, client.table.deal) == ("assignment.only_these", 7)


def test_each_deal_keeps_its_game_and_its_help():
    client = signed()
    client.play("draw", "place 0", {"type": "hint"}, {"type": "undo"})
    record = client.table.game.record()
    client.ask("go_to_deal", deal="2")
    client.table.game.finish(closest)
    client.table.game.new_deal(7)
    client.ask("go_to_deal", deal="7")
    assert (client.table.game.record(), "-H1-U1-" in record) == (record, True)
    assert handed_in(client) == [("Ann Lee", 2, "won"), ("Ann Lee", 7, "playing")]


def test_a_deal_is_handed_in_as_it_first_ended():
    client = signed()
    client.table.game.finish(closest)
    assert not client.state["assignment"]["practising"]
    client.ask("undo")
    assert client.state["assignment"]["practising"]
    client.ask("restart")
    client.table.game.finish(champion)
    assert handed_in(client) == [("Ann Lee", 7, "lost")]


def test_kept_work_comes_back_and_the_next_student_starts_with_none():
    client = signed(records=[st.Game(7).finish(closest).record()])
    assert (client.table.deal, handed_in(client)) == (2, [("Ann Lee", 7, "lost")])
    client.ask("start_afresh")
    client.ask("sign", name="Bo", games=[])
    assert (client.table.deal, client.state["assignment"]["line"]) == (7, None)
    client.play("draw")
    assert handed_in(client) == [("Bo", 7, "playing")]


def test_signing_never_takes_over_games_and_a_correction_does():
    client = signed()
    client.table.game.finish(closest)
    client.ask("correct_name", name="Anne Lee")
    assert handed_in(client) == [("Anne Lee", 7, "lost")]
    client.ask("sign", name="Bo", games=[])
    assert [client.state["assignment"][key] for key in ("line", "formerName")] == [None, None]


def test_moves_that_could_be_redone_come_back_with_the_work():
    first, second = signed(), Client(st.SirTommy(deals=[7, 2]))
    first.play("draw", "place 0", "place 1", {"type": "undo"})
    second.ask("sign", name="Ann Lee", games=first.state["assignment"]["deals"][:1])
    for client in (first, second):
        client.ask("redo")
    assert (second.refusal, second.state["record"]) == (None, first.state["record"])


@pytest.mark.parametrize(
    "arguments",
    [{"deals": d} for d in ([], [1, 1], range(21), "123", 3, [None])] + [{"deals": [1], "deal": 1}],
)
def test_bad_deals_are_refused(arguments):
    with pytest.raises(ValueError, match="deal"):
        st.SirTommy(**arguments)

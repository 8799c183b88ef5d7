import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest
from tests.widget.client import Client


def signed(name="Ann Lee", copies=(), deals=(7, 2)):
    client = Client(st.SirTommy(deals=deals))
    client.ask("sign", name=name, copies=list(copies))
    return client


def copy_of(client):
    return client.state["assignment"]["keeping"]["copy"]


def released_copy(name, game):
    work = {"name": name, "games": {str(game.deal): {"record": game.record(), "done": True}}}
    return {"writer": name, "revision": 1, "work": work}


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
    client = signed(copies=[released_copy("Ann Lee", st.Game(7).finish(closest))])
    assert (client.table.deal, handed_in(client)) == (2, [("Ann Lee", 7, "lost")])
    client.ask("leave")
    client.ask("sign", name="Bo", copies=[])
    assert (client.table.deal, client.state["assignment"]["line"]) == (7, None)
    client.play("draw")
    assert handed_in(client) == [("Bo", 7, "playing")]


def test_signing_never_takes_over_games_and_a_correction_does():
    client = signed()
    client.table.game.finish(closest)
    client.ask("correct_name", name="Anne Lee", taken=["Ann Lee"])
    assert handed_in(client) == [("Anne Lee", 7, "lost")]
    client.ask("sign", name="Bo", copies=[])
    assert client.state["assignment"]["line"] is None


def test_a_student_gets_their_own_copies_however_the_name_is_spelled_and_nobody_elses():
    own, other = st.Game(7).finish(closest), st.Game(2).finish(closest)
    client = signed("lee, Jose", [released_copy("José Lee", own), released_copy("Bo", other)])
    assert handed_in(client) == [("lee, Jose", 7, "lost")]
    assert client.state["assignment"]["keeping"]["absorbed"] == {"José Lee": 1}
    client.ask("correct_name", name="BO", taken=["José Lee", "Bo"])
    assert client.refusal == "assignment.taken"
    client.ask("correct_name", name="José Lee", taken=["José Lee", "Bo"])
    assert handed_in(client) == [("José Lee", 7, "lost")]


def test_each_game_goes_on_when_deals_are_added_or_reordered():
    first = signed()
    first.table.game.finish(closest)
    first.ask("go_to_deal", deal="2")
    first.play("draw", "place 1")
    later = signed(copies=[copy_of(first)], deals=[7, 2, 5][::-1])
    assert handed_in(later) == handed_in(first)
    later.ask("go_to_deal", deal="2")
    assert later.table.game.moves == first.table.game.moves


def test_a_deal_that_ended_in_one_tab_stands_when_another_plays_on():
    one, other = signed(), signed()
    one.table.game.finish(closest)
    other.play("draw", "place 0")
    one.ask("merge", copies=[copy_of(other)])
    other.ask("merge", copies=[copy_of(one)])
    assert handed_in(one) == handed_in(other) == [("Ann Lee", 7, "lost")]
    assert other.table.status == "lost"


@pytest.mark.parametrize(
    "work", [{"version": 2, "games": {}}, {"games": [1]}, {"games": {"7": {}}}]
)
def test_a_copy_that_cannot_be_read_is_not_said_to_be_taken_in(work):
    client = signed(copies=[{"writer": "w", "revision": 1, "work": {"name": "Ann Lee", **work}}])
    assert client.state["assignment"]["keeping"]["absorbed"] == {}


def test_moves_that_could_be_redone_come_back_with_the_work():
    first = signed()
    first.play("draw", "place 0", "place 1", {"type": "undo"})
    second = signed(copies=[copy_of(first)])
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

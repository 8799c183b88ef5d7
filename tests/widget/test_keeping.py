"""What a table tells the browser to keep, and how it counts."""

import random

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest
from tests.support import RECORDS
from tests.widget.client import Client

SMALL = st.Rules(2, 4, 2)


class Keeping(Client):
    """A page that stores each game under its id, with no limit."""

    def __init__(self, table):
        super().__init__(table)
        self.stored = {}
        table.observe(self.store, "_state")

    def store(self, _change):
        for game in self.state["kept"]:
            if game["moves"] or game["id"] in self.stored:
                if game["id"] not in self.stored:
                    self.stored.pop(game["replaces"], None)
                self.stored[game["id"]] = game

    def finished(self):
        return {game["record"] for game in self.stored.values() if game["status"] != "playing"}

    def resume(self, game):
        fields = ("id", "record", "redo", "strategy", "by_hand")
        self.ask("resume", **{name: game[name] for name in fields}, review=False)


def wander(client, chance, seen):
    """One thing that a player might do."""
    state, game = client.state, client.table.game
    kind = chance.choice(
        ["play"] * 8
        + ["undo", "review", "revisit", "original"] * 2
        + ["redo", "seek", "hint", "previous_game", "paste", "new_deal", "restart", "resume"]
    )
    if kind == "play":
        for _ in range(chance.randint(1, 6)):
            if game.legal_moves:
                client.play(str(chance.choice(game.legal_moves)))
                yield
    elif kind in ("seek", "revisit"):
        client.ask(kind, at=chance.randint(0, state["length"]))
    elif kind == "paste":
        client.ask("open_record", text=chance.choice(seen))
    elif kind == "resume":
        others = [each for each in client.stored.values() if each["id"] != state["attempt"]]
        if others:
            client.resume(chance.choice(others))
    else:
        client.ask(kind, **({"deal": str(chance.randrange(5))} if kind == "new_deal" else {}))
    yield


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long
def test_no_finished_game_is_ever_lost_or_changed(seed):
    chance, client = random.Random(seed), Keeping(st.SirTommy(deal=seed, rules=SMALL))
    seen, ended = [client.state["record"]], set()
    for _ in range(150):
        for _ in wander(client, chance, seen):
            seen.append(client.state["record"])
            if client.state["status"] != "playing":
                ended.add(client.state["record"])
            assert client.finished() == ended
    assert len(ended) > 3


@pytest.mark.long
def test_the_original_is_the_game_that_was_played_on_after_an_early_review():
    client = Keeping(st.SirTommy(deal=31))
    client.play("draw", *["place 0"] * 4, {"type": "review"}, {"type": "undo"})
    client.play_out(closest)
    record = client.state["record"]
    client.ask("review")
    worst = client.state["coach"]["review"]["marks"][0]["at"]
    client.ask("revisit", at=worst)
    played = st.Game.from_record(record).moves[worst]
    other = next(move for move in client.table.game.legal_moves if move != played)
    client.play(str(other), {"type": "original"})
    assert (client.state["record"], client.finished()) == (record, {record})


def test_the_game_last_handled_is_the_one_that_the_player_went_back_to():
    client = Keeping(st.SirTommy(deal=7))
    client.play("draw", "place 0", {"type": "new_deal", "deal": "8"}, "draw", "place 0")
    client.ask("previous_game")
    client.table.game.new_deal(9)
    client.table.game.step(closest)
    games = sorted(client.stored.values(), key=lambda game: game["handled"])
    assert [(game["deal"], game["handled"] > 0) for game in games] == [
        ("9", False),
        ("8", True),
        ("7", True),
    ]


def test_moves_that_could_be_redone_outlive_the_kernel():
    first, second = Keeping(st.SirTommy(deal=7)), Keeping(st.SirTommy())
    first.play("draw", "place 0", "place 1", {"type": "undo"}, {"type": "undo"})
    second.resume({**first.state["kept"][-1], "id": "of another kernel"})
    assert second.state["record"] == first.state["record"]
    second.play({"type": "redo"}, {"type": "redo"})
    assert (second.table.game.position.tops, second.table.game.undos) == ((5, 2, 0, 0), 2)


def test_a_remembered_choice_yields_to_the_cell():
    client = Client(st.SirTommy(auto_draw=True))
    client.table.deadlines = False
    for name, value in {"auto_draw": False, "deadlines": True, "language": "ru"}.items():
        client.ask("recall", name=name, value=value)
    table = client.table
    assert (table.auto_draw, table.deadlines, table.language) == (True, False, "ru")


def test_the_tally_counts_each_deal_played_by_hand_once():
    client = Client(st.SirTommy(deal=2))
    for _ in range(2):
        client.play_out(closest)
        client.play({"type": "undo"}, {"type": "redo"}, {"type": "restart"})
    assert client.table.tally == (1, 1)
    client.play({"type": "new_deal", "deal": "5"}, "draw")  # only looked at
    client.play({"type": "new_deal", "deal": "7"}, "draw", "place 0")
    assert client.table.tally == (1, 1)
    client.table.game.new_deal(3)
    client.table.game.finish(champion)
    assert client.table.tally == (2, 1)
    client.ask("forget")
    assert client.table.tally == (0, 0)


@pytest.mark.parametrize("ending", ["by hand", "with Finish"])
def test_a_game_pasted_after_its_last_placement_is_won(ending):
    moves, game = st.Game(2).finish(closest).moves, st.Game(2).finish(closest)
    game.seek(len(moves) - 3)
    client = Client(st.SirTommy(auto_build=False))
    client.ask("open_record", text=game.record())
    client.play(*(map(str, moves[-3:]) if ending == "by hand" else [{"type": "finish"}]))
    assert (client.table.tally, client.state["kept"][-1]["result"]) == ((1, 1), "won")


def test_the_tally_leaves_out_other_peoples_wins():
    client = Client(st.SirTommy(deal=3))
    client.ask("watch", on=True)
    client.play_out(champion)
    client.ask("open_record", text=RECORDS["won"]["record"])
    client.ask("undo")
    client.play_out(closest)
    assert (client.table.status, client.table.tally) == ("won", (0, 0))
    client.play({"type": "new_deal", "deal": "7"}, "draw", "place 0")
    client.table.game.finish(champion)
    assert (client.table.status, client.table.tally) == ("won", (1, 0))


@pytest.mark.parametrize(("moves", "result"), [([], "shown"), (["draw", "place 0"], "lost")])
def test_the_browser_is_told_at_once_that_the_champion_was_watched(moves, result):
    client = Client(st.SirTommy(deal=2))
    client.play(*moves, {"type": "watch", "on": True})
    assert client.state["kept"][-1]["result"] == result


def test_a_game_that_comes_back_as_practice_is_not_in_the_tally():
    client = Client(st.SirTommy())
    kept = {"id": "old", "record": st.Game(2).record(), "redo": None, "strategy": None}
    client.ask("resume", **kept, by_hand=True, review=False, practice=True)
    client.play_out(closest)
    assert (client.table.status, client.table.tally) == ("won", (0, 0))


def test_a_table_is_untouched_until_the_player_plays_on_it():
    client = Client(st.SirTommy(deal=7))
    client.table.game.step(closest)
    assert client.state["untouched"]
    client.ask("hint")
    assert not client.state["untouched"]

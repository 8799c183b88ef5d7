import json
import random
from typing import get_args, get_type_hints

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.record import write_record
from sirtommy_widget._views.table.connection import secret_table
from sirtommy_widget._views.table.protocol import Action
from sirtommy_widget._views.table.settings import Settings
from tests.widget.client import Page

DEALS = [918273645, 564738291]


def seat(records=(), receipt=None, on_games=None, **settings):
    page = Page()
    page.stored = []
    page.connection = secret_table(
        DEALS,
        Settings(**settings),
        name="Anna",
        records=records,
        publish=page.shown.append,
        on_games=on_games or page.stored.append,
    )
    page.connection.open(receipt)
    return page


def any_action(dice):
    values = {
        "move": ["draw", "place 0", "place 1", "build"],
        "deal": ["1", "2", str(DEALS[0]), "7"],
        "name": ["hints", "undo", "chance_bar", "deadlines", "strategy", "Boris"],
        "value": [True, False],
        "copies": [[]],
        "difficulty": ["easy"],
        "by": [-1],
        "text": [st.Game(7).record()],
    }
    action = dice.choice(get_args(Action))
    fields = sorted(action.__required_keys__ - {"type"})
    kind = dice.choice(get_args(get_type_hints(action)["type"]))
    return {"type": kind, **{name: dice.choice(values.get(name, [0, 1])) for name in fields}}


def test_no_message_gets_help_takes_a_move_back_or_learns_the_deal():
    page, dice = seat(hints=False, undo=False), random.Random(1)
    for _ in range(1000):
        page.play(any_action(dice))
    told = json.dumps(page.shown)
    assert not any(str(deal) in told for deal in DEALS)
    assert "STMY" not in told
    assert not any(state["coach"] or state["kept"] or state["deadlines"] for state in page.shown)
    assert {state["assignment"]["name"] for state in page.shown} == {"Anna"}
    assert [game.deal for game in page.stored[-1]] == DEALS
    for games in page.stored:
        for game in games:
            last = page.stored[-1][DEALS.index(game.deal)]
            assert last.holds(game.moves)
            assert (last.hints, last.undos) == (0, 0)


@pytest.mark.parametrize("action", ["peek", "review", "record", "leave", "new_deal"])
def test_with_hints_there_is_still_no_solver_and_no_way_out(action):
    page = seat()
    page.play("draw", "place 0")
    page.ask(action)
    assert page.refusal == "table.not_here"


def test_a_new_connection_goes_on_and_repeats_nothing():
    first = seat(auto_draw=False, auto_build=False)
    batch = first.batch("draw", "place 0")
    first.deliver(batch)
    records = [write_record(game) for game in first.stored[-1]]
    second = seat(records, first.connection.receipt, auto_draw=False, auto_build=False)
    second.name, second.seq = first.name, first.seq
    second.deliver(batch)
    second.play("draw")
    assert (second.state["at"], second.refusal) == (3, None)


def test_a_move_that_cannot_be_stored_is_not_acknowledged():
    def full_disk(_games):
        raise OSError("full")

    page = seat(on_games=full_disk)
    with pytest.raises(OSError, match="full"):
        page.play("draw")
    assert page.state["acknowledged"] == {}

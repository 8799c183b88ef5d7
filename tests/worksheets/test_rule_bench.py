import json

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.deals import Layout, dealt_deck
from sirtommy_widget._core.rules import DRAW, STANDARD
from sirtommy_widget._views.sheet.rule_bench import played, run_of
from sirtommy_widget._work.experiment_trials import tallies_of
from sirtommy_widget._work.plain_data import from_data, to_data
from sirtommy_widget._work.rule_bench import decided
from tests.room.conftest import _close_without_waiting_for_phones, open_room, room  # noqa: F401
from tests.room.people import Student as Phone
from tests.room.people import Teacher
from tests.widget.test_sheet import Student


def sheet():
    return st.Worksheet("Rules", [st.RuleBench()])


def act(student, verb, value=0):
    student.ask("experiment", part="rule-bench", action={"do": verb, "value": value})
    return student.block(0)


def test_each_switch_picks_its_pile_and_an_earlier_one_comes_first():
    position = st.Game.from_position(piles=["3 8", "K Q J", "2", "4 9"], card="7").position
    assert [decided(rule, position) for rule in (2, 4, 8, 6)] == [(1, 2), (0, 3), (2, 4), (1, 2)]
    assert decided(1, position._replace(card=13)) == (3, 1)
    assert decided(1, position) in [(pile, None) for pile in range(3)]


def test_a_watched_rule_plays_as_the_built_in_strategy_with_its_idea_does():
    for deal in range(1, 4):
        layout = Layout.face_down(dealt_deck(deal, STANDARD), STANDARD).after(DRAW)
        while layout.card:
            layout, _ = played(0b0100, layout)
        game = st.Game(deal)
        game.finish(lambda position: decided(0b0100, position)[0])
        assert layout.position == game.position


def test_a_rule_is_called_better_only_when_luck_would_seldom_give_the_gap():
    def run(only_a, only_b):
        rows = [[[True, False], only_a], [[False, True], only_b], [[True, True], 2]]
        return run_of(tallies_of([[0, 100, rows]])[0])

    assert [run(*only)["better"] for only in ((0, 0), (5, 0), (6, 0), (5, 20))] == [
        None,
        None,
        0,
        1,
    ]
    assert (run(5, 20)["wins"], run(5, 20)["only"]) == ([7, 22], [5, 20])


@pytest.mark.long
def test_twin_rules_win_the_same_deals_and_the_bench_is_kept_and_handed_in():
    student = Student(sheet())
    act(student, "switch", 1)
    block = act(student, "run", 1)
    assert block["rules"] == [[2, 3], [2, 3]]
    assert (block["runs"][1]["deals"], block["runs"][1]["only"]) == (100, [0, 0])
    again = Student(from_data(json.loads(json.dumps(to_data(sheet())))), copies=[student.copy])
    assert again.block(0) == block
    assert "(switches 2+3)" in str(st.collect(again.state["line"], worksheet=sheet()))
    assert act(again, "switch", 0)["runs"] == [None] * 3


@pytest.mark.long
def test_a_bench_runs_in_a_lesson_and_prints(room, tmp_path):  # noqa: F811
    anna, teacher = Phone(room.url, "Anna"), Teacher(room)
    room.teach(sheet())
    anna.follow(room).act("experiment", part="rule-bench", action={"do": "run", "value": 0})
    anna.wait(lambda _: not anna.state["blocks"][0]["isBusy"])
    assert teacher.look()["shown"]["picture"]["shuffles"] == 10
    assert "shortest pile" in sheet().handout(tmp_path / "paper.html").read_text(encoding="utf-8")

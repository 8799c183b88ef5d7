"""A game that was finished in one tab stands, whatever another tab has of the same deal."""

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.widget.test_assignment import handed_in, released_copy, signed
from tests.widget.test_sheet import Student, worksheet

SMALL = st.Rules(2, 4, 2)
BY_HAND = {"rules": SMALL, "auto_draw": False, "auto_build": False}
FINISHED = st.Game(3, rules=SMALL).finish(closest)
MOVES = [str(move) for move in FINISHED.moves]


def games_of(student):
    return student.connection.work.records


@pytest.fixture(params=[{"deal": 3}, {"deals": [3, 4]}], ids=["one deal", "set deals"])
def sheet(request):
    return worksheet(st.SirTommy(**request.param, **BY_HAND))


def test_a_finished_game_on_a_worksheet_beats_one_with_more_undos_and_hints(sheet):
    done, other = Student(sheet), Student(sheet)
    done.at_table(*MOVES)
    other.at_table(*MOVES[:-1], {"type": "undo"}, MOVES[-2], {"type": "hint"})
    copies = [done.copy, other.copy]
    done.ask("merge", copies=copies[1:])
    other.ask("merge", copies=copies[:1])
    later = [Student(sheet, copies=order) for order in (copies, copies[::-1])]
    assert [games_of(tab) for tab in (done, other, *later)] == [[FINISHED.record()]] * 4


def test_a_second_ending_on_a_worksheet_does_not_replace_the_first(sheet):
    first, second = Student(sheet), Student(sheet)
    first.at_table(*MOVES)
    second.at_table(*MOVES[:2], {"type": "undo"}, *MOVES[1:])
    assert games_of(second) != games_of(first)
    first.ask("merge", copies=[second.copy])
    assert games_of(first) == [FINISHED.record()]


@pytest.mark.parametrize("order", [1, -1])
def test_a_finished_game_of_an_assignment_beats_an_unfinished_one(order):
    begun = st.Game(7).finish(closest, until=lambda position: position.stock_size == 40)
    copies = [released_copy("Ann Lee", game) for game in (st.Game(7).finish(closest), begun)]
    copies[1]["writer"] = "another tab"
    client = signed(copies=copies[::order])
    assert handed_in(client) == [("Ann Lee", 7, "lost")]

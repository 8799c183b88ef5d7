import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given

import sirtommy_widget as st
from tests.support import games


def played(*moves):
    game = st.Game(7)
    for move in moves:
        game.push(move)
    return game


@given(games())
def test_undo_and_redo_walk_the_same_positions(game):
    positions = []
    while game.moves:
        positions.append(repr(game))
        game.undo()
    with pytest.raises(st.IllegalMove, match="no move to undo"):
        game.undo()
    while positions:
        game.redo()
        assert repr(game) == positions.pop()
    with pytest.raises(st.IllegalMove, match="no move to redo"):
        game.redo()


def test_seeking_is_an_undo_only_once_a_different_move_is_made():
    game = played("draw", "place 0", "draw", "place 1")
    game.seek(1)
    game.place(0)
    game.seek(4)
    game.seek(1)
    assert game.undos == 0
    game.place(3)
    assert game.undos == 1
    with pytest.raises(ValueError, match="from 0 to 2"):
        game.seek(3)


def test_an_undo_or_a_restart_counts_once():
    game = played("draw", "place 0")
    game.undo()
    game.place(1)
    game.restart()
    game.restart()
    assert (game.undos, game.moves, game.deal) == (2, (), 7)


def test_a_new_deal_works_in_place_and_keeps_the_rules():
    game = st.Game(1, rules=st.Rules(2, 5, 2))
    game.draw()
    game.new_deal(9)
    assert game.record() == st.Game(9, rules=st.Rules(2, 5, 2)).record()


@pytest.mark.parametrize(
    "duplicate", [st.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_has_the_history_and_no_listeners(duplicate):
    game, told = played("draw", "place 0", "draw"), []
    game.undo()
    game._store.listeners.append(lambda: told.append(True))
    twin = duplicate(game)
    assert twin.record() == game.record()
    twin.redo()
    assert (len(twin.moves), len(game.moves), told) == (3, 2, [])


def test_errors_survive_pickling():
    with pytest.raises(st.IllegalMove) as caught:
        st.Game(1).build()
    again = pickle.loads(pickle.dumps(caught.value))
    assert (type(again), str(again), again.key) == (
        st.IllegalMove,
        str(caught.value),
        "move.none_waiting",
    )


def test_no_display_tells_the_stocks_order():
    one, other = (st.Game.starting_with("5", seed) for seed in (1, 2))
    assert (repr(one), one._repr_svg_()) == (repr(other), other._repr_svg_())


def test_importing_and_playing_load_nothing_heavy():
    code = "import sys, sirtommy_widget as st; st.Game(1).draw(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "matplotlib", "pysat", "numpy", "anywidget", "IPython"} & set(loaded)

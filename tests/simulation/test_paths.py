"""One answer on every path."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.interrupting import press_ctrl_c
from tests.support import any_rules, nosy, snug, wilful


def scores(strategy, games=300, **options):
    return st.simulate(strategy, games, **options).scores.tolist()


@pytest.mark.long
def test_closest_has_its_known_totals():
    plain = st.simulate(closest, 10_000, compiled=False)
    assert (plain.wins, plain.scores.sum()) == (775, 382_413)
    million = st.simulate(closest, 1_000_000, jobs=2)
    assert (million.wins, million.scores.sum()) == (83_527, 38_318_276)


@given(any_rules, hs.integers(0, 2**64 - 3))
@pytest.mark.long
def test_the_plain_loop_plays_as_a_game_does(rules, first):
    stepped = [st.Game(first + n, rules=rules).finish(nosy).score for n in range(2)]
    assert scores(nosy, 2, first_deal=first, rules=rules) == stepped


@given(any_rules, hs.integers(0, 2**64 - 3))
def test_the_plain_loop_for_every_move_plays_as_a_game_does(rules, first):
    stepped = [st.Game(first + n, rules=rules).finish(wilful).score for n in range(2)]
    assert scores(wilful, 2, first_deal=first, rules=rules) == stepped


@pytest.mark.parametrize(
    "move", ["draw", "build", "build 0", "place 0", "place 7", "build -1", 2.5]
)
def test_an_illegal_move_is_refused_in_a_run_as_it_is_in_a_game(move):
    stubborn = st.every_move(lambda position: move)
    with pytest.raises(st.IllegalMove) as in_a_game:
        st.Game(1).finish(stubborn)
    with pytest.raises(st.IllegalMove) as in_a_run:
        st.simulate(stubborn, 1)
    assert (str(in_a_run.value), in_a_run.value.__notes__) == (
        str(in_a_game.value),
        in_a_game.value.__notes__,
    )


@pytest.mark.slow
def test_closures_play_the_same_on_any_workers():
    from distributed import Client, LocalCluster

    penalty = 3
    strategy = lambda position: snug(position, penalty)  # noqa: E731
    expected = scores(strategy)
    assert scores(strategy, jobs=2) == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert scores(strategy, executor=processes) == expected
    with ThreadPoolExecutor(2) as threads:
        assert scores(strategy, executor=threads) == expected
    options = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert scores(strategy, executor=client.get_executor()) == expected
        assert scores(strategy, executor=client.get_executor(), compiled=True) == expected


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("interruptible")
@pytest.mark.long
def test_an_interrupt_keeps_the_games_played_and_leaves_no_worker(jobs, tmp_path):
    def watched(position):
        if position.stock_size == 51:
            with (tmp_path / str(os.getpid())).open("a") as games:
                games.write(".")
        return closest(position)

    def interrupt_soon():
        while sum(games.stat().st_size for games in tmp_path.iterdir()) < 1500:
            time.sleep(0.02)
        press_ctrl_c()

    threading.Thread(target=interrupt_soon, daemon=True).start()
    with pytest.warns(UserWarning, match="interrupted after"):
        results = st.simulate(watched, 300_000, jobs=jobs)
    assert results.by(lambda ranks: ranks[0]).partial
    assert results.partial
    assert "interrupted" in repr(results)
    assert np.array_equal(results.scores, st.simulate(closest, results.games).scores)
    workers = {int(games.name) for games in tmp_path.iterdir()} - {os.getpid()}
    assert not any(map(psutil.pid_exists, workers))


def test_a_loop_of_runs_ends_at_an_interrupt_and_the_next_cell_runs(monkeypatch):
    from IPython.core.interactiveshell import InteractiveShell

    def stopped_early(position):
        calls.append(position)
        if len(calls) == 500:
            raise KeyboardInterrupt
        return 0

    shell, calls, runs = InteractiveShell(), [], []
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    shell.push({"run": lambda: runs.append(st.simulate(stopped_early, 100).partial)})
    with pytest.warns(UserWarning, match="partial"):
        outcome = shell.run_cell("run()\nrun()\nrun()")
    assert (runs, type(outcome.error_in_exec)) == ([True], KeyboardInterrupt)
    shell.run_cell("run()")
    assert runs == [True, False]


@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_that_the_compiler_swallows_still_stops_the_run(monkeypatch):
    def deaf(*_):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        return lambda decks: np.zeros(len(decks), np.int16)

    monkeypatch.setattr("sirtommy_widget._simulation.compiler.loop.strategys_loop", deaf)
    with pytest.raises(KeyboardInterrupt):
        st.simulate(snug, 10, compiled=True)


def test_all_jobs_means_all_that_a_container_allows(monkeypatch):
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)
    assert st.sample(lambda ranks: os.getpid(), 9, jobs=-1).mean == os.getpid()


@pytest.mark.long
def test_a_progress_bar_in_a_notebook_leaves_nothing_behind():
    import nbclient
    import nbformat

    code = "import sirtommy_widget as st\nst.simulate(st.strategies.closest, 9000, progress=True);"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    nbclient.execute(notebook)
    assert "widgets" not in notebook.metadata
    assert [output.data for output in notebook.cells[0].outputs] == [{}]

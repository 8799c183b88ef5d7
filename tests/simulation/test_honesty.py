"""A result never passes off another game, another count or a narrower interval as the true one."""

import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import sirtommy_widget as st
from sirtommy_widget._simulation.answers import interval_of_mean
from sirtommy_widget.strategies import closest, king_pile, patient
from tests.support import problem

SETTINGS = {"mirrored": False}
SHARED_CALLS = []


def sided(position):
    """Mirrored, it makes other moves for the very same score."""
    return 3 - position.card % 4 if SETTINGS["mirrored"] else position.card % 4


@st.every_move
def sided_builder(position):
    if position.card:
        return f"place {position.card % 4}"
    return position.legal_moves[-1 if SETTINGS["mirrored"] and not position.stock_size else 0]


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("deals", [range(5, 9), [9, 2**64 - 1, 6]])
@pytest.mark.long
def test_a_changed_strategy_is_told_even_by_a_game_with_the_same_score(
    compiled, deals, monkeypatch
):
    results = st.simulate(sided, deals=deals, compiled=compiled)
    counted = results.game(6)
    monkeypatch.setitem(SETTINGS, "mirrored", True)
    assert st.Game(6).finish(sided).score == counted.score
    for each in (results, pickle.loads(pickle.dumps(results))):
        with pytest.raises(st.SirTommyError, match="sided has changed"):
            each.game(6)
    monkeypatch.undo()
    assert results.game(6).record() == counted.record()


def test_another_order_of_builds_is_another_game(monkeypatch):
    start = st.Game.from_position("Q Q Q Q", ["K K", "K K"])
    results = st.simulate(sided_builder, 1, start=start)
    assert results.game(1).status == "won"
    monkeypatch.setitem(SETTINGS, "mirrored", True)
    with pytest.raises(st.SirTommyError, match="has changed"):
        results.game(1)


@pytest.mark.long
def test_compiled_games_from_a_start_reopen():
    for strategy in (sided, sided_builder):
        results = st.simulate(strategy, 5, start=problem(), compiled=True)
        assert [results.game(deal).score for deal in results.deals] == results.scores.tolist()


def counting():
    turns = iter(range(10**6))  # From Python 3.14, itertools.count cannot be sent to a worker.
    return lambda position: next(turns) % 4


def with_its_own_dice():
    dice = random.Random(1)
    return lambda position: dice.randrange(4)


class LateLearner:
    """It remembers nothing until a rare position comes."""

    pile = 0

    def __call__(self, position):
        if position.stock_size == 50 and position.card == 13 and 13 in position.tops:
            self.pile = (self.pile + 1) % 4
        return self.pile if position.card > 10 else closest(position)


@pytest.mark.parametrize(
    ("make", "jobs"), [(counting, None), (with_its_own_dice, None), (LateLearner, 2)]
)
@pytest.mark.long
def test_a_strategy_with_memory_plays_as_it_would_game_after_game(make, jobs):
    strategy = make()
    expected = [st.Game(deal).finish(strategy).score for deal in range(1, 301)]
    assert st.simulate(make(), 300).scores.tolist() == expected
    with ThreadPoolExecutor(2) as threads, pytest.warns(UserWarning, match="on one core"):
        results = st.simulate(make(), 300, jobs=jobs, executor=None if jobs else threads)
    assert results.scores.tolist() == expected


def test_strategies_that_share_a_memory_take_turns_at_each_deal():
    shared = counting()
    expected = [st.Game(deal).finish(shared).score for deal in range(1, 41) for _ in "ab"]
    shared = counting()
    a, b = st.compare({"a": shared, "b": shared}, 40).results.values()
    assert (a.scores.tolist(), b.scores.tolist()) == (expected[::2], expected[1::2])


@pytest.mark.long
def test_a_setting_that_workers_would_not_see_still_counts(monkeypatch):
    monkeypatch.setitem(SETTINGS, "mirrored", True)  # a worker imports this module afresh
    with pytest.warns(UserWarning, match="on one core"):
        results = st.simulate(sided, 20, jobs=2)
    assert results.game(20).moves == st.Game(20).finish(sided).moves


def noting(position):
    SHARED_CALLS.append(position.card)
    return 0


def test_threads_are_refused_a_memory_that_cannot_be_copied():
    with ThreadPoolExecutor(2) as threads, pytest.raises(ValueError, match="Leave executor out"):
        st.simulate(noting, 20, executor=threads)


def late_import(sides):
    import random as dice

    return dice.randrange(sides)


def nested_run(_):
    return int(st.sample(lambda ranks: random.randrange(4), 1).mean)


@pytest.mark.parametrize("throw", [random.randrange, np.random.randint, late_import, nested_run])
def test_a_strategy_that_seldom_throws_dice_is_asked_once_a_decision(throw):
    def seldom(calls, position):
        calls.append(position)
        return throw(4) if position.card == 13 == position.tops[0] else closest(position)

    results = st.simulate(partial(seldom, calls := []), 60)
    made = len(calls)
    assert made == sum(m.kind == "place" for deal in range(1, 61) for m in results.game(deal).moves)


def test_splitting_and_diagnosing_ask_nothing_twice():
    asked = []
    st.simulate(closest, 30).by(lambda ranks: asked.append(ranks) or ranks[0])
    assert len(asked) == 30
    asked.clear()
    diagnosis = st.diagnose(lambda position: asked.append(position) or len(asked) % 4, 2)
    assert len(asked) == len(set(asked))
    assert diagnosis.causes


def test_a_repeated_deal_is_no_new_evidence():
    with pytest.warns(UserWarning, match="Listed: 60. Different: 3"):
        repeated = st.compare([king_pile, patient], deals=[7, "2", 3, 2] * 15)
    once = st.compare([king_pile, patient], deals=[7, 2, 3])
    assert repeated["patient"].deals.tolist() == [7, 2, 3]
    assert (repeated.differences, repr(repeated)) == (once.differences, repr(once))


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        (lambda dice, size: dice.random(size) < 0.002, 0.002),
        (lambda dice, size: dice.random(size) < 0.03, 0.03),
        (lambda dice, size: 5 - 100 * (dice.random(size) < 0.04), 1),
        (lambda dice, size: (dice.random(size) < 0.05) * dice.integers(1, 14, size), 0.35),
    ],
)
def test_the_interval_of_a_rare_quantity_covers_its_mean(draw, truth):
    rows = draw(np.random.default_rng(1), (2000, 100)).astype(float)
    intervals = [interval_of_mean(row) for row in rows]
    assert [each is None for each in intervals] == [len(set(row)) == 1 for row in rows]
    assert np.mean([low <= truth <= high for low, high in filter(None, intervals)]) > 0.94


def test_the_far_end_for_a_rare_event_is_about_wilsons():
    def is_rare(ranks):
        return ranks[0] == 1 and ranks[1] < 3

    wilsons = st.chance(is_rare, 500).interval[1]
    assert st.sample(is_rare, 500).interval[1] == pytest.approx(wilsons, rel=0.01)
    assert "no interval" in repr(st.sample(len, 50))


@pytest.mark.parametrize(("scale", "shown"), [(1e-6, "0.0000103"), (1, "10.3"), (1000, "10,300")])
def test_a_means_digits_suit_its_size(scale, shown):
    sample = st.sample(lambda ranks: (ranks.index(1) + 1) * scale, 1000)
    assert repr(sample).splitlines()[0] == f"Mean: {shown}"


def test_small_values_get_labels_that_differ():
    groups = st.simulate(closest, 200).by(lambda ranks: ranks[0] / 5000).groups
    assert len({group.label for group in groups}) == 13


@pytest.mark.parametrize("error", ["ImportError", "OSError"])
@pytest.mark.long
def test_a_library_that_will_not_import_counts_as_absent(error, tmp_path):
    for library in ("numba", "pysat"):
        (tmp_path / f"{library}.py").write_text(f"raise {error}('broken')")
    script = """
import pytest, sirtommy_widget as st, sirtommy_widget._simulation.players as players
players.WORTH_COMPILING["piles"] = 1
assert st.simulate(st.strategies.closest, 1000).wins == 85
with pytest.raises(ImportError, match="needs Numba"):
    st.simulate(st.strategies.closest, compiled=True)
assert "python-sat" in repr(st.solve(st.Game(1), 0))
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)

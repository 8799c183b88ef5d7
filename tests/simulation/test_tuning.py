"""`tune` finds better numbers, and is honest about them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import sirtommy_widget as st
from tests.simulation.test_ratings import tidy
from tests.support import snug

RULES = st.Rules(3, 6, 2)


def tuned(strategy=snug, ranges=None, games=60, **options):
    options = {"rules": RULES, "seed": 1, "compiled": False, "candidates": 12} | options
    return st.tune(strategy, ranges or {"penalty": (-5, 10)}, games, **options)


@pytest.mark.long
def test_the_search_closes_in_on_numbers_that_chance_would_miss():
    def fussy(position, a=0.0, b=0.0, c=0.0):
        """The nearer it is to (7, 2, 5), the more of its moves are sensible."""
        miss = abs(a - 7) + abs(b - 2) + abs(c - 5)
        return snug(position) if position.stock_size >= miss else 0

    best = tuned(fussy, dict.fromkeys("abc", (0, 10)), 30, candidates=120).best
    assert abs(best["a"] - 7) + abs(best["b"] - 2) + abs(best["c"] - 5) <= 3


def test_the_winner_is_tested_on_other_deals_and_the_flattery_is_the_gap():
    tuning = tuned(partial(snug, penalty=-5))
    at_home = st.simulate(tuning.strategy, 60, rules=RULES)
    assert at_home.wins > st.simulate(partial(snug, penalty=-5), 60, rules=RULES).wins
    assert tuning.strategy.keywords == tuning.best
    assert (tuning.results.games, min(tuning.results.deals) > 60) == (300, True)
    again = st.simulate(tuning.strategy, deals=tuning.results.deals, rules=RULES)
    assert tuning.flattery == pytest.approx(at_home.win_rate - again.win_rate)
    assert f"the best won {at_home.win_rate:.1%}" in repr(tuning)


def test_the_numbers_that_it_came_with_are_tried_first_and_others_stay_in_range():
    def noting(position, fine=1 / 3, whole=5):
        seen.append((fine, whole))
        return 0

    seen = []
    tuned(noting, {"fine": (0.25, 0.5), "whole": range(1, 9, 2)}, 1, candidates=40)
    assert seen[0] == (1 / 3, 5)
    assert all(0.25 <= fine <= 0.5 for fine, _ in seen)
    assert {whole for _, whole in seen} == {1, 3, 5, 7}


def test_workers_do_not_change_the_winner():
    with ThreadPoolExecutor(2) as threads:
        assert tuned(games=10, executor=threads).best == tuned(games=10).best


def test_an_interrupt_keeps_the_best_so_far():
    def stopped(position, penalty=-5):
        seen.add(penalty)
        if len(seen) == 7:
            seen.add("once")
            raise KeyboardInterrupt
        return snug(position, penalty)

    seen = set()
    with pytest.warns(UserWarning, match="after 5 of 12 candidates"):
        tuning = tuned(stopped)
    assert (tuning.partial, tuning.results.games) == (True, 60)
    assert tuning.best == tuned(partial(snug, penalty=-5), candidates=5).best


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ([0, 10], "needs a dict"),
        ({"penalti": (0, 10)}, "no keyword 'penalti'. Choose penalty"),
        ({"position": (0, 10)}, "no keyword 'position'"),
        *(
            ({"penalty": bad}, "the lower first")
            for bad in (5, (3, 3), (9, 1), (1, 2, 3), ("0", "9"), (0, float("inf")), range(1))
        ),
    ],
)
def test_bad_ranges_are_refused(ranges, message):
    with pytest.raises(ValueError, match=message):
        tuned(ranges=ranges)


@pytest.mark.slow
def test_three_counts_are_tuned_from_ones_with_one_compilation():
    from sirtommy_widget._simulation.compiler import loop

    before = loop._compiled.cache_info().misses
    ones = partial(tidy, card=1, gap=1, burial=1)
    tuning = st.tune(ones, dict.fromkeys(ones.keywords, (0, 10)), 500, candidates=50, seed=1)
    assert loop._compiled.cache_info().misses == before + 1
    assert st.simulate(tuning.strategy, 5000, first_deal=10_001, compiled=True).win_rate > 0.47


@pytest.mark.long
@pytest.mark.parametrize("first_deal", [1, None])
def test_a_seed_repeats_the_whole_tuning_with_its_fresh_deals(first_deal):
    one, again, other = (
        tuned(games=10, candidates=6, first_deal=first_deal, seed=seed) for seed in (1, 1, 2)
    )
    assert one.to_frame().equals(again.to_frame())
    assert list(one.results.deals) == list(again.results.deals) != list(other.results.deals)
    assert repr(one) == repr(again)


@pytest.mark.long
def test_the_frame_has_each_candidates_own_results_even_if_a_keyword_shares_a_name():
    def named(position, wins=2):
        return snug(position, wins)

    frame = tuned(named, {"wins": (-5, 10)}, 20, candidates=4).to_frame()
    assert (list(frame.index), frame.wins_keyword[1]) == ([1, 2, 3, 4], 2)
    for row in frame.itertuples():
        run = st.simulate(partial(named, wins=row.wins_keyword), 20, rules=RULES)
        assert (row.wins, row.win_rate) == (run.wins, run.wins / 20)
        assert row.mean_score == pytest.approx(float(run.mean_score))


def test_tuning_starts_from_the_scorecards_own_points():
    ranges = {"gap": (0, 3), "urgent": range(9)}
    first = tuned(st.strategies.scorecard, ranges, 5, candidates=2).to_frame().iloc[0]
    own = st.simulate(st.strategies.scorecard, 5, rules=RULES)
    assert (first.gap, first.urgent, first.wins) == (1, 4, own.wins)

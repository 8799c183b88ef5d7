import itertools
import subprocess
import sys
from fractions import Fraction
from functools import partial

import pytest
from statsmodels.stats import contingency_tables, proportion, weightstats

import sirtommy_widget as st
from sirtommy_widget._core.statistics import mcnemar, mean_interval, newcombe, wilson
from sirtommy_widget.strategies import closest, least_buried
from tests.support import snug


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (3, 30), (30, 30), (83_527, 10**6)])
def test_wilsons_interval_matches_statsmodels(hits, trials):
    expected = proportion.proportion_confint(hits, trials, method="wilson")
    assert wilson(hits, trials) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("b", "c"), [(0, 0), (0, 5), (7, 7), (12, 2), (50_400, 49_700), (9000, 9)])
def test_mcnemars_test_matches_statsmodels(b, c):
    expected = contingency_tables.mcnemar([[1, b], [c, 1]]).pvalue
    assert mcnemar(b, c) == pytest.approx(expected, rel=1e-8)


def test_newcombes_interval_matches_statsmodels_when_the_pairs_are_unrelated():
    expected = proportion.confint_proportions_2indep(40, 100, 25, 100, method="newcomb")
    assert newcombe(10, 30, 15, 45) == pytest.approx(expected)


def test_newcombes_interval_covers_about_95_percent_of_related_pairs():
    from scipy.stats import multinomial

    chances, trials = (0.3, 0.15, 0.05, 0.5), 40
    tables = [(*t, trials - sum(t)) for t in itertools.product(range(41), repeat=3) if sum(t) <= 40]
    covering = [t for t in tables if newcombe(*t)[0] <= 0.1 <= newcombe(*t)[1]]
    assert 0.945 < multinomial.pmf(covering, trials, chances).sum() < 0.975


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 10, 500])
def test_the_interval_for_a_mean_matches_statsmodels(size):
    values = weightstats.DescrStatsW(range(size), ddof=1)
    low, high = values.tconfint_mean()
    ours = mean_interval(values.mean, values.std, size)
    assert ours[1] - ours[0] == pytest.approx(high - low, rel=1e-3)


def test_results_name_their_deals_and_reopen_any():
    results = st.simulate(snug, 50, first_deal=100)
    assert "Deals 100–149" in repr(results)
    assert (results.deals.dtype, results.deals[7]) == ("uint64", 107)
    assert results.game(results.deals[7]).score == results.to_frame().score[7]
    assert results.interval == wilson(results.wins, 50)


def test_every_order_of_a_small_deck_is_played_once():
    rules = st.Rules(1, 3, 2)
    results = st.simulate(closest, deals="all", rules=rules)
    orders = sorted(set(itertools.permutations([1, 1, 2, 2, 3, 3])))
    assert list(results.scores) == [
        st.Game(deck=o, rules=rules).finish(closest).score for o in orders
    ]
    assert (results.win_rate, results.interval) == (Fraction(69, 90), None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games must be a whole number from 1 to 100,000,000"),
        ({"games": 10**9}, "games must"),
        ({"games": 1e3}, "games must"),
        ({"first_deal": 2**64 - 5}, "past the last deal"),
        ({"deals": "all"}, "Use a small one"),
        ({"deals": []}, "len"),
        ({"deals": range(0, 10**19, 2)}, "len"),
        ({"deals": [1, -1]}, "no deal -1"),
        ({"deals": ["pysol:1"]}, "our own deal numbers"),
        ({"jobs": 0}, "jobs must"),
        ({"executor": 2}, "Executor"),
        ({"compiled": "yes"}, "True or False"),
    ],
)
def test_a_wrong_run_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        st.simulate(closest, **options)


@pytest.mark.long
def test_a_class_sized_run_never_loads_the_compiler():
    code = "import sys, sirtommy_widget as st; st.simulate(st.strategies.closest, 10_000); "
    subprocess.run([sys.executable, "-c", code + "sys.exit('numba' in sys.modules)"], check=True)


def test_a_progress_bar_shows_when_asked_for(capsys):
    st.simulate(closest, 10, progress=True)
    assert "deals" in capsys.readouterr().err


@pytest.mark.long
def test_a_sweep_gives_paired_differences_and_one_plain_sentence():
    sweep = st.compare({p: partial(snug, penalty=p) for p in (1, 2, 4, 8)}, 10_000)
    assert [results.wins for results in sweep.results.values()] == [0, 127, 599, 757]
    assert (sweep.best, sweep.differences[4].win_rate) == (8, 0.0599)
    assert repr(sweep).startswith("Strategy 8 wins more often than Strategy 4: 7.6% against 6.0%")
    fresh = sweep.retest(10)[8].deals
    assert 10_000 < fresh[0] < 2**63


def test_a_comparison_opens_where_two_strategies_part():
    game = st.compare([closest, least_buried], 10).first_difference()
    assert closest(game.position) != least_buried(game.position)
    twins = st.compare([closest, closest], 10)
    assert "scored the same" in repr(twins)
    with pytest.raises(ValueError, match="same moves"):
        twins.first_difference()


@pytest.mark.parametrize("games", [1, 200])
def test_labels_stay_text_in_html_and_plots(games, tmp_path):
    comparison = st.compare({"<b>": closest, r"$\oops$": snug}, games)
    assert "&lt;b&gt;" in comparison._repr_html_()
    for result in (comparison, comparison[r"$\oops$"]):
        result.plot().savefig(tmp_path / "plot.png")

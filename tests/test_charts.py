"""What each plot shows, and that the drawing shows it."""

import sys

import pytest
from matplotlib.figure import Figure

import sirtommy_widget as st
from sirtommy_widget._core.plotting import specification
from sirtommy_widget._core.statistics import wilson
from sirtommy_widget.strategies import closest, patient
from tests.support import problem
from tests.surface import examples


def first_ace(ranks):
    return ranks.index(1) + 1


def test_a_simulation_shows_its_running_rate_and_how_the_games_ended():
    results = st.simulate(closest, deals=[7, 2, 8, 68])  # 35, 52, 35 and 35 cards up
    running, spread = results._chart().panels
    band, line, final = running.series
    assert (line.x, line.y, final.value) == ([1, 2, 3, 4], [0, 1 / 2, 1 / 3, 1 / 4], 1 / 4)
    assert (band.low[-1], band.high[-1]) == wilson(1, 4)
    lost, won, mean = spread.series
    assert (lost.x, lost.heights, won.x, won.heights) == ([35], [0.75], [52], [0.25])
    assert (won.label, mean.value) == ("won", 39.25)


def test_every_order_in_turn_gets_no_interval():
    estimate = st.chance(lambda ranks: ranks[0] == 1, deals="all", rules=st.Rules(1, 3, 1))
    line, final = estimate._chart().panels[0].series
    assert (line.y[:3], final.value) == ([1, 1, 2 / 3], 1 / 3)


def test_a_histogram_has_a_bar_for_each_whole_value_and_bins_for_others():
    every = {"deals": "all", "rules": st.Rules(1, 2, 2)}
    bars, mean = st.sample(first_ace, **every)._chart().panels[0].series
    assert (bars.x, bars.heights, mean.value) == ([1, 2, 3], [3 / 6, 2 / 6, 1 / 6], 5 / 3)
    bars, _ = st.sample(lambda ranks: (13 * ranks[0] + ranks[1]) / 7)._chart().panels[0].series
    assert (len(bars.x), sum(bars.heights)) == (25, pytest.approx(1))


@pytest.mark.long
def test_a_comparison_and_a_split_rank_their_rates_with_intervals():
    comparison = st.compare([closest, patient], 100)
    wins, cards = comparison._chart().panels
    assert wins.y.names == ["closest", "patient"]
    assert wins.series[0].values == [each.win_rate for each in comparison.results.values()]
    assert wins.series[0].intervals[1] == comparison["patient"].interval
    assert cards.series[0].values[0] == comparison["closest"].mean_score
    split = comparison["patient"].by(lambda ranks: ranks[0] < 7)
    (panel,) = split._chart().panels
    assert panel.y.names == ["False", "True"]
    assert panel.series[0].values == [group.wins / group.games for group in split.groups]


def test_a_wait_shows_each_chance_and_the_mean():
    bars, mean = st.odds.wait_distribution(problem(), 8)._chart().panels[0].series
    assert (bars.x, bars.heights, mean.value) == ([1, 2, 3, 4], [0.25] * 4, 2.5)


def test_a_review_shows_what_a_blunder_cost_and_flags_it():
    game = problem()
    game.place(0)
    _, skill, chance, flag = st.review(game)._chart().panels[0].series
    assert [*skill.bases, *skill.heights] == pytest.approx([10 / 24, -10 / 24])
    assert (chance.y, flag.text) == (pytest.approx([10 / 24, 0]), "10♠??")


def test_a_class_shows_each_player_beside_the_strategies():
    won, lost = (st.Game(deal).finish(closest) for deal in (2, 7))
    lines = st.hand_in("Ann", [won, lost]), st.hand_in("Bo", [lost])
    (panel,) = st.collect("\n".join(lines))._chart().panels
    scores = {series.label: series.y for series in panel.series if series.label}
    assert panel.x.names == ["Deal 2", "Deal 7"]
    assert (scores["one player"], scores["closest"]) == ([52, 35, 35], [52, 35])


def test_the_figure_draws_what_the_chart_holds():
    figure = st.simulate(closest, deals=[7, 2, 8, 68]).plot()
    running, spread = figure.axes
    assert isinstance(figure, Figure)
    assert list(running.lines[0].get_ydata()) == [0, 1 / 2, 1 / 3, 1 / 4]
    assert [(bar.get_center()[0], bar.get_height()) for bar in spread.patches] == [
        (pytest.approx(35), 0.75),
        (pytest.approx(52), 0.25),
    ]
    assert (spread.get_title("left"), spread.get_xlabel()) == ("How the games ended", "Cards up")


def every_chart():
    return {kind: each._chart() for kind, each in examples().items() if hasattr(each, "plot")}


@pytest.mark.long
def test_every_axis_has_a_label_and_vega_lite_gets_every_series():
    charts = every_chart()
    assert len(charts) == 10
    for kind, chart in charts.items():
        for panel, drawn in zip(chart.panels, specification(chart)["concat"], strict=True):
            assert (kind, bool(panel.x.label and panel.y.label)) == (kind, True)
            assert len(drawn["layer"]) >= len(panel.series)


def test_an_axis_is_labelled_by_the_quantitys_docstring_or_name():
    def aces(ranks):
        """Aces among the first 13 cards."""
        return ranks[:13].count(1)

    labels = [st.sample(each, 5)._chart().panels[0].x.label for each in (aces, first_ace, sum)]
    assert labels == ["Aces among the first 13 cards", "Value of first_ace", "Value"]


def test_without_matplotlib_a_plot_is_vega_lite_with_the_same_data(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    plot = st.simulate(closest, deals=[7, 2, 8, 68]).plot()
    running, spread = plot._repr_mimebundle_()["application/vnd.vegalite.v5+json"]["concat"]
    assert [row["y"] for row in running["layer"][1]["data"]["values"]] == [0, 1 / 2, 1 / 3, 1 / 4]
    assert spread["layer"][0]["data"]["values"] == [{"x": 34.575, "x2": 35.425, "y": 0, "y2": 0.75}]
    with pytest.raises(ImportError, match="Matplotlib"):
        plot.savefig("plot.png")

import json
import os
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from math import comb, sqrt

import pytest

import sirtommy_widget as st
from sirtommy_widget._views.sheet.experiment import ExperimentPart, picture
from sirtommy_widget._work import experiment_report
from sirtommy_widget._work.experiment import checked_counts
from sirtommy_widget._work.experiment_trials import pooled
from tests.support import ROOT

WAIT = {wait: Fraction(comb(52 - wait, 3), comb(52, 4)) for wait in range(1, 50)}


def first_ace(ranks):
    return ranks.index(1) + 1


def heart_and_king(cards):
    return cards[0].suit == "H", cards[0].rank == 13


def is_low(ranks):
    return ranks[0] < 7


def begun():
    game = st.Game(7)
    game.draw()
    return game


def pressed(part, verb, value=0):
    part.act({"do": verb, "value": value})
    while part.pending:
        part.advance()
    return json.loads(json.dumps(part.snapshot()))


def seen_in(counts):
    ((_, _, rows),) = counts
    return {tuple(each) if isinstance(each, list) else each: times for each, times in rows}


@pytest.mark.parametrize(
    ("function", "options", "kind"),
    [
        (is_low, {}, "truth"),
        (first_ace, {"given": is_low}, "number"),
        (first_ace, {"rules": st.Rules(2, 5, 2)}, "number"),
        (lambda cards: cards[-1].suit, {"cards": True, "start": begun()}, "category"),
        (heart_and_king, {"cards": True}, "pair"),
    ],
)
def test_it_counts_what_sample_counts_on_the_same_deals(function, options, kind):
    experiment = st.Experiment(function, **options)
    assert experiment.kind == kind
    assert (
        seen_in(experiment.run(300, first_deal=1))
        == st.sample(function, 300, **options).frequencies
    )


def test_the_buttons_come_near_the_exact_fractions():
    part = ExperimentPart(st.Experiment(heart_and_king, cards=True, seed=1))
    for _ in range(4):
        state = pressed(part, "shuffle", 1000)
    found = [cell["count"] for row in state["picture"]["cells"] for cell in row]
    for count, cards in zip(found, (1, 12, 3, 36), strict=True):
        chance = cards / 52
        assert abs(count - 4000 * chance) < 3.5 * sqrt(4000 * chance * (1 - chance))


def test_the_exact_law_is_sent_only_once_it_is_uncovered():
    known, unknown = (
        ExperimentPart(st.Experiment(first_ace, exact=exact, seed=1)) for exact in (WAIT, None)
    )
    assert pressed(known, "shuffle", 10)["picture"] == pressed(unknown, "shuffle", 10)["picture"]
    shown = pressed(known, "uncover", 1)["picture"]
    assert shown["exact_mean"] == {"value": 10.6, "fraction": "53/5"}
    assert shown["exact_statistics"]["box"] == [1, 4, 9, 15, 49]
    assert shown["cells"][0][0]["exact"]["fraction"] == "1/13"
    assert pressed(known, "uncover", 0)["picture"] == unknown.snapshot()["picture"]


@pytest.mark.parametrize("verb", ["uncover", "clear", "other"])
def test_a_room_can_keep_the_law_covered_and_the_counts_whole(verb):
    experiment = st.Experiment(first_ace, exact=WAIT)
    part = ExperimentPart(experiment, experiment.run(5), may_uncover=False, may_clear=False)
    before = part.snapshot()
    with pytest.raises(st.SirTommyError):
        part.act({"do": verb, "value": 1})
    assert part.snapshot() == before


@pytest.mark.parametrize(
    ("function", "places"),
    [
        (lambda ranks: 1 in ranks[:3], [0, 1, 2]),
        (lambda ranks: ranks[1] > ranks[-1], [1, 51]),
        (lambda ranks: sum(ranks), list(range(52))),
        (lambda ranks: ranks + (0,) == (), list(range(52))),  # noqa: RUF005
    ],
)
def test_a_single_shuffle_shows_the_cards_that_were_looked_at(function, places):
    part = ExperimentPart(st.Experiment(function))
    assert [place for place, _ in pressed(part, "shuffle", 1)["latest"]["cards"]] == places
    assert pressed(part, "shuffle", 10)["latest"] is None


def test_the_cards_shown_are_the_ones_counted_and_the_line_is_their_running_mean():
    part, waits = ExperimentPart(st.Experiment(first_ace)), []
    for _ in range(20):
        state = pressed(part, "shuffle", 1)
        ranks = [int(card[:-1]) for _, card in state["latest"]["cards"]]
        waits.append(len(ranks))
        assert state["latest"]["outcome"] == [first_ace(ranks)] == waits[-1:]
    assert seen_in(part.counts) == Counter(waits)
    means = [[count, pytest.approx(sum(waits[:count]) / count, 1e-4)] for count in range(1, 21)]
    assert state["picture"]["trail"] == means


def test_each_place_of_the_slider_has_its_own_counts_title_and_law():
    experiment = st.Experiment(
        lambda ranks, n: 1 not in ranks[:n],
        vary={"n": [3, 13]},
        exact=lambda n: Fraction(comb(48, n), comb(52, n)),
        title="No ace in {n}",
    )
    part = ExperimentPart(experiment)
    pressed(part, "shuffle", 10)
    pressed(part, "slide", 1)
    pressed(part, "shuffle", 100)
    shown = pressed(part, "uncover", 1)["picture"]
    assert (shown["title"], shown["trials"]) == ("No ace in 13", 100)
    assert shown["cells"][0][0]["exact"]["fraction"] == "6327/20825"
    pressed(part, "clear")
    assert [entry[:2] for entry in part.counts] == [[0, 10]]


def test_a_class_with_one_seed_still_pools_different_shuffles():
    experiment = st.Experiment(first_ace, seed=5)
    parts = [ExperimentPart(experiment, student=name) for name in ("Anna", "Boris", "Anna")]
    for part in parts:
        pressed(part, "shuffle", 100)
    anna, boris, again = (json.loads(json.dumps(part.counts)) for part in parts)
    assert anna == again != boris
    together = pooled([anna, boris, []])
    assert seen_in(together) == Counter(seen_in(anna)) + Counter(seen_in(boris))
    assert picture(experiment, together)["shuffles"] == 200
    resumed = ExperimentPart(experiment, anna, student="Anna")
    assert pressed(resumed, "shuffle", 1)["latest"] == pressed(parts[0], "shuffle", 1)["latest"]


def test_many_numbers_fall_into_bins_with_round_ends():
    experiment = st.Experiment(lambda ranks: (ranks[0] * 13 + ranks[1]) / 50)
    counts = experiment.run(500, first_deal=1)
    shown = picture(experiment, counts)
    assert shown["bin_width"] == 0.2
    for low, (cell,) in zip(shown["rows"], shown["cells"], strict=True):
        inside = [
            n for value, n in seen_in(counts).items() if round(value * 50) // 10 == round(low * 5)
        ]
        assert cell["count"] == sum(inside)


def test_names_word_and_order_the_outcomes_in_the_widget_and_the_report():
    experiment = st.Experiment(is_low, names={False: "High", True: "<Low>"}, exact=Fraction(6, 13))
    counts = experiment.run(100, first_deal=1)
    assert picture(experiment, counts)["rows"] == ["High", "<Low>"]
    (table,), (chart,) = (
        make(experiment, counts) for make in (experiment_report.tables, experiment_report.charts)
    )
    assert table.rows[1:] == [["High", "55", "55.0%", "53.8%"], ["<Low>", "45", "45.0%", "46.2%"]]
    assert chart.panels[0].series[0].values == [0.55, 0.45]


def test_the_line_of_a_yes_or_no_follows_its_first_row():
    part = ExperimentPart(st.Experiment(is_low, names={False: "High", True: "Low"}, seed=2))
    shown = pressed(part, "shuffle", 100)["picture"]
    assert shown["trail"][-1] == [100, seen_in(part.counts)[False] / 100]


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        (lambda ranks: 1 / (ranks[0] - 1), {}, "begins A.*ZeroDivisionError"),
        (lambda ranks: None, {}, "returned None"),
        (lambda cards: cards[0].suit, {}, "cards=True"),
        (lambda ranks, n: ranks[n], {"vary": {"n": [1, 52]}}, "n=52.*IndexError"),
        (is_low, {"vary": {"n": [1]}}, "does not take it"),
        (is_low, {"vary": {"n": range(10**12)}}, "from 1 to 100"),
        (is_low, {"given": lambda ranks: False, "rules": st.Rules(1, 2, 1)}, "did not hold once"),
        (is_low, {"given": first_ace}, "True or False"),
        (lambda ranks: random.random(), {}, "Round it"),
        (lambda ranks: str(ranks[:3]), {}, "more than 60"),
        (is_low, {"exact": 7}, "between 0 and 1"),
        (is_low, {"exact": "6/13"}, "not a number"),
        (is_low, {"exact": Fraction(1, 13)}, "trial shuffles gave about"),
        (first_ace, {"exact": {1: Fraction(1, 13)}}, "add up to 1/13"),
        (first_ace, {"exact": {1: 1}}, "no chance to"),
        (first_ace, {"exact": {"one": 1}}, "not of the kind"),
        (heart_and_king, {"cards": True, "exact": 0.5}, "must be a dict"),
        (heart_and_king, {"cards": True, "label": "ab"}, "must be a pair"),
        (is_low, {"title": 5}, "must be a text"),
    ],
)
def test_a_faulty_experiment_is_refused_when_it_is_made(function, options, cause):
    with pytest.raises(ValueError, match=cause):
        st.Experiment(function, **options)


@pytest.mark.parametrize(("late", "key"), [(None, "lab.failed"), ("ace", "lab.other_kind")])
def test_a_rare_fault_is_shown_and_keeps_the_counts_so_far(late, key):
    answers = []
    part = ExperimentPart(st.Experiment(lambda ranks: answers.pop() if answers else True))
    answers += [late, False, False]
    state = pressed(part, "shuffle", 100)
    assert (state["problem"]["key"], part.counts) == (key, [[0, 2, [[False, 2]]]])
    assert pressed(part, "shuffle", 1)["problem"] is None


@pytest.mark.parametrize(
    "counts",
    [
        None,
        [[0, 1]],
        [[1, 1, [[3, 1]]]],
        [[0, 1, [[3, 2]]]],
        [[0, 2, [[3, 1]]]],
        [[0, 1, [["3", 1]]]],
        [[0, 1, [[[3, 3], 1]]]],
        [[0, 1, [[float("nan"), 1]]]],
        [[0, 1, [[10**400, 1]]]],
        [[0, 10**6, [[3, 10**6]]]] * 2,
        [[0, 1001, [[value, 1] for value in range(1001)]]],
    ],
)
def test_counts_that_it_could_not_have_given_are_refused(counts):
    with pytest.raises(ValueError, match="cannot have come"):
        checked_counts(st.Experiment(first_ace), counts)


def test_the_id_follows_the_function_in_any_python_and_needs_no_numpy(tmp_path):
    script = tmp_path / "own.py"
    script.write_text(
        "import sys, sirtommy_widget as st, sirtommy_widget._views.sheet.experiment\n"
        "print(st.Experiment(lambda r:r[0]<=6, start=st.Game(1)).id, 'numpy' in sys.modules)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    printed = subprocess.check_output([sys.executable, script], text=True, env=environment).split()
    assert printed == [st.Experiment(lambda r: r[0] <= 6, exact=6 / 13, title="Low").id, "False"]
    assert printed[0] == "c22c2741ec"  # Hand-in lines depend on it.
    assert printed[0] != st.Experiment(lambda r: r[0] <= 7).id
    dice = [st.Experiment(lambda ranks: random.randrange(6)).id for _ in range(2)]
    assert dice[0] == dice[1]

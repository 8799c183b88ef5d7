"""Ordinary code compiles, and plays as it does in plain Python."""

import math
import random
import runpy
from collections import Counter
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import sirtommy_widget as st
from sirtommy_widget._simulation.compiler import jit, loop
from sirtommy_widget._simulation.players import Player
from sirtommy_widget.strategies import champion, closest, king_pile, least_buried, patient
from tests.support import nosy, outside_path, problem, snug, wilful

WEIGHTS = {"gap": 1.5, "height": 2}
HOMES = {rank: rank % 4 for rank in range(1, 13)}
FAMILIES = [[1, 2, 3], [4, 5], [6, 7, 8, 9], [10, 11, 12, 13]]
COSTS = [0, 0.5, 2, 3]
SEEN = []


def keyed(position):
    card = position.card

    def gap(pile):
        return abs(position.tops[pile] - card)

    order = sorted(range(4), key=gap, reverse=card > 7)
    tallest = max(position.piles, key=len)
    last = next((i for i in reversed(order) if position.piles[i] != tallest), order[0])
    return min(order[1], last, key=lambda card: gap(card) + len(set(position.piles[card])))


def generated(position):
    if any(top == position.card for top in position.tops):
        return position.tops.index(position.card)
    if all(pile for pile in position.piles):
        return sum(a < b for pile in position.piles for a, b in zip(pile, pile[1:])) % 4  # noqa: B905, RUF007
    return sum(map(len, position.piles)) % 4


def tabled(position, weights=WEIGHTS):
    steps = {0: 3, 13: 1}
    for pile, family in enumerate(FAMILIES):
        if position.card in family and position.tops[pile] in steps:
            return pile
    costs = [
        COSTS[i] * weights["gap"] + steps.get(top, 0) + top for i, top in enumerate(position.tops)
    ]
    return HOMES.get(position.card + 5, costs.index(min(costs)))


def borrowed(position):
    return king_pile(position) if position.card > 10 else st.strategies.closest(position)


def looking(position):
    def worth(after):
        return after.score + sum(sum(deadlines) for deadlines in after.deadlines)

    return max(range(4), key=lambda pile: worth(position.after(pile).settle()))


def listed(position):
    totals = [0.0] * 4
    for pile in range(4):
        totals[pile] += math.sqrt(max((*position.piles[pile], position.card)))
    totals[0], totals[3] = totals[3], totals[0]
    order = [*range(4)]
    order.sort(key=totals.__getitem__)
    return int(np.argmin(np.array(totals))) if position.card % 2 else order[1]


def depth_of(pile):
    return 0 if not pile else 1 + depth_of(pile[1:])


def recursive(position):
    return depth_of(position.piles[0]) % 4


def optional(position):
    best = tallest = None
    for pile, top in enumerate(position.tops):
        if not best or abs(top - position.card) < best[0]:
            best = abs(top - position.card), pile
        if len(position.piles[pile]) > 3:
            tallest = pile
    if tallest and position.card > 11:
        return tallest
    return best[1] if not tallest else 3 - best[1]


def assert_compiles(strategy, monkeypatch, games=200, **options):
    plain = st.simulate(strategy, games, compiled=False, **options).scores.tolist()
    monkeypatch.setattr("sirtommy_widget._simulation.players.GAMES_CHECKED", 0)
    monkeypatch.setattr("sirtommy_widget._simulation.players.deck_player", None)
    assert st.simulate(strategy, games, compiled=True, **options).scores.tolist() == plain


@pytest.mark.parametrize(
    "strategy",
    [
        keyed,
        generated,
        tabled,
        borrowed,
        looking,
        listed,
        recursive,
        optional,
        patient,
        st.strategies.random,
    ],
)
@pytest.mark.long
def test_a_style_compiles(strategy, monkeypatch):
    assert_compiles(strategy, monkeypatch)


@pytest.mark.parametrize(
    ("strategy", "options"),
    [
        (least_buried, {"first_deal": 2**64 - 200}),
        (partial(snug, penalty=2), {"rules": st.Rules(1, 3, 3)}),
        (nosy, {"rules": st.Rules(3, 9, 3)}),
        pytest.param(wilful, {"rules": st.Rules(3, 9, 3)}, marks=pytest.mark.slow),
        (snug, {"start": st.Game.from_position("2", ["3 9", "K"], card="7")}),
        pytest.param(champion, {"start": problem()}, marks=pytest.mark.slow),
    ],
)
@pytest.mark.long
def test_other_rules_and_starts_compile(strategy, options, monkeypatch):
    assert_compiles(strategy, monkeypatch, **options)


@pytest.mark.slow
@pytest.mark.parametrize("index", range(14))
def test_each_outside_sample_compiles(index, monkeypatch):
    samples = runpy.run_path(outside_path("student_strategies.py"))["ALL"]
    assert_compiles(list(samples.values())[index], monkeypatch)


@pytest.mark.long
def test_a_sweep_compiles_once_and_a_changed_global_again(monkeypatch):
    st.simulate(snug, 1, compiled=True)
    before = loop._compiled.cache_info().misses
    sweep = st.compare({n: partial(snug, penalty=n) for n in (1, 2, 8)}, 500, compiled=True)
    assert loop._compiled.cache_info().misses == before
    assert sweep[8].wins == st.simulate(partial(snug, penalty=8), 500).wins > sweep[1].wins

    def homely(position):
        return HOMES.get(position.card, 0)

    first = st.simulate(homely, 50, compiled=True).mean_score
    monkeypatch.setitem(HOMES, 13, 3)
    assert first != st.simulate(homely, 50, compiled=True).mean_score


@st.every_move
def weighed(shift, position, pair=(1, 1), table=None):
    if not position.card:
        return "draw" if position.stock_size else position.legal_moves[0]
    return int(shift + pair[position.card % 2] * table[position.card]) % 4


@pytest.mark.long
def test_a_sweep_over_tuples_and_arrays_compiles_once_and_is_checked_once(monkeypatch):
    sweep = [partial(weighed, n, pair=(n, 0.5), table=np.arange(14) * n) for n in (1, 2, 3)]
    expected = [st.simulate(each, 200).scores.tolist() for each in sweep]
    st.simulate(sweep[0], 200, compiled=True)
    before, replayed, play = loop._compiled.cache_info().misses, [], Player._plain_outcomes
    monkeypatch.setattr(
        Player,
        "_plain_outcomes",
        lambda self, deals: replayed.append(len(deals)) or play(self, deals),
    )
    assert [st.simulate(each, 200, compiled=True).scores.tolist() for each in sweep] == expected
    assert (loop._compiled.cache_info().misses, replayed) == (before, [1, 1, 1])


@pytest.mark.long
def test_a_strategy_that_writes_to_its_array_is_refused():
    def counting(position, seen):
        seen[position.card] += 1
        return seen[position.card] % 4

    with pytest.raises(ValueError, match=r"(?s)seen\[position.card\] \+= 1.*local variables"):
        st.simulate(partial(counting, seen=np.zeros(14, int)), 5, compiled=True)


def remembering(position):
    SEEN.append(position.card)
    return 0


def halving(position):
    costs = [0] * 4
    costs[position.card % 4] = 0.5
    return costs.index(max(costs))


@pytest.mark.parametrize(
    ("strategy", "line", "advice"),
    [
        (lambda p: random.randrange(4), "random.randrange", "st.strategies.random"),
        (lambda p: int(Fraction(p.card, 4)), "Fraction", "Fraction does not compile"),
        (lambda p: Counter(p.tops)[0] % 4, "Counter", "Counter does not compile"),
        (lambda p: p.rules.piles - 1, "p.rules", "A position has card"),
        (lambda p: len(p.after(0).draws()) % 4, "draws", "position.unseen"),
        (remembering, "SEEN.append", "local variables"),
        (halving, "= 0.5", r"\[0.0\] \* 4"),
    ],
)
def test_what_cannot_compile_is_refused_with_its_line_and_a_way_to_write_it(strategy, line, advice):
    with pytest.raises(ValueError, match=rf"line \d+: .*{line}.*\n.*{advice}"):
        st.simulate(strategy, 20, compiled=True)


def test_what_might_differ_is_played_plainly_with_a_warning():
    def unordered(position):
        return list({position.card % 4, 3})[0]  # noqa: RUF015

    with pytest.warns(UserWarning, match="runs as plain Python.*\n.*another order"):
        results = st.simulate(unordered, 20, compiled=True)
    assert results.mean_score == st.simulate(unordered, 20).mean_score


def test_a_comparison_compiles_those_that_it_can():
    with pytest.warns(UserWarning, match="remembering runs as plain Python"):
        assert st.compare([remembering, closest], 100, compiled=True)["closest"].wins == 5


@pytest.mark.parametrize(
    ("strategy", "is_told"), [(snug, True), (remembering, False), (patient, False)]
)
def test_a_slow_run_says_so_if_compiling_would_help(strategy, is_told, monkeypatch, capsys):
    monkeypatch.setattr(
        "sirtommy_widget._simulation.batches.perf_counter", iter(range(0, 999, 9)).__next__
    )
    monkeypatch.setattr("sirtommy_widget._simulation.players._compiled_before", set())
    st.simulate(strategy, 50)
    assert ("Add compiled=True" in capsys.readouterr().out) == is_told


def test_the_champion_compiles_for_a_few_hundred_games_but_not_for_as_many_endings(monkeypatch):
    def compiling(start, progress):
        raise ZeroDivisionError

    monkeypatch.setattr(jit, "champions_loop", compiling)
    monkeypatch.setattr("sirtommy_widget._simulation.players._compiled_before", set())
    assert st.simulate(champion, 300, start=problem()).games == 300
    with pytest.raises(ZeroDivisionError):
        st.simulate(champion, 300)

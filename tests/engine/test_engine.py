"""Ties the tuned code to the readable rules."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._engine import deadlock
from sirtommy_widget._engine.deadlock import is_deadlocked
from sirtommy_widget._engine.features import ROWS, features
from sirtommy_widget._engine.network import activations, champion_network, evaluate, load_network
from sirtommy_widget._engine.options import reach
from sirtommy_widget._engine.state import CARD, state_of
from sirtommy_widget._rules.position import first_safe_build
from sirtommy_widget.strategies import patient
from tests.brute_force import blind_chance
from tests.support import ROOT, games, tiny_rules

standard_games = games(hs.just(st.Rules()))


def options_by_the_rules(position):
    while move := first_safe_build(position):
        position = position.after(move)
    found = set() if position.card else {tuple(sorted(position.piles))}
    for move in position.legal_moves:
        if move.kind != "draw":
            found |= options_by_the_rules(position.after(move))
    return found


def piles_of(state):
    heights = state[32 : 32 + state[3]]
    return tuple(sorted(tuple(state[41 + 53 * p : 41 + 53 * p + n]) for p, n in enumerate(heights)))


@given(games())
def test_the_engine_reaches_the_options_that_the_rules_allow(game):
    states = reach(state_of(game.position), True)[0]
    options = {piles_of(state) for state in states if not state[CARD]}
    assert options == options_by_the_rules(game.position)


@given(games(tiny_rules))
def test_a_deadlock_is_found_just_when_no_order_can_win(game):
    assert is_deadlocked(state_of(game.position)) == (blind_chance(game.position) == 0)


def test_lifting_harmless_cards_first_changes_no_verdict(monkeypatch):
    late = [st.Game(deal).finish(patient, lambda p: p.stock_size == 20) for deal in range(150)]
    states = [state_of(game.position) for game in late]
    monkeypatch.setattr(deadlock, "POSITIONS_SEARCHED", 10**9)
    verdicts = list(map(deadlock._search, states))
    monkeypatch.setattr(deadlock, "_lift_harmless_cards", lambda state: None)
    assert verdicts == list(map(deadlock._search, states))
    assert 15 < sum(verdicts) < 135


@given(standard_games)
def test_features_ignore_the_order_of_the_piles(game):
    position = game.position
    mirrored = position._replace(piles=position.piles[::-1], tops=position.tops[::-1])
    rows = sorted(features(state_of(position)))
    assert rows == sorted(features(state_of(mirrored)))
    assert rows[-1] < ROWS


def test_both_forms_of_the_network_agree_to_the_last_bit():
    network = champion_network()
    for deal in range(5):
        game = st.Game(deal).finish(st.strategies.closest, until=lambda p: p.stock_size == 20)
        state = state_of(game.position)
        assert np.array_equal(
            evaluate(network, [state])[0], activations(network, features(state))[2]
        )


def test_the_weights_are_small():
    assert (ROOT / "sirtommy_widget/_assets/champion.npz").stat().st_size < 3_000_000


@pytest.mark.slow
def test_refining_goes_on_from_saved_weights(tmp_path):
    shipped = ROOT / "sirtommy_widget/_assets/champion.npz"
    command = [sys.executable, "-m", "sirtommy_widget._training", tmp_path / "a", "--games=500"]
    curve = subprocess.check_output([*command, "--checking-games=200", "--refine", shipped])
    assert float(curve.split(b",")[-1]) > 0.7
    assert not np.array_equal(load_network(tmp_path / "a").table, champion_network().table)


def test_the_training_command_learns_and_repeats_itself(tmp_path):
    command = [sys.executable, "-m", "sirtommy_widget._training", "--games=4000"]
    runs = [
        subprocess.Popen(
            [*command, "--checking-games=100", tmp_path / name], stdout=subprocess.PIPE
        )
        for name in "ab"
    ]
    curves = [run.communicate()[0].split() for run in runs]
    assert float(curves[0][-1].split(b",")[2]) > 0.05
    assert np.array_equal(load_network(tmp_path / "a").table, load_network(tmp_path / "b").table)

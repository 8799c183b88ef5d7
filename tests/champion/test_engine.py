"""Ties the tuned code to the readable rules."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given

import sirtommy_widget as st
from sirtommy_widget._core.position import first_safe_build
from sirtommy_widget._players.champion import endings
from sirtommy_widget._players.champion.endings import is_deadlocked
from sirtommy_widget._players.champion.features import ROWS, loose_slots, sharpen
from sirtommy_widget._players.champion.network import (
    _evaluate_in_loops,
    champion_correction,
    champion_networks,
    corrected,
    evaluate,
    load_networks,
    rows_of,
    sigmoid,
)
from sirtommy_widget._players.champion.state import CARD, base, reach, state_of
from sirtommy_widget.strategies import patient
from tests.brute_force import blind_chance
from tests.support import ROOT, games, tiny_rules
from tools.training import fitted_correction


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


@pytest.mark.long
def test_lifting_harmless_cards_first_changes_no_verdict(monkeypatch):
    late = [st.Game(deal).finish(patient, lambda p: p.stock_size == 20) for deal in range(150)]
    states = [state_of(game.position) for game in late]
    monkeypatch.setattr(endings, "POSITIONS_SEARCHED", 10**9)
    verdicts = list(map(endings._search, states))
    monkeypatch.setattr(endings, "_lift_harmless_cards", lambda state: None)
    assert verdicts == list(map(endings._search, states))
    assert 15 < sum(verdicts) < 135


def sharpened(position):
    state = state_of(position._replace(card=0))
    slots = loose_slots(state)
    return (state, slots) if sharpen(state, slots) else None


@pytest.mark.long
def test_loose_slots_end_at_the_deadlines_and_sharp_ones_never_rule_out_a_win():
    for deal in range(40):
        game = st.Game(deal)
        moves = st.solve(game).moves
        for move in moves:
            game.push(move)
        for at in range(20, len(moves), 9):
            game.seek(at)
            if game.card:
                continue
            state, slots = sharpened(game.position)
            loose = loose_slots(state)
            for pile, deadlines in enumerate(game.position.deadlines):
                for place, deadline in enumerate(deadlines, base(pile) + 1):
                    assert (loose[state[place]] >> loose[place] & 15).bit_length() == deadline
                    mask = slots[state[place]] >> slots[place] & 15
                    card = game.piles[pile][place - base(pile) - 1]
                    assert mask >> slot_taken(game, card) & 1


def slot_taken(game, card):
    """Foundations fill from the left, so a card's foundation at the end is its slot."""
    won = game.copy()
    won.seek(len(won._store.history.line))
    return next(index for index, cards in enumerate(won.foundations) if card in cards)


def test_features_ignore_the_order_of_the_piles():
    for deal in range(30):
        position = st.Game(deal).finish(patient, lambda p: p.stock_size == 35).position.after(0)
        mirrored = position._replace(piles=position.piles[::-1], tops=position.tops[::-1])
        rows = [sorted(rows_of(state_of(each), True)) for each in (position, mirrored)]
        assert rows[0] == rows[1]
        assert max(rows[0], default=0) < ROWS


@pytest.mark.parametrize("aim", ["wins", "cards"])
def test_both_forms_of_a_network_agree_to_the_last_bit(aim):
    network = getattr(champion_networks(), aim)
    games = [st.Game(deal).finish(patient, lambda p: p.stock_size == 30) for deal in range(4)]
    states = [state_of(game.position.after(0)) for game in games]
    logits = evaluate(network, states, aim == "wins")
    assert np.array_equal(logits, _evaluate_in_loops(network, states, aim == "wins"))
    assert len(set(logits)) > 1


def test_the_correction_keeps_the_order_of_chances():
    chances = np.linspace(0.001, 0.999, 200)
    for stock in range(53):
        assert (np.diff(corrected(chances, stock, champion_correction())) > 0).all()


def test_a_fitted_correction_finds_the_true_chances():
    random = np.random.default_rng(1)
    truth = random.uniform(0.05, 0.95, 20_000)
    said = np.full((len(truth), 52), np.nan)
    said[:, 25] = truth**2  # too gloomy, with 26 cards in the stock
    won = random.random(len(truth)) < truth
    correction = fitted_correction(said, np.zeros(said.shape, bool), won)
    assert np.abs(corrected(said[:, 25], 26, correction) - truth).mean() < 0.015


def test_advice_gives_the_corrected_chance():
    position = st.Game.from_position(piles=["A 9 K", "A 7 Q", "A J", "5"]).position
    (logit,) = evaluate(champion_networks().wins, [state_of(position)], True)
    chance = st.advise(position)[0].chance
    expected = corrected(sigmoid(logit), position.stock_size, champion_correction())
    assert chance == pytest.approx(expected) != sigmoid(logit)


def test_the_weights_are_small():
    assert (ROOT / "sirtommy_widget/_assets/champion.npz").stat().st_size < 3_000_000


@pytest.mark.slow
def test_the_training_command_learns_and_repeats_itself(tmp_path):
    command = [sys.executable, "-m", "tools.train", "--games=1500", "--calibrating-games=0"]
    runs = [
        subprocess.Popen(
            [*command, "--checking-games=100", tmp_path / name], stdout=subprocess.PIPE
        )
        for name in "ab"
    ]
    curves = [run.communicate()[0].split() for run in runs]
    assert float(curves[0][-1].split(b",")[2]) > 0.2
    assert np.array_equal(*(load_networks(tmp_path / name).wins.table for name in "ab"))

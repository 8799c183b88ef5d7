"""One answer on every path."""

import multiprocessing
import os
import random
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, king_pile, least_buried
from tests.support import any_rules, snug


def scores(strategy, games=300, **options):
    return st.simulate(strategy, games, **options).scores.tolist()


def nosy(position, *, modulus=1009):
    """Its choice depends on everything that a compiled position offers."""
    mixed = position.card + position.stock_size * 3 + position.score * 5
    for index, pile in enumerate(position.piles):
        seen = [len(pile), position.buries(index), pile.count(5), sum(pile[1:-1]), sum(pile[-2:])]
        if pile:
            seen += [pile[-1], pile[0], max(pile), min(pile)]
        if not pile or position.card in pile or position.fits(position.tops[index] + 1):
            seen.append(7)
        for number in seen + list(pile) + list(position.foundations + position.unseen):
            mixed = (mixed * 31 + number) % modulus
    return mixed % len(position.piles), "why not"


def test_closest_has_its_known_totals():
    plain = st.simulate(closest, 10_000, compiled=False)
    assert (plain.wins, plain.scores.sum()) == (775, 382_413)
    million = st.simulate(closest, 1_000_000, jobs=2)
    assert (million.wins, million.scores.sum()) == (83_527, 38_318_276)


@given(any_rules, hs.integers(0, 2**64 - 3))
def test_the_plain_loop_plays_as_a_game_does(rules, first):
    stepped = [st.Game(first + n, rules=rules).finish(nosy).score for n in range(2)]
    assert scores(nosy, 2, first_deal=first, rules=rules) == stepped


@pytest.mark.parametrize(
    ("strategy", "options"),
    [
        (st.strategies.random, {}),
        (king_pile, {}),
        (least_buried, {"first_deal": 2**64 - 300}),
        (snug, {}),
        (partial(snug, penalty=2), {"rules": st.Rules(1, 3, 3), "deals": "all"}),
        (nosy, {"rules": st.Rules(3, 9, 3)}),
    ],
)
def test_the_compiled_loop_plays_as_the_plain_one(strategy, options, monkeypatch):
    plain = scores(strategy, compiled=False, **options)
    monkeypatch.setattr("sirtommy_widget._running.players.GAMES_CHECKED", 0)
    monkeypatch.setattr("sirtommy_widget._running.players.play_deck", None)
    assert scores(strategy, compiled=True, **options) == plain


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda p: p.after(0).card, "Unknown attribute 'after'"),
        (lambda p: 0 if p.piles[0] == () else 1, r"p.piles\[0\] == \(\)"),
        (lambda p: random.randrange(4), "plays deal .* differently"),
        (st.every_move(lambda p: p.legal_moves[0]), "decides every move"),
    ],
)
def test_what_cannot_compile_is_named(strategy, cause):
    with pytest.raises(ValueError, match=cause):
        st.simulate(strategy, 20, compiled=True)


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


def test_a_strategy_may_use_randomness():
    assert len(set(scores(lambda p: random.choice(range(4)), deals=[1] * 50))) > 1


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_keeps_the_games_played_and_leaves_no_worker(jobs, tmp_path):
    def watched(position):
        if position.stock_size == 51:
            with (tmp_path / "players").open("a") as file:
                print(os.getpid(), file=file)
        return closest(position)

    def interrupt_soon():
        while not (tmp_path / "players").exists() or (tmp_path / "players").stat().st_size < 9000:
            time.sleep(0.02)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt_soon, daemon=True).start()
    results = st.simulate(watched, 300_000, jobs=jobs)
    assert results.partial
    assert "interrupted" in repr(results)
    assert np.array_equal(results.scores, st.simulate(closest, results.games).scores)
    for worker in set(map(int, (tmp_path / "players").read_text().split())) - {os.getpid()}:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)

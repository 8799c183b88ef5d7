"""A rating plays its best turn, and plays alike wherever a strategy can."""

import math
import pickle
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import sirtommy_widget as st
from tests.simulation.test_styles import assert_compiles
from tests.support import problem


@st.rating
def tidy(position, card=5, gap=2, burial=1):
    """The first three counts of the scorecard."""
    points = 0
    for pile in position.piles:
        for at, rank in enumerate(pile):
            points += card + gap * max(0, (pile[at - 1] if at else 14) - rank - 1)
            points += burial * sum(rank - under for under in pile[:at] if under < rank)
    return -points


@st.rating
def prying(position):
    """Its number depends on the pile that each card is in, and on each rank's deadlines."""
    mixed = position.score
    for pile in range(len(position.piles)):
        for rank in range(1, len(position.unseen), 2):
            mixed = (mixed * 31 + position.deadline_for(rank, pile)) % 1009
    return mixed % 5 - len(position.piles[0]), f"mixed to {mixed}"


@st.every_move
def by_turns(position):
    """Its choice depends on all that `turns` and `locked` give."""
    mixed = 0
    for moves, end in position.turns():
        for move in moves:
            mixed = mixed * 3 % 1009 + len(move.kind) + (0 if move.pile is None else move.pile)
        mixed += end.locked + end.tops[0] + end.foundations[0]
    return position.legal_moves[mixed % len(position.legal_moves)]


def test_a_rating_plays_its_highest_turn_and_gives_that_turns_reason():
    game = st.Game.from_position(piles=["K", "8", "Q", "J"], card="7")
    step = game.step(st.rating(lambda p: (len(p.piles[2]), f"{p.tops}")))
    assert (step.moves, step.reason) == ((st.Move("place", 2),), "(13, 8, 7, 11)")


def test_a_rating_locks_the_game_only_if_every_turn_does():
    reckless, forced = st.rating(lambda position: position.locked), 0
    for deal in range(1, 6):
        game = st.Game(deal)
        while not game.position.locked and game.stock_size:
            game.draw()
            turns = game.position.turns()
            game.step(reckless)
            assert game.position.locked == all(end.locked for _, end in turns)
        forced += game.position.locked
    assert forced


def test_a_rating_takes_a_win_however_it_rates_it():
    rules, perverse = st.Rules(3, 5, 2), st.rating(lambda position: -position.score)
    tempted = 0
    for deal in range(1, 200):
        game = st.Game(deal, rules=rules).finish(perverse, until=lambda p: not p.stock_size)
        ends = {end.status for _, end in game.position.turns() if not end.locked}
        assert (game.finish(perverse).status == "won") == ("won" in ends)
        tempted += len(ends) > 1
    assert tempted


@pytest.mark.parametrize("kind", [Fraction, np.float32, np.int8, np.array, bool])
def test_any_kind_of_number_will_do(kind):
    game = st.Game.from_position(piles=["K", "8", "Q", "J"], card="7")
    assert game.step(st.rating(lambda p: kind(p.tops[3] == 7))).moves == (st.Move("place", 3),)


@pytest.mark.parametrize("answer", [None, "3", math.nan, (1, 2), np.ones(2), 1j])
def test_what_is_not_a_number_is_refused_and_changes_nothing(answer):
    game, vague = st.Game(7), st.rating(lambda position: answer)
    with pytest.raises(ValueError, match="must return one number"):
        game.step(vague)
    assert game.moves == ()
    with pytest.raises(ValueError, match="must return one number") as caught:
        st.simulate(vague, 1)
    assert "from_record" in caught.value.__notes__[-1]


def test_the_line_in_a_ratings_error_raises_it_again():
    @st.rating
    def room(position):
        return 1 / position.tops.count(0) - position.tops[0]

    for run in (lambda: st.Game(1).finish(room), lambda: st.simulate(room, 3, compiled=False)):
        with pytest.raises(ZeroDivisionError) as error:
            run()
        with pytest.raises(ZeroDivisionError):
            eval(error.value.__notes__[-1].splitlines()[-1], {"st": st, "room": room})


def test_a_run_plays_as_a_game_does_and_survives_a_pickle():
    mine = partial(tidy, gap=3)
    results = pickle.loads(pickle.dumps(st.compare([mine, st.strategies.closest], 4)))[
        "tidy(gap=3)"
    ]
    assert results.scores.tolist() == [st.Game(deal).finish(mine).score for deal in range(1, 5)]
    assert results.game(2).moves == st.Game(2).finish(mine).moves


def test_a_marked_class_and_a_function_marked_again_are_ratings():
    @st.rating
    class Tidy:
        def __call__(self, position):
            return tidy(position)

    expected = st.Game(3).finish(tidy).moves
    for rating in (Tidy(), st.rating(st.every_move(tidy))):
        assert st.Game(3).finish(rating).moves == expected


@pytest.mark.slow
def test_a_rating_is_diagnosed_and_races():
    wins = st.simulate(tidy, 2).wins
    assert st.diagnose(tidy, 2).wins == wins
    (place,) = st.tournament({"Ann": tidy}, 2, first_deal=1).standings
    assert place.cards == st.simulate(tidy, 2).scores.sum()


@pytest.mark.long
def test_a_compiled_rating_plays_alike(monkeypatch):
    assert_compiles(prying, monkeypatch, 60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "options"),
    [
        (st.strategies.scorecard, {}),
        (prying, {"start": problem()}),
        (by_turns, {"rules": st.Rules(3, 6, 3)}),
        (by_turns, {"rules": st.Rules(2, 4, 4)}),
    ],
)
def test_turns_compile_under_other_rules_and_starts(strategy, options, monkeypatch):
    assert_compiles(strategy, monkeypatch, 100, **options)

import copy
import itertools
import math
import pickle
from fractions import Fraction

import pytest
from hypothesis import given

import sirtommy_widget as st
from tests.brute_force import blind_chance
from tests.support import games, problem, tiny_rules

FRESH = st.Game(1)


def test_the_next_card_shows_its_working():
    game = st.Game.starting_with("A K 2 9 A 3 7 Q A 6", seed=1)
    for _ in range(10):
        game.step(st.strategies.closest)
    answer = st.odds.next_fits(game.position)
    assert isinstance(answer, Fraction)
    assert answer == Fraction(4, 21)
    assert "8 of the 42 unseen cards: one ace, three 2s, four 4s" in answer._repr_html_()
    for same in (answer, copy.deepcopy(answer), pickle.loads(pickle.dumps(answer))):
        assert repr(same) == "8/42 = 4/21 ≈ 19.0%"
    assert (f"{answer:.0%}", answer < 0.2, 1 - answer) == ("19%", True, Fraction(17, 21))


def test_the_wait_for_an_ace_has_its_known_values():
    waits = st.odds.wait_distribution(FRESH, "A")
    assert st.odds.wait(FRESH, 1) == sum(n * p for n, p in waits.items()) == Fraction(53, 5)
    assert (sum(waits.values()), waits.median) == (1, 9)
    assert math.sqrt(sum(p * (n - 10.6) ** 2 for n, p in waits.items())) == pytest.approx(
        8.24, 1e-3
    )
    assert 1 - st.odds.within(FRESH, 1, 13) == Fraction(6327, 20825)
    assert 1 - st.odds.within(FRESH, 1, 20) == Fraction(7192, 54145)


def test_within_matches_counting_every_order():
    orders = list(itertools.permutations([8, 11, 12, 13]))
    for rank, cards in itertools.product([8, 5], range(7)):
        hits = sum(rank in order[:cards] for order in orders)
        assert st.odds.within(problem(), rank, cards) == Fraction(hits, 24)


@pytest.mark.parametrize(
    ("sizes", "chance"),
    [((1, 5, 1), "42/120"), ((1, 3, 2), "74/90"), ((1, 4, 2), "659/1260"), ((2, 4, 2), "823/840")],
)
def test_best_blind_play_has_its_known_values(sizes, chance):
    assert st.odds.win(st.Game(1, rules=st.Rules(*sizes))) == Fraction(chance)


@given(games(tiny_rules))
def test_best_blind_play_matches_brute_force(game):
    assert st.odds.win(game) == blind_chance(game.position)


@pytest.mark.long
def test_the_largest_promised_decks_are_taken():
    three = st.Game(1, rules=st.Rules(1, 3, 3))
    assert st.odds.win(three) == blind_chance(three.position)
    rules = st.Rules(2, 5, 2)
    simple = st.simulate(st.strategies.closest, deals="all", rules=rules).win_rate
    assert simple < st.odds.win(st.Game(1, rules=rules)) < 1


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: st.odds.win(FRESH), "use advise or simulate"),
        (lambda: st.odds.next_fits(st.Game.from_position("K K K Q", card="K")), "stock is empty"),
        (lambda: st.odds.wait(problem(), 5), "No 5s are left"),
        (lambda: st.odds.wait(FRESH, "Q♠"), "not a rank"),
        (lambda: st.odds.wait(FRESH, 14), "rank must"),
        (lambda: st.odds.within(FRESH, 1, -1), "cards must"),
        (lambda: st.odds.next_fits(7), "neither a Game nor a Position"),
    ],
)
def test_a_question_with_no_answer_gets_a_message(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()

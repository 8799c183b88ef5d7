import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from random import randrange

import numpy as np
import pytest
from hypothesis import given

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest
from tests.support import games, nosy, problem, wilful


def dicey(position):
    return (randrange(4) + np.random.randint(4)) % 4


def seldom_dicey(position):
    return random.randrange(4) if position.tops[0] == 13 == position.card else closest(position)


@pytest.mark.parametrize("strategy", [dicey, seldom_dicey])
@pytest.mark.long
def test_a_games_numbers_depend_only_on_the_seed_and_the_deal(strategy):
    def scores(games=60, **options):
        return st.simulate(strategy, games, **{"seed": 5} | options).scores.tolist()

    before = random.getstate(), np.random.get_state()[1].tolist()
    expected = scores()
    with ThreadPoolExecutor(3) as threads:
        assert scores(executor=threads) == scores(jobs=2) == expected != scores(seed=6)
    assert scores(20, first_deal=41) == expected[40:]
    results = st.simulate(strategy, 60, seed=5)
    assert [results.game(deal).score for deal in results.deals] == expected
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


def test_without_a_seed_random_seed_repeats_a_run():
    def draws():
        return st.sample(lambda ranks: random.random() - np.random.random(), 500).values.tolist()

    random.seed(1)
    first, second = draws(), draws()
    random.seed(1)
    assert draws() == first != second
    assert len(set(first)) == 500


def test_every_order_from_a_start_gives_the_exact_odds():
    assert st.simulate(champion, deals="all", start=problem()).win_rate == Fraction(10, 24)
    game = st.Game(3).finish(closest, until=lambda position: position.stock_size == 6)
    fits = st.chance(lambda ranks: game.position.fits(ranks[0]), deals="all", start=game.position)
    assert fits.estimate == st.odds.next_fits(game)


def test_a_start_is_reshuffled_by_the_deal_and_never_by_its_real_order():
    one, other = (st.Game.from_position("2", ["9 5"], "K", seed=seed) for seed in (1, 2))
    runs = [st.simulate(closest, 50, start=start) for start in (one, other, one.position)]
    assert len({tuple(run.scores) for run in runs}) == 1 < len(set(runs[0].scores))
    assert st.sample(len, 3, start=one).mean == one.stock_size == 47
    assert one.moves == ()


@given(games())
def test_a_run_from_any_start_counts_the_games_that_it_reopens(game):
    assert st.Game.from_position(game.position).position.unseen == game.position.unseen
    for strategy in (nosy, wilful):
        results = st.simulate(strategy, 2, start=game)
        assert [results.game(deal).score for deal in (1, 2)] == results.scores.tolist()


def test_a_position_makes_a_game():
    assert st.Game.from_position(problem().position).position == problem().position
    with pytest.raises(ValueError, match="Give it alone"):
        st.Game.from_position(problem().position, card="K")


def test_games_beside_deals_gets_a_warning():
    with pytest.warns(UserWarning, match="no effect: games and first_deal"):
        assert st.simulate(closest, 500, first_deal=2, deals=[3]).games == 1


def test_a_class_can_decide_every_move():
    @st.every_move
    class Eager:
        def __call__(self, position):
            return position.legal_moves[0]

    class AlsoEager:
        @st.every_move
        def __call__(self, position):
            return position.legal_moves[0]

    assert isinstance(Eager(), Eager)
    expected = st.Game(1).finish(lambda position: 0).score
    assert [st.simulate(each(), 1).mean_score for each in (Eager, AlsoEager)] == [expected] * 2


def test_other_empty_piles_are_no_difference():
    def mirrored(position):
        return 3 - closest(position._replace(tops=position.tops[::-1]))

    game = st.compare([closest, lambda p: 3 if p.card == 13 else mirrored(p)], 9).first_difference()
    assert game.position.card == 13

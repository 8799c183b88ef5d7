from operator import mul

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.support import problem


@pytest.mark.long
def test_the_causes_are_the_costly_moves_of_the_reviews():
    diagnosis = st.diagnose(closest, 6)
    losses = [cause.loss for cause in diagnosis.causes]
    assert losses == sorted(losses, reverse=True)
    reviews = [st.review(st.Game(deal).finish(closest), seconds=0) for deal in range(1, 7)]
    costly = [mistake.loss for review in reviews for mistake in review.mistakes]
    milder = sum(cause.count for cause in diagnosis.causes) - len(costly)
    assert 0.02 * milder <= 6 * sum(losses) - sum(costly) + 1e-9 <= 0.05 * milder + 2e-9
    for cause in diagnosis.causes:
        (option,) = (
            each for each in st.advise(cause.game) if each.moves[:1] == (cause.example.move,)
        )
        assert option.reason == cause.example.reason


@pytest.mark.long
def test_a_loss_is_exact_where_the_odds_are():
    diagnosis = st.diagnose(lambda position: 0, deals="all", start=problem())
    assert sum(cause.loss for cause in diagnosis.causes) == pytest.approx(10 / 24)
    assert (diagnosis.wins, diagnosis.causes[0].game.position) == (0, problem().position)


def test_rules_that_the_champion_does_not_know_are_refused():
    with pytest.raises(ValueError, match=r"Rules\(piles=3"):
        st.diagnose(closest, rules=st.Rules(3))


@pytest.mark.long
def test_played_games_are_diagnosed_as_their_strategy_is():
    games = [st.Game(deal).finish(closest) for deal in (1, 2, 3)]
    played, asked = st.diagnose(iter(games)), st.diagnose(closest, 3)
    assert played.causes == asked.causes != ()
    assert played.accuracies == tuple(st.review(game, 0).accuracy for game in games)
    assert (played.games, played.wins) == (3, sum(game.status == "won" for game in games))
    assert repr(played).startswith("Games won: ")
    assert played.plot().axes


def test_one_game_is_diagnosed_up_to_where_it_stands():
    game = problem()
    game.place(0)
    assert st.diagnose(game).causes[0].loss == pytest.approx(10 / 24)
    game.seek(0)
    assert "no move that the champion finds costly" in repr(st.diagnose(game))


@pytest.mark.parametrize(
    ("games", "options", "complaint"),
    [
        ([], {}, "no games"),
        ([st.Game(1), "STMY1"], {}, "Item 1 is 'STMY1', not a Game"),
        ([st.Game(1)], {"seed": 1, "deals": [2]}, "leave out deals and seed"),
        ([st.Game(1, rules=st.Rules(3))], {}, "only the standard rules"),
    ],
)
def test_what_is_no_list_of_games_is_refused(games, options, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        st.diagnose(games, **options)


@pytest.mark.long
def test_the_positions_are_the_costliest_moves_with_the_strategy_beside_the_champion():
    positions = st.diagnose(closest, 3).positions
    reviews = [st.review(st.Game(deal).finish(closest), seconds=0) for deal in (1, 2, 3)]
    losses = sorted((each.loss for review in reviews for each in review.mistakes), reverse=True)
    assert [each.mistake.loss for each in positions[:4]] == losses[:4]
    worst = positions[0]
    frame = worst.advice.to_frame()
    assert frame.chance.max() - frame.chance[frame.chosen].item() == pytest.approx(losses[0])
    assert "✓" in repr(worst)
    assert "<svg" in worst._repr_html_()


def test_a_position_shows_the_strategy_as_it_played_then():
    weights = [1, 0, 0, 0]
    rate = st.rating(lambda it: sum(map(mul, weights, map(len, it.piles))))
    only = st.diagnose(rate, 1).positions[0]
    before = repr(only)
    weights.reverse()
    assert repr(only) == before


def test_a_position_that_many_games_meet_is_listed_once():
    (only,) = st.diagnose(lambda position: 0, 4, start=problem()).positions
    assert only.game.position == problem().position

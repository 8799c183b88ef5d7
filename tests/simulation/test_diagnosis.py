import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.support import problem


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


def test_a_loss_is_exact_where_the_odds_are():
    diagnosis = st.diagnose(lambda position: 0, deals="all", start=problem())
    assert sum(cause.loss for cause in diagnosis.causes) == pytest.approx(10 / 24)
    assert (diagnosis.wins, diagnosis.causes[0].game.position) == (0, problem().position)


def test_rules_that_the_champion_does_not_know_are_refused():
    with pytest.raises(ValueError, match=r"Rules\(piles=3"):
        st.diagnose(closest, rules=st.Rules(3))

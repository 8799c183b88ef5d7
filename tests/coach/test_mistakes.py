from statistics import mean

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest, patient


def test_a_mistake_is_a_single_move_and_its_loss_is_what_advice_says_there():
    game = st.Game(4).finish(champion, until=lambda p: p.stock_size == 22).finish(closest)
    story, moves = st.review(game, 0), game.moves
    losses = [mistake.loss for mistake in story.mistakes]
    assert losses == sorted(losses, reverse=True) != []
    for mistake in story.mistakes:
        game.seek(mistake.at)
        options = {(option.moves or [st.Move("draw")])[0]: option for option in st.advise(game)}
        assert mistake.move == moves[mistake.at] != mistake.better
        played = options[mistake.move]
        assert mistake.loss == pytest.approx(st.advise(game)[0].chance - played.chance)
        assert options[mistake.better].chance >= mistake.chance - mistake.loss / 2
        assert mistake.reason == played.reason
    assert repr(story).startswith("The worst move was")


def test_the_worst_of_several_mistakes_comes_first():
    stories = [st.review(st.Game(deal).finish(closest), 0) for deal in range(1, 8)]
    losses = [[mistake.loss for mistake in story.mistakes] for story in stories]
    assert losses == [sorted(each, reverse=True) for each in losses]
    assert max(map(len, losses)) > 2


@pytest.mark.long
def test_accuracy_ranks_the_ladder():
    scores = [
        [st.review(st.Game(deal).finish(player), 0).accuracy for deal in range(100, 100 + games)]
        for player, games in (
            (st.strategies.random, 20),
            (closest, 20),
            (patient, 20),
            (champion, 4),
        )
    ]
    assert [mean(each) for each in scores] == sorted(mean(each) for each in scores)
    assert (mean(scores[0]) < 0.3, set(scores[3])) == (True, {1})


@pytest.mark.long
def test_moves_in_a_lost_game_neither_help_nor_hurt():
    lost = st.Game(7).finish(closest, until=lambda position: st.advise(position)[0].chance == 0)
    stories = [
        st.review(lost.copy().finish(player), 0) for player in (champion, st.strategies.random)
    ]
    assert stories[0].accuracy == stories[1].accuracy == st.review(lost, 0).accuracy < 1
    assert stories[0].mistakes == stories[1].mistakes

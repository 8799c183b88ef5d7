"""The method and the scorecard, and the page that teaches them."""

import re

import pytest

import sirtommy_widget as st
from benchmarks.playing_well import FIRST_DEAL, lanes, reader
from sirtommy_widget.strategies import nearest, scorecard
from tests.support import ROOT

PAGE = (ROOT / "docs/playing-well.md").read_text(encoding="utf-8")


def test_the_reason_shows_each_count_and_their_sum():
    position = st.Game.from_position("2", ["3 9 5 Q", "K Q", "6 6", "10"]).position
    # Gaps: 10 + 3, 0, 7 and 3. Burials: 5 + 1 + (8 + 2 + 6). Five unseen faces could get only 3.
    words = "cards 18 + gaps 23 + burials 22 − runs 6 − twins 1 + urgent 0 + faces 5 = 61"
    number, reason = scorecard(position)
    assert (number, str(reason)) == (-61, words)
    assert "urgent 4 " in str(scorecard(position._replace(foundations=(12, 0, 0, 0)))[1])


def test_a_reader_of_the_card_plays_as_nearest_does_while_the_game_can_be_won():
    for deal in range(1, 13):
        games = [st.Game(deal).finish(each, until=lambda p: p.locked) for each in (reader, nearest)]
        assert games[0].moves == games[1].moves


def test_the_example_on_the_card_is_what_the_method_does():
    position = st.Game.from_position("9", ["6 7 8", "5 7 9", "K J"], card="8").position
    ends = [position.after(pile) for pile in range(4)]
    assert [lanes(end.piles[pile])[-1] for pile, end in enumerate(ends)] == [1, 2, 4, 4]
    assert ([end.locked for end in ends], nearest(position)) == (
        [True, True, False, False],
        "place 2",
    )


def test_the_annotated_game_is_the_one_that_the_method_plays():
    assert st.Game(17).finish(nearest).status == "won"
    assert st.Game(17).finish(st.strategies.closest).status == "lost"
    rows = re.findall(r"^\| (\d+) \| (\w+) \| (.+?) \| (\d) \|", PAGE, re.M)
    assert len(rows) == 5
    for turn, card, piles, pile in rows:
        game = st.Game(17).finish(nearest, until=lambda p: p.stock_size == 52 - int(turn))  # noqa: B023
        shown = [" ".join(str(each)[:-1] for each in cards) or "–" for cards in game.piles]
        assert (str(game.card)[:-1], "<br>".join(shown)) == (card, piles)
        assert nearest(game.position) == f"place {pile}"


@pytest.mark.slow
def test_the_method_compiles_and_wins_55_games_in_100():
    results = st.simulate(nearest, 100_000, first_deal=FIRST_DEAL, compiled=True)
    assert results.interval[0] > 0.55


@pytest.mark.slow
def test_the_scorecard_wins_three_games_in_five():
    assert st.simulate(scorecard, 5000, first_deal=FIRST_DEAL).interval[0] > 0.6


def test_each_of_the_scorecards_points_is_a_keyword():
    position = st.Game.from_position("Q", ["3 9 5 Q", "K Q", "6 6", "10"]).position
    names = ("card", "gap", "burial", "run", "twin", "urgent", "face")
    alone = [scorecard(position, **{each: each == name for each in names})[0] for name in names]
    assert alone == [-9, -23, -22, 2, 1, -1, -4]

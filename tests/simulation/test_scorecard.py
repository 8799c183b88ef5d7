"""The scorecard, and the page that teaches it."""

import re

import pytest

import sirtommy_widget as st
from benchmarks.playing_well import FIRST_DEAL, price, reader
from sirtommy_widget.strategies import scorecard
from tests.support import ROOT

PAGE = (ROOT / "docs/playing-well.md").read_text(encoding="utf-8")


def test_the_reason_shows_each_count_and_their_sum():
    position = st.Game.from_position("2", ["3 9 5 Q", "K Q", "6 6", "10"]).position
    # Gaps: 10 + 3, 0, 7 and 3. Burials: 5 + 1 + (8 + 2 + 6). Five unseen faces could get only 3.
    words = "cards 18 + gaps 23 + burials 22 − runs 6 − twins 1 + urgent 0 + faces 5 = 61"
    number, reason = scorecard(position)
    assert (number, str(reason)) == (-61, words)
    assert "urgent 4 " in str(scorecard(position._replace(foundations=(12, 0, 0, 0)))[1])


def test_the_price_on_the_page_is_what_a_card_adds_to_the_first_five_counts():
    def five(position):
        counts = scorecard(position)[1].params
        return counts["total"] - counts["urgent"] - counts["faces"]

    game = st.Game(3)
    while game.stock_size:
        game.draw()
        before = game.position
        for number, pile in enumerate(before.piles):
            assert five(before.after(number)) - five(before) == price(pile, before.card)
        game.step(scorecard)


def test_the_annotated_game_is_the_one_that_the_steps_play():
    won = st.Game(11).finish(reader)
    assert won.status == "won" != st.Game(11).finish(st.strategies.closest).status
    assert won.record() in re.sub(r'"\s+"', "", PAGE)
    rows = re.findall(r"^\| (\d+) \| (\w+) \| (.+?\d\**) \|", PAGE, re.M)
    assert len(rows) == 8
    for turn, card, prices in rows:
        game = st.Game(11).finish(reader, until=lambda p: p.stock_size == 52 - int(turn))  # noqa: B023
        position, shown = game.position, []
        for number, pile in enumerate(position.piles):
            text = "locks" if position.after(number).locked else str(price(pile, position.card))
            shown.append(f"**{text}**" if reader(position) == f"place {number}" else text)
        assert (str(game.card)[:-1], ", ".join(shown).replace("-", "−")) == (card, prices)


@pytest.mark.slow
def test_the_scorecard_wins_three_games_in_five():
    assert st.simulate(scorecard, 5000, first_deal=FIRST_DEAL).interval[0] > 0.6

import pytest

import sirtommy_widget as st
from tests.support import problem

SMALL = st.Rules(1, 3, 2)


def test_named_suits_are_kept_and_other_cards_take_the_first_free():
    assert str(st.Game(deck="A 2 3 2C 3 A", rules=SMALL).deck) == "(A♣, 2♦, 3♣, 2♣, 3♦, A♦)"


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ("A 2 3 2 3", "Missing: A"),
        ("A 2 3 2 3 3", "too often: 3. Missing: A"),
        ("AC 2C 3C 2D 3D AC", "too often: A♣. Missing: A♦"),
        ("AC 2 3 2 3 AC", "too often: A♣"),
        ("A 2 3 2 3 4", "has no 4"),
        ("A 2 3 2 3 AS", "has no A♠"),
        ("A 2 3 2 3 X", "'X' is not a card"),
        (7, "not a list of cards"),
        ("A " * 100_000, "too long"),
    ],
    ids=range(9),
)
def test_a_wrong_deck_is_refused_with_the_cards_named(deck, cause):
    with pytest.raises(ValueError, match=cause):
        st.Game(deck=deck, rules=SMALL)


def test_a_deal_and_a_deck_together_are_refused():
    with pytest.raises(ValueError, match="not both"):
        st.Game(1, deck=st.Game(1).deck)


def test_starting_with_fixes_the_first_cards_and_seeds_the_rest():
    one, same, other = (st.Game.starting_with("A K 2 9", seed).deck for seed in (1, 1, 2))
    assert [card.rank for card in one[:4]] == [1, 13, 2, 9]
    assert one == same != other
    assert st.Game.starting_with("", 7).deck == st.Game(7).deck


def test_a_set_position_puts_the_other_cards_in_the_stock():
    game = problem()
    assert game.position.foundations == (7, 7, 13, 13)
    assert game.position.piles == ((9, 9), (11,), (12,), (8, 13, 10))
    assert sorted(card.rank for card in game.deck) == [8, 11, 12, 13]
    assert (game.deal, str(game.card)) == (None, "10♠")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"foundations": "2 2 2 2", "card": "A"}, "too often: A"),
        ({"foundations": "A A A A A"}, "5 foundations"),
        ({"piles": [""] * 5}, "Too many piles"),
        ({"piles": "9 9"}, "one entry a pile"),
        ({"card": "9 9"}, "not a card"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_a_wrong_position_is_refused(position, cause):
    with pytest.raises(ValueError, match=cause):
        st.Game.from_position(**position)

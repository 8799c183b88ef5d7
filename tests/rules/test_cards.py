import pytest

import sirtommy_widget as st


@pytest.mark.parametrize(
    ("text", "rank", "suit"),
    [
        ("TD", 10, "D"),
        ("10d", 10, "D"),
        (" 10♦\ufe0f ", 10, "D"),
        ("Д♥", 12, "H"),
        ("т♠", 1, "S"),
        ("К♧", 13, "C"),
        ("as", 1, "S"),
    ],
)
def test_cards_are_read_as_people_write_them(text, rank, suit):
    assert st.Card.parse(text) == st.Card(rank, suit)


@pytest.mark.parametrize("text", ["", "10", "14H", "QX", "Q♥ K♥", "0S", None, 5])
def test_what_is_not_one_card_is_refused(text):
    with pytest.raises(ValueError, match=r"not a card|no suit"):
        st.Card.parse(text)


def test_a_ten_is_always_shown_as_10():
    assert str(st.Card.parse("TD")) == "10♦"


def test_a_latin_t_among_cyrillic_letters_is_ambiguous():
    with pytest.raises(ValueError, match="ambiguous"):
        st.Game.starting_with("Д T 5")
    with pytest.raises(ValueError, match="ambiguous"):
        st.Game.from_position("", ["Д", "T"])


@pytest.mark.parametrize("sizes", [(0,), (9,), (4, 14), (4, 13, 5), (True,), (4.0,), ("4",)])
def test_rules_out_of_range_are_refused(sizes):
    with pytest.raises(ValueError, match="whole number from 1 to"):
        st.Rules(*sizes)

import random

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.deals import GOLDEN_GAMMA, mix
from tests.support import outside_data


def test_the_generator_gives_splitmix64s_known_first_output():
    assert mix(GOLDEN_GAMMA) == 0xE220A8397B1DCDAF


def test_deal_7_never_changes():
    assert " ".join(map(str, st.Game(7).deck[:8])) == "5♣ 2♣ 10♣ J♦ 8♦ 9♠ K♠ 5♥"


@pytest.mark.parametrize(
    ("number", "first_cards"),
    [  # one for each of PySolFC's ways to shuffle
        ("5", "A♥ 8♠ 2♦ Q♠ 4♣ 9♥ 2♠ 3♦ 5♣ A♠"),
        ("32002", "K♦ 4♦ 7♥ 4♠ 9♥ 6♦ 8♠ J♠ 7♦ 9♣"),
        ("98765432109876543210", "Q♦ K♥ 6♦ 8♦ 9♣ A♥ 9♠ J♦ J♣ 8♠"),
        ("ms32002", "K♠ 8♦ 2♠ 10♣ J♦ Q♣ 6♣ 9♦ A♥ J♥"),
        ("ms3000000001", "9♣ A♦ K♣ A♥ 5♣ 3♥ 2♦ 7♥ 5♥ 6♠"),
        ("ms5000000001", "10♦ J♦ 8♦ 9♣ 10♥ 2♦ 5♥ 2♣ 4♦ 10♠"),
    ],
)
def test_pysolfc_deals_never_change(number, first_cards):
    assert " ".join(map(str, st.Game(f"pysol:{number}").deck[:10])) == first_cards


def test_pysolfc_deals_come_out_card_for_card():
    data = outside_data("pysol-deals.json")
    for number, cards in data["deals"].items():
        assert st.Game(f"pysol:{number}").deck == tuple(map(st.Card.parse, cards.split()))
    for spelling, number in data["same_as"].items():
        assert st.Game(f"pysol:{spelling}").deal == f"pysol:{number}"
    for spelling in data["rejected"]:
        with pytest.raises(ValueError, match="deal"):
            st.Game(f"pysol:{spelling}")


@pytest.mark.parametrize(
    ("given", "deal"),
    [("7", 7), (" 1,000 ", 1000), ("#24", "pysol:24"), ("PySol:MS24", "pysol:24"), (0, 0)],
)
def test_deal_numbers_have_one_spelling(given, deal):
    assert st.Game(given).deal == deal


@pytest.mark.parametrize(
    "deal", [-1, 2**64, True, 7.0, "seven", "", "1,5", "9" * 5000, 10**5000], ids=type
)
def test_a_wrong_deal_number_is_refused(deal):
    with pytest.raises(ValueError, match="deal"):
        st.Game(deal)


def test_a_pysolfc_deal_needs_the_standard_deck():
    with pytest.raises(ValueError, match="52 cards"):
        st.Game("pysol:1", rules=st.Rules(ranks=5))


def test_a_random_deal_ignores_global_seeds():
    deals = set()
    for _ in range(5):
        random.seed(1)
        deals.add(st.Game().deal)
    assert len(deals) > 1

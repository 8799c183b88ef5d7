import random

import pytest

import sirtommy_widget as st
from sirtommy_widget._rules.deals import GOLDEN_GAMMA, mix
from tests.support import outside_data


def test_the_generator_gives_splitmix64s_known_first_output():
    assert mix(GOLDEN_GAMMA) == 0xE220A8397B1DCDAF


def test_deal_7_never_changes():
    assert " ".join(map(str, st.Game(7).deck[:8])) == "5♣ 2♣ 10♣ J♦ 8♦ 9♠ K♠ 5♥"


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

import pickle
import random
import statistics
from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

import numpy as np
import pytest

import sirtommy_widget as st
from sirtommy_widget._simulation.frequencies import summary_of

SMALL = st.Rules(2, 3, 2)


def first_ace(ranks):
    return ranks.index(1) + 1


def suit_and_face(cards):
    return cards[0].suit, cards[0].rank > 10


def test_the_statistics_agree_with_numpy_and_the_standard_library():
    source = random.Random(1)
    for size in range(2, 60):
        values = [source.choice([source.randrange(9), source.random()]) for _ in range(size)]
        found = summary_of(Counter(values))
        quartiles = np.percentile(values, [25, 50, 75], method="averaged_inverted_cdf")
        assert found.quartiles == pytest.approx(tuple(quartiles))
        assert found.quartiles[1] == statistics.median(values)
        assert found.deviation == pytest.approx(statistics.stdev(values))
        assert found.mean == pytest.approx(statistics.mean(values))


def test_the_exact_wait_for_an_ace_has_its_known_statistics():
    law = {wait: Fraction(comb(52 - wait, 3), comb(52, 4)) for wait in range(1, 50)}
    found = summary_of(law, is_whole_law=True)
    assert (found.quartiles, found.mean) == ((4, 9, 15), Fraction(53, 5))
    assert found.deviation**2 == pytest.approx(1696 / 25)


def test_a_sample_has_the_statistics_of_its_values():
    waits = st.sample(first_ace, 101)
    values = waits.values.tolist()
    assert list(waits.frequencies.items()) == sorted(Counter(values).items())
    assert waits.median == waits.quartiles[1] == statistics.median(values)
    assert waits.standard_deviation == pytest.approx(statistics.stdev(values))
    assert f"Median {waits.median};" in repr(waits)
    assert st.sample(first_ace, 1).standard_deviation is None
    every = st.sample(first_ace, deals="all", rules=SMALL)
    assert every.standard_deviation == pytest.approx(statistics.pstdev(every.values.tolist()))


def test_rounding_errors_do_not_split_a_value_in_two():
    tenths = st.sample(lambda ranks: ranks[0] / 10 + ranks[1] / 10).frequencies
    wholes = st.sample(lambda ranks: ranks[0] + ranks[1]).frequencies
    assert tenths == {total / 10: count for total, count in wholes.items()}


def test_cards_are_those_of_the_numbered_deal():
    def dealt(game):
        game.draw()
        return game.card

    found = st.sample(lambda cards: cards[0], 30, cards=True).values.tolist()
    assert found == [dealt(st.Game(deal)) for deal in range(1, 31)]
    start = st.Game(7)
    seen = dealt(start)
    rest = st.chance(
        lambda cards: seen not in cards and len(cards) == 51, 9, cards=True, start=start
    )
    assert rest.hits == 9


def test_every_order_with_suits_gives_exact_fractions():
    def event(cards):
        return cards[0].suit == "C" or cards[1].rank == 3

    deck = [st.Card(rank, suit) for rank in (1, 2, 3) for suit in "CD"]
    found = st.chance(event, cards=True, deals="all", rules=SMALL)
    assert found.estimate == Fraction(sum(map(event, permutations(deck))), 720)
    assert str(SMALL) in repr(found)
    with pytest.raises(ValueError, match="orders"):
        st.chance(event, cards=True, deals="all", rules=st.Rules(1, 3, 4))


def test_categories_are_counted_in_their_natural_order_where_the_condition_holds():
    def group(ranks):
        return "11 or later" if first_ace(ranks) > 10 else "2 to 10"

    found = st.sample(group, 200, given=lambda ranks: ranks[0] != 1)
    waits = st.sample(first_ace, 200).values
    late, early = int((waits > 10).sum()), int(((waits > 1) & (waits <= 10)).sum())
    assert list(found.frequencies.items()) == [("2 to 10", early), ("11 or later", late)]
    assert Counter(found.values) == found.frequencies
    with pytest.raises(TypeError, match="needs numbers"):
        _ = found.median


def test_a_category_that_comes_late_among_numbers_loses_none_of_them():
    found = st.sample(lambda ranks: "ace" if ranks[0] == 1 else ranks[0], 300).values.tolist()
    firsts = st.sample(lambda ranks: ranks[0], 300).values.tolist()
    assert found == ["ace" if rank == 1 else rank for rank in firsts]


def test_pairs_make_a_two_way_table_with_totals():
    pairs = st.sample(
        lambda cards: (cards[0].suit, cards[0].rank == 1), cards=True, deals="all", rules=SMALL
    )
    assert [line.split() for line in str(pairs.table()).splitlines()[1:]] == [
        ["True", "False", "Total"],
        ["C", "120", "240", "360"],
        ["D", "120", "240", "360"],
        ["Total", "240", "480", "720"],
    ]
    bars = pairs._chart().panels[0].series[0]
    assert bars.heights[1] == 2 * bars.heights[0] > 0


def test_pairs_of_cards_survive_a_pickle():
    before = st.sample(suit_and_face, 50, cards=True)
    after = pickle.loads(pickle.dumps(before))
    assert (after.values.tolist(), repr(after)) == (before.values.tolist(), repr(before))


@pytest.mark.slow
def test_workers_count_the_same_pairs():
    alone, shared = (st.sample(suit_and_face, 500, cards=True, jobs=jobs) for jobs in (1, 2))
    assert shared.values.tolist() == alone.values.tolist()


def test_slips_are_named():
    with pytest.raises(ValueError, match="a pair for some decks"):
        st.sample(lambda ranks: ranks[:2] if ranks[0] > 6 else 0)
    with pytest.raises(AttributeError) as caught:
        st.chance(lambda cards: cards[0].suit == "H")
    assert "cards=True" in caught.value.__notes__[0]

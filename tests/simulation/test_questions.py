from fractions import Fraction

import pytest

import sirtommy_widget as st


def first_ace(ranks):
    return ranks.index(1) + 1


def test_questions_are_asked_of_the_deals_that_the_table_plays():
    places = [first_ace([card.rank for card in st.Game(deal).deck]) for deal in range(1, 51)]
    assert list(st.sample(first_ace, 50).values) == places
    late = st.chance(lambda ranks: first_ace(ranks) > 20, 50, given=lambda ranks: ranks[0] != 1)
    assert (late.hits, late.trials) == (sum(p > 20 for p in places), sum(p > 1 for p in places))


def test_a_likely_slip_gets_a_tip_and_a_true_certainty_does_not():
    assert "an ace is 1" in repr(st.chance(lambda ranks: ranks[:2] == [1, 1], 20))
    assert "an ace is 1" in repr(st.chance(lambda ranks: "A" not in ranks, 20))
    assert "an ace is 1" not in repr(st.chance(lambda ranks: 1 in ranks, 20))


def test_every_order_gives_exact_answers():
    every = {"deals": "all", "rules": st.Rules(1, 4, 2)}
    second = st.chance(lambda ranks: ranks[1] == 1, given=lambda ranks: ranks[0] == 1, **every)
    assert (second.estimate, second.interval) == (Fraction(1, 7), None)
    assert st.sample(first_ace, **every).mean == Fraction(9, 3)


@pytest.mark.long
def test_results_split_by_the_place_of_the_first_ace(tmp_path):
    results = st.simulate(st.strategies.closest, 10_000)
    split = results.by(first_ace, bins=[5, 10, 20])
    counts = [(group.wins, group.games) for group in split.groups]
    assert counts == [(368, 3416), (239, 2394), (160, 2844), (8, 1346)]
    assert results.by(first_ace, bins=[0, 5, 10, 20, 52]).groups == split.groups
    assert [group.label for group in results.by(lambda r: r[0] == 1).groups] == ["False", "True"]
    split.plot().savefig(tmp_path / "split.png")
    with pytest.raises(ValueError, match="rising list"):
        results.by(first_ace, bins=[10, 5])


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: st.chance(lambda r: True, given=lambda r: r[0] == 14), "never held"),
        (lambda: st.chance(lambda r: None), "True or False"),
        (lambda: st.chance(first_ace), "use sample"),
        (lambda: st.sample(lambda r: r[:3]), "a number, a text"),
        (lambda: st.chance(lambda: True), r"def f\(ranks\)"),
        (lambda: st.chance(True), "needs a function"),
    ],
)
def test_a_question_that_cannot_be_answered_gets_a_plain_message(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask()

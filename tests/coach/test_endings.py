from fractions import Fraction
from functools import cache
from hashlib import sha256

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.game import game_of
from sirtommy_widget._players.coach.endings import all_endings
from sirtommy_widget._work.counting import Cells
from sirtommy_widget.strategies import closest

SIZES = (2, 3, 4)


@cache
def best_chance(needed, piles, card, hidden, is_known):
    """Try every legal move. The hidden cards come in this order if it is known, or else in any."""

    def then(needed, piles, card, hidden):
        return best_chance(tuple(sorted(needed)), tuple(sorted(piles)), card, hidden, is_known)

    def raised(rank):
        at = needed.index(rank)
        return (*needed[:at], rank + 1, *needed[at + 1 :])

    def chances():
        yield Fraction(set(needed) == {14})
        if card in needed:
            yield then(raised(card), piles, 0, hidden)
        for at, pile in enumerate(piles):
            others = piles[:at] + piles[at + 1 :]
            if pile and pile[-1] in needed:
                yield then(raised(pile[-1]), (*others, pile[:-1]), card, hidden)
            if card:
                yield then(needed, (*others, (*pile, card)), 0, hidden)
        if hidden and not card:
            nexts = hidden[:1] if is_known else hidden
            rests = {rank: tuple(it for it in hidden if it != rank) for rank in nexts}
            yield sum(then(needed, piles, *drawn) for drawn in rests.items()) / len(nexts)

    best = Fraction(0)
    for chance in chances():
        best = max(best, chance)
        if best == 1:
            break
    return best


def chance_in(position, hidden, *, is_known):
    needed = tuple(top + 1 for top in position.foundations)
    return best_chance(needed, position.piles, position.card, tuple(hidden), is_known)


def check_by_brute_force(seed, hidden):
    puzzle, ending = st.puzzle(seed, hidden=hidden), all_endings(hidden)[seed]
    for pile in range(4):
        placed = puzzle.game.position.after(pile)
        unseen = [rank for rank, count in enumerate(placed.unseen) if count]
        assert puzzle.chances[pile] == chance_in(placed, unseen, is_known=False)
        for order in ending.orders:
            assert ending.can_win(order, pile) == chance_in(placed, order, is_known=True)
    best_chance.cache_clear()


def test_the_brute_force_tells_blind_play_from_play_with_the_order_known():
    game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    assert chance_in(game.position, (8, 11, 12, 13), is_known=False) == Fraction(10, 24)
    assert chance_in(game.position, (8, 11, 12, 13), is_known=True) == 1


@pytest.mark.parametrize(("seed", "hidden"), [(0, 2), (1, 2), (77, 2), (5, 3), (4, 4)])
def test_an_ending_has_the_chances_that_brute_force_finds(seed, hidden):
    check_by_brute_force(seed, hidden)


@pytest.mark.slow
@pytest.mark.parametrize("hidden", SIZES)
def test_every_ending_has_the_chances_that_brute_force_finds(hidden):
    for seed in range(len(all_endings(hidden))):
        check_by_brute_force(seed, hidden)


@pytest.mark.parametrize("hidden", SIZES)
def test_each_ending_is_new_and_short_and_has_one_best_pile_and_another_with_a_chance(hidden):
    met, advice_right = set(), 0
    for puzzle in (st.puzzle(seed, hidden=hidden) for seed in range(120)):
        position, (*_, second, best) = puzzle.game.position, sorted(puzzle.chances.values())
        assert (position.stock_size, max(position.unseen)) == (hidden, 1)
        assert position.score >= 40
        assert {move.kind for move in position.legal_moves} == {"place"}
        assert 0 < second <= best - Fraction(1, 6)
        assert puzzle.chances[puzzle.best.pile] == best
        advice_right += closest(position) == puzzle.best.pile
        met.add((position.card, position.foundations, *sorted(position.piles)))
    assert (len(met), advice_right) == (120, 24)


def test_the_released_endings_keep_their_numbers():
    positions = [tuple(it.start.layout.position) for n in SIZES for it in all_endings(n)]
    assert sha256(repr(positions).encode()).hexdigest()[:12] == "fa215cc158de"


def test_a_cell_deals_its_order_after_its_placement():
    ending = all_endings(3)[0]
    assert ending.orders == sorted(set(ending.orders))
    assert len(ending.orders) == 6
    for row, order in enumerate(ending.orders):
        for pile in range(4):
            game = game_of(Cells(ending.start, "").dealt(6 * pile + row))
            assert game.position == ending.start.layout.position.after(pile)
            game, turned = st.Game.from_record(game.record()), []
            for _ in order:
                game.draw()
                turned.append(game.position.card)
                game.place(0)
            assert tuple(turned) == order


@pytest.mark.parametrize(
    ("language", "counted", "listed"),
    [
        (
            "en",
            "Pile 0 wins 3 of the 6 orders, so its chance is 1/2.",
            "The orders that it wins are 9–J–K",
        ),
        ("ru", "Стопка 0 выигрывает в 3 из 6 порядков", "Благоприятные порядки"),
    ],
)
def test_the_solution_counts_the_orders_and_a_nudge_counts_its_piles(language, counted, listed):
    st.set_language(language)
    variant = st.puzzle(5, hidden=3).for_student("Bo")
    assert counted in variant.solution
    assert listed in variant.solution
    assert "1/3" in variant.check(variant.choices[2]).text


@pytest.mark.long
def test_with_vary_each_student_is_marked_on_an_ending_of_their_own():
    first, second = (st.puzzle(seed, hidden=3, vary=True) for seed in (1, 2))
    names = [f"Student {letter}" for letter in "ABCDEFGHIJ"]
    variants = [first.for_student(name) for name in names]
    assert len({variant.game.position for variant in variants}) > 7
    for name, variant in zip(names, variants, strict=True):
        own = st.puzzle(variant.values["seed"], hidden=3)
        assert variant.game.position == own.game.position != second.for_student(name).game.position
        assert variant.choices.index(variant.answer) == own.best.pile
    sheet = st.Worksheet("Endings", [first, second])
    lines = [
        sheet.hand_in(name, [variant.answer, None])
        for name, variant in zip(names, variants, strict=True)
    ]
    assert sum(bool(it.right) for it in st.collect(lines, worksheet=sheet).answers) == 10


def test_with_vary_and_no_seed_a_student_keeps_their_ending_when_the_cell_is_run_again():
    one, other = (st.puzzle(hidden=2, vary=True) for _ in range(2))
    assert (one.id, one.for_student("Bo")) == (other.id, other.for_student("Bo"))


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"hidden": 5}, "from 2 to 4"),
        ({"hidden": 3, "level": "easy"}, "no theme or level"),
        ({"vary": True}, "Add hidden=2"),
        ({"hidden": 3, "vary": {"n": range(9)}}, "True or False"),
    ],
)
def test_arguments_that_name_no_ending_are_refused(arguments, told):
    with pytest.raises((ValueError, TypeError), match=told):
        st.puzzle(1, **arguments)

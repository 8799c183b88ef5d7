"""`locked`, `deadline_for` and `turns`, against plain searches on small decks."""

import itertools
import random

import pytest

import sirtommy_widget as st
from tests.brute_force import blind_chance
from tests.support import play_randomly

SMALL = [
    st.Rules(2, 4, 2),
    st.Rules(3, 3, 3),
    st.Rules(2, 3, 4),
    st.Rules(4, 5, 2),
    st.Rules(2, 6, 1),
]
TINY = [st.Rules(2, 3, 2), st.Rules(1, 3, 3)]


def positions(all_rules=SMALL, games=15):
    for rules, deal in itertools.product(all_rules, range(1, games + 1)):
        game, draw = st.Game(deal, rules=rules), random.Random(deal)
        while game.status == "playing":
            yield play_randomly(game, draw, 1).position


def can_stop_at(position):
    """No card waits, no safe card is down, and there is a card to draw or else no move."""
    is_safe = min(position.foundations) + 1 in position.tops
    return not (position.card or is_safe) and (position.stock_size or not position.legal_moves)


def every_order_of_moves(position):
    if can_stop_at(position):
        yield position
    afters = [position.after(move) for move in position.legal_moves if move.kind != "draw"]
    lowest = min(position.foundations)
    safe = [
        each
        for each in afters
        if each.foundations.count(lowest) < position.foundations.count(lowest)
    ]
    for after in safe or afters:
        yield from every_order_of_moves(after)


def outline(position):
    return tuple(sorted(position.piles))


def test_turns_are_each_position_that_any_order_of_moves_reaches_once():
    longest = 0
    for position in positions():
        turns = position.turns()
        expected = set(map(outline, every_order_of_moves(position)))
        assert sorted(outline(end) for _, end in turns) == sorted(expected)
        for moves, end in turns:
            played = position
            for move in moves:
                played = played.after(move)
            assert played == end
        longest = max(longest, len(turns))
    assert longest > 10


def test_the_best_turn_is_as_good_as_the_best_play():
    for position in positions(TINY):
        assert max(blind_chance(end) for _, end in position.turns()) == blind_chance(position)


def test_a_turn_with_billions_of_orders_is_listed():
    piles = ["K Q J 10 9 8 7 6 5 4 3 2"] * 3
    position = st.Game.from_position("A A A", piles).position
    assert len(position.turns()) == 15 * 14 * 13 // 6  # three heights from 0 to 12, in any order


def has_places_for_all(position, rank):
    deadlines = [
        deadline
        for pile, row in zip(position.piles, position.deadlines, strict=True)
        for card, deadline in zip(pile, row, strict=True)
        if card == rank
    ]
    up = sum(top >= rank for top in position.foundations)
    free = range(up + 1, position.rules.suits + 1)
    orders = itertools.permutations(free, len(deadlines))
    return any(all(map(int.__le__, places, deadlines)) for places in orders)


def test_locked_means_that_no_order_of_some_rank_meets_its_deadlines():
    answers = set()
    for position in positions([*SMALL, st.Rules()], 8):
        ranks = range(1, position.rules.ranks + 1)
        assert position.locked != all(has_places_for_all(position, rank) for rank in ranks)
        answers.add(position.locked)
    assert answers == {True, False}


def test_a_locked_game_cannot_be_won():
    locked = [position for position in positions(TINY) if position.locked]
    assert {blind_chance(position) for position in locked} == {0}


def test_deadline_for_foretells_the_deadline_that_the_card_gets():
    for position in positions(games=4):
        for pile in range(position.rules.piles) if position.card else ():
            expected = position.after(pile).deadlines[pile][-1]
            assert position.deadline_for(position.card, pile) == expected


@pytest.mark.parametrize(("rank", "pile"), [(5, 4), (5, -1), (5, None), ("Z", 0)])
def test_deadline_for_refuses_what_is_no_card_or_no_pile(rank, pile):
    with pytest.raises(st.SirTommyError):
        st.Game(1).position.deadline_for(rank, pile)

from fractions import Fraction

import pytest
from hypothesis import given

import sirtommy_widget as st
from tests.support import games, problem

EVERY_MOVE = [
    "draw",
    "build",
    *(f"{kind} {n}" for kind in ("place", "build") for n in range(-1, 9)),
]


@given(games())
def test_no_card_is_ever_lost_or_doubled(game):
    stock = game.deck[len(game.deck) - game.stock_size :]
    cards = [*stock, *sum(game.piles + game.foundations, ()), *filter(None, [game.card])]
    assert len(cards) == len(set(cards)) == game.rules.cards
    assert all(card.rank == n for cards in game.foundations for n, card in enumerate(cards, 1))


@given(games())
def test_exactly_the_listed_moves_are_legal_and_a_refusal_changes_nothing(game):
    for move in EVERY_MOVE:
        trial = game.copy()
        if move in map(str, game.legal_moves):
            trial.push(move)
            if move == "draw":
                assert trial.position in [after for _, after in game.position.draws()]
            else:
                assert trial.position == game.position.after(move)
        else:
            with pytest.raises(st.IllegalMove):
                trial.push(move)
            assert trial.record() == game.record()


@given(games())
def test_a_game_ends_only_when_no_move_is_left(game):
    needed = {len(cards) + 1 for cards in game.foundations}
    can_move = game.card or game.stock_size or any(p[-1].rank in needed for p in game.piles if p)
    ending = "won" if game.score == game.rules.cards else "lost"
    assert game.status == ("playing" if can_move else ending)


def test_a_top_may_go_up_while_a_card_waits_to_the_leftmost_foundation_it_fits():
    game = st.Game.from_position("2 4 4", ["5"], card="9")
    game.build(0)
    assert game.position.foundations == (2, 5, 4, 0)
    assert game.card.rank == 9


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("build", "The 10♠ fits no foundation: they need an 8."),
        ("draw", "The 10♠ is waiting"),
        ("place 4", "There is no pile 4. Choose 0, 1, 2 or 3."),
        ("place", "is not a move"),
        ("jump", "is not a move"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(st.IllegalMove, match=reason):
        problem().push(move)


@pytest.mark.parametrize("pile", [-1, 4, True, 1.0, "1", None])
def test_only_a_piles_number_is_a_pile(pile):
    with pytest.raises(st.IllegalMove, match="no pile"):
        problem().place(pile)


def test_a_position_looks_ahead():
    position = problem().position
    assert [position.buries(pile) for pile in range(4)] == [2, 0, 0, 1]
    assert [rank for rank in range(16) if position.fits(rank)] == [8]
    draws = position.after(2).draws()
    assert [(chance, after.card) for chance, after in draws] == [
        (Fraction(1, 4), rank) for rank in (8, 11, 12, 13)
    ]
    assert draws[0][1].settle().foundations == (12, 7, 13, 13)


def test_a_position_cannot_draw():
    with pytest.raises(st.IllegalMove, match="draws"):
        st.Game(1).position.after("draw")

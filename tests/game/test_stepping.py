import traceback
from functools import partial

import numpy as np
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.support import RECORDS, snug


def test_a_step_plays_one_card_and_reads_as_a_sentence():
    game = st.Game.starting_with("10D 9C 2 QH A", seed=1)
    steps = [game.step(lambda p: (1, "a hunch") if p.card == 12 else 2) for _ in range(5)]
    assert str(steps[1]) == "9♣ to pile 2, on the 10♦; buries nothing"
    assert str(steps[3]) == "Q♥ to empty pile 1 (a hunch)"
    assert str(steps[4]) == "A♣ and 2♣ go up"
    assert (steps[3].reason, steps[4].card) == ("a hunch", st.Card(1, "C"))
    assert list(map(str, steps[4].moves)) == ["draw", "build", "build 2"]


def test_finishing_is_stepping_to_the_end():
    game = st.Game(7).finish(closest)
    assert game.record() == RECORDS["lost"]["record"]
    assert (game.step(closest).moves, game.record()) == ((), RECORDS["lost"]["record"])
    assert "over" in str(game.step(closest))


def test_until_stops_at_each_new_king():
    game, stops = st.Game(7), []
    while game.finish(closest, until=lambda position: position.card == 13).card:
        stops.append(game.card)
    assert stops == [card for card in game.deck if card.rank == 13]


def test_holding_back_wins_what_sending_up_loses():
    @st.every_move
    def patient(position, rank):
        if not position.card:
            return "draw" if position.stock_size else "build 0"
        hold_back = position.card == rank and position.unseen[rank]
        return "build" if position.fits(position.card) and not hold_back else "place 0"

    game = st.Game(deck="A 2 3 2 3 A", rules=st.Rules(1, 3, 2))
    assert game.copy().finish(closest).status == "lost"
    assert game.finish(partial(patient, rank=3)).status == "won"


@pytest.mark.parametrize(
    ("strategy", "advice"),
    [
        (lambda p: None, "return missing"),
        (lambda p: st.Card(5, "C"), "is a card"),
        (lambda p: True, "truth value"),
        (lambda p: np.True_, "truth value"),
        (lambda p: 1.0, "a float"),
        (lambda p: 4, "count from 0"),
        (lambda p: -1, "count from 0"),
        (lambda p: "place 1", "every_move"),
        (2, r"f, not f\(\)"),
        (lambda: 0, "one argument"),
        (lambda card, piles: 0, "one argument"),
        (st.every_move(lambda p: "build"), 'fits no foundation.*legal moves are "place 0"'),
        (st.every_move(lambda p: None), "not a move"),
    ],
)
def test_a_beginners_slip_gets_a_plain_message_and_changes_nothing(strategy, advice):
    game = st.Game(7)
    for attempt in (game.step, game.finish, partial(st.simulate, deals=[7])):
        with pytest.raises(ValueError, match=advice):
            attempt(strategy)
    assert game.moves == ()


def test_numpy_integers_are_piles():
    assert st.Game(7).step(lambda p: np.argmin(p.tops)).moves[-1] == st.Move("place", 0)


def fragile(position, fails_on):
    return snug(position) // (position.card != fails_on or position.score < 3)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda f: st.Game(7).finish(f),
        lambda f: st.simulate(f, first_deal=7),
        lambda f: st.simulate(f, first_deal=7, jobs=2),
        lambda f: st.simulate(f, first_deal=7, compiled=True),
    ],
)
@pytest.mark.long
def test_an_exception_keeps_its_traceback_and_tells_how_to_repeat_it(attempt):
    with pytest.raises(ZeroDivisionError) as caught:
        attempt(partial(fragile, fails_on=12))
    assert "in fragile" in "".join(traceback.format_exception(caught.value))
    (note,) = caught.value.__notes__
    assert "Deal 7" in note
    assert "Waiting      Q" in note
    with pytest.raises(ZeroDivisionError):
        eval(note.splitlines()[-1])

import random
import threading
from collections import Counter

import pytest

import sirtommy_widget as st
from sirtommy_widget._players.sat_search import sat_search
from sirtommy_widget._players.solver import completed
from tests.brute_force import can_be_won, stock_ranks
from tests.interrupting import press_ctrl_c
from tests.support import outside_data, play_randomly

LATE_ACES = [rank for rank in (*range(2, 14), 1) for _ in range(4)]


def replays_to_a_win(game, moves):
    game = game.copy()
    for move in moves:
        game.push(move)
    return game.status == "won"


@pytest.mark.long
def test_both_searches_agree_with_brute_force_on_thousands_of_small_games():
    source, verdicts = random.Random(1), Counter()
    sizes = [(1, 3, 2), (1, 4, 2), (2, 4, 2), (1, 3, 3), (2, 7, 1), (2, 5, 2), (1, 2, 4), (3, 8, 1)]
    for deal in range(2400):
        rules = st.Rules(*sizes[deal % len(sizes)])
        game = play_randomly(st.Game(deal, rules=rules), source, source.choice([0, 0, 5, 9, 14]))
        solution, winnable = st.solve(game), can_be_won(game)
        by_sat = completed(sat_search(game.position, stock_ranks(game)))
        assert solution.verdict == ("winnable" if winnable else "unwinnable")
        assert (by_sat is not None) == winnable
        assert not winnable or replays_to_a_win(game, solution.moves)
        assert not winnable or replays_to_a_win(game, by_sat)
        verdicts[winnable] += 1
    assert min(verdicts.values()) > 500


@pytest.mark.long
def test_standard_deals_are_won_with_moves_that_replay():
    for deal in range(1, 31):
        game = st.Game(deal)
        assert replays_to_a_win(game, st.solve(game, 60).moves)
        assert game.moves == ()


@pytest.mark.parametrize(
    ("ranks", "verdict"),
    [  # the ranks drift upward and the aces come last, so the quick searches fail
        ("5T3J4823458QQ34675K42J62T89765T7T739J9K9QK6K82JQAAAA", "winnable"),
        ("3533249K23J7546546J4J675889TK2KQTT9287987JQQTK6QAAAA", "unwinnable"),
    ],
)
@pytest.mark.long
def test_a_hard_deal_is_decided(ranks, verdict):
    game = st.Game(deck=list(ranks))
    solution = st.solve(game, 120)
    assert solution.verdict == verdict
    assert replays_to_a_win(game, solution.moves) == (verdict == "winnable")


@pytest.mark.slow
def test_the_hard_deals_get_their_known_verdicts():
    for deal in outside_data("hard-deals.json")["deals"]:
        game = st.Game(deck=deal["deck"])
        solution = st.solve(game, 120)
        assert solution.verdict == ("winnable" if deal["winnable"] else "unwinnable")
        assert replays_to_a_win(game, solution.moves) == deal["winnable"]


def test_a_turn_with_countless_options_is_still_solved():
    game = st.Game(2, rules=st.Rules(piles=8))
    for _ in range(48):
        game.draw()
        game.place(st.strategies.closest(game.position))
    assert st.solve(game, 60).verdict != "undecided"


def test_running_out_of_time_is_undecided_not_unwinnable():
    assert st.solve(st.Game(1), seconds=0).verdict == "undecided"


@pytest.mark.parametrize("seconds", [-1, "10", None, float("nan"), True])
def test_a_wrong_time_limit_is_refused(seconds):
    with pytest.raises(ValueError, match="seconds must"):
        st.solve(st.Game(1), seconds)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.long
def test_the_solver_can_be_interrupted_again_and_again():
    def solve_until_interrupted():
        threading.Timer(0.7, press_ctrl_c).start()
        for _ in range(20):
            st.solve(st.Game(deck=LATE_ACES))

    st.solve(st.Game(deck=LATE_ACES), 0.5)  # Python can swallow an interrupt during an import
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            solve_until_interrupted()

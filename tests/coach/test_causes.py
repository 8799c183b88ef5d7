"""Every reason is true of its position."""

import random
import re
from functools import cache
from itertools import chain

import pytest

import sirtommy_widget as st
from benchmarks.causes import positions
from sirtommy_widget._champion import deadlock
from sirtommy_widget._champion.state import state_of
from sirtommy_widget._coach.advice import Choices
from sirtommy_widget._coach.knots import _with_only, knot
from sirtommy_widget._coach.sight import Sight
from sirtommy_widget._rules.position import buried, turned
from sirtommy_widget.strategies import closest
from tests.brute_force import blind_chance, winning_places
from tests.support import play_randomly


@cache
def reasons(first_deal=3000):
    """Each reason given in a dozen games, with where its line ends and where the best one does."""
    found = []
    for sight in positions(first_deal, 12):
        choices = Choices(sight)
        for move, line in choices.lines.items():
            ends = sight.after(line.moves), sight.after(choices.best.moves)
            found.append(
                (choices.reason(move), sight, move, *ends, choices.best.chance - line.chance)
            )
    return found


def given(key):
    """A rare reason may need further dozens."""
    for batch in chain([reasons()], map(reasons, range(3012, 3120, 12))):
        if found := [(reason.params, *rest) for reason, *rest in batch if reason.key == key]:
            return found
    raise AssertionError(key)


def deadlines_on_each_pile(sight, rank):
    drawn = turned(sight.position, rank)
    return [drawn.after(pile).deadlines[pile][-1] for pile in range(4)]


def buried_names(sight):
    return {
        face.name
        for faces, ranks in zip(sight.piles, sight.position.piles, strict=True)
        for face, is_buried in zip(faces, buried(ranks), strict=True)
        if is_buried
    }


def test_no_winning_line_on_a_small_deck_breaks_a_deadline():
    source, tight = random.Random(1), 0
    for deal in range(400):
        rules = st.Rules(*[(2, 3, 3), (1, 3, 3), (2, 4, 2), (2, 2, 4)][deal % 4])
        position = play_randomly(st.Game(deal, rules=rules), source, source.randint(6, 14)).position
        for (pile, at), places in winning_places(position).items():
            assert max(places) <= position.deadlines[pile][at]
            tight += max(places) == position.deadlines[pile][at] < rules.suits
    assert tight > 100


def test_deadlines_have_the_shape_of_the_piles_and_stop_at_0():
    position = st.Game.from_position(piles=["3 9 5 Q", "", "A 2 4 6 7 K", "8 8"]).position
    assert position.deadlines == ((4, 3, 3, 2), (), (4, 3, 2, 1, 0, 0), (4, 3))


@pytest.mark.parametrize(
    ("foundations", "piles", "card", "move", "reason"),
    [
        (
            "6",
            ["2 3 4 7C", "K"],
            "7H",
            "build",
            "Hold the 7♥: the 7♣ on pile 0 needs that foundation.",
        ),
        (
            "",
            ["2 3 4 QD", "5 6 7"],
            "QS",
            "place 1",
            "Here the Q♠ would have to be the first queen up, "
            "and the Q♦ already needs the only such place left.",
        ),
        (
            "",
            ["2 3 4 5", "K"],
            "9S",
            "place 0",
            "Here the 9♠ could never go up, because of the 2♣, 3♣, 4♣ and 5♣.",
        ),
    ],
)
def test_a_fatal_move_is_explained_by_the_cards_that_it_dooms(
    foundations, piles, card, move, reason
):
    advice = st.advise(st.Game.from_position(foundations, piles, card))
    assert {str(option.moves[0]): option.reason for option in advice}[move] == reason


def test_a_rank_that_no_pile_could_take_would_lose_on_every_pile(monkeypatch):
    cases = given("cause.no_pile")
    monkeypatch.setattr(deadlock, "POSITIONS_SEARCHED", 10**9)
    for params, _, _, worse, *_ in cases:
        drawn = turned(worse.position, params["rank"])
        assert all(deadlock._search(state_of(drawn.after(pile))) for pile in range(4))
        assert params["count"] == worse.position.unseen[params["rank"]]


def test_what_is_said_of_the_piles_room_is_so():
    for params, _, _, worse, better, _ in given("cause.cramped"):
        rank, latest = params["rank"], params["place"].params["count"]
        assert max(deadlines_on_each_pile(worse, rank)) == latest
        assert better.position.fits(rank) or max(deadlines_on_each_pile(better, rank)) > latest
    for params, _, _, worse, *_ in given("cause.few_late_piles"):
        late = [d for d in deadlines_on_each_pile(worse, params["rank"]) if d >= params["deadline"]]
        assert len(late) == params["piles"].params["count"]


def test_what_is_said_of_burying_is_so():
    for params, before, _, worse, better, _ in given("cause.buries"):
        assert set(params["cards"]) <= buried_names(worse) - buried_names(better) - buried_names(
            before
        )
    for params, before, _, worse, *_ in given("cause.buries_last"):
        assert params["card"] in buried_names(worse) - buried_names(before)
        assert before.position.unseen[params["rank"]] == 0
    for params, before, move, *_ in given("merit.clean"):
        assert (before.position.buries(move.pile), params["card"]) == (0, before.card.name)
    for params, before, *_ in given("merit.keeps_pile"):
        assert before.position.buries(params["pile"]) == 0


def test_every_reason_is_one_sentence_in_both_languages():
    for reason, *_ in reasons():
        for language, letters in (("en", "[a-z]"), ("ru", "[а-я]")):
            sentence = reason.worded(language)
            assert re.fullmatch(rf"[^.{{}}]*{letters}[^.{{}}]*\.", sentence), sentence


def test_few_bad_options_go_unexplained():
    behind = [reason.key for reason, *_, gap in reasons() if gap >= 0.1]
    assert 0 < behind.count("cause.unclear") < 0.15 * len(behind)


def test_a_knot_is_lost_by_itself_and_needs_all_its_cards():
    source, knots = random.Random(2), 0
    for deal in range(500):
        game = play_randomly(st.Game(deal, rules=st.Rules(2, 3, 2)), source, 9)
        sight = Sight.of(game.position)
        if cards := knot(sight):
            knots += 1
            assert blind_chance(_with_only(cards, sight)) == 0
            for left_out in cards:
                assert blind_chance(_with_only([c for c in cards if c != left_out], sight)) > 0
    assert knots > 10


def test_a_lost_position_names_the_cards_that_lock_each_other():
    game = st.Game.from_position("K K K 8", ["9 J", "Q", "K 10"])
    assert repr(st.advise(game)) == "The game cannot be won: the 9♠ and J♠ lock each other."


def test_equal_options_are_shown_once_and_a_draw_by_name():
    game = st.Game(7)
    assert repr(st.advise(game)).startswith("Best: draw")
    game.draw()
    assert len(st.advise(game)) == 4
    assert repr(st.advise(game)).count("place") == 2  # the lead, and one row
    assert "place 0, 1, 2 or 3" in repr(st.advise(game))


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_graded_deal_is_winnable_and_won_by_just_its_players(difficulty):
    deal = st.pick_deal(difficulty, seed=1)
    won = [st.Game(deal).finish(s).status == "won" for s in (closest, st.strategies.patient)]
    assert (
        won == {"easy": [True, True], "medium": [False, True], "hard": [False, False]}[difficulty]
    )
    assert st.solve(st.Game(deal)).verdict == "winnable"
    assert st.pick_deal(difficulty, seed=1) == deal != st.pick_deal(difficulty, seed=2)

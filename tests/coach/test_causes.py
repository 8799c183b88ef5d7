"""The coach teaches the method, and each of its sentences can be obeyed."""

import random
import re
from functools import cache
from typing import get_args

import pytest

import sirtommy_widget as st
from benchmarks.causes import MOST_LOST, can_be_obeyed, hints, obeying, real_moves, sentences
from sirtommy_widget._core.words import Message, catalogue
from sirtommy_widget._players.champion import endings
from sirtommy_widget._players.champion.state import state_of
from sirtommy_widget._players.coach.advice import Choices, terms_in
from sirtommy_widget._players.coach.causes import _with_only, knot
from sirtommy_widget._players.coach.method import ruling
from sirtommy_widget._players.coach.sight import Kind, Sight
from sirtommy_widget.strategies import closest, nearest, patient
from tests.brute_force import blind_chance, winning_places
from tests.support import play_randomly


@cache
def real_choices():
    """From two games of each of two players, and two that follow the hints."""
    played = [each for player in (closest, nearest) for each in real_moves(player, [3000, 3001])]
    return [each.choices for each in played] + [*hints(st.Game(1)), *hints(st.Game(2))]


def keys_of(message):
    return [each.key for each in sentences(message)]


def choices_in(game):
    return Choices(Sight.of(game._store.history.layout))


@pytest.mark.long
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
            "Hold the 7♥ back, since sending it up locks the game: "
            "the 7♣ would have the deadline 1, with one seven up already.",
        ),
        (
            "",
            ["2 3 4 QD", "5 6 7"],
            "QS",
            "place 1",
            "On pile 1 the Q♠ locks the game: "
            "the Q♦ and Q♠ would each have a deadline of 1 at most.",
        ),
        (
            "",
            ["2 3 4 5", "K"],
            "9S",
            "place 0",
            "On pile 0 the 9♠ locks the game: its deadline would be 0.",
        ),
        (
            "",
            ["KC", "6D"],
            "5S",
            "place 0",
            "The method does better. Put the 5♠ on a top that is one higher: the 6♦.",
        ),
    ],
)
def test_a_bad_move_is_explained_by_its_cards(foundations, piles, card, move, reason):
    advice = st.advise(st.Game.from_position(foundations, piles, card))
    assert {str(option.moves[0]): option.reason for option in advice}[move] == reason


@pytest.mark.parametrize("rules", [st.Rules(), st.Rules(piles=3), st.Rules(4, 9, 4)], ids=repr)
def test_the_coachs_method_is_the_strategy_and_its_words_leave_no_other_move(rules):
    for deal in range(4):
        game = st.Game(deal, rules=rules)
        while game.status == "playing" and (found := ruling(Sight.of(game.position))):
            position = game.position
            assert str(found.move) == nearest(position)
            fitting = obeying(found.says, position, found.move)
            assert fitting[0] == found.move
            assert len({position.piles[move.pile or 0] for move in fitting}) == 1
            # Turning a card early leaves tops that fit, as on a table that turns cards by itself.
            game.push("draw" if deal % 2 and st.Move("draw") in game.legal_moves else found.move)
        assert game.status != "playing" or game.position.after(nearest(game.position)).locked


def test_a_hint_is_the_methods_move_unless_that_costs_over_half_a_percent():
    exceptions = 0
    for choices in real_choices():
        position, best = choices.sight.position, choices.best.chance
        chances = {str(move): line.chance for move, line in choices.lines.items()}
        is_exception = chances[nearest(position)] < 0.995 * best
        assert (str(choices.hinted) != nearest(position)) == is_exception
        assert chances[str(choices.hinted)] >= 0.995 * best
        keys = keys_of(choices.reason(choices.hinted))
        assert (keys[0] == "merit.exception") == is_exception
        assert not is_exception or any(key.startswith("cause.") for key in keys)
        exceptions += is_exception
    assert 0 < exceptions < len(real_choices()) / 2


def test_an_exception_says_when_a_card_is_held_because_it_would_lock():
    piles = ["K Q J 9 8 9 7", "4 8 9 7 4 6 5 2", "K 10 10 Q 6 6 9 5", "K Q"]
    reason = st.advise(st.Game.from_position("7 4 3", piles, card="10")).hint.reason
    assert "exception" in reason
    assert "sending it up now would lock the game" in reason


@pytest.mark.parametrize(("piles", "is_a_tie"), [(["K", "K"], True), (["2"], False)])
def test_like_piles_are_a_tie_but_empty_ones_are_not(piles, is_a_tie):
    position = st.Game.from_position(piles=piles, card="J").position
    assert ("merit.tie" in keys_of(ruling(Sight.of(position)).says)) == is_a_tie


def test_advice_knows_which_option_is_the_hint():
    others = [each for each in real_choices() if each.hinted != each.best_move]
    for choices in others[:5]:
        advice = st.advise(choices.sight.position)
        assert advice.hint.moves == choices.lines[choices.hinted].moves != advice[0].moves
    assert others


def test_any_move_that_fits_a_hints_words_is_nearly_the_best():
    assert all(map(can_be_obeyed, real_choices()))


def test_any_move_that_fits_the_advice_against_a_mistake_is_nearly_the_best():
    kinds = set()
    for choices in real_choices():
        for move in (move for move in choices.lines if choices.loss(move) > 0.01):
            kind, says = choices.cause(move)
            if kind in ("run", "nearest", "no_pile", "empty_pile", "buried"):
                fitting = obeying(says, choices.sight.position, None)
                assert move not in fitting
                assert max(map(choices.loss, fitting)) <= MOST_LOST
                kinds.add(kind)
    assert kinds >= {"run", "nearest", "buried"}


def test_the_better_move_is_not_one_that_only_puts_the_mistake_off():
    for choices in real_choices():
        position = choices.sight.position
        for move in (move for move in choices.lines if choices.loss(move) > MOST_LOST):
            cure = choices.cure(move)
            assert choices.loss(cure[0]) <= choices.loss(move) / 2
            if move.kind == "place":
                assert not choices.sight.after(cure).card
            elif len(cure) == 1 and cure[0].kind != "draw" and move.pile is None:
                assert move not in position.after(cure[0]).legal_moves


def test_a_review_spells_out_a_cure_of_several_moves():
    story = st.review(st.Game(8100002).finish(patient), 0)
    assert any(mistake.then for mistake in story.mistakes)
    assert re.search(r"send up the \w+., send up the .* to pile \d +The method", repr(story))


def test_the_two_tests_of_a_lost_game_have_two_words():
    for choices in real_choices():
        for move in (move for move in choices.lines if choices.loss(move) > MOST_LOST):
            kind, after = choices.cause(move).kind, choices.sight.position.after(move)
            assert (kind == "locked") == after.locked
            assert kind != "deadlocked" or after.deadlocked


def test_a_deadlock_is_what_the_champions_search_finds_when_it_has_no_limit(monkeypatch):
    monkeypatch.setattr(endings, "POSITIONS_SEARCHED", 10**9)
    ends = [
        choices.sight.position.after(move)
        for choices in real_choices()[::3]
        for move in choices.lines
        if move.kind != "draw"
    ]
    assert [end.deadlocked for end in ends] == [endings._search(state_of(end)) for end in ends]
    assert any(end.deadlocked and not end.locked for end in ends)


@pytest.mark.slow
def test_compiled_code_finds_the_same_deadlocks():
    def careful(position):
        for pile in range(4):
            if not position.after(pile).deadlocked:
                return pile
        return 0

    plain, compiled = (st.simulate(careful, 50, compiled=way) for way in (False, True))
    assert list(plain.scores) == list(compiled.scores)


def test_the_worst_move_of_a_game_can_be_a_card_that_goes_up():
    worst = st.review(st.Game(7).finish(closest), 0).mistakes[0]
    assert worst.reason.startswith("Hold the Q♥ back")


def test_every_reason_is_worded_in_both_languages():
    for choices in real_choices():
        for reason in map(choices.reason, choices.lines):
            assert re.fullmatch(r"[A-Z][^{}]*\.", reason.worded("en"))
            assert re.fullmatch(r"[А-Я][^{}a-z]*\.", reason.worded("ru"))


def test_each_term_and_kind_of_mistake_has_its_words():
    words = catalogue("en")
    reasons = [each.reason(move) for each in real_choices() for move in each.lines]
    used = {term for reason in reasons for term in terms_in(reason)}
    assert used <= set(words["term"]) == set(words["meaning"])
    assert terms_in(Message("cause.knot", cards=["6C", "7C"])) == ["deadlock", "go_up"]
    kinds = {kind for part in get_args(Kind) for kind in get_args(part)}
    assert kinds == set(words["weakness"]) == set(words["weakness_name"])


def test_a_hint_that_holds_a_card_back_says_so():
    holding = 0
    for choices in real_choices():
        sight, hinted = choices.sight, choices.hinted
        end = sight.after(choices.lines[hinted].moves)
        fitting = [sight.moved_card(move) for move in choices.lines if move.kind == "build"]
        if hinted.kind != "build" and any(card in end.laid for card in fitting):
            holding += 1
            assert "hold" in terms_in(choices.reason(hinted))
    assert holding


def test_a_pile_is_listed_even_if_its_line_ends_as_a_builds_does():
    game = st.Game.from_position("Q Q Q K", ["K", "K"], card="K")
    groups = choices_in(game).groups()
    assert sorted(move.pile for group in groups if group[0].kind == "place" for move in group) == [
        0, 1, 2, 3,
    ]  # fmt: skip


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


def test_a_lost_position_names_the_cards_that_are_deadlocked():
    game = st.Game.from_position("K K K 8", ["9 J", "Q", "K 10"])
    assert repr(st.advise(game)).startswith("The game cannot be won: the 9♠ and J♠ are deadl")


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

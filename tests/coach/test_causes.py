"""Every reason is true of the move that it is given for, and not of the move beside it."""

import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

import sirtommy_widget as st
from benchmarks.causes import PLAYERS, REAL_MISTAKE, holds_back, real_moves, tried_both_ways
from sirtommy_widget._base.words import Message, catalogue
from sirtommy_widget._champion import deadlock
from sirtommy_widget._champion.state import state_of
from sirtommy_widget._coach.advice import Choices
from sirtommy_widget._coach.drawbacks import chief_drawback
from sirtommy_widget._coach.knots import _with_only, knot
from sirtommy_widget._coach.parting import THEMES, Parting
from sirtommy_widget._coach.sight import Sight
from sirtommy_widget._coach.terms import terms_in
from sirtommy_widget._rules.position import turned
from sirtommy_widget.strategies import closest
from tests.brute_force import blind_chance, winning_places
from tests.support import play_randomly, problem


@cache
def moves_of(deal):
    return list(real_moves(PLAYERS[deal % 4], [deal]))


def real_choices(deals=range(3000, 3008)):
    return [weighed.choices for deal in deals for weighed in moves_of(deal)]


@cache
def causes(deal):
    """Each cause in a game: its sentence, the position, the move, and the two ways' ends."""
    found = []
    for choices in real_choices([deal]):
        sight, best = choices.sight, choices.best
        for move, line in choices.lines.items():
            if best.chance - line.chance > 0.005:
                ends = sight.after(line.moves), sight.after(best.moves)
                found.append((choices.cause(move).says, sight, move, *ends))
    return found


def given(*keys):
    """The cases of eight games, or of as many more as a rare sentence needs."""
    found = []
    for deal in range(3000, 3200):
        found += [(says.params, *rest) for says, *rest in causes(deal) if says.key in keys]
        if found and deal >= 3007:
            return found
    raise AssertionError(keys)


def choices_in(game):
    return Choices(Sight.of(game._store.history.layout))


def names(sight):
    return [[face.name for face in pile] for pile in sight.piles]


def pile_with(name, sight):
    """The number of a card's pile and the names beneath it, or None if the card is in none."""
    for number, pile in enumerate(names(sight)):
        if name in pile:
            return number, pile[: pile.index(name)]
    return None


def lies_on(name, other, sight):
    return any((other, name) in pairwise(pile) for pile in names(sight))


def rank_of(name):
    return int(name[:-1])


def deadline_of(name, sight):
    pile, beneath = pile_with(name, sight)
    return sight.position.deadlines[pile][len(beneath)]


def is_lost(position):
    return deadlock._search(state_of(position))


@pytest.fixture
def _whole_searches(monkeypatch):
    monkeypatch.setattr(deadlock, "POSITIONS_SEARCHED", 10**9)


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
            "Hold the 7♥ back, or the game is lost: "
            "the 7♣ on pile 0 needs that foundation, and cannot wait for another.",
        ),
        (
            "",
            ["2 3 4 QD", "5 6 7"],
            "QS",
            "place 1",
            "This loses the game: to free the cards beneath them, "
            "the Q♦ and Q♠ would each have to be the first queen to go up.",
        ),
        (
            "",
            ["2 3 4 5", "K"],
            "9S",
            "place 0",
            "This loses the game: "
            "the 5♣ must go up before any more nines do, and the 9♠ would lie above it.",
        ),
        (
            "",
            ["2C 2D"],
            "5S",
            "place 0",
            "Here the 5♠ buries the 2♦, but on pile 1 it would bury nothing new.",
        ),
    ],
)
def test_a_bad_move_is_explained_by_its_cards(foundations, piles, card, move, reason):
    advice = st.advise(st.Game.from_position(foundations, piles, card))
    assert {str(option.moves[0]): option.reason for option in advice}[move] == reason


def test_a_close_ending_is_explained_by_the_next_card_with_exact_chances():
    cause = choices_in(problem()).cause(st.Move("place", 1))
    facts = cause.says.params
    worse, better = (
        blind_chance(turned(problem().position.after(pile), facts["rank"])) for pile in (1, 2)
    )
    assert cause.kind == "next_card"
    assert (facts["worse"], facts["better"]) == (f"{float(worse):.0%}", f"{float(better):.0%}")


@pytest.mark.usefixtures("_whole_searches")
def test_a_rank_with_no_safe_place_would_lose_on_every_pile():
    game = st.Game.from_position(piles=["3", "5 9 7 8 4 9", "5 4 9", ""], card="8")
    sight, last_pile, other = Sight.of(game.position), st.Move("place", 3), st.Move("place", 1)
    found = chief_drawback(
        Parting(sight, last_pile, sight.after([last_pile]), sight.after([other]))
    )
    assert str(found.says).startswith("After this, a 9 would lose the game on every pile, and one")
    spoiled, kept = (turned(game.position.after(move), 9) for move in (last_pile, other))
    assert all(is_lost(spoiled.after(pile)) for pile in range(4))
    assert not is_lost(kept.after(3))


@pytest.mark.usefixtures("_whole_searches")
@pytest.mark.long
def test_a_move_that_is_said_to_lose_does_and_the_better_one_does_not():
    for params, before, move, _, better in given("cause.loses", "cause.hold_or_lose"):
        after = before.after([move]).position
        if params["what"].key == "cause.no_place_left":
            assert all(st.advise(after.after(pile))[0].chance == 0 for pile in range(4))
        else:
            assert is_lost(after)
        assert not better.position.locked


def test_the_card_to_hold_is_the_one_that_the_move_sends_up_and_holding_it_saves_the_foundation():
    holds = [f"cause.{name}" for name in catalogue("en")["cause"] if name[:4] in ("hold", "held")]
    for params, before, move, _, better in given(*holds):
        assert (move.kind, before.moved_card(move).name) == ("build", params["card"])
        assert pile_with(params["card"], better)
    for params, before, _, worse, better in given("cause.hold_for"):
        assert pile_with(params["rival"], before)[0] == params["pile"]
        assert rank_of(params["rival"]) == rank_of(params["card"])
        assert pile_with(params["rival"], worse)
        assert not pile_with(params["rival"], better)
    for params, before, _, worse, better in given("cause.held_for_unseen", "cause.held_last_place"):
        rank = rank_of(params["card"])
        assert before.position.unseen[rank] > 0
        assert better.up(rank) < worse.up(rank)


def test_a_foundation_that_is_said_to_be_kept_takes_that_rank_only_after_the_better_move():
    for params, _, _, worse, better in given("cause.held_last_place"):
        assert [end.position.fits(params["rank"]) for end in (worse, better)] == [False, True]


def test_a_lost_line_does_not_blame_a_card_that_goes_up_after_the_fatal_one():
    game = st.Game(7).finish(closest)
    worst = st.review(game, 0).mistakes[0]
    assert worst.reason.startswith("Hold the Q♥ back")


def test_what_is_said_of_the_piles_room_is_so():
    for params, before, move, worse, better in given("cause.spoils", "cause.empty_pile"):
        rank, pile = params["rank"], params["pile"]
        assert (pile, params["count"]) == (move.pile, before.position.unseen[rank])
        spoiled, kept = (turned(end.position, rank).after(pile) for end in (worse, better))
        assert spoiled.deadlines[pile][-1] < kept.deadlines[pile][-1]
    for _, before, move, _, better in given("cause.empty_pile", "cause.long_or_empty"):
        assert before.piles[move.pile] == better.piles[move.pile] == ()
    for params, _, _, worse, better in given("cause.short_pile"):
        (_, short), (other, long) = (pile_with(params["card"], end) for end in (worse, better))
        assert other == params["other"]
        assert 0 < len(short) < len(long) - 1


def test_what_is_said_of_the_cards_beneath_is_so():
    for params, _, _, worse, _ in given("cause.buries", "cause.buries_lower"):
        assert lies_on(params["card"], params["victim"], worse)
        assert rank_of(params["victim"]) < rank_of(params["card"])
    for params, _, _, _, better in given("cause.buries"):
        pile, beneath = pile_with(params["card"], better)
        assert pile == params["other"]
        assert not beneath or rank_of(beneath[-1]) >= rank_of(params["card"])
    for params, _, _, _, better in given("cause.buries_lower"):
        assert lies_on(params["card"], params["instead"], better)
        assert rank_of(params["victim"]) < rank_of(params["instead"]) < rank_of(params["card"])
    for params, _, _, worse, better in given("cause.run"):
        assert rank_of(params["top"]) == rank_of(params["card"]) + 1
        assert lies_on(params["card"], params["top"], better)
        assert not lies_on(params["card"], params["top"], worse)
    for params, _, _, worse, better in given("cause.hurried"):
        early, late = (deadline_of(params["card"], end) for end in (worse, better))
        assert params["place"].params["count"] == early < late


def test_every_reason_is_one_plain_sentence_in_both_languages():
    for choices in real_choices():
        for reason in map(choices.reason, choices.lines):
            for language, letters in (("en", "[a-z]"), ("ru", "[а-я]")):
                sentence = reason.worded(language)
                assert re.fullmatch(rf"[^.{{}}]*{letters}[^.{{}}]*\.", sentence), sentence
                assert not re.search("deadline|срок", sentence)


def test_each_term_and_theme_has_its_words():
    words = catalogue("en")
    used = {
        term
        for choices in real_choices()
        for move in choices.lines
        for term in terms_in(choices.reason(move))
    }
    assert used == set(words["term"]) == set(words["meaning"])
    assert terms_in(Message("cause.run", card="6C", top="7C")) == ["go_up"]
    assert {*THEMES, "unclear"} == set(words["weakness"]) == set(words["weakness_name"])


def test_a_hint_is_the_plainest_of_the_moves_within_half_a_point():
    plainer = 0
    for choices in real_choices():
        position, best, hinted = choices.sight.position, choices.best.chance, choices.hinted
        good = [m for m, line in choices.lines.items() if best - line.chance <= 0.005]
        assert hinted in good
        assert choices.groups()[0][0] == hinted
        if best > 0.05 and hinted.kind != "build":
            assert "build" not in [move.kind for move in good]
            if hinted.kind == "place" and position.buries(hinted.pile):
                assert all(position.buries(move.pile) for move in good)
        plainer += hinted != choices.best_move
    assert plainer


def test_a_hint_does_not_praise_what_a_worse_pile_does_too():
    praised = 0
    for choices in real_choices():
        if choices.reason(choices.hinted).key == "merit.buries":
            praised += 1
            for move, line in choices.lines.items():
                is_worse = choices.best.chance - line.chance > 0.005
                assert not is_worse or choices.sight.position.buries(move.pile)
    assert praised


def test_a_hint_that_holds_a_card_back_names_it():
    holding = [choices for choices in real_choices() if holds_back(choices)]
    assert holding
    for choices in holding:
        facts = choices.reason(choices.hinted).params
        fitting = {choices.sight.moved_card(m).name for m in choices.lines if m.kind == "build"}
        assert fitting & {facts.get("card"), *facts.get("cards", [])}


def test_a_pile_is_listed_even_if_its_line_ends_as_a_builds_does():
    game = st.Game.from_position("Q Q Q K", ["K", "K"], card="K")
    groups = choices_in(game).groups()
    assert sorted(move.pile for group in groups if group[0].kind == "place" for move in group) == [
        0, 1, 2, 3,
    ]  # fmt: skip


@pytest.mark.slow
def test_few_real_mistakes_go_unexplained_and_causes_mostly_speak_against_the_worse_move():
    moves = [weighed for deal in range(3000, 3060) for weighed in moves_of(deal)]
    kinds = [each.choices.cause(each.move).kind for each in moves if each.loss > REAL_MISTAKE]
    assert 0 < kinds.count("unclear") < 0.11 * len(kinds)  # 8%, and two standard errors
    pairs = [pair for weighed in moves[::10] for pair in tried_both_ways(weighed.choices)]
    right = Counter(is_worse for kind, is_worse in pairs if kind not in ("locked", "unclear"))
    assert right[True] > 3 * right[False]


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
    assert repr(st.advise(game)).startswith("The game cannot be won: the 9♠ and J♠ lock each")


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

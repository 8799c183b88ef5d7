import random
from statistics import mean, stdev

import pytest
from hypothesis import given

import sirtommy_widget as st
from sirtommy_widget._core.statistics import mean_interval
from sirtommy_widget.strategies import champion, closest, patient
from tests.brute_force import blind_chance
from tests.support import games, play_randomly, problem, tiny_rules


def test_an_ending_is_exact_and_says_so():
    advice = st.advise(problem())
    assert [(str(option.moves[0]), option.chance * 24) for option in advice] == [
        ("place 2", 10), ("place 1", 8), ("place 0", 0), ("place 3", 0),
    ]  # fmt: skip
    assert all(option.exact for option in advice)
    assert "exact" in repr(advice)


@given(games(tiny_rules))
def test_advice_on_a_small_deck_matches_brute_force(game):
    for option in st.advise(game):
        position = game.position
        for move in option.moves:
            position = position.after(move)
        assert not position.card
        assert option.chance == pytest.approx(float(blind_chance(position)))


def test_with_nothing_to_play_there_is_one_option_with_no_moves():
    (option,) = st.advise(st.Game(1))
    assert (option.moves, option.exact) == ((), False)
    assert 0.9 < option.chance < 0.99


def test_a_large_game_under_other_rules_gets_a_clear_no():
    with pytest.raises(ValueError, match="only the standard rules"):
        st.advise(st.Game(1, rules=st.Rules(piles=3)))


def test_advice_cannot_depend_on_the_stocks_order():
    games = [st.Game.starting_with("5 9 2", seed) for seed in (1, 2)]
    advice = [st.advise(g.finish(closest, until=lambda p: p.card == 2)) for g in games]
    assert advice[0] == advice[1]


def test_the_champion_plays_the_first_option_and_sometimes_holds_back():
    game, held_back = st.Game(4), 0
    while game.status == "playing":
        options = st.advise(game)
        assert [option.chance for option in options] == sorted(
            (o.chance for o in options), reverse=True
        )
        move, _ = champion(game.position)
        assert move == (options[0].moves or [st.Move("draw")])[0]
        held_back += move.kind == "place" and game.position.fits(game.card)
        game.push(move)
    assert held_back


@pytest.mark.parametrize(
    ("opening", "stock"),
    [(st.strategies.random, 25), pytest.param(closest, 14, marks=pytest.mark.slow)],
)
@pytest.mark.long
def test_beyond_saving_it_gets_more_cards_up_than_the_usual_advice(opening, stock):
    gains = []
    for deal in range(2000, 2300):  # nothing was tuned on these
        game = st.Game(deal).finish(opening, until=lambda p: p.stock_size == stock)
        if st.advise(game)[0].chance == 0:
            gains.append(game.copy().finish(champion).score - game.finish(closest).score)
    assert len(gains) > 50
    least_gain, _ = mean_interval(mean(gains), stdev(gains), len(gains))
    assert least_gain > 0


def test_a_deadlock_is_reported_as_a_certain_loss():
    hopeless = st.advise(st.Game.from_position(piles=["A 2 2 2 2", "A 3", "A 3", "A 3"], card="9"))
    assert (hopeless[0].chance, hopeless[0].exact) == (0, True)


def test_buried_aces_lower_the_chance():
    buried = st.Game.from_position(piles=["A 9 K", "A 7 Q", "A J", "5"])
    free = st.Game.from_position("A A A", ["9 K", "7 Q", "J", "5"])
    assert st.advise(buried)[0].chance < st.advise(free)[0].chance - 0.1


@pytest.mark.long
def test_the_patient_rule_wins_over_a_quarter_and_plays_under_any_rules():
    assert st.simulate(patient, 1000).interval[0] > 0.25
    assert st.simulate(patient, 50, rules=st.Rules(2, 5, 2)).wins > 0


@pytest.mark.long
def test_the_champion_wins_most_of_the_deals_that_a_weaker_network_lost():
    """They are the first 24 that it lost, of 300 deals of which it won 88%."""
    hard = [10, 12, 16, 18, 28, 36, 52, 55, 59, 75, 84, 89]
    hard += [108, 120, 123, 132, 138, 139, 155, 165, 167, 168, 188, 201]
    assert st.simulate(champion, deals=hard, compiled=False).wins >= 17


@pytest.mark.slow
def test_the_champion_wins_19_games_in_20_and_the_same_on_every_path():
    compiled = st.simulate(champion, 3000, jobs=2)
    assert compiled.win_rate > 0.95
    plain = st.simulate(champion, 60, compiled=False)
    assert list(plain.scores) == list(compiled.scores[:60])
    assert [plain.game(deal).score for deal in range(1, 6)] == list(plain.scores[:5])


@pytest.mark.parametrize("deal", [1, 2, 4, 5, 6, 8])
@pytest.mark.long
def test_a_reviews_luck_and_skill_are_those_of_brute_force(deal):
    game = play_randomly(st.Game(deal, rules=st.Rules(2, 4, 2)), random.Random(deal))
    story, moves = st.review(game, seconds=0), game.moves
    changes = {"luck": 0, "skill": 0}
    game.seek(0)
    start = blind_chance(game.position)
    for move in moves:
        before = blind_chance(game.position)
        if move.kind == "draw":  # drawing while a build was better would be a choice too
            expected = sum(p * blind_chance(drawn) for p, drawn in game.position.draws())
            changes["skill"] += expected - before
            before = expected
        game.push(move)
        changes["luck" if move.kind == "draw" else "skill"] += blind_chance(game.position) - before
    expected = [float(value) for value in (start, changes["luck"], changes["skill"])]
    assert [story.start, story.luck, story.skill] == pytest.approx(expected)


@pytest.mark.slow
def test_the_champion_has_no_skill_to_lose_and_its_luck_averages_nothing():
    stories = [st.review(st.Game(deal).finish(champion), seconds=0) for deal in range(60)]
    assert {story.skill for story in stories} == {0}
    assert abs(sum(story.luck for story in stories) / 60) < 0.08  # three standard errors


def test_a_review_marks_a_mistake_and_shows_the_better_move():
    game = problem()
    game.place(0)
    story = st.review(game)
    (decision,) = story.decisions
    assert (decision.mark, decision.best, decision.at) == ("blunder", (st.Move("place", 2),), 0)
    assert decision.skill == pytest.approx(-10 / 24)


def test_a_build_put_off_past_a_draw_costs_nothing():
    game = st.Game.from_position("4", ["K", "9 5"], seed=1)
    game.draw()
    assert st.review(game, seconds=0).skill == 0


def test_a_choice_is_judged_the_same_whatever_comes_next():
    games = [st.Game.starting_with("5 9 2 K Q J 7", seed).finish(closest) for seed in (1, 2)]
    one, other = (st.review(game, seconds=0).decisions[:7] for game in games)
    assert one == other


def test_a_review_names_the_last_move_after_which_the_deal_could_be_won():
    game = st.Game(deck="A 2 3 2 3 A", rules=st.Rules(1, 3, 2)).finish(closest)
    assert st.review(game).last_winnable == 5  # the next move sends up the first 3
    lost_from_the_start = st.Game(deck="2 3 A", rules=st.Rules(1, 3, 1))
    assert st.review(lost_from_the_start).last_winnable is None
    assert (
        st.review(st.Game(7).finish(closest, lambda p: p.card == 13), 0).last_winnable
        == "undecided"
    )


def test_the_sentence_on_luck_names_the_draw_that_did_most():
    story = st.review(st.Game(7).finish(closest), 0)
    luckiest = max(story.decisions, key=lambda decision: decision.luck)
    assert story.luck > 0.05
    assert f"The luckiest was card {luckiest.number}, the {luckiest.card}, " in repr(story)
    assert "Luck played almost no part." in repr(st.review(problem(), 0))


def test_a_strategy_beside_the_advice_has_its_choice_marked():
    advice = st.advise(problem(), beside=closest)
    frame = advice.to_frame()
    assert (advice, list(frame.moves[frame.chosen])) == (st.advise(problem()), ["place 3"])
    assert [line[:7] for line in repr(advice).splitlines() if " ✓ " in line] == ["place 3"]
    assert "chosen" not in st.advise(problem()).to_frame()


def test_a_choice_among_equal_piles_is_still_shown():
    advice = st.advise(st.Game.from_position(card="K"), beside=st.strategies.king_pile)
    assert [line[:7] for line in repr(advice).splitlines() if " ✓ " in line] == ["place 3"]


@pytest.mark.long
def test_a_ratings_own_turn_has_its_highest_number_and_a_lock_is_never_rated():
    @st.rating
    def careful(position):
        assert not position.locked
        return st.strategies.scorecard(position)

    game, kinds = st.Game(2).finish(careful), set()
    for at in [at + 1 for at, move in enumerate(game.moves) if move.kind == "draw"][:-1]:
        game.seek(at)
        advice = st.advise(game, beside=careful)
        frame = advice.to_frame()
        assert frame.rating[frame.chosen].item() == frame.rating.max()
        assert ("A dash" in repr(advice)) == frame.rating.isna().any()
        kinds.add((len(frame) - len(advice), frame.rating.isna().any()))
    assert {(0, True), (1, False)} <= kinds


def test_a_rating_beside_the_advice_is_offered_only_the_leftmost_empty_pile():
    first_top = st.rating(lambda after: after.piles[0][-1])
    frame = st.advise(st.Game.from_position(card="K"), beside=first_top).to_frame()
    assert list(frame.rating) == [13] * 4


def test_a_card_that_goes_straight_up_from_a_pile_is_not_said_to_bury_anything():
    game = st.Game(2).finish(st.strategies.scorecard)
    game.seek(59)
    detours = [it for it in st.advise(game) if it.moves[0].kind == "place" and it.moves[1:]]
    assert ["pile the 9♦ is best sent up" in it.reason for it in detours] == [True, True]


def test_a_rating_beside_the_advice_rates_the_end_of_each_option():
    position = problem().position
    advice = st.advise(position, beside=st.rating(lambda after: after.tops.index(10) + 0.5))
    assert list(advice.to_frame().rating.fillna(0)) == [2.5, 1.5, 0, 0]  # The last two lock.
    assert "cannot tell" not in repr(advice)
    assert "cannot tell" in repr(st.advise(position, beside=st.rating(lambda after: -0.0)))

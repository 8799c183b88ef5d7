"""Puzzles, the first lesson, a second try at a mistake, and habits."""

import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.notebook import puzzle_table
from sirtommy_widget._players.coach.puzzles import LEVELS, STEPS
from sirtommy_widget.strategies import closest
from tests.widget.client import Client


def best_move(client):
    return str(st.advise(client.table.game)[0].moves[0])


def another_move(client):
    return str(st.advise(client.table.game)[-1].moves[0])


def test_a_wrong_answer_is_not_played_and_shows_every_piles_chance():
    puzzle = st.puzzle(3)
    client = Client(puzzle_table(puzzle._stored, None))
    assert {"piles", "move"}.isdisjoint(client.state["exercise"])
    client.play({"type": "hint"}, another_move(client))
    assert client.state["coach"]["hint"] is None  # or it would stand in front of the verdict
    shown = client.state["exercise"]
    assert (shown["right"], shown["move"], len(shown["piles"])) == (False, str(puzzle.best), 4)
    assert client.table.game.position == puzzle.game.position
    client.play(str(puzzle.best))
    assert (client.state["exercise"]["right"], client.table.game.moves) == (True, (puzzle.best,))


def test_the_level_follows_the_first_answers():
    client, progress, levels = Client(st.SirTommy()), None, []
    for answer in [best_move] * 6 + [another_move] * 2:
        client.ask("puzzle", theme=None, progress=progress)
        levels.append(client.state["exercise"]["says"]["params"]["level"]["key"][7:])
        client.play(answer(client))
        if answer is another_move:
            client.play(best_move(client))
        progress = client.state["exercise"]["progress"]
    assert levels == [LEVELS[at] for at in (0, 0, 0, 1, 1, 1, 2, 1)]
    client.ask("puzzle", theme=None, progress=progress)
    client.play({"type": "hint"}, best_move(client))
    assert client.state["exercise"]["progress"]["score"] == progress["score"] - 1


@pytest.mark.parametrize("way_back", ["leave_exercise", "previous_game"])
def test_the_players_game_is_set_aside_and_no_exercise_is_kept(way_back):
    client = Client(st.SirTommy(deal=7))
    client.play("draw", "place 0")
    record = client.state["record"]
    client.play({"type": "lesson"}, "draw", {"type": "puzzle", "theme": None, "progress": None})
    client.play(best_move(client))
    assert [game["record"] for game in client.state["kept"]] == [record]
    client.ask(way_back)
    assert (client.state["record"], client.state["exercise"]) == (record, None)


@pytest.mark.parametrize("settings", [{"hints": False}, {"deals": [1]}])
def test_no_puzzle_comes_to_a_table_without_hints_or_to_an_assignment(settings):
    client = Client(st.SirTommy(**settings))
    client.play({"type": "sign", "name": "Ann", "copies": []})
    client.ask("puzzle", theme=None, progress=None)
    assert (client.refusal is not None, client.state["exercise"]) == (True, None)


def test_the_lesson_takes_only_moves_that_the_champion_would_and_ends_in_an_easy_deal():
    client = Client(st.SirTommy())
    client.ask("lesson")
    for step in STEPS:
        game = client.table.game
        chances = {str(o.moves[0] if o.moves else "draw"): o.chance for o in st.advise(game)}
        assert min(chances[move] for move in step.right) > max(chances.values()) - 0.005
        face_up = [client.state["card"], *(c for pile in client.state["piles"] for c in pile)]
        assert set(step.meant) <= set(face_up)
        for wrong in chances.keys() - step.right:
            client.play(wrong)
            assert (client.state["exercise"]["right"], game.moves) == (False, ())
        client.play(step.right[0])
        assert client.state["exercise"]["right"]
        client.ask("next_exercise")
    assert (client.state["exercise"], client.table.game.finish(closest).status) == (None, "won")


def test_a_slip_in_the_lesson_is_told_in_the_lessons_words():
    client = Client(st.SirTommy(deal=7))
    click = {"type": "move", "move": "build 0", "otherwise": {"move": "place 0"}}
    client.play({"type": "lesson"}, *[{"type": "next_exercise"}] * 3, click)
    assert (client.refusal, client.state["exercise"]["says"]["key"]) == (None, "learn.again")
    client.play({"type": "next_exercise"}, "place 3")
    assert client.state["exercise"]["says"]["key"] == "learn.buries"
    client.ask("hint")
    assert client.state["coach"]["hint"]["says"]["params"]["reason"]["key"] == "merit.run"


def test_trying_again_says_whether_the_move_is_better_and_keeps_the_original():
    client = Client(st.SirTommy(st.Game(7).finish(closest)))
    game, record = client.table.game, client.state["record"]
    client.ask("review")
    worst, second = (mark["at"] for mark in client.state["coach"]["review"]["marks"][:2])
    played = str(game.moves[worst])
    client.play({"type": "try_again", "at": worst}, played)
    assert client.state["exercise"]["says"]["key"] == "retry.no_better"
    client.ask("try_again", at=worst)
    client.play(best_move(client))
    assert client.state["exercise"]["says"]["key"] == "retry.found"
    client.ask("next_exercise")
    assert client.state["at"] == second
    client.ask("original")
    assert client.state["record"] == record


@pytest.mark.long
def test_habits_are_the_costliest_causes_of_the_kept_games():
    games = [st.Game(deal).finish(closest) for deal in (2, 7, 9)]
    client = Client(st.SirTommy())
    client.ask("habits", records=[game.record() for game in games])
    shown = client.state["coach"]["habits"]
    causes = [cause.kind for cause in st.diagnose(games).causes if cause.kind != "unclear"]
    assert [habit["kind"] for habit in shown["habits"]] == causes[:3]
    assert [game["won"] for game in shown["games"]] == [True, False, True]
    assert shown["games"][1]["accuracy"] == pytest.approx(st.review(games[1], 0).accuracy)


def test_habits_never_cost_more_wins_than_there_were_to_lose():
    game = st.Game(7).finish(closest)
    story = st.review(game, 0)
    assert story.skill < -2  # luck gave the chance back, and it was lost again
    client = Client(st.SirTommy())
    client.ask("habits", records=[game.record()])
    assert 50 < sum(habit["points"] for habit in client.state["coach"]["habits"]["habits"]) < 100
    assert sum(cause.loss for cause in st.diagnose(game).causes) == pytest.approx(story.start)


def test_a_puzzle_that_is_played_out_is_not_the_game_last_handled():
    client = Client(st.SirTommy())
    client.ask("puzzle", theme=None, progress={"seed": 1, "score": 0})
    client.play(best_move(client))
    client.play_out(closest)
    assert [game["handled"] for game in client.state["kept"]] == [0]


@pytest.mark.parametrize("rules", [st.Rules(piles=3), st.Rules(ranks=9)], ids=repr)
def test_where_the_champion_cannot_help_a_hint_is_a_rule_of_thumb_with_no_chance(rules):
    game = st.Game(7, rules=rules).finish(st.strategies.nearest, until=lambda p: p.stock_size == 30)
    client = Client(st.SirTommy(game))
    client.ask("hint")
    hint = client.state["coach"]["hint"]
    assert (hint["move"], hint["piles"]) == (st.strategies.nearest(game.position), [])
    assert hint["says"]["key"] == "coach.rule_of_thumb"

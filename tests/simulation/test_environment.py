"""The Gymnasium environment plays the same game, and hides the stock."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sirtommy_widget as st

NAME = "sirtommy_widget:SirTommy-v0"


def first_legal(observation, mask):
    """It builds when it can, and places by the card's rank."""
    builds = np.flatnonzero(mask[4:])
    return 4 + builds[0] if len(builds) else int(observation[0]) % 4


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [st.Rules(), st.Rules(1, 1, 1), st.Rules(8, 5, 2)])
def test_it_passes_gymnasiums_own_check(rules):
    check_env(gymnasium.make(NAME, rules=rules).unwrapped)


@pytest.mark.long
@pytest.mark.parametrize(
    "imports", ["sirtommy_widget, gymnasium", "gymnasium, sirtommy_widget", "gymnasium"]
)
def test_it_is_found_whichever_is_imported_first(imports):
    code = f"import {imports}; gymnasium.make({NAME!r}).reset()"
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)


def test_an_episode_follows_the_rules_and_ends_at_the_first_lock_or_at_the_end():
    env, endings = gymnasium.make(NAME, rules=st.Rules(3, 5, 2)), set()
    env.action_space.seed(1)
    for seed in range(40):
        _, info = env.reset(seed=seed)
        game, total, is_over = env.unwrapped.game, 0, False
        while not is_over:
            assert not game.position.locked
            mask = env.get_wrapper_attr("action_masks")()
            assert {env.unwrapped.moves[n] for n in np.flatnonzero(mask)} == set(game.legal_moves)
            _, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            total += reward
        assert (total, info["is_success"]) == (game.score, game.status == "won")
        endings.add((game.status, game.position.locked))
    assert {("won", False), ("playing", True)} <= endings
    assert ("playing", False) not in endings


def test_deals_that_begin_alike_look_alike():
    env, by_card = gymnasium.make(NAME), {}
    for deal in range(1, 60):
        observation, info = env.reset(options={"deal": deal})
        by_card.setdefault(observation[0], set()).add((observation.tobytes(), repr(info)))
    assert [len(looks) for looks in by_card.values()] == [1] * 13


def test_the_observation_is_laid_out_as_the_manual_says():
    env, seen = gymnasium.make(NAME, rules=st.Rules(2, 3, 2)).unwrapped, []
    game = st.Game.from_position("A", ["2 3"], card="3", rules=st.Rules(2, 3, 2))
    env.strategy(lambda observation, mask: seen.append(observation) or 1)(game.position)
    piles, deadlines = [3, 2] + [0] * 10, [1, 2] + [0] * 10
    assert seen[0].tolist() == [3, 1, 0, 1, 1, 0, *piles, *deadlines]


def test_a_masked_action_changes_nothing_and_an_unknown_one_is_refused():
    env = gymnasium.make(NAME)
    before, _ = env.reset(options={"deal": 7})
    after, *rest, _ = env.step(9)
    assert (after.tolist(), rest) == (before.tolist(), [0, False, False])
    for action in (10, -1, 0.5):
        with pytest.raises(ValueError, match="from 0 to 9"):
            env.step(action)


def test_a_policy_makes_the_same_moves_as_a_strategy():
    env = gymnasium.make(NAME)
    (observation, info), is_over = env.reset(options={"deal": 7}), False
    while not is_over:
        observation, _, is_over, _, info = env.step(first_legal(observation, info["action_mask"]))
    moves, strategy = env.unwrapped.game.moves, env.unwrapped.strategy(first_legal)
    assert st.simulate(strategy, deals=[7]).game(7).moves[: len(moves)] == moves
    with pytest.raises(ValueError, match="was made for"):
        st.simulate(strategy, 1, rules=st.Rules(3))


def test_it_renders_the_table():
    env = gymnasium.make(NAME)
    env.reset(options={"deal": 7})
    assert env.render()._repr_svg_() == env.unwrapped.game._repr_svg_()
    env = gymnasium.make(NAME, render_mode="rgb_array")
    env.reset(options={"deal": 7})
    before = env.render()
    env.step(0)
    assert before.shape == env.render().shape == (480, 640, 3)
    assert (before != env.render()).any()

"""The ladder, and the champion's speed and calibration: python -m benchmarks.champion"""

import random
import subprocess
import sys
import time

import numpy as np

import sirtommy_widget as st
from benchmarks.baseline import c_games_a_second, seconds
from sirtommy_widget._champion.choice import best_line
from sirtommy_widget._champion.endings import is_ending, new_memo
from sirtommy_widget._champion.network import champion_networks
from sirtommy_widget._champion.state import LEFT, play, play_safe_builds, turn
from sirtommy_widget._champion.training.openings import opening_state
from sirtommy_widget._simulation.compiler.jit import jit
from sirtommy_widget._simulation.running.decks import dealt_ranks
from sirtommy_widget.strategies import champion, closest, king_pile, least_buried, patient

GAMES = 20_000
FIRST_HINT = """
import time, sirtommy_widget as st
game = st.Game(7); game.draw(); began = time.perf_counter()
st.advise(game); print(time.perf_counter() - began)
"""


def forecasts(network, start, decks):
    """The chance that the champion gives at each card, and whether it then won."""
    chances, won = np.zeros(decks.shape), np.zeros(len(decks))
    for game in range(len(decks)):
        state, memo = start.copy(), new_memo()
        for index, rank in enumerate(decks[game]):
            turn(state, rank)
            line, chances[game, index], _ = best_line(state, network, is_ending(state), memo)
            play_safe_builds(state)
            for move in line:
                play(state, move)
                play_safe_builds(state)
        won[game] = state[LEFT] == 0
    return chances, won


def calibration():
    decks = dealt_ranks(np.arange(1, GAMES + 1, dtype=np.uint64), st.Rules())
    chances, won = jit(forecasts, fastmath=True)(champion_networks(), opening_state(), decks)
    tenths, outcomes = np.minimum(chances * 10, 9).astype(int), np.repeat(won[:, None], 52, axis=1)
    for tenth in range(10):
        inside = tenths == tenth
        print(
            f"{tenth}0-{tenth + 1}0%: {inside.any(axis=1).sum():6} games, "
            f"predicted {chances[inside].mean():.1%}, won {outcomes[inside].mean():.1%}"
        )


def careless_calibration(builds):
    """Its chances after cards were laid anywhere; with `builds`, those that fit go up."""
    chances, won = [], []
    for deal in range(1, 2001):
        game, choices = st.Game(deal), random.Random(deal)
        for _ in range(choices.randint(4, 26)):
            if builds:
                game.step(lambda _, choices=choices: choices.randrange(4))
            else:
                game.draw()
                game.place(choices.randrange(4))
        chances.append(st.advise(game)[0].chance)
        onward = st.simulate(champion, 2, first_deal=2 * deal, start=game, compiled=True)
        won.append(onward.win_rate)
    print(
        f"after careless play, {builds=}: predicted {np.mean(chances):.1%}, won {np.mean(won):.1%}"
    )


def lost_games():
    for opening, stock in ((st.strategies.random, 25), (closest, 14)):
        games = [
            st.Game(deal).finish(opening, lambda p, n=stock: p.stock_size == n)
            for deal in range(1001, 1301)
        ]
        lost = [game for game in games if st.advise(game)[0].chance == 0]
        gain = np.mean([g.copy().finish(champion).score - g.finish(closest).score for g in lost])
        print(f"{len(lost)} games lost by {opening.__name__}: {gain:+.1f} cards beside closest")


def hint_times():
    times = []
    for deal in range(1, 101):
        game = st.Game(deal).finish(champion if deal % 2 else closest)
        for moves in reversed(range(len(game.moves))):
            game.seek(moves)
            began = time.perf_counter()
            st.advise(game)
            times.append(1000 * (time.perf_counter() - began))
    first = float(subprocess.check_output([sys.executable, "-c", FIRST_HINT]))
    median, nearly_all, longest = np.percentile(times, [50, 99.9, 100])
    print(f"{len(times)} hints: median {median:.1f} ms, 99.9% {nearly_all:.0f}, most {longest:.0f}")
    print(f"the first hint: {first:.2f} s (targets 100 ms and 1 s)")


if __name__ == "__main__":
    hint_times()
    ladder = [st.strategies.random, king_pile, least_buried, closest, patient, champion]
    for strategy in ladder:
        print(*repr(st.simulate(strategy, GAMES, jobs=2, progress=False)).splitlines()[:3])
    rate = 2000 / seconds(lambda: st.simulate(champion, 2000, progress=False), repeats=2)
    print(f"{rate:.0f} games/s: 1 for every {c_games_a_second() / rate:.0f} in C (target 2,000)")
    calibration()
    careless_calibration(builds=False)
    careless_calibration(builds=True)
    lost_games()

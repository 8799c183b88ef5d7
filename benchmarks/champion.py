"""The ladder, and the champion's speed and calibration: python -m benchmarks.champion"""

import random
import subprocess
import sys
import time

import numpy as np

import sirtommy_widget as st
from benchmarks.baseline import c_games_a_second, seconds
from sirtommy_widget._players.champion.network import (
    champion_correction,
    champion_networks,
    corrected,
)
from sirtommy_widget._players.champion.state import state_of
from sirtommy_widget._simulation.deals import Deals
from sirtommy_widget.strategies import champion, closest, king_pile, least_buried, patient
from tools.train import played_forecasts
from tools.training import opening_state

GAMES, CALIBRATION_GAMES = 20_000, 100_000
FIRST_HINT = """
import time, sirtommy_widget as st
game = st.Game(7); game.draw(); began = time.perf_counter()
st.advise(game); print(time.perf_counter() - began)
"""


def calibration(name, starts):
    """How often games were won, by the chance that the champion gave itself at each card."""
    decks = Deals(st.Rules(), range(1, len(starts) + 1)).ranks()
    chances, exact, won = played_forecasts(champion_networks(), np.array(starts, np.int8), decks)
    games, cards = np.nonzero(~np.isnan(chances))
    chances = chances[games, cards]
    estimated = (chances > 0) & (chances < 1) & ~exact[games, cards]
    chances[estimated] = corrected(chances[estimated], 51 - cards[estimated], champion_correction())
    print(f"{name}: {won.mean():.2%} of {len(won)} won")
    for tenth in range(10):
        inside = np.minimum(chances * 10, 9).astype(int) == tenth
        misses = np.bincount(games[inside], won[games[inside]] - chances[inside])
        print(
            f"{tenth}0-{tenth + 1}0%: {len(set(games[inside])):6} games, "
            f"predicted {chances[inside].mean():.1%}, won {won[games[inside]].mean():.1%} "
            f"± {1.96 * np.linalg.norm(misses) / inside.sum():.1%} (target: within 2.5 points)"
        )


def careless_start(deal):
    """After 4 to 26 cards were laid anywhere. In odd deals, those that fit go up."""
    game, choices = st.Game(deal), random.Random(deal)
    for _ in range(choices.randint(4, 26)):
        if deal % 2:
            game.step(lambda _: choices.randrange(4))
        else:
            game.draw()
            game.place(choices.randrange(4))
    return state_of(game.position)


def calibrations():
    calibration("its own games", [opening_state()] * CALIBRATION_GAMES)
    calibration("careless openings", [careless_start(deal) for deal in range(1, GAMES + 1)])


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
    calibrations()
    lost_games()

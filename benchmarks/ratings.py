"""How quickly a rating plays and is tuned: python -m benchmarks.ratings [GAMES]"""

import sys
import time
from functools import partial

import sirtommy_widget as st
from benchmarks.baseline import c_games_a_second
from benchmarks.simulation import rate
from tests.simulation.test_ratings import tidy

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    ones, began = partial(tidy, card=1, gap=1, burial=1), time.perf_counter()
    print(st.tune(ones, dict.fromkeys(ones.keywords, (0, 10)), games, seed=1, progress=False))
    print(f"tuning, with compiling: {time.perf_counter() - began:.0f} s (target 48% in 120 s)")
    compiled = rate(tidy, 10 * games, compiled=True)
    slower = c_games_a_second() / compiled
    print(f"compiled: {compiled:,.0f} games a second, 1 for {slower:.0f} of C (target 400)")
    print(f"plain: {rate(tidy, games // 10, repeats=1, compiled=False):.0f} games a second")

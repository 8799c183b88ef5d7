"""What compiling gains, and what it costs: python -m benchmarks.compiling [FILE]

FILE has a dict ALL of more strategies to try.
"""

import os
import runpy
import subprocess
import sys
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

import sirtommy_widget as st
from benchmarks.baseline import c_games_a_second, seconds
from benchmarks.simulation import rate
from sirtommy_widget.strategies import closest, patient
from tests.simulation import test_styles as styles
from tests.support import snug

OURS = [styles.keyed, styles.generated, styles.tabled, styles.borrowed, styles.looking, patient]


def gain(strategy):
    plain = rate(strategy, 500, repeats=2, compiled=False)
    st.simulate(strategy, 1, compiled=True)
    return rate(strategy, int(60 * plain), repeats=1, compiled=True) / plain


FIRST_RUN = """
import time
import sirtommy_widget as st
from tests.simulation.test_ratings import {name} as rating
start = time.process_time()
st.simulate(rating, 1000, compiled=True, progress=False)
print(time.process_time() - start)
"""


def first_run(name, cache):
    """The processor's seconds for a rating's first compiled run in a new process."""
    command = [sys.executable, "-c", FIRST_RUN.format(name=name)]
    return float(subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}))


@st.every_move
def trivial(position):
    return (
        "place 0" if position.card else "draw" if position.stock_size else position.legal_moves[0]
    )


if __name__ == "__main__":
    strategies = {each.__name__: each for each in OURS}
    if sys.argv[1:]:
        strategies = runpy.run_path(sys.argv[1])["ALL"]
    gains = {name: gain(strategy) for name, strategy in strategies.items()}
    print(", ".join(f"{name} {times:.0f}" for name, times in gains.items()))
    low, middle = min(gains.values()), median(gains.values())
    print(f"compiled against plain: least {low:.0f}, median {middle:.0f} (targets 5 and 20)")
    of_c = rate(snug, 10**6, compiled=True) / c_games_a_second()
    print(f"snug, compiled: {of_c:.2f} of C (target 0.35)")
    each_move = rate(trivial, 3000) / rate(lambda position: 0, 10_000)
    print(f"a trivial every_move strategy: {each_move:.2f} of a plain one (target 0.25)")
    runs = (partial(st.simulate, partial(snug, penalty=n), 1, compiled=True) for n in range(5))
    print(f"a sweep: at most {max(seconds(run, repeats=1) for run in runs):.2f} s for a new value")
    with TemporaryDirectory() as cache:
        first, later = first_run("prying", cache), first_run("tidy", cache)
    print(f"the very first rating: {first:.1f} s; a new one in a second process: {later:.1f} s")
    taken = seconds(lambda: st.diagnose(closest, progress=False), repeats=1)
    print(f"diagnose(closest): {taken:.0f} s (target 30)")

"""Simulation against bare loops: python -m benchmarks.simulation"""

import os
import random
import resource
import signal
import threading
import time

import sirtommy_widget as st
from benchmarks.baseline import c_games_a_second, seconds
from sirtommy_widget.strategies import closest
from tests.support import snug


def bare_python(strategy, games):
    for _ in range(games):
        deck = [rank for rank in range(1, 14) for _ in range(4)]
        random.shuffle(deck)
        piles, tops, foundations, unseen = [()] * 4, [0] * 4, [0] * 4, [0] + [4] * 13
        for card in deck:
            unseen[card] -= 1
            if card - 1 not in foundations:
                pile = strategy(st.Position(card, *map(tuple, (tops, piles, foundations, unseen))))
                piles[pile], tops[pile] = (*piles[pile], card), card
                continue
            foundations[foundations.index(card - 1)] = card
            while fitting := [pile for pile in range(4) if tops[pile] - 1 in foundations]:
                pile = fitting[0]
                foundations[foundations.index(tops[pile] - 1)] = tops[pile]
                piles[pile] = piles[pile][:-1]
                tops[pile] = piles[pile][-1] if piles[pile] else 0


def rate(strategy, games, repeats=3, **options):
    return games / seconds(lambda: st.simulate(strategy, games, progress=False, **options), repeats)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def stopping_time(strategy, jobs):
    threading.Timer(4, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.perf_counter()
    assert st.simulate(strategy, 10**8, jobs=jobs, progress=False).partial
    return time.perf_counter() - began - 4


if __name__ == "__main__":
    import numba  # noqa: F401  (memory is counted beyond the imports)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    imports = peak_megabytes()
    c, one, two = c_games_a_second(), rate(closest, 10**6), rate(closest, 2 * 10**6, jobs=2)
    print(f"closest, compiled: {one:,.0f}/s, {one / c:.2f} of C at {c:,.0f}/s (target 0.9)")
    print(f"on two cores: {two / one:.2f} times one (target 1.7)")
    bare, plain = 10_000 / seconds(lambda: bare_python(snug, 10_000)), rate(snug, 10_000)
    print(f"a plain function: {plain:,.0f}/s, {plain / bare:.2f} of a bare loop (target 0.7)")
    long_run = rate(closest, 10**7, repeats=1)
    extra = peak_megabytes() - imports
    print(f"10 million: {long_run / one:.2f} of the rate of 1 million, {extra:.0f} MB (target 300)")
    slowest = max(stopping_time(f, jobs) for f in (closest, snug) for jobs in (1, 2))
    print(f"an interrupt stops a run in {slowest:.2f} s at most (target 1)")

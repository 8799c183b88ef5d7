"""How many deals can be won, and how fast: python -m benchmarks.solver [DEALS]"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import sirtommy_widget as st
from sirtommy_widget._core.statistics import wilson


def decide(deal):
    game, began = st.Game(deal), time.perf_counter()
    solution = st.solve(game, seconds=600)
    taken = time.perf_counter() - began
    for move in solution.moves:
        game.push(move)
    assert (game.status == "won") == (solution.verdict == "winnable")
    return solution.verdict, taken


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with ProcessPoolExecutor(2) as workers:
        verdicts, times = zip(*workers.map(decide, range(1, deals + 1), chunksize=20), strict=True)
    for count in sorted({min(1000, deals), deals}):
        low, high = wilson(verdicts[:count].count("winnable"), count)
        print(
            f"deals 1-{count}: {dict(Counter(verdicts[:count]))}, winnable {low:.3%} to {high:.3%}"
        )
        print(f"  median {1000 * median(times[:count]):.0f} ms, longest {max(times[:count]):.1f} s")
    print("not winnable:", [deal for deal, v in enumerate(verdicts, 1) if v != "winnable"])

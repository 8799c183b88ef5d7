"""Reading a class's records takes linear time: python -m tests.benchmarks.classroom"""

import sirtommy_widget as st
from tests.benchmarks.baseline import seconds

if __name__ == "__main__":
    records = [st.Game(deal).finish(st.strategies.closest).record() for deal in range(250)]
    rows = [f"Player {row // 250},{records[row % 250]}" for row in range(10_000)]
    few, many = (
        seconds(lambda n=n: repr(st.collect("\n".join(rows[:n]))), repeats=1)
        for n in (1000, 10_000)
    )
    print(f"10,000 records read and shown in {many:.1f} s, {many / few:.1f} times as long as 1,000")

"""What the benchmarks measure against."""

import subprocess
import tempfile
import time
from pathlib import Path


def c_games_a_second():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "closest"
        subprocess.run(
            ["cc", "-O3", Path(__file__).with_name("closest.c"), "-o", program], check=True
        )
        runs = [subprocess.check_output([program, "1000000"]).split() for _ in range(3)]
    assert runs[0][:2] == [b"83527", b"38318276"]
    return 1_000_000 / min(float(run[2]) for run in runs)


def seconds(work, repeats=3):
    """The best of a few runs, which leaves out compiling."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)

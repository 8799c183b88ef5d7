"""All ratings share one compiled loop, which is kept on disk."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest

import sirtommy_widget as st
from sirtommy_widget._simulation.compiler import loop
from sirtommy_widget._simulation.compiler.jit import facts_of_modules
from tests.simulation.test_styles import assert_compiles

SECOND_KERNEL = """
import sirtommy_widget as st
from sirtommy_widget._simulation.compiler.loop import _ratings_loop
from tests.simulation.test_ratings import tidy
plain, compiled = (st.simulate(tidy, 9, compiled=way).scores.tolist() for way in (False, True))
assert plain == compiled
assert _ratings_loop(st.Rules()).stats.cache_hits
"""


@st.rating
def weighed(position, prices=None, pair=(1, 2), scale=0.5, least=0):
    points = sum(prices[top] for top in position.tops) + pair[1] * len(position.piles[0])
    return scale * points + 2 ** (position.score - least)


PRICED = partial(weighed, prices=np.arange(14.0) % 5, pair=(0, -1), scale=-3.5, least=0)


@pytest.mark.slow
def test_a_new_rating_in_a_second_kernel_finds_the_loop_on_disk():
    st.simulate(PRICED, 1, compiled=True)
    subprocess.run([sys.executable, "-c", SECOND_KERNEL], check=True)


@pytest.mark.long
def test_numbers_of_every_kind_reach_a_rating_and_what_it_raises_is_left_to_python(monkeypatch):
    raising = partial(PRICED, least=1)  # A negative power raises, unless an ace comes first.
    deals = [
        *range(1, 6),
        next(d for d in range(6, 999) if st.Game(d).step(PRICED).card.rank == 1),
    ]
    plain, compiled = (st.simulate(raising, deals=deals, compiled=way) for way in (False, True))
    assert plain.scores.tolist() == compiled.scores.tolist()
    assert_compiles(PRICED, monkeypatch, 10)


def test_the_name_on_disk_follows_the_rules_and_each_source_and_constant(monkeypatch):
    def name(rules=st.Rules()):  # noqa: B008
        monkeypatch.setattr(loop, "_FACTS", facts_of_modules(loop._EXTENSIONS))
        return loop._ratings_loop.__wrapped__(rules).py_func.__qualname__

    names = [name(), name(st.Rules(3))]
    assert name() == names[0]
    monkeypatch.setattr(loop.numba_position, "BUILD", 99)
    names.append(name())
    monkeypatch.setattr("inspect.getsource", lambda module: "edited")
    assert len({*names, name()}) == 4


@pytest.mark.long
def test_with_no_folder_to_write_in_the_code_is_compiled_all_the_same(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert loop._ratings_loop.__wrapped__(st.Rules()).stats.cache_path is None
    deals, ordered = np.arange(3, dtype=np.uint64), np.arange(5, dtype=np.int8)
    assert (np.sort(loop.compiled_shuffle.__wrapped__(5)(deals, ordered)) == ordered).all()


@pytest.mark.long
@pytest.mark.parametrize("progress", [None, False])
def test_a_script_says_that_it_is_compiling(progress, monkeypatch, capsys):
    def new(position):
        return position.card % 2

    monkeypatch.setattr("tqdm.std.time", iter(range(10**6)).__next__)
    loop._compiled.cache_clear()
    st.simulate(new, 1, compiled=True, progress=progress)
    assert ("compiling the strategy" in capsys.readouterr().err) == (progress is None)

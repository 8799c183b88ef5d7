"""A fingerprint changes with what a strategy uses, and with nothing else."""

import sys

import pytest
from joblib.externals.loky import ProcessPoolExecutor

import sirtommy_widget as st
from sirtommy_widget._core.fingerprint import fingerprint

NOTEBOOK = """
import collections, dataclasses, functools, itertools, random, threading
import numpy as np
from random import choice
import sirtommy_widget as st

W, array, card = {"pile": [1], "cards": {st.Card(1, "C"), st.Card(2, "H")}}, np.zeros(3), 5
counts, own, turns = collections.defaultdict(int), random.Random(1), itertools.count()
W["itself"] = W
@functools.cache
def helper(rank): return limit
limit = 3
@dataclasses.dataclass
class Player:
    weight: int = 1
    bias = 0
    def __call__(self, p): return self.weight + self.bonus
    @property
    def bonus(self): return bonus
bonus, player = 0, Player()
def closed():
    kept = [0]
    return kept, lambda p: kept[0]
kept, inner = closed()
tuned = functools.partial(lambda p, k: k, k=1)
shuffle = np.random.shuffle

@st.every_move
def mine(p, extra=[0]):
    used = W, array, counts, own, helper, player, inner, tuned, choice, shuffle, random
    return 1 / 0, p.card, [later for _ in used]
"""


def changes(edit, setup=""):
    cells = {"__name__": "__main__"}
    exec(NOTEBOOK + setup, cells)
    before = fingerprint(cells["mine"])
    exec(edit, cells)
    return fingerprint(cells["mine"]) != before


@pytest.mark.parametrize(
    "edit",
    [
        "W['pile'][0] = 3",
        "W['cards'].pop()",
        "array[1] = 1",
        "counts[3] += 1",
        "own.random()",
        "limit = 4",
        "def helper(rank): return 0",
        "player.weight = 2",
        "Player.bias = 2",
        "bonus = 1",
        "kept[0] = 1",
        "tuned.keywords['k'] = 2",
        "mine.__wrapped__.__defaults__[0].append(1)",
        "later = 1",
    ],
)
def test_a_change_to_anything_used_is_seen(edit):
    assert changes(edit)


@pytest.mark.parametrize(
    "edit", ["card = 6", "random.random(); np.random.rand()", "helper(1)", "\n\n" + NOTEBOOK]
)
def test_other_changes_are_not(edit):
    assert not changes(edit)


@pytest.mark.parametrize("value", ["turns", "(n for n in range(5))", "iter([1, 2])"])
def test_an_iterator_that_has_moved_on_is_seen(value):
    assert changes("next(later)", f"later = {value}")


def test_what_cannot_be_pickled_does_no_harm():
    assert not changes("", "import sys; later = threading.Lock(), sys.stdout, 10**9999")


def test_only_the_used_part_of_a_users_module_counts(tmp_path, monkeypatch):
    (tmp_path / "my_weights.py").write_text("used = unused = 1")
    monkeypatch.syspath_prepend(tmp_path)
    setup = "import my_weights\ndef later(): return my_weights.used"
    assert changes("my_weights.used = 2", setup)
    assert not changes("my_weights.unused = 2", setup)
    del sys.modules["my_weights"]


@pytest.mark.parametrize(
    "function", ["player", "st.every_move(tuned)", "lambda p: column", "lambda p: (W, own)"]
)
@pytest.mark.long
def test_a_workers_copy_has_the_same_fingerprint(function):
    cells = {"__name__": "__main__"}
    exec(NOTEBOOK + "column = np.eye(3)[:, 1]", cells)
    original = eval(function, cells)
    with ProcessPoolExecutor(1) as worker:
        assert worker.submit(fingerprint, original).result() == fingerprint(original)


def test_each_built_in_has_its_own():
    assert len({fingerprint(getattr(st.strategies, n)) for n in st.strategies.__all__}) == 7

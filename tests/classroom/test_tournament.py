import json
import shutil
import sys

import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, patient
from tests.support import snug

GOOD = "from sirtommy_widget.strategies import closest as strategy\n"
LATE = "def strategy(position):\n    if position[:2] == (5, (0,) * 4):\n        {}\n    return 0\n"
FIRST_FIVE = 7  # of the deals from 6, the first to open with a five
TROUBLE = {
    "Пётр": ("while True: pass", "did not finish in 3 s"),
    "exits": ("raise SystemExit", "ended the program"),
    "raises": ("1 / 0", "ZeroDivisionError"),
    "asks": ("input()", "asks for input"),
}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.mark.parametrize("platform", [sys.platform, "emscripten"])
def test_an_entry_that_fails_is_named_with_its_deal_and_line(platform, tmp_path, monkeypatch):
    files = {f"{name}.py": LATE.format(line) for name, (line, _) in TROUBLE.items()}
    write(tmp_path, files | {"Ann.py": GOOD + "print('hello')"})
    monkeypatch.setattr(
        "sirtommy_widget._tournament.race.sys", type("System", (), {"platform": platform})
    )
    race = st.tournament(tmp_path, 100, seconds=3, first_deal=6)
    assert [(place.name, place.wins) for place in race.standings] == [
        ("Ann", st.simulate(closest, 100, first_deal=6).wins)
    ]
    assert {problem.name for problem in race.problems} == TROUBLE.keys()
    for problem in race.problems:
        line, cause = TROUBLE[problem.name]
        assert (problem.deal, problem.line) == (FIRST_FIVE, 3)
        assert (cause in problem.cause, line in problem.cause) == (True, True)
    assert ("No processes" in repr(race)) == (platform == "emscripten")


def test_a_crash_or_a_bad_file_stops_nobody(tmp_path):
    files = {
        "Ann.py": GOOD,
        "dies.py": LATE.format("import os; os._exit(0)"),
        "nonsense.py": LATE.format("return 'left'"),
        "typo.py": "def strategy(position)\n    return 0",
        "unnamed.py": "def mine(position): return 0",
        "cut.ipynb": notebook(GOOD)[:20],
        "essay.docx": "my strategy",
    }
    (tmp_path / "class").mkdir()
    archive = shutil.make_archive(
        tmp_path / "all", "zip", tmp_path, write(tmp_path / "class", files).name
    )
    race = st.tournament(archive, 100, jobs=2, first_deal=6)
    causes = {problem.name: problem.cause for problem in race.problems}
    expected = {
        "dies": f"deal {FIRST_FIVE}",
        "nonsense": "'left'",
        "typo": "Line 1",
        "unnamed": "defines no",
        "cut": "damaged",
        "essay": "not a .py",
    }
    assert {name: part for name, part in expected.items() if part in causes[name]} == expected
    assert [place.name for place in race.standings] == ["Ann"]


def test_only_a_notebooks_definitions_run_and_the_last_strategy_counts(tmp_path):
    mine = "%%time\ndef strategy(position):\n    return snug(position, PENALTY)"
    cells = [
        "!ls\nfrom tests.support import snug\nimport absent",
        "strategy = lambda p: 0",
        "oops(",
        f"open({str(tmp_path / 'ran')!r}, 'w')",
        "PENALTY = 2 ** 3",
        mine,
    ]
    write(
        tmp_path, {"Ann.ipynb": notebook(*cells), "Bo.ipynb": notebook(*cells, "PENALTY = tuned()")}
    )
    race = st.tournament(tmp_path, 200)
    assert race.standings[0].cards == st.simulate(lambda p: snug(p, 8), 200).scores.sum()
    assert "“PENALTY = tuned()”, which was not run" in race.problems[0].cause
    assert not (tmp_path / "ran").exists()


SET_UP = {  # the last line of each is the one that is not run
    "loop": "for rank in range(14): PILES[rank] = rank // 4",
    "call": "def fill():\n    PILES[5] = 1\nfill()",
    "deeper": "def fill():\n    PILES.reverse()\ndef begin():\n    fill()\nbegin()",
    "rebound": "def fill():\n    global PILES\n    PILES = [1] * 14\nfill()",
    "argument": "def fill(table):\n    table[5] = 1\nfill(PILES)",
    "shuffled": "import random\nrandom.shuffle(PILES)",
}
HARMLESS = {
    "local": "def demo():\n    PILES = []\n    PILES.append(1)\ndemo()",
    "tried": "print(strategy(position))",
    "module": "print(np.sort(PILES))",
}


def test_a_notebook_never_plays_with_a_value_that_a_skipped_line_would_change(tmp_path):
    first = "import numpy as np\nPILES, ASKED = [0] * 14, []"
    mine = "def strategy(p):\n    ASKED.append(p)\n    return np.abs(PILES[p.card])"
    cells = (SET_UP | HARMLESS).items()
    files = {
        f"{name}.ipynb": notebook(first, mine, cell, "PILES = PILES[:]") for name, cell in cells
    }
    race = st.tournament(write(tmp_path, files), 5)
    assert {place.name for place in race.standings} == HARMLESS.keys()
    for problem in race.problems:
        line = SET_UP[problem.name].splitlines()[-1].removesuffix(" PILES[rank] = rank // 4")
        assert f"“{line}”, which was not run" in problem.cause


def test_neighbours_that_cannot_be_told_apart_are_marked():
    race = st.tournament({"<b>": closest, "Bo": snug, "Cy": patient}, 200, jobs=2)
    assert [(place.name, place.tied_with_next) for place in race.standings] == [
        ("Cy", False),
        ("Bo", True),
        ("<b>", False),
    ]
    assert "&lt;b&gt;" in race._repr_html_()
    assert "Deals 1–" not in repr(race.retest(5))
    rules = [series.label for series in race._chart().panels[0].series if series.label]
    assert rules[1] == f"closest {race.standings[2].win_rate:.1%}"


@pytest.mark.parametrize(
    ("entries", "options", "cause"),
    [
        ({}, {}, "from 1 to"),
        ([closest], {}, "a dict"),
        ("absent", {}, "names no folder"),
        ({"a": closest}, {"seconds": 0}, "above 0"),
    ],
)
def test_a_wrong_tournament_is_refused(entries, options, cause):
    with pytest.raises(ValueError, match=cause):
        st.tournament(entries, **options)

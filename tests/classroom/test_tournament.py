import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts import lessons
from sirtommy_widget.strategies import closest, patient
from tests.support import snug

GOOD = "from sirtommy_widget.strategies import closest as strategy\n"
LATE = "def strategy(position):\n    if position[:2] == (5, (0,) * 4):\n        {}\n    return 0\n"
MINE = "from tests.support import snug\nstrategy = lambda position: snug(position, PENALTY)\n"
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
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(params=[sys.platform, "emscripten"])
def platform(request, monkeypatch):
    system = type("System", (), {"platform": request.param})
    monkeypatch.setattr("sirtommy_widget._work.tournament.race.sys", system)
    return request.param


def cards(race):
    return {place.name: place.cards for place in race.standings}


def cards_with(penalty):
    return st.simulate(lambda position: snug(position, penalty), 20).scores.sum()


@pytest.mark.long
def test_an_entry_that_fails_is_named_with_its_deal_and_line(platform, tmp_path):
    files = {f"{name}.py": LATE.format(line) for name, (line, _) in TROUBLE.items()}
    write(tmp_path, files | {"Ann.py": GOOD + "print('hello')"})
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


@pytest.mark.long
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


EACH_ADDS_ONE = [
    "%matplotlib widget\n%pip install absent\n%conda install absent\n!echo hello\nPENALTY += 1",
    "%%time\nPENALTY = (PENALTY + 1\n    % 100)",
    "import asyncio\nPENALTY += await asyncio.sleep(0, 1)",
    "%%writefile made.py\nONE = 1\nPENALTY = 0",
    "import made\nlen?\nfor name in [globals()]: name['PENALTY'] += made.ONE",
    "import sirtommy_widget as st\ndisplay(st.SirTommy())\nPENALTY += 1\nst.Game(7)",
    "if __name__ == '__main__': PENALTY += 1",
]
FAILING = {  # and what is said of each
    "\n\nx = 1\n1 / 0\nPENALTY = 0": "by zero. Cell 2, line 4: 1 / 0",
    "oops(": "Cell 3, line 1: oops(",
    "name = input()": "by itself. Cell 4, line 1",
    "%%capture\nabsent": "Cell 5 begins: %%capture",
    "exit()": "crashed. Cell 6",
}


@pytest.mark.long
def test_a_notebook_runs_whole_and_goes_on_past_cells_that_fail(platform, tmp_path):
    write(tmp_path, {"Ann.ipynb": notebook("PENALTY = -4", *FAILING, *EACH_ADDS_ONE, MINE)})
    race = st.tournament(tmp_path, 20)
    assert cards(race) == {"Ann": cards_with(2)} != {"Ann": cards_with(1)}
    for error, said in zip(race.cell_errors, FAILING.values(), strict=True):
        assert said in error.cause
    assert "by zero" in repr(race)


@pytest.mark.long
def test_a_notebook_that_is_too_slow_or_lacks_a_strategy_names_the_cell(platform, tmp_path):
    slow = notebook(GOOD, "x = 1\nwhile True: pass")
    write(tmp_path, {"Ann.ipynb": slow, "Bo.ipynb": notebook("import absent\n" + GOOD)})
    ann, bo = st.tournament(tmp_path, 5, seconds=3, jobs=2).problems
    assert ("3 s" in ann.cause, "Cell 2" in ann.cause) == (True, True)
    assert ("no strategy" in bo.cause, "Cell 1, line 1: import absent" in bo.cause) == (True, True)


@pytest.mark.long
def test_each_student_is_one_entry_with_their_own_helpers(platform, tmp_path):
    import tools  # noqa: F401  the teacher's own module has the name of the students'

    data = "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
    files = {
        "Ann Lee/tools.py": data + "class Costs:\n    bury: int = int(open('cost.txt').read())",
        "Ann Lee/cost.txt": "1",
        "Ann Lee/entry.py": "import tools\nPENALTY = tools.Costs().bury\n" + MINE,
        "Bo Ray/tools.py": "PENALTY = 8\n" + MINE + "if __name__ == '__main__': input()",
        "Bo Ray/work.ipynb": notebook("from tools import strategy"),
        "dee_11_22_tools.py": "PENALTY = 3",
        "dee_11_23_mine.ipynb": notebook("from tools import PENALTY", MINE),
        "Cy Fox.py": "# In[1]:\nPENALTY = 2\nget_ipython().system('')\n1 / 0\n# In[ ]:\n" + MINE,
    }
    race = st.tournament(shutil.make_archive(tmp_path, "zip", write(tmp_path, files)), 20, jobs=2)
    expected = {"Ann Lee": cards_with(1), "Bo Ray": cards_with(8), "Cy Fox": cards_with(2)}
    assert (cards(race), race.problems) == (expected | {"dee": cards_with(3)}, [])


@pytest.mark.long
def test_a_notebooks_chances_follow_the_seed_and_its_threads_can_simulate(tmp_path):
    threads = "import sirtommy_widget as st, concurrent.futures as f\n"
    threads += "f.ThreadPoolExecutor().submit(st.simulate, lambda _: 0, 1).result()"
    text = notebook(threads, "import random\nraise ValueError(random.random())", GOOD)
    race = st.tournament(write(tmp_path, {"Ann.ipynb": text, "Bo.ipynb": text}), 5, seed=1, jobs=2)
    ann, bo = race.cell_errors
    assert ann.cause == bo.cause


@pytest.mark.long
def test_classmates_who_share_a_module_stay_apart(tmp_path):
    files = {"Ann.py": "from common import *\n" + MINE, "Bo.py": "from Ann import strategy"}
    race = st.tournament(write(tmp_path, files | {"common.py": "PENALTY = 4"}), 20, jobs=2)
    assert (cards(race), race.problems) == (dict.fromkeys(("Ann", "Bo"), cards_with(4)), [])


def test_an_entry_leaves_the_teachers_things_alone(platform, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    cells = [
        "import os, sys, sirtommy_widget as st\nst.set_language('ru')\nos.environ['LEFT'] = '1'",
        "for name in ('Ann.ipynb', '~/notes'): open(os.path.expanduser(name), 'w').close()\n%cd ..",
        "a = !pip --version\nb = !{sys.executable} -m pip --version\nassert a == b == []",
    ]
    text, main = notebook(*cells, GOOD), sys.modules["__main__"]
    race = st.tournament(write(tmp_path, {"Ann.ipynb": text}), 5)
    assert ("Ann wins" in repr(race), race.cell_errors) == (True, [])
    assert {path.name: path.read_text() for path in Path().glob("[!.]*")} == {"Ann.ipynb": text}
    assert ("LEFT" in os.environ, sys.modules["__main__"]) == (False, main)


@pytest.mark.long
def test_the_lessons_notebook_is_a_good_entry_and_cannot_race_its_own_folder(tmp_path):
    lesson = json.loads(lessons.notebook("4-whose-is-better", "ru", with_answers=False))
    lesson["cells"].append({"cell_type": "code", "source": "st.tournament('../temp')"})
    race = st.tournament(write(tmp_path, {"Аня.ipynb": json.dumps(lesson)}), 20, seconds=300)
    assert cards(race) == {"Аня": cards_with(2)}
    assert ["cannot hold a tournament" in error.cause for error in race.cell_errors] == [True]


@pytest.mark.long
def test_equal_results_share_a_place():
    race = st.tournament({"Ann": closest, "Bo": closest, "Cy": lambda _: 0}, 20, jobs=2)
    assert all(part in repr(race) for part in ("Ann and Bo share", "1. Ann", "1. Bo", "3. Cy"))
    assert "1. Bo" in repr(race._chart())


@pytest.mark.long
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

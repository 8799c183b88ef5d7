"""The ladder notebook runs. In full it takes minutes, so its sizes are cut down here."""

import runpy

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.words import choose_language
from sirtommy_widget._hosts.lessons import cells_of

SMALL = {"GAMES // 25": "1", "candidates=100": "candidates=2, compiled=False"}


def run(cells, changes, folder):
    source = "\n".join(cells)
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    (folder / "ladder.py").write_text(source, encoding="utf-8")
    return runpy.run_path(folder / "ladder.py")


def code_in(language):
    return [
        cell.source for cell in cells_of("ladder", language, with_answers=False) if cell.is_code
    ]


@pytest.fixture(autouse=True)
def frames(monkeypatch):
    """The number of points in the live curve, each time that it is shown."""
    shown = []

    class Handle:
        def update(self, figure):
            shown.append(len(figure.axes[0].lines))

    monkeypatch.setattr("IPython.display.display", lambda *_, **__: Handle())
    yield shown
    choose_language(None)


@pytest.mark.parametrize(
    "language",
    [pytest.param("en", marks=pytest.mark.long), pytest.param("ru", marks=pytest.mark.slow)],
)
def test_every_cell_runs(language, frames, tmp_path):
    changes = SMALL | {"500, 4000": "2, 4", "played % 100": "played % 2"}
    names = run(code_in(language), changes, tmp_path)
    assert len(names["ladder"].results) == 7
    assert frames == [1, 2]
    assert names["weights"].min() < 0


@pytest.mark.slow
def test_the_learner_beats_the_patient_rule_on_fresh_deals(tmp_path):
    learner = run(code_in("en"), SMALL | {"500, 4000": "2, 4000"}, tmp_path)["learner"]
    assert st.simulate(learner, 300).interval[0] > st.simulate(st.strategies.patient, 300).win_rate

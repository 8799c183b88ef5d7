"""Programs written for a release keep working, and what it stored keeps opening."""

import json
import pickle

import pytest

from tests.release.surface import facts_of, public_surface
from tests.support import ROOT

RELEASE = ROOT / "tests/fixtures/21b76cb"
PICKLED = json.loads((RELEASE / "pickled.json").read_text(encoding="utf-8"))


def accepts_the_same_calls(released, today):
    """Parameters may be added, if they have defaults and move no released one."""
    by_place = [each for each in released if each.startswith("POSITIONAL")]
    added = [each for each in today if each not in released]
    return (
        today[: len(by_place)] == by_place
        and set(released) <= set(today)
        and all(" = " in each or each.startswith("VAR_") for each in added)
    )


def test_every_released_name_is_there_and_takes_the_same_arguments():
    released, today = json.loads((RELEASE / "api.json").read_text()), public_surface()
    assert released.keys() - today.keys() == set()
    changed = {
        name: today[name]
        for name, parameters in released.items()
        if parameters is not None and not accepts_the_same_calls(parameters, today[name] or [])
    }
    assert changed == {}


@pytest.mark.parametrize("name", PICKLED)
def test_a_released_pickle_opens_whole_and_can_be_pickled_again(name):
    thing = pickle.loads((RELEASE / f"{name}.pickle").read_bytes())
    assert facts_of(thing) == PICKLED[name]
    assert facts_of(pickle.loads(pickle.dumps(thing))) == PICKLED[name]

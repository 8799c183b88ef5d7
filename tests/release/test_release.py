"""What a release stored keeps opening, and today's pickles hold only plain data."""

import copy
import io
import json
import pickle
import subprocess
import sys

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.pickling import as_plain_data
from tests.release.stored import facts_of, stored_things
from tests.support import ROOT

FIXTURES = ROOT / "tests/fixtures"
PICKLED = {
    f"{file.parent.name}/{name}": facts
    for file in sorted(FIXTURES.glob("*/pickled.json"))
    for name, facts in json.loads(file.read_text(encoding="utf-8")).items()
}


def names_in(data):
    names = set()

    class Reader(pickle.Unpickler):
        def find_class(self, module, name):
            names.add(f"{module}.{name}")
            return super().find_class(module, name)

    Reader(io.BytesIO(data)).load()
    return names


@pytest.mark.parametrize("name", PICKLED)
def test_a_released_pickle_opens_whole_and_can_be_pickled_again(name):
    thing = pickle.loads((FIXTURES / f"{name}.pickle").read_bytes())
    again = pickle.loads(pickle.dumps(thing))
    assert facts_of(thing) == facts_of(again) == PICKLED[name]
    assert repr(thing) == repr(again)


def test_an_old_pickle_opens_before_the_package_is_imported():
    code = "import pickle, sys; assert pickle.load(sys.stdin.buffer).deal == 7"
    old = (FIXTURES / "21b76cb/game.pickle").read_bytes()
    subprocess.run([sys.executable, "-c", code], input=old, check=True)


def test_a_new_pickle_has_the_fields_that_its_version_always_had():
    def stored_fields(data):
        found = {}

        class Peeker(pickle.Unpickler):
            def find_class(self, module, name):
                if name == "_restore":
                    return lambda kind, _version, data: found.update({kind: set(data)})
                return super().find_class(module, name)

        Peeker(io.BytesIO(data)).load()
        return found

    today = stored_fields(pickle.dumps(stored_things()))
    for file in FIXTURES.glob("pickles-v1/*.pickle"):
        for kind, names in stored_fields(file.read_bytes()).items():
            assert names <= today[kind]


def test_a_new_pickle_names_only_one_function_of_ours_beside_the_strategies():
    things = stored_things()
    names = {name for name in names_in(pickle.dumps(things)) if ".strategies." not in name}
    theirs = {"builtins.range", "functools.partial", "tests.release.stored.dicey"}
    theirs.add("tests.release.stored.leaning")
    assert names - theirs == {"sirtommy_widget._restore"}
    assert repr(copy.deepcopy(things)) == repr(things)


def test_a_pickle_from_a_newer_release_asks_for_an_upgrade():
    restore, (kind, version, data) = as_plain_data(st.Card(1, "C"))
    with pytest.raises(st.SirTommyError, match="Upgrade"):
        restore(kind, version + 1, data)


class OwnGame(st.Game):
    pass


def test_a_users_subclass_stays_itself():
    game = pickle.loads(pickle.dumps(OwnGame(7)))
    assert (type(game), game.record()) == (OwnGame, st.Game(7).record())

"""Every public name is explained where users read: in its docstring, and in the manual."""

import doctest
import inspect
import re
import subprocess
import sys

import pytest

import sirtommy_widget as st
from tests.support import ROOT
from tests.surface import examples

MODULES = (st, st.odds, st.strategies, st.types)
NAMED = {name: getattr(module, name) for module in MODULES for name in module.__all__}
NAMED |= {"random": st.strategies.random}
RESULTS = [getattr(st.types, name) for name in st.types.__all__]
USERS_SCRIPT = ROOT / "tests/typed_script.py"


def members_of(kind):
    """Those that this package defines. `set_state` is Jupyter's to call."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("sirtommy_widget")]
    names = {name for base in own for name in vars(base) if not name.startswith("_")}
    return {name: getattr(kind, name) for name in sorted(names - {"set_state"})}


CALLABLES = {name: value for name, value in NAMED.items() if callable(value)}
PROPERTIES = {}
for kind in filter(inspect.isclass, NAMED.values()):
    for name, member in members_of(kind).items():
        if inspect.isfunction(member) or inspect.ismethod(member):
            CALLABLES[f"{kind.__name__}.{name}"] = member
        elif isinstance(member, property):
            PROPERTIES[f"{kind.__name__}.{name}"] = member


def parameters_of(value):
    if value in RESULTS:  # users get these, and do not make them
        return set()
    is_made_by_init = inspect.isclass(value) and "__init__" in vars(value)
    return set(inspect.signature(value.__init__ if is_made_by_init else value).parameters) - {
        "self"
    }


def run_examples(name, docstring):
    test = doctest.DocTestParser().get_doctest(docstring, {"st": st}, name, None, 0)
    return doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)


@pytest.mark.parametrize("name", CALLABLES)
@pytest.mark.long
def test_a_docstring_names_each_argument_and_has_an_example_that_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    docstring = CALLABLES[name].__doc__
    prose = docstring.partition(">>>")[0]
    listed = " ".join(re.findall(r"^ +([\w, ]+): ", prose, re.M) + re.findall(r"`(\w+)`", prose))
    assert parameters_of(CALLABLES[name]) <= set(re.findall(r"\w+", listed))
    failed, attempted = run_examples(name, docstring)
    assert (failed, attempted > 0) == (0, True)


def test_the_example_of_annotating_runs():
    assert run_examples("types", st.types.__doc__) == (0, 3)


def test_every_property_has_a_docstring():
    assert [name for name, member in PROPERTIES.items() if not member.__doc__] == []


def test_the_manual_gives_every_public_name_as_code():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    code = " ".join(re.findall(r"`([^`\n]+)`", manual))
    assert NAMED.keys() - set(re.findall(r"\w+", code)) == set()


@pytest.mark.long
def test_the_class_of_everything_returned_can_be_imported():
    assert {type(each) for each in examples().values()} - set(
        filter(callable, NAMED.values())
    ) == set()


@pytest.mark.long
def test_a_users_script_touches_every_result_and_runs(tmp_path):
    script = USERS_SCRIPT.read_text(encoding="utf-8")
    assert set(st.types.__all__) - set(re.findall(r"types\.(\w+)", script)) == set()
    subprocess.run([sys.executable, USERS_SCRIPT], cwd=tmp_path, check=True)

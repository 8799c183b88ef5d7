import inspect

import pytest

import sirtommy_widget as st
from tests.support import ROOT

MODULES = (st, st.odds, st.strategies)
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_a_docstring_and_is_in_the_manual(name):
    members = vars(PUBLIC[name]) if inspect.isclass(PUBLIC[name]) else {}
    shown = [getattr(PUBLIC[name], key) for key in members if not key.startswith("_")]
    methods = [each for each in shown if inspect.isroutine(each) or isinstance(each, property)]
    assert all(each.__doc__ for each in (PUBLIC[name], *methods))
    assert name in (ROOT / "docs/api.md").read_text(encoding="utf-8")

import inspect
import re
from typing import get_args, get_type_hints

from sirtommy_widget._views.table.actions import HANDLERS
from sirtommy_widget._views.table.protocol import Action
from tests.support import ROOT
from tools.typescript import PROTOCOLS, target_of, typescript


def test_the_two_sides_of_the_protocol_agree():
    stored = {path: target_of(path).read_text(encoding="utf-8") for path in PROTOCOLS}
    assert stored == {path: typescript(path) for path in PROTOCOLS}, (
        "run `python -m tools.typescript`"
    )


def test_each_action_has_a_handler_that_takes_just_its_fields():
    declared = {
        name: (action.__required_keys__ - {"type"}, action.__optional_keys__)
        for action in get_args(Action)
        for name in get_args(get_type_hints(action)["type"])
    }
    handled = {}
    for name, handler in HANDLERS.items():
        _session, *parameters = inspect.signature(handler).parameters.values()
        required = {each.name for each in parameters if each.default is each.empty}
        handled[name] = (required, {each.name for each in parameters} - required)
    assert handled == declared


def test_the_bundle_has_each_list_of_words_that_its_sentences_look_up():
    bundle = (ROOT / "sirtommy_widget/_assets/widget.js").read_text("utf-8")
    lookups = set(re.findall(r"\{(?:rank|count|suit):([a-z_]{3,})[}|]", bundle)) - {"card"}
    assert "of_ranks" in lookups
    assert [name for name in lookups if not re.search(rf"[{{,]{name}:\{{", bundle)] == []

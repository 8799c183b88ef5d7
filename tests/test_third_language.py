"""A language is one catalogue and the lessons' text. This one is made up."""

import json
import shutil
import subprocess
import sys

from tests.support import ROOT

CATALOGUE = {
    "plural": {"forms": "two other", "rule": "n != 2"},
    "step": {"buries_many": {"two": "zo-zo", "other": "{count} zo"}},
}
SCRIPT = """
import sirtommy_widget as st
from sirtommy_widget._core.words import say
from sirtommy_widget._hosts.lessons import cells_of
from sirtommy_widget._work.course import sources

def shown(language):
    st.set_language(language)
    first, *rest = cells_of("1-next-card", language, with_answers=False)
    rest = [cell.source.replace(f'set_language("{language}")', "") for cell in rest]
    texts = [say("solver.moves", count=n) for n in (1, 2)], str(st.check("1.2", 0.5)), rest
    return first.source, [say("step.buries_many", count=n) for n in (2, 21)], texts

*_, english = shown("en")
title, plurals, fallen_back = shown("zz")
assert (title, plurals) == ("Zork", ["zo-zo", "21 zo"]), (title, plurals)
assert fallen_back == english
assert [st.worksheet(n).title for n in (1, 2)] == ["1. Zork?", "2. A heart or a king?"]
assert st.worksheet(1).parts[0].markdown.startswith("## Cards in your hand")
copy, *_ = sources("zz").values()
assert 'set_language("zz")' in copy and '"1. Zork?"' in copy and "## Cards in your hand" in copy
assert repr(st.worksheet(lesson=1)) == repr(st.worksheet(lesson=1, language="en"))
"""


def test_a_new_language_has_its_own_plurals_and_falls_back_to_english(tmp_path):
    assets = shutil.copytree(ROOT / "sirtommy_widget", tmp_path / "sirtommy_widget") / "_assets"
    (assets / "text/zz").mkdir()
    (assets / "text/zz/game.json").write_text(json.dumps(CATALOGUE))
    lesson = assets / "lessons/1-next-card.txt"
    source = lesson.read_text(encoding="utf-8").replace("%% ru\n", "%% zz\nZork\n%% ru\n", 1)
    lesson.write_text(source, encoding="utf-8")
    script = assets / "worksheets/1-will-it-fit.py"
    source = script.read_text(encoding="utf-8").replace('ru="1. ', 'zz="1. Zork?", ru="1. ')
    script.write_text(source, encoding="utf-8")
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=tmp_path, check=True)

import json
import re

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.words import catalogue, say
from tests.support import ROOT, problem

PLURALS = {"en": {"one", "other"}, "ru": {"one", "few", "many"}}


def entries(language):
    files = (ROOT / "sirtommy_widget/_assets/text" / language).glob("*.json")
    sections = [it for file in files for it in json.loads(file.read_bytes()).items()]
    return {
        f"{section}.{name}": text for section, texts in sections for name, text in texts.items()
    }


def forms(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def keys_named_in(folder, pattern):
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob(pattern))
    named = set(re.findall(r'"([a-z_]+\.[a-z_0-9]+)"', source))
    keys = {key for key in named if not key.endswith((".css", ".js", ".json"))}
    return {key for key in keys if key.split(".")[0] in catalogue("en")}


def test_every_text_exists_in_both_languages_with_the_same_parameters():
    english, russian = entries("en"), entries("ru")
    assert english.keys() == russian.keys()
    for key, entry in english.items():
        names = [set(re.findall(r"\{(\w+)", "".join(forms(e)))) for e in (entry, russian[key])]
        assert names[0] == names[1], key


@pytest.mark.parametrize("language", PLURALS)
def test_plurals_have_every_form(language):
    for key, entry in entries(language).items():
        assert isinstance(entry, str) or entry.keys() == PLURALS[language], key


def test_no_russian_text_was_left_in_english():
    for key, entry in entries("ru").items():
        words = "" if key.startswith("plural.") else "".join(forms(entry))
        words = re.sub(r"\{.*?\}", "", words)
        assert re.search("[А-я]", words) or not re.search("[a-z]", words), key


def test_every_key_that_the_code_names_exists_and_the_bundle_has_the_tables():
    front_end = keys_named_in("js/src", "*.ts")
    assert front_end | keys_named_in("sirtommy_widget", "*.py") <= entries("en").keys()
    lists = json.loads((ROOT / "js/src/text-sections.json").read_text()).values()
    bundled = [section for sections in lists for section in sections]
    sent = keys_named_in("sirtommy_widget/_views", "*.py")
    assert {key.split(".")[0] for key in front_end | sent} <= set(bundled)


def test_russian_plurals_follow_the_number():
    st.set_language("ru")
    words = [say("step.buries_many", count=n).split()[-1] for n in (1, 4, 5, 11, 14, 21, 22)]
    assert words == ["карту", "карты", "карт", "карт", "карт", "карту", "карты"]


def test_the_language_covers_errors_and_displays():
    st.set_language("RU")
    with pytest.raises(st.IllegalMove, match="подойдёт восьмёрка"):
        problem().build()
    assert "Д♥" in repr(problem())
    with pytest.raises(ValueError, match="'en' или 'ru'"):
        st.set_language("de")

"""A school worksheet has one source, and the teacher gets a plain script in one language."""

import ast
import re
import runpy

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.words import LANGUAGES, current_language
from sirtommy_widget._hosts.lessons import copy_lessons
from sirtommy_widget._work.course import NUMBERS, sources
from sirtommy_widget._work.plain_data import to_data
from sirtommy_widget._work.worksheet import ids_of

FOREIGN = {"en": r"[А-яЁё]", "ru": r'"[A-Z][a-z]+\b|^ *(## )?[A-Z][a-z]+ '}

each_copy = pytest.mark.parametrize(
    ("number", "language"), [(number, language) for number in NUMBERS for language in ("en", "ru")]
)


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    copy_lessons(folder, LANGUAGES, with_answers=True)
    return {code: sorted(folder.glob(f"{code}/teacher/worksheets/*.py")) for code in LANGUAGES}


def without_school(data):
    """Only a shipped experiment says which worksheet it is from."""
    if isinstance(data, dict):
        return {key: without_school(it) for key, it in data.items() if key != "school"}
    return list(map(without_school, data)) if isinstance(data, list) else data


@pytest.mark.long
@each_copy
def test_the_teachers_copy_makes_the_shipped_worksheet(copies, number, language):
    shipped = to_data(st.worksheet(number, language=language))["translations"][language]
    copy = runpy.run_path(str(copies[language][number - 1]))["sheet"]
    assert current_language() == language
    assert without_school(to_data(copy)) == without_school(shipped)
    assert ids_of(copy) == ids_of(st.worksheet(number, language="en"))


@pytest.mark.long
@each_copy
def test_the_teachers_copy_is_plain_and_in_one_language(copies, number, language):
    script = copies[language][number - 1].read_text(encoding="utf-8")
    assert not re.findall(r"phrase|noqa|sirtommy_widget\.|\b(?:en|ru)=", script)
    assert not re.findall(FOREIGN[language], script, re.MULTILINE)
    assert [line for line in script.splitlines() if len(line) > 100] == []


@pytest.mark.parametrize("script", sources("en"), ids=lambda script: script.stem)
def test_each_phrase_has_both_languages_and_works_out_the_same_numbers_in_them(script):
    for node in ast.walk(ast.parse(script.read_bytes())):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "phrase":
            fields = {
                each.arg: set(re.findall(r"\{.*?\}", ast.unparse(each.value)))
                for each in node.keywords
            }
            assert {"en", "ru"} <= fields.keys(), f"line {node.lineno}"
            assert all(each == fields["en"] for each in fields.values()), f"line {node.lineno}"

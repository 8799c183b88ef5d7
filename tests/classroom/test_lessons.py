import os
import re
import subprocess
import sys
import zipfile
from fractions import Fraction
from itertools import pairwise, product

import nbformat
import pytest
from nbclient import NotebookClient

import sirtommy_widget as st
from sirtommy_widget._hosts.lessons import CHECKED_NUMBER, cells_of, lesson_names
from sirtommy_widget._work.course import exercises
from tests.support import ROOT
from tools.notebooks import made_from_sources

every_lesson = pytest.mark.parametrize("name", lesson_names())


def lesson_cells(name, language):
    return cells_of(name, language, with_answers=True)


def check_for(shown, expression, language):
    """A line of code that fails unless the expression, rounded as shown, is what is shown."""
    text = shown.replace(",", "." if language == "ru" else "").removesuffix("%")
    scale = 100 if shown.endswith("%") else 1
    slack = 0.5 * 10 ** -len(text.partition(".")[2]) if "." in text or scale > 1 else 1e-9
    return f"assert abs({scale} * ({expression}) - {float(Fraction(text))}) <= {slack}, {shown!r}"


@every_lesson
@pytest.mark.parametrize("language", ["en", pytest.param("ru", marks=pytest.mark.slow)])
@pytest.mark.long
def test_a_lesson_runs_and_the_numbers_in_its_prose_are_right(name, language):
    cells = [
        cell.source
        if cell.is_code
        else "\n".join(check_for(*found, language) for found in CHECKED_NUMBER.findall(cell.source))
        for cell in lesson_cells(name, language)
    ]
    lesson = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(lesson, timeout=120).execute()
    checks = [
        cell.outputs[0].data["text/plain"] for cell in lesson.cells if "st.check" in cell.source
    ]
    assert [verdict[0] for verdict in checks] == ["✓"] * 4
    outputs = [output for cell in lesson.cells for output in cell.outputs]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    plots = sum("image/png" in output.get("data", {}) for output in outputs)
    assert plots == "".join(cells).count(".plot()") > 0


@every_lesson
def test_no_fraction_or_percentage_in_the_prose_escapes_the_check(name):
    checks = []
    for language in ("en", "ru"):
        prose = "\n".join(cell.source for cell in lesson_cells(name, language) if not cell.is_code)
        found = CHECKED_NUMBER.findall(prose)
        checks.append([check_for(*each, language).partition(" <= ")[0] for each in found])
        rest = re.sub("`.*?`", "", re.sub(r"\*\*\d\.\d\.", "", CHECKED_NUMBER.sub("", prose)))
        assert set(re.findall(r"\d+(?:%|/\d|\.\d)", rest)) <= {
            "95%",
            "5%",
            "8.3",
            "35%",
        }  # 7.2's data
    assert checks[0] == checks[1]


def test_the_lessons_in_examples_are_made_from_the_sources():
    made = made_from_sources()
    assert {path: path.read_text(encoding="utf-8") for path in made} == made
    assert set((ROOT / "examples/lessons").glob("**/[!.]*.ipynb")) <= made.keys()


@every_lesson
def test_what_follows_a_prediction_is_covered_or_is_a_new_question(name):
    prose = [cell.source for cell in cells_of(name, "en", with_answers=False) if not cell.is_code]
    for text, following in pairwise(prose):
        if "**Predict.**" in text.rpartition("\n## ")[2]:
            assert following.startswith("<details>") or not CHECKED_NUMBER.search(following)


def test_the_students_zip_has_every_lesson_and_no_answer(tmp_path):
    subprocess.run([sys.executable, "-m", "sirtommy_widget", tmp_path], check=True)
    with zipfile.ZipFile(tmp_path / "students-ru.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert texts == {path.name: path.read_text("utf-8") for path in tmp_path.glob("ru/*.ipynb")}
    assert [text.count("st.worksheet(lesson=") for text in texts.values()] == [1] * 8
    assert not [text for text in texts.values() if "st.check" in text]
    names = {}
    exec((tmp_path / "ru/teacher/worksheets/3-two-aces.py").read_text("utf-8"), names)
    line = st.worksheet(3, language="ru").hand_in("Аня", [None] * 7 + ["1/221"] + [None] * 6)
    answers = st.collect(line, worksheet=names["sheet"]).answers
    assert [answer.question for answer in answers if answer.right] == [8]


def test_a_lessons_exercises_are_handed_in_and_marked_in_either_language():
    line = st.worksheet(lesson=3, language="ru").hand_in("Аня", [4, "Нет", "Нет", "10"])
    work = st.collect(line, worksheet=st.worksheet(lesson=3))
    assert [answer.right for answer in work.answers] == [True, True, False, False]
    assert not st.collect(line, worksheet=st.worksheet(lesson=4)).answers


def test_the_exercise_that_asks_for_a_simulation_takes_one():
    def two_after_the_ace(ranks):
        return ranks[ranks.index(1) + 1] == 2

    for block in range(3):
        found = st.chance(two_after_the_ace, 10_000, first_deal=1 + 10_000 * block)
        assert st.check("2.4", found.estimate)
    assert not st.check("2.4", 0.1)


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        *((a, "✓") for a in (Fraction(1, 7), 7 / 49, "7/49", 0.14, "0,143", "14.3 %", "14%")),
        (0.1, "too rough"),
        (14.3, "percentage"),
        ("7/52", "Three cards are already out"),
        ("13.5%", "Three cards are already out"),
        (0.15, "too rough"),
        (0.25, "Which card does each foundation need"),
        (..., "in place of the three dots"),
    ],
)
def test_a_check_takes_any_form_of_a_number_and_nudges(answer, says):
    verdict = st.check("1.1", answer)
    assert (says in repr(verdict), bool(verdict)) == (True, says == "✓")


def test_a_check_takes_words_and_explains_slips():
    assert [bool(st.check(3.2, a)) for a in ("No.", "нет", False, "yes", 0)] == [1, 1, 1, 0, 0]
    assert all(st.check(*each) for each in [("4.1", "1,000"), ("2.2", "4 1/13"), ("4.1", "1 000")])
    assert "with a point" in repr(st.check("1.1", 0, 14))
    with pytest.raises(ValueError, match="no exercise"):
        st.check("9.1", 1)


@pytest.mark.parametrize(
    "answer", ["no idea", "No, yes", "yes/no", "нет идей", "да нет наверное", "no?", "true-ish", ""]
)
def test_only_a_whole_yes_or_no_is_an_answer(answer):
    for exercise in ("3.2", "3.3"):
        assert not st.check(exercise, answer).is_a_try


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("1.4", True),
        ("6.3", False),
        ("5.2", "4 2"),
        *(("1.1", each) for each in ("1/0", "seven", None, float("nan"), "1e999999999")),
    ],
)
def test_what_is_not_one_number_is_not_taken_for_one(exercise, answer):
    assert not st.check(exercise, answer).is_a_try


def test_a_floats_tail_changes_no_verdict():
    for exercise, known in exercises().items():
        values = [known["right"], *(wrong["value"] for wrong in known.get("wrong", []))]
        for value, digits in product(values, range(6)):
            typed = round(float(Fraction(value)), digits)
            for worked in (1 - (1 - typed), typed + 1000 - 1000, typed + 0.1 + 0.2 - 0.3):
                assert st.check(exercise, worked) == st.check(exercise, typed)
    assert all(st.check("7.2", each) for each in (f"{1 - 0.927}", f"{100 - 92.7}%"))


def test_each_usual_wrong_answer_gets_its_own_nudge():
    for exercise, known in exercises().items():
        for wrong in known.get("wrong", []):
            assert repr(st.check(exercise, Fraction(wrong["value"]))) == f"✗ Not yet. {wrong['en']}"


def test_copying_the_lessons_out_overwrites_nothing(tmp_path):
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path, "--language=ru", "--no-answers"]
    subprocess.run(command, check=True)
    mine, other, *_ = notebooks = sorted(tmp_path.rglob("*.ipynb"))
    assert len(notebooks) == 8
    nbformat.validate(nbformat.read(mine, as_version=4))
    assert "three_cards" not in mine.read_text(encoding="utf-8")
    mine.write_text("my work")
    other.unlink()
    subprocess.run(command, check=True)
    assert (mine.read_text(), other.exists()) == ("my work", True)


@pytest.mark.parametrize(("encoding", "word"), [("cp1252", "The lessons"), ("cp1251", "Уроки")])
def test_the_command_speaks_a_language_that_its_output_can_hold(tmp_path, encoding, word):
    command = [sys.executable, "-m", "sirtommy_widget", tmp_path / "уроки", "--language=ru"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert output.decode(encoding).startswith(word)

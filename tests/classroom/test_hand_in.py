"""The hand-in line: it says whose games they are wherever it goes, or it is a problem."""

import json
import textwrap
import zipfile
from email.message import EmailMessage
from itertools import permutations

import nbformat
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, least_buried
from tests.support import ROOT, games

SAMPLES = json.loads((ROOT / "tests/fixtures/hand-in-v1.json").read_text(encoding="utf-8"))
ANN = st.hand_in("Анна Ёлкина", [st.Game(deal).finish(closest) for deal in (1, 2)])
BO = st.hand_in("Bo O'Neil", st.Game(2).finish(closest))
EXPECTED = [("Bo O'Neil", 2, 52), ("Анна Ёлкина", 1, 27), ("Анна Ёлкина", 2, 52)]


def read(source):
    work = st.collect(source)
    assert work.problems == []
    return sorted((entry.name, entry.deal, entry.score) for entry in work.finished)


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_a_stored_line_opens_and_is_written_the_same(sample):
    work = st.collect(sample["line"])
    entries = work.finished + work.unfinished
    assert sorted((e.name, e.record) for e in entries) == [
        (sample["name"], record) for record in sorted(sample["records"])
    ]
    assert st.hand_in(sample["name"], map(st.Game.from_record, sample["records"])) == sample["line"]


@settings(max_examples=30)
@given(hs.text(hs.characters(categories=["L", "N", "P", "So"]), min_size=1, max_size=30), games())
def test_any_name_and_any_game_come_back(name, game):
    line = st.hand_in(name, [game])
    assert line.isascii()
    assert line.replace("-", "").isalnum()
    work = st.collect(line)
    (entry,) = work.finished + work.unfinished
    assert (st.hand_in(entry.name, entry.game()), entry.record) == (line, game.record())


@pytest.mark.parametrize(
    "text",
    [
        f"Teacher: {ANN} {BO}",
        f"Name,Line\nSomebody Else,{ANN}\nGroup A,{BO}\nAgain,{ANN}",
        f"Week 1\nPet,Owner,Line\nRex,Ann,{ANN}\nTom,Cy,{BO}",
        textwrap.indent(textwrap.fill(f"{ANN.lower()} and {BO}.".replace("-", "–"), 50), "> "),
        json.dumps({"from": "Cy", "text": [ANN, {"text": ANN}, BO.replace("-", "‑")]}),
        f"<html><p>{ANN[:99]}<wbr>{ANN[99:]}</p><p>{BO.replace('-', '&#45;')}</p>",
    ],
    ids=["chat", "form", "unclear form", "mail", "json", "html"],
)
def test_a_line_is_found_whatever_surrounds_it(text):
    assert read(text) == EXPECTED


def test_a_line_is_found_in_any_file_whoever_sent_it(tmp_path):
    cell = nbformat.v4.new_code_cell("st.hand_in(name, games)")
    cell.outputs = [nbformat.v4.new_output("execute_result", {"text/plain": repr(ANN)})]
    workbook = openpyxl.Workbook()
    workbook.active["C200005"] = BO
    workbook.save(tmp_path / "Cy.xlsx")
    with zipfile.ZipFile(tmp_path / "Di_12_assignsubmission_file_.zip", "w") as archive:
        archive.writestr("Ed.ipynb", nbformat.writes(nbformat.v4.new_notebook(cells=[cell])))
    assert read(tmp_path) == EXPECTED


def test_a_line_is_found_in_mail_and_a_document_is_a_problem(tmp_path):
    mail = EmailMessage()
    mail.set_content(f"Вот: {ANN}", cte="quoted-printable")
    (tmp_path / "Cy.eml").write_bytes(bytes(mail))
    with zipfile.ZipFile(tmp_path / "Di.docx", "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr("word/document.xml", f"<p><t>{BO[:50]}</t><t>{BO[50:]}</t></p>")
    work = st.collect(tmp_path)
    assert {entry.name for entry in work.finished} == {"Анна Ёлкина"}
    assert [problem.row for problem in work.problems] == ["Di.docx"]


def test_no_cut_or_changed_line_is_misread():
    cut = [BO[:at] for at in range(8, len(BO))] + [BO[at:] for at in range(1, len(BO) - 16)]
    dropped = [BO[:at] + BO[at + 1 :] for at in range(len(BO))]
    changed = [BO[:at] + "12"[BO[at] == "1"] + BO[at + 1 :] for at in range(len(BO))]
    for line in cut + dropped + changed:
        work = st.collect(f"{line}\n{ANN}")
        assert {entry.name for entry in work.finished + work.unfinished} == {"Анна Ёлкина"}
        assert {problem.name for problem in work.problems} in ({"Bo O'Neil"}, {"No name (row 1)"})


def test_a_cut_line_says_whose_it_was_and_a_newer_one_says_so():
    work = st.collect(BO[:100], roster=["Bo O'Neil"])
    assert (work.problems[0].name, work.missing) == ("Bo O'Neil", [])
    assert "cut short" in work.problems[0].cause
    assert "newer" in st.collect(BO.replace("STMYH1", "STMYH2")).problems[0].cause


def test_a_finished_game_replaces_any_unfinished_one():
    begun = st.Game(7).finish(closest, until=lambda position: position.stock_size == 20)
    start, own = st.hand_in("Ann", begun), st.hand_in("Ann", st.Game(7).finish(closest))
    for text in (
        f"{start}\n{own}",
        f"{own}\n{start}",
        f"Name,Game\nAnn,{begun.record()}\nAnn,{own}",
    ):
        assert (read(text), st.collect(text).unfinished) == ([("Ann", 7, 35)], [])
    other = st.hand_in("Ann", st.Game(7).finish(least_buried))
    for order in permutations([start, own, other]):
        work = st.collect("\n".join(order))
        first = min(order.index(own), order.index(other))
        assert ([entry.row for entry in work.finished], work.unfinished) == ([first + 1], [])
        left_out = [other] if order[first] == own else [start, own]
        assert {order[problem.row - 1] for problem in work.problems} == set(left_out)
        for problem in work.problems:
            assert f"counts (row {first + 1})" in problem.cause
            assert ("unfinished" in problem.cause) == (order[problem.row - 1] == start)


def test_the_same_moves_with_other_help_are_another_try():
    helped, plain = st.Game(7).finish(closest), st.Game(7).finish(closest)
    helped.undo()
    begun = helped.copy()
    helped.redo()
    for first, undos in ((helped, 1), (begun, 0)):
        work = st.collect("\n".join(st.hand_in("Ann", game) for game in (first, plain)))
        assert ([entry.undos for entry in work.finished], len(work.problems)) == ([undos], 1)


def test_lines_that_are_cut_alike_are_each_a_problem():
    assert [problem.row for problem in st.collect("STMYH1-N41\nSTMYH1-N41").problems] == [1, 2]


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        (" \u200b", [st.Game(1)], "name is empty"),
        ("a" * 101, [st.Game(1)], "longer than 100"),
        ([st.Game(1)], "Ann", "name comes first"),
        ("Ann", [], "from 1 to 100"),
        ("Ann", [st.Game(1)] * 101, "from 1 to 100"),
        ("Ann", [1, 2], "1 is not a game"),
    ],
)
def test_what_cannot_be_handed_in_is_refused(name, given, cause):
    with pytest.raises(ValueError, match=cause):
        st.hand_in(name, given)

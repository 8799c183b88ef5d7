"""The hand-in line: it says whose games they are wherever it goes, or it is a problem."""

import json
import re
import textwrap
import zipfile
import zlib
from base64 import b32hexdecode, b32hexencode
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

SAMPLES = [
    sample
    for version in (1, 2)
    for sample in json.loads((ROOT / f"tests/fixtures/hand-in-v{version}.json").read_text("utf-8"))
]
ANN = st.hand_in("Анна Ёлкина", [st.Game(deal).finish(closest) for deal in (1, 2)])
BO = st.hand_in("Bo O'Neil", st.Game(2).finish(closest))
EXPECTED = [("Bo O'Neil", 2, 52), ("Анна Ёлкина", 1, 27), ("Анна Ёлкина", 2, 52)]


def read(source):
    work = st.collect(source)
    assert work.problems == []
    return sorted((entry.name, entry.deal, entry.score) for entry in work.finished)


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_a_stored_line_opens(sample):
    work = st.collect(sample["line"])
    entries = work.finished + work.unfinished
    assert sorted((e.name, e.record) for e in entries) == [
        (sample["name"], record) for record in sorted(sample["records"])
    ]


def test_a_line_is_laid_out_as_the_manual_says():
    game = st.Game(2).finish(closest)
    _, name, _, digits, _, _ = st.hand_in("Bo", game).split("-")
    deflated = b32hexdecode(digits[1:] + "=" * (-len(digits[1:]) % 8))
    (fields,), sheet = json.loads(zlib.decompress(deflated, -15))
    count, number = map(int, re.fullmatch(r"4X13X4-N2-M(\d+)X(\d+)-H0-U0", fields).groups())
    again = st.Game(2)
    order = [f"place {n}" for n in range(4)] + [f"build {n}" for n in range(4)] + ["draw", "build"]
    for _ in range(count):
        legal = sorted(map(str, again.legal_moves), key=order.index)
        number, digit = divmod(number, len(legal))
        again.push(legal[digit])
    assert (name, sheet, again.moves) == ("N426F", None, game.moves)


def test_twenty_won_games_fit_in_a_chat_message():
    deals = [
        3,
        15,
        16,
        43,
        67,
        71,
        79,
        87,
        97,
        104,
        111,
        118,
        127,
        165,
        178,
        188,
        190,
        246,
        249,
        279,
    ]
    won = [st.Game(2**64 - deal).finish(closest) for deal in deals]
    line = st.hand_in("Александра Константиновна Преображенская", won)
    assert (st.collect(line).wins, len(line) <= 2000) == (20, True)


@pytest.mark.parametrize(
    "contents",
    [
        b"[]",
        b"[" * 100_000,
        b"[[],null]" + b" " * 600_000,
        b'[["4X13X4-N2-M1X1-H0-U0"],null]',
        b'[["4X13X4-N2-M999X0-H0-U0"],null]',
        b"[[7],null]",
        b'[[],["id","en","",{"0":["a",0]},{},{}]]',
        b'[[],["id","en","",{"0":["\\ud800",1]},{},{}]]',
        b'[[],["id","en","",{},{},{"0":1}]]',
    ],
    ids=range(9),
)
def test_nonsense_under_a_true_checksum_is_a_problem(contents):
    digits = b32hexencode(zlib.compress(contents, wbits=-15)).decode().rstrip("=")
    body = f"{BO.partition('-W')[0]}-W{digits}"
    work = st.collect(f"{body}-Z{zlib.crc32(body.encode()):08X}-FIN")
    assert [(it.name, "changed" in it.cause) for it in work.problems] == [("Bo O'Neil", True)]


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


@pytest.mark.long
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
    assert "newer" in st.collect(BO.replace("STMYH3", "STMYH4")).problems[0].cause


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

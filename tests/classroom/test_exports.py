import zipfile

import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget._core.files import is_our_report

SMALL = st.Rules(piles=2, ranks=3, suits=2)


def game(deal):
    return st.Game(deal, rules=SMALL).finish(st.strategies.closest)


def work(deal):
    return st.collect("\n".join(st.hand_in(name, game(deal)) for name in ("Ann", "Bo")))


WRITERS = {
    "marks.xlsx": lambda deal, path: work(deal).to_excel(path),
    "marks.csv": lambda deal, path: work(deal).to_csv(path),
    "Bo.html": lambda deal, path: work(deal).feedback(path.parent),
    "game.txt": lambda deal, path: game(deal).save(path),
}
every_file = pytest.mark.parametrize("name", WRITERS)


def assert_kept(path):
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(ValueError, match=r"Nothing was written.*Choose another name"):
        WRITERS[path.name](2, path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@every_file
def test_an_empty_file_and_our_unedited_one_are_replaced(name, tmp_path):
    path, seen = tmp_path / name, set()
    path.touch()
    for deal in (1, 2, 3):
        WRITERS[name](deal, path)
        seen.add(path.read_bytes())
    assert len(seen) == 3


@every_file
@pytest.mark.parametrize(
    "edit",
    [
        lambda data: data + b"See me",
        lambda data: b"See me" + data,
        lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
        lambda data: data[:-5],
        lambda data: data + data,
    ],
    ids=["added to", "headed", "one sign", "cut", "doubled"],
)
def test_an_edited_file_is_kept_and_nothing_is_written(name, edit, tmp_path):
    path = tmp_path / name
    WRITERS[name](1, path)
    path.write_bytes(edit(path.read_bytes()))
    assert_kept(path)


@every_file
@pytest.mark.parametrize("text", ['{"cells": []}', st.hand_in("Ann", game(1)), "name,deal\n"])
def test_somebody_elses_file_is_kept(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    assert_kept(tmp_path / name)


def test_a_gradebook_with_a_mark_added_is_kept_and_still_known_as_ours(tmp_path):
    work(1).to_excel(path := tmp_path / "marks.xlsx")
    assert zipfile.ZipFile(path).testzip() is None
    workbook = openpyxl.load_workbook(path)
    workbook["Marks"]["M2"] = "A+"
    del workbook["Problems"]
    workbook.save(path)
    assert_kept(path)
    assert is_our_report(path.read_bytes())


@every_file
def test_reports_are_told_from_work(name, tmp_path):
    WRITERS[name](1, tmp_path / name)
    assert is_our_report((tmp_path / name).read_bytes()) == (name != "game.txt")


def test_other_files_are_not_taken_for_reports():
    assert not any(map(is_our_report, (b"", b"PK broken", b"name,deal,record", b"<p>Mine</p>")))

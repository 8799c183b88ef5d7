"""Plain records, as real programs lay them out. Nobody may be given another's game."""

import json
import re
import struct
import textwrap
import tracemalloc
import zipfile
import zlib

import odfdo
import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.support import outside_path

A, B, C = (st.Game(deal).finish(closest).record() for deal in (1, 2, 3))
ANN, BO, NOBODY = "Анна Ёлкина", "Bo Smith", None

CHATS = [
    f"{ANN}: {A}\n{BO}: lost, {B}",
    f"25.12.2026, 10:01 - {ANN}: {A}\n25.12.2026, 10:02 - {BO}: mine, {B}",
    f"00:01:11\t{ANN}:\t{A}\n00:02:22\t{BO}:\t{B}",
    f"{ANN}\n{textwrap.fill(A, 40)} {B[:30]}\n{B[30:]}",
    json.dumps([{"from": ANN, "text": A}, {"from": BO, "text": B}]),
    f"<html>\n<div>{ANN}</div>\n<div>{A}</div><p>{B}",
]


def names(source, **options):
    work = st.collect(source, **options)
    found = [None if entry.name.startswith("No name") else entry.name for entry in work.finished]
    assert ("not certain who sent" in repr(work)) == (None in found)
    return found


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize("chat", CHATS, ids=range(len(CHATS)))
def test_a_plain_record_in_a_chat_is_unnamed(chat, tmp_path):
    assert names(chat) == [NOBODY, NOBODY]
    download = zipped(tmp_path / "a.zip", {"Mrs Brown.txt": chat})
    assert names(download) == [NOBODY, NOBODY]


@pytest.mark.parametrize(
    "sheet",
    [
        f"Name;Surname;Record\nАнна;Ёлкина;{A}\nBo;Smith;{A}",
        f"Student group,Who,Record\nRed,{ANN},{A}\nBlue,{BO},{A}",
        f"First name,Last,Record\nАнна,Ёлкина,{A}\nBo,Smith,{A}",
        f"Name,Name2,Surname,Record\n,Анна,Ёлкина,{A}\n,Bo,Smith,{A}",
        f"Name,What is your name?,Record\n,{ANN},{A}\n,{BO},{A}",
    ],
    ids=["surname", "titled groups", "first and last", "a second Name", "an empty column"],
)
def test_the_names_are_found_among_other_columns(sheet):
    assert names(sheet) == [ANN, BO]


def test_a_patronymic_tells_two_apart():
    rows = [f"Ли;Анна;Ивановна;{A}", f"Ли;Анна;Петровна;{A}", f"Ким;Ян;Ильич;{A}"]
    sheet = "\n".join(["Фамилия;Имя;Отчество;Запись", *rows])
    assert names(sheet) == ["Ли Анна Ивановна", "Ли Анна Петровна", "Ким Ян Ильич"]


@pytest.mark.parametrize(
    ("top", "choices"),
    [("", "0 .'Red'. or 1 .'Ann'."), ("House,Tutor name,Record\n", "'house' or 'tutor name'")],
)
def test_a_column_with_no_clear_heading_is_asked_about(top, choices):
    sheet = f"{top}Red,Ann,{A}\nBlue,Bo,{A}"
    with pytest.raises(ValueError, match=choices):
        st.collect(sheet)
    assert names(sheet, name=1) == ["Ann", "Bo"]


def test_a_formulas_error_is_no_name():
    assert names(f"Name,Record\n#N/A,{A}\n#N/A,{B}") == [NOBODY, NOBODY]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"Form.csv": f"Name,Record\n{ANN},{A}\n{BO},{B}"}, [ANN, BO]),
        ({"_chat.txt": CHATS[2], "1.jpg": b"\xff\xd8\x98\0"}, [NOBODY] * 2),
        ({f"M/{BO}_12_assignsubmission_file_/game1.txt": f"Easy: {A}\nCy: {B}"}, [BO, BO]),
        ({"smithbo_LATE_12_34_a.txt": A, "leeann_13_35_b.txt": A}, ["leeann", "smithbo"]),
        ({f"7A/{BO}.txt": f"Deal 1: {A}", f"Group B/{ANN}/game.txt": A}, [BO, ANN]),
        ({f"{ANN}.txt": A, f"late/{BO}.txt": A}, [ANN, BO]),
        ({f"Week 1/{ANN}.txt": A, f"Week 2/{ANN}.txt": B, f"Week 2/{BO}.txt": B}, [ANN, BO, ANN]),
        ({f"Mr Hill/{who}/Cards/Take home.txt": A for who in ("al", "bo")}, ["al", "bo"]),
        ({"Week 1/Mr Hill.txt": A, "Week 2/Mr Hill.txt": B}, [NOBODY] * 2),
        ({f"{BO}_{n}_assignsubmission_file_/a.txt": A for n in (1, 2)}, [f"{BO} (1)", f"{BO} (2)"]),
        ({f"W{n}/{BO}_{n}_assignsubmission_file_/a.txt": (A, B)[n] for n in (0, 1)}, [BO, BO]),
        ({"general/2026.json": json.dumps([A]), "Export2/messages.html": f"<p>{B}"}, [NOBODY] * 2),
        ({"game1.txt": A, "result.json": json.dumps([B, C])}, [NOBODY] * 3),
    ],
    ids=range(13),
)
def test_a_download_reads_the_same_packed_or_not(files, expected, tmp_path):
    path = zipped(tmp_path / "download.zip", files)
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "Download")
    assert names(path) == names(tmp_path / "Download") == expected


def test_two_parts_of_a_path_are_asked_about_unless_the_roster_decides(tmp_path):
    files = {f"Autumn/{ANN}.txt": A, f"Spring/{ANN}, game 2.txt": B, "Spring/smith_bo.txt": B}
    download = zipped(tmp_path / "a.zip", files)
    with pytest.raises(ValueError, match=f"'Autumn' or '{ANN}'"):
        st.collect(download)
    assert names(download, roster=[ANN, BO]) == [ANN, BO, ANN]


@pytest.mark.parametrize(
    ("name", "page", "is_repeated"),
    [(ANN, "cp866", True), ("José Núñez", "cp850", True), (ANN, "cp866", False)],
)
def test_a_name_in_a_windows_zip_is_read(name, page, is_repeated, tmp_path):
    raw = f"{name}.txt".encode(page)
    member, field = zipfile.ZipInfo("x" * len(raw)), f"{name}.txt".encode()
    if is_repeated:
        member.extra = struct.pack("<HHBL", 0x7075, 5 + len(field), 1, zlib.crc32(raw)) + field
    path = zipped(tmp_path / "a.zip", {member: A})
    path.write_bytes(path.read_bytes().replace(b"x" * len(raw), raw))
    assert names(path) == [name]


def test_name_is_used_or_says_why_not(tmp_path):
    form = zipped(tmp_path / "a.zip", {"Form.csv": f"Name,Pet,Record\nAnn,Rex,{A}\nBo,Tom,{A}"})
    assert names(form, name="Pet") == ["Rex", "Tom"]
    with pytest.raises(ValueError, match="no sheet here"):
        st.collect(zipped(tmp_path / "b.zip", {"Ann.txt": A, "Bo.txt": B}), name="Pet")
    with pytest.warns(UserWarning, match="name in the line counts"):
        st.collect(f"Pet,Line\nRex,{st.hand_in('Ann', st.Game(1))}", name="Pet")


def test_a_western_file_reads_right_and_its_encoding_is_named(tmp_path):
    path = tmp_path / "class.csv"
    path.write_bytes(f"Name,Record\nJosé,{A}".encode("cp1252"))
    assert "Windows-1252 (Western): class.csv" in repr(st.collect(path))
    assert names(path) == ["José"]
    assert "1251" not in repr(st.collect(path, encoding="cp1251"))
    for encoding, cause in {"utf-8": "not text in the encoding", "western": "not known"}.items():
        with pytest.raises(ValueError, match=cause):
            st.collect(path, encoding=encoding)


def test_utf_8_with_odd_signs_is_not_taken_for_another_encoding(tmp_path):
    roster = ["Rade 👩‍💻 ✅", BO, "Пётр Лисицын"]
    rows = (f"{number},{name},7A\n" for number, name in enumerate(roster, 1))
    (tmp_path / "roster.csv").write_text("No.,Name,Class\n" + "".join(rows), encoding="utf-8")
    assert st.collect(A, roster=tmp_path / "roster.csv").missing == roster


def test_a_formula_gives_its_saved_value(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Name", "Record"], ["=B9", A]):
        workbook.active.append(row)
    workbook.save(tmp_path / "typed.xlsx")
    with zipfile.ZipFile(tmp_path / "typed.xlsx") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = parts["xl/worksheets/sheet1.xml"].replace("<v />", "<v/>").replace("<v></v>", "<v/>")
    parts["xl/worksheets/sheet1.xml"] = sheet.replace(
        "><f>B9</f><v/>", ' t="str"><f>B9</f><v>Bo</v>'
    )
    assert names(zipped(tmp_path / "saved.xlsx", parts)) == ["Bo"]
    assert names(tmp_path / "typed.xlsx") == [NOBODY]


def test_an_ods_file_has_its_repeats_counted(tmp_path):
    table = odfdo.Table("Class")
    table.set_values([["Name", "Record"], [ANN, A]])
    table.set_row_values(200_004, [BO, B])
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    document.body.append(table)
    document.save(tmp_path / "class.ods")
    work = st.collect(tmp_path / "class.ods")
    assert [(entry.name, entry.row) for entry in work.finished] == [(ANN, 2), (BO, 200_005)]


@pytest.mark.long
def test_long_sheets_are_read_whole_in_little_memory(tmp_path):
    workbook = openpyxl.Workbook()
    for _ in range(3):
        workbook.create_sheet()["A200000"] = "the end"
    workbook.active.append(["Name", "Record"])
    workbook.active["A200005"], workbook.active["B200005"] = BO, A
    workbook.save(tmp_path / "class.xlsx")
    st.collect(A)  # imports take memory too
    tracemalloc.start()
    (entry,) = st.collect(tmp_path / "class.xlsx").finished
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (entry.name, entry.row, peak < 8 * 2**20) == (BO, 200_005, True)


def test_too_much_is_refused(tmp_path):
    with pytest.raises(ValueError, match="100 MB"):
        st.collect(zipped(tmp_path / "a.zip", {"Ann.txt": A, "b.txt": bytes(101 * 2**20)}))
    with pytest.raises(ValueError, match="cells"):
        st.collect(f"Name,Record\nAnn,{A}\n" + "," * 2_100_000 + "x")


def test_the_outside_samples_are_read_right_or_left_unnamed():
    folder = outside_path("class-files")
    unnamed = []
    for path, sample in json.loads((folder / "expected.json").read_text("utf-8")).items():
        work = st.collect(folder / path)
        found = sorted((entry.deal, entry.score, entry.name) for entry in work.finished)
        wanted = sorted((game["deal"], game["score"], game["name"]) for game in sample["games"])
        if all(name.startswith("No name") for *_, name in found):
            unnamed.append(path)
            found, wanted = ([game[:2] for game in games] for games in (found, wanted))
        assert found == wanted, path
    assert all(re.match("vk|telegram|discord|whatsapp|meet|zoom", path) for path in unnamed)

"""Plain records, as real programs lay them out. Nobody may be given another's game."""

import json
import tracemalloc
import zipfile

import odfdo
import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest
from tests.support import outside_path

A, B, C, D = (st.Game(deal).finish(closest).record() for deal in (1, 2, 3, 4))
ANN, BO, NOBODY = "Анна Ёлкина", "Bo Smith", None

CHATS = {
    "labels under headings": f"{ANN}:\nDeal 1: {A}\n\n{B}\n\n{BO}:\nDone!\n{C}",
    "labels between names": f"{ANN}\nDeal 1\n{A}\nDeal 2\n{B}\n{BO}\nГотово\n{C}",
    "tabs": f"00:01:11\t{ANN}:\t{A}\n00:01:15\t{ANN}:\t{B}\n00:02:22\t{BO}:\t{C}",
    "a spaced p. m.": f"1/2/2026 1:06 p. m. - {ANN}: {A} {B}\n1/2/2026 1:07 p. m. - {BO}: {C}",
    "a time in a message": f"{ANN}: won in 5:30 {A}\n{B}\n{BO}: {C}",
    "times last": f"{ANN}\n{A}\n{B}\n13:06\n{BO}\n{C}\n13:07",
    "times first": f"13:06\n{ANN}\n{A}\n{B}\n13:07\n{BO}\n{C}",
    "names after": f"{A} {ANN}\n{B} {ANN}\n{C} {BO}",
    "the date last": f"[10:01, 25.12.2026] ~ {ANN}: {A} Deal 2: {B}\n[10:02, 25.12.2026] {BO}: {C}",
    "a title": f"Results:\n{ANN}: {A}\n{ANN}: {B}\n{BO}: {C}",
}
UNSURE_CHATS = {
    f"Deal 1: {A}\nDeal 2: {B}\n{BO}: {C}": [NOBODY, NOBODY, BO],
    f"{ANN}: {A}\nDeal 2: {B}\n{BO}: {C}": [ANN, NOBODY, BO],
    f"{ANN}\nHooray\n{A}\n{BO}\n{B}": [NOBODY, BO],
    f"{ANN}\n{A}\n{BO}\n{B}\nCy Young\n{C}\nHooray\n{D}": [ANN, BO, "Cy Young", NOBODY],
    f"{ANN}:\n{A}\nSolved: {B}\n{BO}:\n{C}": [ANN, NOBODY, BO],
    f"{ANN} 13:06\n{A}\nwho plays cards at night 13:07\n{B}": [ANN, NOBODY],
    f"{ANN}\n10:01 AM\n{A}\n{BO}\nJust now\n{B}": [ANN, NOBODY],
    f"{ANN} 10:01\n{A}\n{BO} вчера\n{B}": [ANN, NOBODY],
    f"{ANN}, [25.12.2026 10:01]\n[Forwarded from {BO}]\n{A}": [NOBODY],
    f"25.12.2026, 10:01 - Cy: I gathered these\n{ANN}: {A}\n{BO}: {B}": [NOBODY, NOBODY],
    f"{ANN}: {A}, {BO}: {B}": [NOBODY, NOBODY],
    f"From: {BO} <bo@example.org>\nSubject: homework\n\n{A}": [NOBODY],
    f"🦊, [25.12.2026 10:02]\n{A}": ["🦊"],
    f"Name,{ANN},{BO}\nFirst game,{A},{B}": [NOBODY, NOBODY],
    f"14.12.2026 klo 13.05 - {ANN}: {A}": [NOBODY],
    f"Monday\n{A}\n{ANN}\n{B}\n{BO}": [NOBODY, NOBODY],
    json.dumps([{"from": ANN, "text": A, "parts": [A]}, {"from": BO, "text": B}]): [NOBODY] * 2,
    f"<html>\n<div>{ANN}</div>\n<div title='13:06'>\n{A}\n</div>": [NOBODY],
}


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


@pytest.mark.parametrize("layout", CHATS)
def test_what_people_type_in_a_chat_is_not_a_name(layout):
    assert names(CHATS[layout]) == [ANN, ANN, BO]


@pytest.mark.parametrize("chat", UNSURE_CHATS, ids=range(len(UNSURE_CHATS)))
def test_a_sender_who_is_not_certain_is_left_unnamed(chat):
    assert names(chat) == UNSURE_CHATS[chat]


@pytest.mark.parametrize(
    "sheet",
    [
        f"Name;Surname;Record\nАнна;Ёлкина;{A}\nBo;Smith;{A}",
        f"Student group,Who,Record\nRed,{ANN},{A}\nBlue,{BO},{A}",
        f"7А,{ANN},{A}\n7Б,{BO},{A}",
        f"Name,Name2,Surname,Record\n,Анна,Ёлкина,{A}\n,Bo,Smith,{A}",
        f"Name,What is your name?,Record\n,{ANN},{A}\n,{BO},{A}",
    ],
    ids=["surname", "titled groups", "untitled groups", "a second Name", "an empty column"],
)
def test_the_names_are_found_among_other_columns(sheet):
    assert names(sheet) == [ANN, BO]


def test_a_patronymic_is_added_where_it_tells_two_apart():
    rows = [f"Ли;Анна;Ивановна;{A}", f"Ли;Анна;Петровна;{A}", f"Ким;Ян;Ильич;{A}"]
    sheet = "\n".join(["Фамилия;Имя;Отчество;Запись", *rows])
    assert names(sheet) == ["Ли Анна Ивановна", "Ли Анна Петровна", "Ким Ян"]


def test_values_that_many_players_share_are_not_names():
    rows = [f"{house},{A}" for house in ("Red", "Blue", "Red", "Blue")]
    assert set(names("\n".join(["House,Record", *rows]))) == {NOBODY}
    assert names(f"Name,Record\n#N/A,{A}\n#N/A,{B}") == [NOBODY, NOBODY]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"Form.csv": f"Name,Record\n{ANN},{A}\n{BO},{B}"}, [ANN, BO]),
        ({"_chat.txt": CHATS["tabs"], "1.jpg": b"\xff\xd8\x98\0"}, [ANN, ANN, BO]),
        ({f"M/{BO}_12_assignsubmission_file_/game1.txt": f"Easy: {A}\nCy: {B}"}, [BO, BO]),
        ({"smithbo_LATE_12_34_a.txt": A, "leeann_13_35_b.txt": A}, ["leeann", "smithbo"]),
        ({f"7A/{BO}.txt": f"Deal 1: {A}", f"Group B/{ANN}/game.txt": A}, [BO, ANN]),
        ({f"{ANN}.txt": A, f"overdue/{BO}.txt": A}, [ANN, BO]),
        ({"general/2026.json": json.dumps([A]), "Export2/messages.html": f"<p>{B}"}, [NOBODY] * 2),
        ({"game1.txt": A, "result.json": json.dumps([B, C])}, [NOBODY] * 3),
    ],
    ids=["form", "chat", "Moodle", "Canvas", "groups", "a subfolder", "exports", "no names"],
)
def test_a_download_reads_the_same_packed_or_not(files, expected, tmp_path):
    path = zipped(tmp_path / "download.zip", files)
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "Download")
    assert names(path) == names(tmp_path / "Download") == expected


def test_name_is_used_or_says_why_not(tmp_path):
    form = zipped(tmp_path / "a.zip", {"Form.csv": f"Name,Pet,Record\nAnn,Rex,{A}\nBo,Tom,{A}"})
    assert names(form, name="Pet") == ["Rex", "Tom"]
    with pytest.raises(ValueError, match="no sheet here"):
        st.collect(zipped(tmp_path / "b.zip", {"Ann.txt": A, "Bo.txt": B}), name="Pet")
    with pytest.warns(UserWarning, match="name in the line counts"):
        st.collect(f"Pet,Line\nRex,{st.hand_in('Ann', st.Game(1))}", name="Pet")


def test_a_western_file_is_pointed_out_and_can_be_named(tmp_path):
    path = tmp_path / "class.csv"
    path.write_bytes(f"Name,Record\nJosé,{A}".encode("cp1252"))
    assert "Windows-1251: class.csv" in repr(st.collect(path))
    assert names(path, encoding="cp1252") == ["José"]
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
        work = st.collect(folder / path, encoding="cp1252" if "1252" in path else None)
        found = sorted((entry.deal, entry.score, entry.name) for entry in work.finished)
        wanted = sorted((game["deal"], game["score"], game["name"]) for game in sample["games"])
        if all(name.startswith("No name") for *_, name in found):
            unnamed.append(path)
            found, wanted = ([game[:2] for game in games] for games in (found, wanted))
        assert found == wanted, path
    assert unnamed == ["telegram_json/result.json", "telegram_html/messages.html"]

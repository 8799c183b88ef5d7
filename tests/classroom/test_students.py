"""Who is on the roster, which spellings are theirs, and which of their tries came first."""

from datetime import datetime

import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, least_buried

GAME, OTHER = (st.Game(7).finish(strategy) for strategy in (closest, least_buried))
ZED = st.hand_in("Zed", GAME)
TWO = ["Mira Holt", "Owen Pike"]


def saved(path, **sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


def test_no_odd_name_is_taken_for_a_heading():
    odd = ["Ludwig van Dam", "Ito Kaname", "Gary Player", "Bo Ray 9B", "Franz List", "Student 7"]
    assert st.collect(ZED, roster="\n".join(odd)).missing == odd


@pytest.mark.parametrize(
    "text",
    [
        "Maths, autumn 2026\n\nFull name\nMira Holt\n9B\nName\nOwen Pike\nTotal: 2",
        "Список класса\n1) Mira Holt\n2) Owen Pike",
        "First name,Last name,ID number,Email address\nMira,Holt,1,m@s.org\nOwen,Pike,,o@s.org",
        "Identifier,Full name,Status\nParticipant 1,Mira Holt,New\nParticipant 2,Owen Pike,New",
        "Name,SID,Role\nMira Holt,1,Student\nDr Who,,Instructor\nOwen Pike,2,Student",
        'Student,ID\n,\n  Points Possible,\nMira Holt,1\nOwen Pike,2\n"Student, Test",3',
        "Name,Email,Section\nMira Holt,m@s.org,A\nOwen Pike,o@s.org,A\nMira Holt,m@s.org,B",
        "Full name;First name;Surname\nMira Holt;Mira;Holt\nOwen Pike;Owen;Pike",
    ],
    ids=["titles", "numbered", "Moodle", "worksheet", "Gradescope", "Canvas", "sections", "both"],
)
def test_a_roster_holds_its_students_and_nothing_else(text):
    assert st.collect(ZED, roster=text).missing == TWO


@pytest.mark.parametrize(
    "text",
    ["Ism,Familiya\nMira,Holt", "Ism\nMira Holt\nOwen Pike", "Mira Holt\nName\nOwen Pike"],
)
def test_a_roster_that_leaves_doubt_is_asked_about(text):
    with pytest.raises(ValueError, match="not clear"):
        st.collect(ZED, roster=text)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Surname,First name,Mark\nHolt,Mira,9\nPike,Owen,6\nMittelwert,,7", "Row 4.*Mittelwert"),
        ("Name,Mail,Dice\nDue on,,4 May\nMira Holt,m@s.org,3\nOwen Pike,o@s.org,", "Row 2.*Due on"),
        ("№;ФИО;Балл\n1;Mira Holt;4\n2;Owen Pike;4\n;Средний балл;4", "Row 4.*Средний"),
        ("Name;Mark\nMira Holt;9\nOwen Pike;6\nWhole group;7,5", "Row 4.*Whole group"),
        ("Name,Mark\nMira Holt,9\nOwen Pike,6\nAll together,15", "Row 4.*All together"),
        ("Vorname,Zuname\nMira,Holt\nOwen,Pike", "'vorname' or 'zuname'"),
        ("Etunimi,Surname\nMira,Holt\nOwen,Pike", "'etunimi' or 'surname'"),
    ],
)
def test_a_row_or_a_column_that_does_not_fit_is_put_to_the_teacher(text, named):
    with pytest.raises(ValueError, match=named):
        st.collect(ZED, roster=text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Prénom,Nom\nMira,Holt\nOwen,Pike", TWO),
        ("Name,Status\nMira,New\nOwen,New", ["Mira", "Owen"]),
        ("Name,Email\nAl Ray,a@s\nBo Ray,\nCy Ray,c@s", ["Al Ray", "Bo Ray", "Cy Ray"]),
        ("Name,Mark\nAl Ray,9\nBo Ray,7\nCy Ray,8", ["Al Ray", "Bo Ray", "Cy Ray"]),
    ],
)
def test_an_ordinary_gap_or_column_raises_no_question(text, names):
    assert st.collect(ZED, roster=text).missing == names


def test_every_sheet_of_a_roster_is_read(tmp_path):
    path = saved(tmp_path / "r.xlsx", A=[["Name"], TWO[:1]], B=[["No.", "Pupil"], [1, TWO[1]]])
    assert st.collect(ZED, roster=path).missing == TWO


@pytest.mark.parametrize(
    ("typed", "listed"),
    [
        ("munoz, jose", "José Muñoz"),
        ("Soren OBrien", "Søren O’Brien"),
        ("Анна Иванова", "Иванова Анна Сергеевна"),
        ("Ян Петрович", "Петрович Ян Ильич"),
        ("Ким Олег Ильич", "Олег Ким"),
        ("Mary Lee", "Lee, Mary Jane"),
        ("Анна Сергеевна", None),
        ("Иванова Анна Петровна", None),
        ("Bo Ray", None),
        ("José", None),
    ],
)
def test_a_name_is_matched_only_if_it_fits_one_student(typed, listed):
    roster = ["José Muñoz", "Søren O’Brien", "Иванова Анна Сергеевна", "Петрович Ян Ильич"]
    roster += ["Олег Ким", "Lee, Mary Jane", "Bo Al Ray", "Bo Ed Ray"]
    work = st.collect(st.hand_in(typed, GAME), roster=roster)
    assert work.finished[0].name == (listed or typed)
    assert (f"{typed} → {listed}" in repr(work)) == bool(listed)


def players(column, cells, games=(GAME, OTHER), **options):
    rows = (
        f"{cell},{st.hand_in('Ann Lee', game)}" for cell, game in zip(cells, games, strict=True)
    )
    return [e.name for e in st.collect("\n".join([f"{column},Line", *rows]), **options).finished]


def test_two_accounts_with_one_name_are_two_students():
    assert players("Email", ["a@s", "b@s"]) == ["Ann Lee (a@s)", "Ann Lee (b@s)"]
    assert players("Class", ["9A", "9B"]) == ["Ann Lee (9A)", "Ann Lee (9B)"]
    assert players("Class", ["9A", "9 а"]) == players("ID", "12") == ["Ann Lee"]
    assert players("Email", ["a@s", "friend@s"], [GAME, GAME]) == ["Ann Lee"]


def test_the_roster_says_which_account_is_whose():
    twins = "Name,Email\nAnn Lee,a@s\nAnn Lee,b@s"
    assert players("Email", ["B@s"], [GAME], roster=twins) == ["Ann Lee (b@s)"]
    one = "Name,Email\nAnn Lee,b@s"
    assert players("Email", ["a@s", "b@s"], roster=one) == ["Ann Lee (a@s)", "Ann Lee"]


def test_two_patronymics_are_two_students():
    text = st.hand_in("Ли Анна Ильинична", GAME) + st.hand_in("Ли Анна Петровна", OTHER)
    assert len(st.collect(text, roster=["Ли Анна"]).leaderboard) == 2


def newest_first(heading, later, first):
    return [[heading, "Line"], [later, st.hand_in("Ann", OTHER)], [first, st.hand_in("Ann", GAME)]]


def as_text(rows):
    return "\n".join(map("\t".join, rows))


@pytest.mark.parametrize(
    "column",
    [
        ("Timestamp", "2026/12/14 1:06:18 PM GMT+3", "2026/12/14 11:07:29 AM GMT+3"),
        ("Отметка времени", "01.10.2026 9:00:00", "02.09.2026 10:00:00"),
        ("Date", "10/1/2026", "9/30/2026"),
        ("Horodateur", "01/10/2026 09:00", "30/09/2026 09:00"),
        ("Завершено", "1 октября 2026 г., 09:00", "среда, 30 сентября 2026, 10:00"),
        ("Timestamp", "2026-03-01T08:10:00-05:00", "2026-03-01T12:50:00Z"),
        ("Timestamp", "2026/10/25 2:10:00 AM GMT+1", "2026/10/25 2:50:00 AM GMT+2"),
        ("Timestamp", "2026/11/03 1:10:00 AM EST", "2026/10/29 1:50:00 AM EDT"),
        ("Timestamp", "46271,1", "46270,9"),
    ],
)
def test_the_time_column_says_which_try_was_first(column):
    work = st.collect(as_text(newest_first(*column)))
    assert ([e.record for e in work.finished], work.problems[0].row) == ([GAME.record()], 2)


def test_a_workbooks_times_count_and_a_repeated_line_keeps_its_earliest(tmp_path):
    rows = newest_first("Completion time", datetime(2026, 2, 1), datetime(2026, 1, 2))
    rows.insert(1, [datetime(2026, 3, 1), rows[2][1]])
    assert st.collect(saved(tmp_path / "a.xlsx", A=rows)).finished[0].record == GAME.record()


@pytest.mark.parametrize(
    "times",
    [
        ("01/02/2026", "02/01/2026"),
        ("after lunch", "at break"),
        ("2026/11/01 1:10:00 AM EST", "2026/11/01 1:50:00 AM EDT"),
    ],
)
def test_an_unclear_time_is_asked_about_only_where_it_decides(times):
    rows = newest_first("Timestamp", *times)
    with pytest.raises(ValueError, match="which try was first"):
        st.collect(as_text(rows))
    assert st.collect(as_text([*rows[:2], [times[1], ZED]])).games == 2


@pytest.mark.parametrize("hyphen", [" ", "_", "%2D", ""])
def test_a_line_that_has_lost_its_hyphens_is_a_problem(hyphen):
    work = st.collect(f"{st.hand_in('Ann', GAME).replace('-', hyphen)} {ZED}")
    assert (work.games, [problem.row for problem in work.problems]) == (1, [1])


def test_escaped_hyphens_count_and_a_first_row_with_no_game_is_a_problem():
    work = st.collect("Timestamp,Answer\n10:15,sorry\n10:16," + ZED.replace("-", "\\-"))
    assert (work.games, [problem.row for problem in work.problems]) == (1, [2])


def test_a_document_is_a_problem_under_its_students_name(tmp_path):
    (tmp_path / "Zed.txt").write_text(ZED)
    (tmp_path / "Mira Holt.docx").write_bytes(b"PK\x03\x04")
    (problem,) = st.collect(tmp_path).problems
    assert (problem.name, "plain text file" in problem.cause) == ("Mira Holt", True)


def test_our_own_reports_are_not_read_back(tmp_path):
    (tmp_path / "Zed.txt").write_text(ZED)
    work = st.collect(tmp_path)
    work.to_excel(tmp_path / "marks.xlsx")
    work.to_csv(tmp_path / "marks.csv")
    work.feedback(tmp_path / "feedback")
    again = st.collect(tmp_path)
    assert (again.finished, again.problems) == (work.finished, [])
    with pytest.raises(ValueError, match="only reports"):
        st.collect(tmp_path / "marks.xlsx")

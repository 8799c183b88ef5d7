"""The gradebook: its file, the teacher's own decisions, and its exports."""

import csv
import json
import math
import pickle
import shutil
import sqlite3
import subprocess
from contextlib import closing

import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest

ROSTER = ["Anna Lee", "Bo Smith", "Cy Ray"]
CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (7)
  Points Possible,,,,10
"Lee, Anna",0041,Anna@School.org,9B,8
"Smith, Bo",0042,bo@school.org,9B,
"""


def hearts(key="1/4", title="Hearts"):
    questions = [
        st.Question("Guess?"),
        st.Question("Suits?", 4),
        st.Question("Heart?", key, points=2),
    ]
    return st.Worksheet(title, questions)


HEARTS, KINGS = hearts(), st.Worksheet("Kings", [st.Question("Kings?", 4)])
LINES = [HEARTS.hand_in("lee anna", [9, 4, "25%"]), HEARTS.hand_in("Bo Smith", [1, 4, "1/13"])]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "9B.room"


@pytest.fixture
def book(path):
    return st.Gradebook(path, roster=ROSTER).collect(LINES, worksheet=HEARTS)


def points(book):
    frame = book.to_frame()
    return {name: [None if math.isnan(it) else it for it in row] for name, row in frame.iterrows()}


def entries(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT * FROM entries").fetchall()


def test_it_has_a_row_for_each_student_and_a_column_of_points_for_each_title(book, path):
    book.collect(KINGS.hand_in("Bo Smith", [4]), worksheet=KINGS)
    book.collect(st.hand_in("Anna Lee", st.Game(2).finish(closest)), deals=[2, 7])
    again = st.Gradebook(path)
    assert list(again.to_frame().columns) == ["Hearts", "Kings", "Games"]
    assert points(again) == {
        "Anna Lee": [3, None, 1],
        "Bo Smith": [1, 1, None],
        "Cy Ray": [None] * 3,
    }
    assert [(it.worksheet, it.question, it.points) for it in again.answers][-3:] == [
        ("Hearts", 2, 1),
        ("Hearts", 3, 0),
        ("Kings", 1, 1),
    ]
    assert (again.missing, again.problems) == (["Cy Ray"], [])
    assert "Anna Lee     3/3" in repr(again)


def test_collecting_twice_changes_nothing(book, path):
    odd = [*LINES, LINES[0][:60], st.Game(2).finish(closest).record(), KINGS.hand_in("Di", [4])]
    book.collect(odd, worksheet=HEARTS)
    before = entries(path), book.answers, book.problems
    st.Gradebook(path, roster=ROSTER).collect(odd, worksheet=hearts())
    assert (entries(path), book.answers, book.problems) == before


def test_a_line_for_a_worksheet_that_comes_later_is_marked_then(book):
    book.collect(KINGS.hand_in("Cy Ray", [4]), worksheet=HEARTS)
    assert ["“Kings”" in it.cause for it in book.problems] == [True]
    book.collect(KINGS.hand_in("Bo Smith", [3]), worksheet=KINGS)
    assert (points(book)["Cy Ray"], book.problems) == ([None, 1], [])


def test_a_decision_outlives_collecting_a_corrected_key_and_a_restart_and_can_be_taken_back(
    book, path, tmp_path
):
    book.mark("smith bo", "hearts", question=3, points=0.5, comment="Right <idea>.")
    book = st.Gradebook(path).collect(LINES, worksheet=hearts("1/13"))
    last = book.answers[-1]
    assert (last.points, last.right, last.comment) == (0.5, False, "Right <idea>.")
    assert [points(book)[name] for name in ROSTER[:2]] == [[1], [1.5]]
    page = book.feedback(tmp_path / "pages")[1].read_text("utf-8")
    assert "Right &lt;idea&gt;." in page
    assert ("gave this 0.5 of 2" in page, "Points: 1.5 of 3" in page) == (True, True)
    book.mark("Bo Smith", "Hearts", question=3)
    assert (book.answers[-1].points, book.answers[-1].comment) == (2, "")


def test_a_doubtful_answer_waits_and_a_mark_can_come_from_paper(book):
    book.collect(HEARTS.hand_in("Cy Ray", [None, "four", None]), worksheet=HEARTS)
    assert (book.answers[-1].right, book.answers[-1].points) == (None, None)
    assert "Hearts: Cy Ray, question 2: four" in repr(book)
    with pytest.warns(UserWarning, match="wait for your mark"):
        book.to_frame()
    book.mark("Cy Ray", "Hearts", question=2, points=1)
    book.mark("Cy Ray", "Hearts", question=3, points=2)
    assert (points(book)["Cy Ray"], book.answers[-2].right) == ([3], True)


def test_a_name_once_accepted_is_that_student_from_then_on(book):
    book.collect(HEARTS.hand_in("Cyrus", [None, 4, None]), worksheet=HEARTS)
    book.mark("Cyrus", "Hearts", question=3, points=1)
    book.same_student("Cyrus", "Cy Ray")
    book.collect(KINGS.hand_in("CYRUS", [4]), worksheet=KINGS)
    assert (points(book)["Cy Ray"], list(points(book)), book.missing) == ([2, 1], ROSTER, [])
    book.same_student("Cyrus", None)
    assert (points(book)["Cyrus"], book.missing) == ([2, 1], ["Cy Ray"])


def test_a_roster_that_comes_later_or_is_corrected_finds_its_students(path):
    book = st.Gradebook(path).collect(LINES, worksheet=HEARTS)
    book.mark("Bo Smith", "Hearts", question=3, points=1)
    book = st.Gradebook(path, roster="Name,Email\nAnna Maria Lee,a@s\nSmith Bo,b@s")
    assert (points(book), book.missing) == ({"Anna Maria Lee": [3], "Smith Bo": [2]}, [])
    book = st.Gradebook(path, roster="Name,Email\nAnna Novak,a@s\nSmith Bo,b@s")
    assert points(book) == {"Anna Novak": [3], "Smith Bo": [2]}


def test_two_accounts_stay_two_students_when_they_are_collected_on_different_days(path):
    book = st.Gradebook(path)
    for address, typed in (("a@s", 4), ("b@s", 3), ("a@s", 4)):
        book.collect(f"Email,Line\n{address},{KINGS.hand_in('Ann Lee', [typed])}", worksheet=KINGS)
    assert (points(book), book.problems) == ({"Ann Lee": [1], "Ann Lee (b@s)": [0]}, [])


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda book: book.mark("Bo Smiht", "Hearts", points=1), "Perhaps Bo Smith"),
        (lambda book: book.mark("Bo Smith", "Heart", points=1), "It has: 'Hearts'"),
        (lambda book: book.mark("Bo Smith", "Hearts", question=4, points=1), "1 to 3"),
        (lambda book: book.mark("Bo Smith", "Hearts", question=3, points=3), "0 to 2"),
        (lambda book: book.mark("Bo Smith", "Hearts", question=2, points=math.nan), "0 to 1"),
        (lambda book: book.mark("Bo Smith", "Hearts", question=1, points=1), "no right answer"),
        (lambda book: book.same_student("Bo Smith", "Cy Ray"), "is on the roster"),
        (lambda book: book.same_question("Hearts", 2), "nothing to decide"),
        (lambda book: book.bring_back("Hearts"), "dropped or reset"),
        (lambda book: book.collect("nothing", worksheet=KINGS), "no file"),
        (
            lambda book: book.collect(
                f"Timestamp,Line\nlunch,{KINGS.hand_in('Di', [1])}\ntea,{KINGS.hand_in('Di', [2])}",
                worksheet=KINGS,
            ),
            "which try was first",
        ),
    ],
)
def test_a_wrong_call_names_its_cause_and_changes_nothing(book, path, call, says):
    before = entries(path), repr(book)
    with pytest.raises(st.SirTommyError, match=says):
        call(book)
    assert (entries(path), repr(book)) == before


def test_the_csv_gives_the_rosters_own_columns_back(path, tmp_path):
    book = st.Gradebook(path, roster=CANVAS)
    book.collect([*LINES, HEARTS.hand_in("=cmd()", [1, 1, 1])], worksheet=HEARTS)
    st.Gradebook(path).to_csv(tmp_path / "marks.csv")
    assert list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())) == [
        ["Student", "ID", "SIS Login ID", "Section", "Quiz (7)", "Hearts"],
        ["Lee, Anna", "0041", "Anna@School.org", "9B", "8", "3"],
        ["Smith, Bo", "0042", "bo@school.org", "9B", "", "1"],
        ["'=cmd()", "", "", "", "", "0"],
    ]


@pytest.fixture
def workbook(book, tmp_path):
    odd = hearts(title="It's [a/b]: a title that is too long for a tab")
    book.collect(odd.hand_in("Bo Smith", ["=1+1", 4, "=2/8"]), worksheet=odd)
    book.collect(st.hand_in("Anna Lee", st.Game(2).finish(closest)), deals=[2])
    book.mark("Bo Smith", "Hearts", question=3, points=0.5)
    book.to_excel(tmp_path / "marks.xlsx")
    return tmp_path / "marks.xlsx"


def test_the_workbook_has_a_sheet_for_each_piece_and_only_its_totals_are_formulas(workbook):
    sheets = openpyxl.load_workbook(workbook)
    assert sheets.sheetnames[:4] == ["Summary", "Hearts", "It's a b a title that i", "Games"]
    assert list(sheets["Hearts"].values)[2][:6] == ("Bo Smith", "=SUM(D3:F3)", 3, "1", 1, 0.5)
    formulas = {
        (sheet.title == "Summary" or cell.column == 2)
        for sheet in sheets
        for row in sheet
        for cell in row
        if cell.data_type == "f"
    }
    assert formulas == {True}
    assert "=1+1" in [cell.value for cell in sheets.worksheets[2][3] if cell.data_type == "s"]


def test_a_viewer_that_cannot_calculate_shows_the_totals(book, workbook):
    sheets = openpyxl.load_workbook(workbook, data_only=True)
    _, *rows = sheets["Summary"].values
    assert {row[0]: list(row[3:]) for row in rows} == points(book)
    assert [row[1] for row in rows] == [4, 4.5, 0]
    assert [row[1] for row in sheets["Hearts"].values][1:] == [3, 1.5, None]


@pytest.mark.parametrize(
    ("title", "tab"),
    [("P(A)", "P(A)"), ("SORT(x)", "SORT (x)"), ("a" + "🃏" * 20, "a" + "🃏" * 12), ("7Б", "7Б")],
)
def test_the_summary_finds_a_sheet_whatever_its_title(title, tab, path, tmp_path):
    sheet = hearts(title=title)
    book = st.Gradebook(path).collect(sheet.hand_in("Ann", [1, 4, "1/4"]), worksheet=sheet)
    book.to_excel(tmp_path / "marks.xlsx")
    sheets = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    assert sheets.sheetnames[1] == tab
    assert sheets["Summary"]["D2"].value == f"=IF('{tab}'!B2=\"\",\"\",'{tab}'!B2)"


@pytest.mark.parametrize("typed", ["<r>&</r>", "{=1+1}", "http://example.org", "007"])
def test_typed_text_reaches_the_workbook_as_text(typed, book, tmp_path):
    book.collect(KINGS.hand_in("Cy Ray", [typed]), worksheet=KINGS)
    book.to_excel(tmp_path / "marks.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "marks.xlsx")["Kings"][4][-1]
    assert (cell.value, cell.data_type, cell.quotePrefix) == (typed, "s", True)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_spreadsheet_works_out_the_same_totals(book, workbook, tmp_path):
    openpyxl.load_workbook(workbook).save(workbook)  # This drops the formulas' stored values.
    command = ["soffice", "--headless", "--convert-to", "csv", "--outdir", tmp_path, workbook]
    subprocess.run(command, check=True)
    _, *rows = csv.reader((tmp_path / "marks.csv").read_text("utf-8").splitlines())
    assert {row[0]: [float(it) if it else None for it in row[3:]] for row in rows} == points(book)
    assert [row[1] for row in rows] == ["4", "4.5", "0"]


def test_its_file_holds_only_json(book, path):
    assert all(json.loads(text) is not None for _, _, text in entries(path))
    assert pickle.dumps(book.answers)


def test_a_mark_keeps_its_points_beside_a_comment_and_its_share_of_the_question(book):
    book.mark("Bo Smith", "Hearts", question=3, points=1)
    book.mark("Bo Smith", "Hearts", question=3, comment="Well argued.")
    heavier = st.Worksheet("Hearts", [*HEARTS.parts[:2], st.Question("Heart?", "1/4", points=6)])
    last = book.collect([], worksheet=heavier).answers[-1]
    assert (last.points, last.comment) == (3, "Well argued.")


def test_a_mark_goes_with_its_answer_to_another_student(book):
    book.collect(HEARTS.hand_in("Bobby", [None, 5, None]), worksheet=HEARTS)
    book.same_student("Bobby", "Cy Ray")
    book.mark("Cy Ray", "Hearts", question=2, points=0.5)
    book.same_student("Bobby", None)
    assert (points(book)["Cy Ray"], points(book)["Bobby"]) == ([None], [0.5])


@pytest.mark.parametrize(
    "second",
    [
        ["Jokers are out.", st.Question("Number of aces?", 4), st.Question("Cards in a suit?", 13)],
        ["Take the hearts out.", st.Question("Suits?", 3), st.Question("Reds?", 0)],
    ],
)
def test_next_weeks_work_under_the_same_title_is_another_piece(path, second):
    first = st.Worksheet(
        "Homework", ["A deck.", st.Question("Suits?", 4), st.Question("Reds?", 13)]
    )
    second, line = st.Worksheet("Homework", second), first.hand_in("Bo", [4, 13])
    book = st.Gradebook(path).collect(line, worksheet=first)
    book.collect([line, second.hand_in("Bo", [9, 9])], worksheet=second)
    assert (points(book), book.problems) == ({"Bo": [2, 0]}, [])


def test_a_decision_on_a_rewording_outlasts_going_back_to_the_first_copy(path):
    ace = st.Question("An ace?", "1/13")
    heart, club = (
        st.Worksheet("One", [st.Question(f"A {it}?", "1/4"), ace]) for it in ("heart", "club")
    )
    book = st.Gradebook(path).collect(heart.hand_in("Al", ["1/4", None]), worksheet=heart)
    book.collect(club.hand_in("Bo", ["1/4", None]), worksheet=club).new_question("One", 1)
    answers = book.collect([], worksheet=heart).answers
    assert [it.name for it in answers if it.right] == ["Al"]


@pytest.mark.parametrize(
    ("choices", "right"), [(["A king", "A heart"], True), (["Король", "Черва"], None)]
)
def test_a_button_is_never_taken_for_the_one_in_its_place(choices, right):
    old = st.Worksheet("T", [st.Question("Which?", choices=["A haert", "A king"], id="q")])
    new = st.Worksheet("T", [st.Question("Which?", choices[1], choices=choices, id="q")])
    assert st.collect(old.hand_in("Bo", ["A haert"]), worksheet=new).answers[0].right is right


def test_collecting_again_does_not_undo_a_reset(book):
    book.reset("Hearts")
    assert book.collect(LINES, worksheet=HEARTS).answers == []


def test_a_late_answer_is_named_by_its_own_worksheet_and_number(tmp_path):
    book = st.Gradebook(tmp_path / "9B.room")
    for title in ("First", "Second"):
        sheet = st.Worksheet(title, [st.Question(f"{title}?", 1)])
        book.collect(sheet.hand_in("Bo", [2]), worksheet=sheet)
    book.collect(sheet.hand_in("Bo", [1]), worksheet=sheet).to_excel(tmp_path / "marks.xlsx")
    problems = openpyxl.load_workbook(tmp_path / "marks.xlsx")["Problems"]
    assert problems["C2"].value.startswith("Second. No. 1:")

import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, closest, least_buried
from tests.support import problem

WON, LOST = st.Game(2).finish(closest), st.Game(7).finish(closest)
ROSTER = ["Пётр Лисицын", "Ann Lee", "Bo Smith", "José Müller"]


def lines(*names, games=(WON,)):
    return "\n".join(st.hand_in(name, games) for name in names)


def test_spellings_are_matched_and_near_misses_only_suggested():
    work = st.collect(lines("лисицын  петр", "leeann", "Bo Smiht", "José", "Zed"), roster=ROSTER)
    assert [e.name for e in work.finished] == [*ROSTER[:2], "Bo Smiht", "José", "Zed"]
    assert work.missing == ROSTER[2:]
    assert work.near_misses == {"Bo Smiht": ["Bo Smith"], "José": ["José Müller"], "Zed": []}
    assert "Bo Smiht. Perhaps Bo Smith?" in repr(work)
    assert "leeann → Ann Lee" in repr(work)


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\r\n\r\nBo Smith\r\n",
        "Name\nAnn Lee\nBo Smith",
        "1. Ann Lee\n2. Bo Smith",
        "No.,Name,Surname,Class\n1,Ann,Lee,7A\n2,Bo,Smith,7B",
        "Класс;ФИО\n7А;Ann Lee\n7Б;Bo Smith",
        "9А класс\n1 Ann Lee\n2 Bo Smith\nИтого: 2",
        "Учитель (ФИО):;Орлова\n№;Обучающийся;ФИО родителя\n1;Ann Lee;Cy Lee\n2;Bo Smith;Di Smith",
        "1\tAnn Lee\n2\tBo Smith",
    ],
)
def test_a_roster_file_reads_as_the_list_does(text, tmp_path):
    (tmp_path / "roster.csv").write_bytes(text.encode("utf-8-sig"))
    assert st.collect(lines("Zed"), roster=tmp_path / "roster.csv").missing == ROSTER[1:3]


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        (["Ann Lee", "lee ann"], "cannot be told apart"),
        ("Ann Lee", "not a file of names"),
        ([1], "list of names"),
        ([" "], "has no names"),
    ],
)
def test_a_bad_roster_is_refused(roster, cause):
    with pytest.raises(ValueError, match=cause):
        st.collect(lines("Ann"), roster=roster)


def test_accuracy_is_the_reviews_and_waits_to_be_asked_for():
    unplayable = st.Game(1, rules=st.Rules(5)).finish(closest)
    work = st.collect(lines("Ann", games=[WON, LOST, unplayable]))
    assert "Accuracy" not in repr(work)
    reviewed = [st.review(game, 0).accuracy for game in (WON, LOST)]
    assert [entry.accuracy for entry in work.finished] == pytest.approx([*reviewed, None])
    assert work.leaderboard[0].accuracy == pytest.approx(sum(reviewed) / 2)
    assert "Accuracy" in repr(work)


def test_games_that_match_are_noted():
    solved = st.Game(7)
    for move in st.solve(solved).moves:
        solved.push(move)
    mirrored = st.Game(7)
    for move in LOST.moves:
        mirrored.push(move if move.pile is None else f"{move.kind} {3 - move.pile}")
    games = {
        "Al": st.Game(7).finish(champion),
        "Bo": solved,
        "Cy": LOST,
        "Di": mirrored,
        "Ed": st.Game(7).finish(least_buried),
    }
    report = repr(st.collect("\n".join(st.hand_in(name, game) for name, game in games.items())))
    assert report.partition("move for move:\n")[2].partition("\nWhere")[0].splitlines() == [
        "• Deal 7: Al, and the champion.",
        "• Deal 7: Bo, and the solver.",
        "• Deal 7: Cy and Di.",
    ]


@pytest.mark.parametrize("rules", [st.Rules(1), st.Rules(2, 4, 2), st.Rules(4, 5, 2)], ids=repr)
def test_a_match_that_chance_explains_is_not_noted(rules):
    games = [st.Game(deal, rules=rules).finish(closest) for deal in range(1, 6)]
    assert "move for move" not in repr(st.collect(lines("Ann", "Bo", games=games)))


def test_a_full_game_that_plays_itself_is_no_match():
    deck = [f"{rank}{suit}" for rank in ("A", *range(2, 11), *"JQK") for suit in "CDHS"]
    game = st.Game(deck=deck).finish(closest)
    assert "move for move" not in repr(st.collect(lines("Ann", "Bo", games=[game])))


def test_giving_up_never_raises_accuracy(tmp_path):
    short, untouched = LOST.copy(), st.Game(7)
    short.undo()
    classes = {"Al": [WON, LOST], "Bo": [WON, short], "Cy": [WON, untouched], "Di": [WON]}
    text = "\n".join(st.hand_in(name, games) for name, games in classes.items())
    work = st.collect(text, deals=[2, 7])
    won, lost = (st.review(game, 0).accuracy for game in (WON, LOST))
    expected = pytest.approx([(won + lost) / 2, won / 2, won / 2, won / 2])
    assert [standing.accuracy for standing in work.leaderboard] == expected
    assert [entry.accuracy for entry in work.unfinished] == [0, 0]
    work.to_excel(tmp_path / "marks.xlsx")
    _, *rows = openpyxl.load_workbook(tmp_path / "marks.xlsx")["Marks"].values
    assert [row[4] for row in rows] == expected
    assert work.feedback(tmp_path)[2].read_text("utf-8").count("Accuracy:") == 1


def test_other_rules_are_named_and_count_when_they_were_set():
    rules = st.Rules(2, 5, 2)
    text = f"{lines('Ann', games=[st.Game(2, rules=rules).finish(closest)])}\n{lines('Bo')}"
    work = st.collect(text)
    assert "other rules (piles: 2, ranks: 5, suits: 2): Ann." in repr(work)
    assert work.to_frame().rules.tolist() == [repr(rules), repr(st.Rules())]
    work = st.collect(text, deals=[2])
    assert [entry.name for entry in work.finished] == ["Bo"]
    assert work.problems[0].cause.startswith("Deal 2 (piles: 2, ranks: 5, suits: 2). ")
    assert "rules=st.Rules(piles=2, ranks=5, suits=2)" in work.problems[0].cause
    work = st.collect(text, deals=[2], rules=rules)
    assert [each.name for each in (*work.finished, *work.problems)] == ["Ann", "Bo"]


def test_the_gradebook_has_the_whole_roster_and_no_formula(tmp_path):
    text = f"{lines('=1+1', 'lee ann', games=[WON, LOST])}\n{lines('Bo Smith')[:90]}"
    work = st.collect(text, roster=ROSTER[1:])
    work.to_excel(tmp_path / "marks.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    accuracy = pytest.approx(work.leaderboard[0].accuracy)
    assert list(workbook["Marks"].values)[1:] == [
        ("Ann Lee", 2, 1, 87, accuracy, 0, 0, 52, 35, None),
        ("Bo Smith", 0, 0, 0, None, 0, 0, None, None, "See the sheet “Problems”."),
        ("José Müller", 0, 0, 0, None, 0, 0, None, None, "Handed in nothing."),
        ("=1+1", 2, 1, 87, accuracy, 0, 0, 52, 35, "Not on the roster."),
    ]
    assert list(workbook["Problems"].values)[1][:2] == ("Bo Smith", "row 3")
    assert all(cell.data_type != "f" for sheet in workbook for row in sheet for cell in row)


def test_each_set_deal_has_a_column_though_nobody_finished_it(tmp_path):
    work = st.collect(lines("Ann", games=[st.Game(3)]), deals=[5, 3])
    work.to_excel(tmp_path / "marks.xlsx")
    head = next(openpyxl.load_workbook(tmp_path / "marks.xlsx")["Marks"].values)
    assert head[-3:-1] == ("Deal 5", "Deal 3")
    assert repr(work).startswith("Players: 1. Nobody has a finished game")


def test_what_is_wrong_with_a_deal_names_it(tmp_path):
    begun = st.Game(3).finish(closest, lambda position: position.stock_size == 50)
    again = [st.Game(2).finish(least_buried)]
    text = f"{lines('Ann', games=[WON, LOST, begun])}\n{lines('Ann', games=again)}"
    work = st.collect(text, deals=[5, 2, 3, 1])
    assert [problem.cause[:15] for problem in work.problems] == [
        "Deal 7. This is",
        "Deal 2. A secon",
    ]
    assert "Deal 3, stopped with" in repr(work)
    work.to_excel(tmp_path / "marks.xlsx")
    remarks = list(openpyxl.load_workbook(tmp_path / "marks.xlsx")["Marks"].values)[1][-1]
    for shown in (repr(work), remarks, work.feedback(tmp_path)[0].read_text("utf-8")):
        assert "Not handed in: Deal 5, Deal 1." in shown
    assert "Not handed in" not in repr(st.collect(text, deals=[2, 3]))


@pytest.mark.long
def test_a_student_and_the_teacher_see_one_accuracy(tmp_path):
    for deal in range(1, 5):
        game = st.Game(deal).finish(closest)
        work = st.collect(lines("Ann", games=[game]))
        shown = f"{work.finished[0].accuracy:.0%}"
        assert f" {shown}" in repr(work)
        assert f"Accuracy: {shown}" in work.feedback(tmp_path)[0].read_text("utf-8")
        assert f"Accuracy: {shown}" in repr(st.review(game))


@pytest.mark.long
def test_feedback_shows_each_student_their_own_mistakes_and_keeps_names_as_text(tmp_path):
    blunder = problem()
    blunder.place(0)
    names = ["../a", "..\\a", "CON", "<script>", "я" * 100]
    work = st.collect(lines(*names, games=[blunder]), roster=["Absent", *names])
    pages = work.feedback(tmp_path / "out")
    assert sorted(pages) == sorted((tmp_path / "out").iterdir())
    assert [page.stem for page in pages] == ["_a", "_a (2)", "_CON", "_script_", "я" * 60]
    page = pages[3].read_text("utf-8")
    assert ("<script>" in page, "&lt;script&gt;" in page, "CON" in page) == (False, True, False)
    assert page.count("<svg") == 1
    assert st.review(blunder).mistakes[0].reason in page
    assert page.index("Played:") < page.index("from 42% to 0%") < page.index("Better:")

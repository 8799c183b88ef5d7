import csv
import io

import openpyxl
import pytest

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, least_buried
from tests.support import RECORDS, ROOT

WON, LOST, UNFINISHED = (RECORDS[name]["record"] for name in ("won", "lost", "unfinished_pysol"))
ROWS = [["Name", "Record"], ["Анна Ёлкина", WON], ["Smith, Bo", LOST], ["Smith, Bo", WON]]
EXPECTED = [
    ("Анна Ёлкина", 2, 52),
    ("Smith, Bo", 2, 52),
    ("Smith, Bo", 7, RECORDS["lost"]["score"]),
]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def read(source, **columns):
    work = st.collect(source, **columns)
    assert work.problems == []
    return sorted(
        ((e.name, e.deal, e.score) for e in work.finished), key=lambda e: (e[0] < "А", e[1])
    )


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_any_delimiter_and_encoding_reads_the_same(tmp_path, delimiter, encoding):
    path = tmp_path / "class.csv"
    path.write_bytes(as_csv(ROWS, delimiter).encode(encoding))
    assert read(path) == read(str(path)) == EXPECTED


@pytest.mark.parametrize(
    "rows",
    [
        [["Student games, 7B"], [], *ROWS[:2], ["", ""], *ROWS[2:]],
        [["Время", "Класс", "Запись", "Ваше имя", "Claimed score"]]
        + [["25.12.2026 10:00", "7Б", record, name, "52"] for name, record in ROWS[1:]],
        [*ROWS[:2], ["Smith, Bo", f"first:\n{LOST.lower()}\nthen {WON}!"]],
        [["Name", "Game 1", "Game 2"], [*ROWS[1], ""], ["Smith, Bo", LOST, WON]],
        [
            ["First name", "Last name", "Game"],
            ["Анна", "Ёлкина", WON],
            ["Smith,", "Bo", LOST + WON],
        ],
        [*ROWS[:3], ROWS[0], [" smith,  BO ", WON]],
    ],
    ids=["title", "extra columns", "one cell", "two columns", "two names", "joined"],
)
def test_an_untidy_sheet_reads_the_same_as_text_or_a_workbook(rows, tmp_path):
    assert read(as_csv(rows)) == read(as_csv(rows, ";")) == EXPECTED
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes, with no games"])
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(tmp_path / "class.xlsx")
    assert read(tmp_path / "class.xlsx") == EXPECTED


def test_a_folder_of_saved_games_reads_the_same(tmp_path):
    (tmp_path / "Smith, Bo").mkdir()
    (tmp_path / ".DS_Store").write_text("litter")
    for name, record in [("Анна Ёлкина", WON), ("Smith, Bo/a", LOST), ("Smith, Bo/b", WON)]:
        st.Game.from_record(record).save(tmp_path / f"{name}.txt")
    assert read(tmp_path) == EXPECTED


def test_an_unclear_name_column_is_asked_about():
    text = as_csv([["Pet", "Owner", "Line"], ["Rex", "Ann", WON], ["Tom", "Bo", WON]])
    with pytest.raises(ValueError, match="Pass name="):
        st.collect(text)
    assert [name for name, *_ in read(text, name="owner", record=2)] == ["Ann", "Bo"]
    with pytest.raises(ValueError, match="is not a column"):
        st.collect(text, name="Vet")


@pytest.mark.parametrize(
    ("headings", "names"),
    [
        ("Name and class,Nickname of your strategy", ["Ivanov", "Petrov"]),
        ("Student's full name (as on the register),Who won?", ["Ivanov", "Petrov"]),
        ("Name,Name (of your team)", ["Ivanov", "Petrov"]),
        ("Name,Name [Score]", ["Ivanov", "Petrov"]),
        ("Фамилия,Имя и класс", ["Ivanov Ivan", "Petrov Ivan"]),
    ],
)
def test_a_heading_that_only_mentions_a_name_does_not_merge_the_class(headings, names):
    work = st.collect(f"{headings},Record\nIvanov,Ivan,{WON}\nPetrov,Ivan,{WON}")
    assert [entry.name for entry in work.finished] == names


def test_an_easy_game_of_ones_own_is_pointed_out_or_left_out():
    easy = st.Game(2, rules=st.Rules(8)).finish(closest).record()
    text = f"Name,Record\nAnn,{WON}\nBo,{WON}\nCy,{WON} {easy}"
    assert "nobody else played: Cy" in repr(st.collect(text))
    work = st.collect(text, deals=[2])
    assert (work.games, [problem.name for problem in work.problems]) == (3, ["Cy"])


def test_nothing_is_dropped_silently():
    second_try = st.Game(7).finish(least_buried).record()
    late = [
        ["Cy", WON[:50]],
        ["Di", "I won!"],
        ["smith, bo", second_try],
        ["Ed", UNFINISHED + WON[9:]],
    ]
    work = st.collect(as_csv(ROWS + late))
    assert (work.games, work.wins, [entry.name for entry in work.unfinished]) == (3, 2, ["Ed"])
    causes = ["cut short", "no record", "first counts (row 3)", "cut short"]
    for problem, row, cause in zip(work.problems, (5, 6, 7, 8), causes, strict=True):
        assert (problem.row, cause in problem.cause) == (row, True)
    assert list(work.to_frame().iloc[3]) == ["Ed", "pysol:ms32000", 0, "playing", 2, 1]


def test_names_stay_text_everywhere(tmp_path):
    work = st.collect(as_csv([ROWS[0], ["<b>", WON], [r"$\x$", WON], ["=1+1", WON], ["Юля", LOST]]))
    html = work._repr_html_()
    assert ("&lt;b&gt;" in html, r"$\x$" in html, "Юля" in html) == (True, False, True)
    work.plot().savefig(tmp_path / "class.png")
    work.to_csv(tmp_path / "out.csv")
    exported = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["name"] for row in exported] == ["<b>", r"$\x$", "'=1+1", "Юля"]


def test_disagreements_ignore_which_empty_pile_was_used():
    def opening(first, second):
        game = st.Game(7)
        for pile in (first, second):
            game.step(lambda _, pile=pile: pile)
        return game.record()

    work = st.collect(
        "\n".join(f"p{n}: {opening(*p)}" for n, p in enumerate([(0, 0), (3, 3), (1, 2)]))
    )
    (parted,) = work.disagreements()
    assert (str(parted.game.card), list(parted.choices.values())) == ("2♣", [2, 1])


def test_what_is_no_class_is_refused(tmp_path):
    for name, data in {
        "big": b" " * 21_000_000,
        "none": b"a,b\n1,2",
        "zip": b"PK\x03\x04!",
    }.items():
        (tmp_path / name).write_bytes(data)
    causes = {"big": "20 MB", "none": "No record", "zip": "as a workbook", "gone": "names no file"}
    for name, cause in causes.items():
        with pytest.raises(ValueError, match=cause):
            st.collect(str(tmp_path / name))


def test_the_sample_class_has_something_of_everything():
    work = st.collect(ROOT / "sirtommy_widget/_assets/lessons/sample-class.csv")
    assert (len(work.leaderboard), len(work.unfinished), len(work.problems)) == (24, 1, 2)
    assert all(entry.game().score == entry.score for entry in work.finished)
    assert work.leaderboard[0].wins >= work.leaderboard[-1].wins + 2
    assert st.collect(f"mine: {st.Game(2).finish(closest).record()}").wins == 1

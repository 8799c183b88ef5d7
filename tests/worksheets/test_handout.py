import re
from html import unescape

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.files import is_our_report
from sirtommy_widget._core.words import current_language
from sirtommy_widget._work.handout import handout_html, write_handout
from sirtommy_widget._work.worksheet import Absent

NAMES = ["Anna Lee", "Bo Chan", "Вера Ким"]
DOUBLE = st.Question("What is twice {n}?", lambda n: 2 * n, vary={"n": range(1000, 1100)})


def sections(*parts, names=None):
    """The HTML of each copy, and then of the key."""
    page = handout_html(st.Worksheet("Suits", parts), names)
    return re.findall("<section.*?</section>", page, re.DOTALL)


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def rows(html):
    return [
        list(map(words, re.findall("<t[hd]>(.*?)</t[hd]>", row)))
        for row in re.findall("<tr>.*?</tr>", html)
    ]


def tally(function, **options):
    return rows(sections(st.Experiment(function, **options))[0])


def test_each_student_gets_the_variant_that_the_gradebook_marks_and_the_key_has_its_answer():
    sheet = st.Worksheet("Suits", ["Read this.", st.Question("Guess."), DOUBLE])
    *copies, key = sections(*sheet.parts, names=NAMES)
    assert rows(key)[-4] == ["Student", "Question 2"]
    for name, copy, (listed, answer) in zip(NAMES, copies, rows(key)[-3:], strict=True):
        assert listed == name
        assert name in words(copy)
        assert f"Question 2 Points: 1 {DOUBLE.for_student(name).text}" in words(copy)
        marked = st.collect(sheet.hand_in(name, [None, answer]), worksheet=sheet).answers
        assert [(it.question, it.right) for it in marked] == [(2, True)]


def test_with_no_names_there_is_one_copy_and_the_key_fits_it():
    copy, key = sections(DOUBLE)
    assert "Name:" in words(copy)
    assert int(rows(key)[1][2].replace(",", "")) == 2 * int(re.search(r"twice (\d+)", copy)[1])


def test_namesakes_in_a_roster_file_are_told_apart(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("Name,Class\nBo Chan,9A\nBo Chan,9B\n")
    first, second, _ = map(words, sections(DOUBLE, names=roster))
    assert DOUBLE.for_student("Bo Chan (9A)").text in first
    assert "Bo Chan (9B)" in second


def test_a_copy_says_how_to_answer_and_gives_nothing_away():
    copy, key = sections(
        st.Question("How long?", "10.637", unit="cards", decimals=2, points=2.5, solution="Hush"),
        st.Question("Which?", "Red", choices=["Red", "Black"], nudge="Hush"),
        st.Question("About?", "25%", tolerance=0.02),
    )
    assert "Points: 2.5 How long? Round to 2 decimal places. Answer: cards" in words(copy)
    assert "<li>Red</li><li>Black</li>" in copy
    assert "/ 4.5" in words(copy)
    assert not re.search(r"Hush|10\.6|25", words(copy))
    assert rows(key)[1:] == [["1", "2.5", "10.64"], ["2", "1", "Red"], ["3", "1", "25% ± 2%"]]


def test_the_key_has_a_fraction_as_its_author_wrote_it_and_in_lowest_terms():
    _, key = sections(st.Question("Which?", "2/8"), st.Question("And now?", "1/4"))
    assert [row[2] for row in rows(key)[1:]] == ["2/8 = 1/4 = 0.25", "1/4 = 0.25"]


def test_a_written_question_gets_lines_and_its_points():
    why = st.Question("Why?", points=3, written=True)
    copy, key = sections(why)
    assert copy.count('class="rule"') > 3
    assert "Points: 3" in words(copy)
    assert rows(key)[1] == ["1", "3", "A written answer, for you to mark"]


def test_a_tally_table_has_a_row_for_each_outcome_and_one_for_a_rare_one():
    named = tally(lambda ranks: ranks[0] == 1, names={True: "Ace", False: "No ace"})
    assert named[1:] == [["Ace", "", ""], ["No ace", "", ""]]
    assert [row[0] for row in tally(lambda ranks: ranks[0] % 3)[1:]] == ["0", "1", "2", ""]
    assert len(rows(sections(Absent("id", "Aces"))[0])) > 3


def test_many_numbers_are_tallied_in_ranges():
    sums = [row[0] for row in tally(lambda ranks: ranks[0] + 13 * (ranks[1] % 2))[1:-1]]
    assert sums == ["1 … 4", "5 … 9", "10 … 14", "15 … 19", "20 … 24", "25 … 29"]
    tenths = tally(lambda ranks: (ranks[0] + 13 * (ranks[1] % 2)) / 10)
    assert re.findall(r"[\d.]+", tenths[2][0]) == ["0.5", "1"]


def test_pairs_and_sliders_are_tallied_in_two_way_tables():
    pairs = tally(lambda ranks: (ranks[0] % 2, ranks[1] < 7), label=["Odd", "Low"])
    assert pairs == [["Odd / Low", "Yes", "No"], ["0", "", ""], ["1", "", ""]]
    slid = tally(lambda ranks, n: ranks[0] < n, vary={"n": [4, 9]})
    assert slid == [["n", "Yes", "No"], ["4", "", ""], ["9", "", ""]]


def test_nothing_on_paper_depends_on_the_order_of_a_stock():
    def printed(seed):
        later = st.Game.from_position(foundations="3 A", piles=["K Q"], seed=seed)
        return sections(st.Game(seed), later, st.Question("Which?", 1, game=st.Game(seed)))

    assert printed(1) == printed(2)
    assert printed(1)[0].count("<svg") == 2


def test_users_text_stays_text():
    odd = '</style><script>"&'
    figure = type("Drawing", (), {"_repr_svg_": lambda _: "<svg><script/></svg>"})()
    parts = [
        odd,
        figure,
        st.Question(odd, odd, choices=[odd, "No"]),
        st.Question("How many?", 1, unit="<script>"),
        st.Experiment(lambda ranks: ranks[0] < 7, title=odd, label=odd, names={True: odd}),
    ]
    page = handout_html(st.Worksheet(odd, parts), [odd])
    assert "<script" not in page
    assert page.count("</style>") == 1


def test_a_translated_worksheet_is_printed_in_its_own_language():
    page = handout_html(st.worksheet(lesson=1, language="ru"))
    assert "Вопрос 1" in page
    assert "Question" not in page
    assert current_language() == "en"


def test_a_file_is_replaced_only_if_it_is_unedited_and_is_never_taken_for_work(tmp_path):
    sheet, path = st.Worksheet("Suits", [DOUBLE]), tmp_path / "suits.html"
    write_handout(sheet, path)
    assert write_handout(sheet, str(path), NAMES) == path
    assert is_our_report(path.read_bytes())
    path.write_bytes(edited := path.read_bytes().replace(b"Anna", b"Anya"))
    with pytest.raises(ValueError, match=r"suits\.html"):
        write_handout(sheet, path, NAMES)
    assert path.read_bytes() == edited


def test_a_page_is_not_written_under_the_name_of_a_pdf(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.html"):
        write_handout(st.Worksheet("Suits", [DOUBLE]), tmp_path / "suits.pdf")
    assert not list(tmp_path.iterdir())

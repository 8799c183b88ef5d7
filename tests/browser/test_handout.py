import re

import pytest

import sirtommy_widget as st
from sirtommy_widget._work.handout import handout_html

NAMES = ["Anna Lee", "Вера Ким"]


def sides(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format="A4")))


@pytest.mark.slow
def test_worksheet_3_takes_two_sides_and_no_sheet_of_paper_is_shared(browser):
    with browser.new_page() as page:
        for language in ("en", "ru"):
            page.set_content(handout_html(st.worksheet(3, language=language), NAMES))
            assert sides(page) == 2 + 2 + 1, language

        page.get_by_label("Печатать ответы").uncheck()
        assert sides(page) == 2 + 2

        for questions, each in ((1, 2), (44, 4)):  # These fill one side and three.
            parts = [st.Question(f"What is {n} + 1?", n + 1) for n in range(questions)]
            page.set_content(handout_html(st.Worksheet("Sums", parts), NAMES))
            assert sides(page) == each + each + 1

        page.get_by_label("Print the students' copies").uncheck()
        assert sides(page) == 1
